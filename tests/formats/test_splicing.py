import gzip
import os
import shutil
import subprocess

import numpy as np
import pytest

from lncloc.errors import InputError
from lncloc.formats.annotation import read_annotation
from lncloc.formats.fasta import read_fasta
from lncloc.formats.splicing import spliced_records
from support import dna, write

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

GENOME = ">chr1 made up\nAAccGTtt\nAGTRAAAA\n"
GTF = """\
1\tx\texon\t2\t4\t.\t-\t.\tgene_id "g"; transcript_id "t";
1\tx\texon\t11\t13\t.\t-\t.\tgene_id "g"; transcript_id "t";
1\tx\tCDS\t1\t9\t.\t+\t0\tgene_id "h"; transcript_id "m";
"""


def spliced(genome, *texts):
    paths = (write(genome.with_name(f"{n}.gtf"), text) for n, text in enumerate(texts))
    return list(spliced_records(genome, read_annotation(paths)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.fa", GENOME.encode()),
        ("g.fa", GENOME.replace("\n", "\r\n").encode()),
        ("g.fa", GENOME.encode("utf-8-sig")),
        ("g.fa.gz", gzip.compress(GENOME.encode(), mtime=0)),
    ],
)
def test_a_transcript_spliced_by_hand(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    [record] = spliced(tmp_path / name, GTF)
    assert (record.id, record.sequence, record.gene) == ("t", "TNAGGT", "g")


def test_a_read_only_folder_gets_no_index(tmp_path, monkeypatch):
    write(tmp_path / "g.fa", GENOME)
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # root may write anywhere
    assert spliced(tmp_path / "g.fa", GTF)[0].sequence == "TNAGGT"
    assert not list(tmp_path.glob("*.fai"))


def test_an_outdated_index_is_not_trusted(tmp_path):
    write(tmp_path / "g.fa", GENOME)
    os.utime(write(tmp_path / "g.fa.fai", "chr1\t16\t6\t8\t9\n"), (0, 0))
    assert spliced(tmp_path / "g.fa", GTF)[0].sequence == "TNAGGT"


def test_a_transcript_off_the_genome_keeps_its_record(tmp_path):
    write(tmp_path / "g.fa", GENOME)
    with pytest.warns(UserWarning, match="lacks the chromosomes of 1 transcript"):
        records = spliced(tmp_path / "g.fa", GTF, GTF.replace("1\tx", "2\tx").replace('"t"', '"u"'))
    assert [r.sequence for r in records] == ["TNAGGT", ""]


@pytest.mark.parametrize(
    ("genome", "message"),
    [
        (">ENST01\nACGT\n", "none of the transcripts' chromosomes.*ENST01"),
        (">1\nACGTACGTAC\n", "not the annotation's assembly.*t ends at 13"),
        (">1\nACGT\nAC\nACGTACGTACGT\n", "cannot be indexed"),
        (GENOME * 2, "cannot be indexed"),
        (GTF, "cannot be indexed"),
        ("", "cannot be indexed|none of the"),
    ],
)
def test_a_wrong_genome_is_refused(tmp_path, genome, message):
    write(tmp_path / "g.fa", genome)
    with pytest.raises(InputError, match=message):
        spliced(tmp_path / "g.fa", GTF)


@pytest.fixture
def assembled(tmp_path):
    """A soft-masked genome with 40 transcripts on both strands, of which every fourth codes."""
    random, bases, lines = np.random.default_rng(3), list(dna(80_000)), []
    for number in range(40):
        strand = "+-"[random.integers(2)]
        edges = number * 2_000 + np.cumsum(random.integers(80, 200, 2 * random.integers(1, 5)))
        for start, end in edges[1:-1].reshape(-1, 2):
            bases[start : start + 2], bases[end - 2 : end] = (
                ("GT", "AG") if strand == "+" else ("CT", "AC")
            )
        lines += [
            f'chr1\tx\t{kind}\t{start + 1}\t{end}\t.\t{strand}\t0\ttranscript_id "S.{number}.1";\n'
            for start, end in edges.reshape(-1, 2)
            for kind in (["exon"] if number % 4 else ["exon", "CDS"])
        ]
    rows = ["".join(bases[start : start + 50]) for start in range(0, len(bases), 50)]
    rows[::3] = map(str.lower, rows[::3])
    write(tmp_path / "g.fa", "\n".join([">chr1", *rows, ""]))
    return tmp_path / "g.fa", "".join(lines)


@pytest.mark.skipif(not shutil.which("gffread"), reason="needs gffread")
def test_agrees_with_gffread(assembled, tmp_path):
    genome, reference = assembled
    without_cds = "".join(line for line in reference.splitlines(True) if "CDS" not in line)
    ours = spliced(genome, without_cds, reference)
    command = ["gffread", "1.gtf", "--nc", "-g", genome, "-w", "out.fa"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert len(ours) == 30
    assert [r[:2] for r in ours] == [r[:2] for r in read_fasta(tmp_path / "out.fa")]
    assert ours == spliced(genome, reference, without_cds)


def test_introns_without_splice_sites_betray_another_genome(assembled):
    genome, reference = assembled
    write(genome, f">chr1\n{dna(80_000, seed=1)}\n")
    with pytest.warns(UserWarning, match="probably not the annotation's assembly"):
        spliced(genome, reference)
