import io
from itertools import islice

import pandas as pd
import pytest

import lncloc
from lncloc.formats.fasta import read_fasta
from lncloc.formats.r_data import read_r_table
from support import FORMAT_1, SHARED, command, dna, needs_shared, write_fasta


@pytest.fixture(scope="module")
def isoforms():
    """One of each of some measured genes."""
    records = read_fasta(SHARED / "data/transcripts/gencode27.fa.gz")
    return list(islice({record.gene: record for record in records}.values(), 0, None, 8))


@pytest.fixture(scope="module")
def matrix(tmp_path_factory, isoforms):
    """Real tissues, in which those genes go by an assembler's ids."""
    counts = read_r_table(SHARED / "data/expression/hpa32_counts.rda")
    new_ids = {record.gene: f"MSTRG.{number}" for number, record in enumerate(isoforms)}
    path = tmp_path_factory.mktemp("cohort") / "counts.tsv"
    counts.rename(new_ids).to_csv(path, sep="\t", index_label="gene")
    return path


@needs_shared
def test_a_real_cohort_improves_transcripts_that_it_does_not_know(tmp_path, isoforms, matrix):
    records = {f"t{n} gene=MSTRG.{n}": record.sequence for n, record in enumerate(isoforms)}
    fasta = write_fasta(tmp_path / "new.fa", records | {"absent": dna(900)})
    done = command("predict", fasta, "--target", "mean", "--no-atlas", "--expression", matrix)
    assert b"held-out correlation" in done.stderr
    table = pd.read_csv(io.BytesIO(done.stdout), sep="\t")
    absent, found = table.iloc[-1], table[table["expression_score"].notna()].dropna(subset="cnrci")
    assert absent["cnrci"] == absent["model_cnrci"]
    assert "absent from your expression matrix" in absent["note"]
    assert set(found["evidence"]) == {"your expression, sequence"}
    known = lncloc.lookup([record.gene for record in isoforms], "mean")
    measured = known["cnrci"][known["evidence"].str.startswith("measured")]
    before, after = (found[name].corr(measured) for name in ("model_cnrci", "cnrci"))
    assert after > before + 0.03


@needs_shared
def test_a_measurement_does_not_move(isoforms, matrix):
    records = {f"MSTRG.{n}": record.sequence for n, record in enumerate(isoforms[:100])}
    plain, weighed = lncloc.predict(records), lncloc.predict(records, expression=matrix)
    measured = plain["evidence"].str.startswith("measured")
    assert weighed["expression_score"][measured].notna().any()
    pd.testing.assert_series_equal(weighed["cnrci"][measured], plain["cnrci"][measured])
    assert "held-out correlation" in weighed.attrs["summary"]


def test_a_users_model_takes_no_matrix():
    with pytest.raises(lncloc.InputError, match="only against the shipped model"):
        lncloc.predict({"a": dna(300)}, model=FORMAT_1, expression="counts.tsv")
