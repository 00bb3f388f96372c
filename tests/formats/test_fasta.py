import gzip
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lncloc.errors import InputError
from lncloc.formats.fasta import MAX_SEQUENCE_LENGTH, read_fasta, read_unique
from support import write


def contents(path):
    return [(record.id, record.sequence) for record in read_unique(path)]


@given(
    sequences=st.lists(st.text("ACGTN", max_size=90), min_size=1, max_size=4),
    width=st.integers(1, 80),
    newline=st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \n"]),
    start=st.sampled_from(["", "\ufeff", "\n\n", "; a comment\n"]),
    spelling=st.sampled_from([str, str.lower, lambda s: s.replace("T", "U").replace("N", "y")]),
)
def test_layout_changes_nothing(tmp_path_factory, sequences, width, newline, start, spelling):
    lines = []
    for number, sequence in enumerate(sequences):
        lines += [f">id{number} a description"]
        lines += [spelling(sequence[i : i + width]) for i in range(0, len(sequence), width)]
    path = write(tmp_path_factory.mktemp("fasta") / "a.fa", start + newline.join(lines))
    assert contents(path) == [(f"id{number}", s) for number, s in enumerate(sequences)]


def test_gzip_and_zip(tmp_path):
    (tmp_path / "a.fa.gz").write_bytes(gzip.compress(b">a\nACGU\n"))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.fa", ">a\nACGU\n")
        archive.writestr("__MACOSX/._a.fa", "litter")
    assert contents(tmp_path / "a.fa.gz") == contents(tmp_path / "a.zip") == [("a", "ACGT")]


def test_genes_in_gencode_and_ensembl_headers(tmp_path):
    text = (
        ">ENST01.2|ENSG01.7|-|NAME|\nA\n>ENST02.1 ncrna gene:ENSG02.3 gene_biotype:x\nA\n>a|b\nA\n"
    )
    records = [(r.id, r.gene) for r in read_fasta(write(tmp_path / "a.fa", text))]
    assert records == [("ENST01.2", "ENSG01.7"), ("ENST02.1", "ENSG02.3"), ("a|b", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("@read\nACGT\n+\nIIII\n", "FASTQ"),
        ("ACGT\n", "not FASTA"),
        (">a\nACGT\n>a\nACGT\n", "record 2 has the duplicate id 'a'"),
        (">p\nMKVLAEFGHIQ\n", "protein"),
        (">a\nACGT>b\nACGT\n", r"record 1 \(a\) holds '>' at base 5"),
        (">\nACGT\n", "no id"),
        pytest.param(">chr1\n" + "A" * (MAX_SEQUENCE_LENGTH + 1), "over the limit", id="long"),
    ],
)
def test_bad_input_names_the_file_and_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"bad.fa.*{cause}"):
        contents(write(tmp_path / "bad.fa", text))


def test_a_cut_archive_is_an_error(tmp_path):
    (tmp_path / "a.fa.gz").write_bytes(gzip.compress(b">a\n" + b"ACGT" * 5000)[:-12])
    with pytest.raises(InputError, match="cut short"):
        contents(tmp_path / "a.fa.gz")
