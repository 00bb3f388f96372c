import re
import warnings
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from Bio.Seq import reverse_complement

import lncloc
from lncloc.formats.fasta import Record, read_fasta
from lncloc.prediction.screening import is_of_another_species, watching_orientation
from support import FORMAT_1, SHARED, dna, needs_shared

RNA = dna(900) + "C"


def biased(shares):
    return "".join(np.random.default_rng(0).choice(list("ACGT"), 1000, p=shares))


@pytest.fixture(scope="module")
def lncrnas():
    return list(islice(read_fasta(SHARED / "data/transcripts/gencode27.fa.gz"), 0, None, 6))


@pytest.mark.parametrize("model", [None, FORMAT_1])
@pytest.mark.parametrize("tail", ["A" * 80, "a" * 2000, "A" * 30 + "G" + "A" * 49])
def test_a_tail_changes_nothing(model, tail):
    plain, tailed = (lncloc.predict({"r": s}, model=model) for s in (RNA, RNA + tail))
    pd.testing.assert_frame_equal(plain, tailed, check_exact=True)


@pytest.mark.parametrize(
    ("sequence", "reason"),
    [
        ("A" * 1000, r"besides poly\(A\)"),
        ("G" * 1000, "low complexity"),
        ("CA" * 500, "low complexity"),
        ("TTAGGG" * 200, "tandem repeat"),
        (dna(40) * 30, "tandem repeat"),
        (biased([0.45, 0.05, 0.05, 0.45]), "low complexity|base composition"),
        (biased([1 / 3, 1 / 3, 1 / 3, 0]), "base composition"),
        (reverse_complement(RNA + "A" * 20), "reverse-complemented"),
        (reverse_complement(RNA + "A" * 60 + dna(70)), "reverse-complemented"),
        (dna(60), "training range"),
    ],
    ids=lambda text: text[:12],
)
def test_input_unlike_the_training_transcripts_gets_no_call(sequence, reason):
    table = lncloc.predict({"before": RNA, "odd": sequence, "after": RNA})
    odd = table.query("id == 'odd'")
    assert set(odd["call"]) <= {"", "uncertain"}
    assert odd["note"].str.contains(reason).all()
    assert table.query("id != 'odd'")["cnrci"].notna().all()


def test_a_long_reading_frame_and_a_mouse_id_are_noted():
    codons = [codon for codon in re.findall("...", dna(1200)) if codon[0] != "T"]
    records = {"m": "CC" + "ATG" + "".join(codons) + "TAA" + dna(900), "ENSMUST00000172812": RNA}
    mrna, mouse, refseq = lncloc.predict(records | {"NM_000518.5": RNA}, targets="mean")["note"]
    assert "an mRNA" in refseq
    assert f"may be an mRNA: it has an open reading frame of {len(codons) + 1} codons" == mrna
    assert "another species" in mouse


@pytest.mark.parametrize(
    ("header", "is_other"),
    [
        ("ENSMUST00000172812.2|ENSMUSG00000092341.2", True),
        ("transcript:ENSDART00000000004", True),
        ("NR_002847.3 Mus musculus metastasis associated (Malat1)", True),
        ("URS00025E6A23_10090", True),
        ("NONMMUT000001.2", True),
        ("mm39_ncbiRefSeq_NR_002847.3", True),
        ("ENST00000534336.1|ENSG00000251562.7|OTTHUMG00000166322.1", False),
        ("URS00025E6A23_9606 Homo sapiens", False),
        ("NONHSAT000001.2", False),
        ("MSTRG.1.1", False),
    ],
)
def test_species_in_headers(header, is_other):
    assert is_of_another_species(Record("", "", header)) == is_other


def test_a_reversed_file_is_warned_of():
    records = {f"r{i}": reverse_complement(dna(400, i) + "AATAAA" + dna(15)) for i in range(20)}
    with pytest.warns(UserWarning, match="reverse-complemented"):
        lncloc.predict(records)


@needs_shared
def test_real_lncrnas_raise_few_false_alarms(lncrnas):
    table = lncloc.predict({r.id: r.sequence for r in lncrnas}, targets="mean", atlas=False)
    assert table["cnrci"].isna().mean() < 0.005
    assert table["note"].str.contains("mRNA").mean() < 0.04
    assert not any(map(is_of_another_species, lncrnas))


@needs_shared
def test_real_files_are_told_from_their_reverse_complements(lncrnas):
    def warns(records):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert list(watching_orientation(records)) == records
        return bool(caught)

    files = [lncrnas[start::40] for start in range(40)]
    assert not any(map(warns, files))
    assert all(
        warns([r._replace(sequence=reverse_complement(r.sequence)) for r in f]) for f in files
    )
