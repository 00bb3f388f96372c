import shutil
import subprocess
from dataclasses import replace

import pytest

from lncloc.errors import InputError
from lncloc.formats.annotation import Structure, read_annotation
from support import write

GTF = """\
chr1\tx\ttranscript\t101\t900\t.\t-\t.\tgene_id "ENSG01.2"; transcript_id "ENST01.5"; tag "Ensembl_canonical";
chr1\tx\texon\t701\t900\t.\t-\t.\tgene_id "ENSG01.2"; transcript_id "ENST01.5";
chr1\tx\texon\t101\t200\t.\t-\t.\tgene_id "ENSG01.2"; transcript_id "ENST01.5";
chr1\tx\tCDS\t150\t200\t.\t-\t0\tgene_id "ENSG01.2"; transcript_id "ENST01.5";
"""  # noqa: E501
ENSEMBL_GFF3 = """\
##gff-version 3
1\tx\tmRNA\t101\t900\t.\t-\t.\tID=transcript:ENST01;Parent=gene:ENSG01;tag=basic,Ensembl_canonical
1\tx\texon\t101\t200\t.\t-\t.\tParent=transcript:ENST01;Name=E1
1\tx\tCDS\t150\t200\t.\t-\t0\tID=CDS:P1;Parent=transcript:ENST01
1\tx\texon\t701\t900\t.\t-\t.\tParent=transcript:ENST01;Name=E2
"""
BED = "track name=x\nchr1\t100\t900\tENST01.5\t0\t-\t149\t200\t0\t2\t100,200,\t0,600,\n"
EXONS = [(100, 200), (700, 900)]


@pytest.mark.parametrize("text", [GTF, ENSEMBL_GFF3])
def test_gtf_and_gff3(tmp_path, text):
    expected = Structure("1", "-", EXONS, "ENSG01", coding=True, canonical=True)
    assert read_annotation([write(tmp_path / "a.txt", text)]) == {"ENST01": expected}


def test_bed(tmp_path):
    expected = Structure("1", "-", EXONS, coding=True)
    assert read_annotation([write(tmp_path / "a.txt", BED)]) == {"ENST01": expected}


@pytest.mark.skipif(not shutil.which("gffread"), reason="needs gffread")
def test_agrees_with_gffread(simulation, tmp_path):
    def shapes(path):
        return {
            k: replace(s, gene=None, canonical=False) for k, s in read_annotation([path]).items()
        }

    gtf = simulation / "annotation.gtf"
    for name, options in {"a.bed": ["--bed"], "a.gff3": []}.items():
        subprocess.run(["gffread", gtf, *options, "-o", tmp_path / name], check=True)
        assert shapes(tmp_path / name) == shapes(gtf)


def test_bed6_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 1 is not BED12: it has 6"):
        read_annotation([write(tmp_path / "a.bed", "chr1\t1\t9\ta\t0\t+\n")])
