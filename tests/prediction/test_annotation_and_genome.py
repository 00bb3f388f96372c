import io

import pandas as pd
import pytest
from Bio.Seq import reverse_complement

import lncloc
from lncloc.formats.fasta import read_fasta
from support import FORMAT_1, command, dna, write, write_fasta

CHROMOSOME = dna(5000)
TRANSCRIPTS = {
    "plus": CHROMOSOME[100:400] + CHROMOSOME[900:1200],
    "minus": reverse_complement(CHROMOSOME[1500:2100]),
}
ASSEMBLED = """\
1\tx\texon\t101\t400\t.\t+\t.\tgene_id "a"; transcript_id "plus";
1\tx\texon\t901\t1200\t.\t+\t.\tgene_id "a"; transcript_id "plus";
1\tx\texon\t1501\t2100\t.\t-\t.\tgene_id "b"; transcript_id "minus";
"""
REFERENCE = """\
1\tx\texon\t3001\t4000\t.\t+\t.\tgene_id "c"; transcript_id "coding";
1\tx\tCDS\t3101\t3700\t.\t+\t0\tgene_id "c"; transcript_id "coding";
"""


@pytest.fixture
def genome(tmp_path):
    return write_fasta(tmp_path / "genome.fa", {"chr1": CHROMOSOME})


def test_a_genome_gives_what_its_transcripts_do(tmp_path, genome):
    files = [write(tmp_path / "a.gtf", ASSEMBLED), write(tmp_path / "b.gtf", REFERENCE)]
    expected = lncloc.predict(TRANSCRIPTS, files, model=FORMAT_1)
    assert set(expected["model"]) == {"annotated"}
    spliced = lncloc.predict(genome=genome, annotation=files, model=FORMAT_1)
    pd.testing.assert_frame_equal(spliced, expected)
    done = command("predict", "--genome", genome, "--model", FORMAT_1, "--annotation", *files)
    written = pd.read_csv(io.BytesIO(done.stdout), sep="\t")
    pd.testing.assert_frame_equal(written, expected, check_dtype=False)


def test_an_assembly_alone_is_spliced_for_the_sequence_model(tmp_path, genome):
    with pytest.warns(UserWarning, match="no coding gene"):
        table = lncloc.predict(genome=genome, annotation=write(tmp_path / "a.gtf", ASSEMBLED))
    pd.testing.assert_frame_equal(table, lncloc.predict(TRANSCRIPTS))


def test_either_transcripts_or_a_genome_with_its_annotation(tmp_path, genome):
    annotation = write(tmp_path / "a.gtf", ASSEMBLED + REFERENCE)
    with pytest.raises(lncloc.InputError, match="needs an annotation"):
        lncloc.predict(genome=genome)
    with pytest.raises(lncloc.InputError, match="either"):
        lncloc.predict(TRANSCRIPTS, annotation, genome=genome, model=FORMAT_1)


def test_a_sparse_annotation_is_not_used_by_the_shipped_model(tmp_path):
    with pytest.warns(UserWarning, match="too few coding genes"):
        table = lncloc.predict(TRANSCRIPTS, write(tmp_path / "a.gtf", ASSEMBLED + REFERENCE))
    assert table["cnrci"].tolist() == lncloc.predict(TRANSCRIPTS)["cnrci"].tolist()


def test_when_no_id_matches_one_from_each_side_is_shown():
    sequence = next(read_fasta(FORMAT_1 / "input.fa")).sequence
    with pytest.warns(UserWarning, match="'mine'.*'SIMULATED_T"):
        lncloc.predict({"mine": sequence}, FORMAT_1 / "input.bed", model=FORMAT_1)
