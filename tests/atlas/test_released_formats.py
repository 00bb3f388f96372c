"""Never regenerate this folder: it stands for the atlases that users have built."""

from pathlib import Path

import pandas as pd

from lncloc.atlas.lookup import lookup_table
from lncloc.atlas.recognition import recognise
from lncloc.atlas.store import Atlas
from lncloc.formats.fasta import read_fasta

FORMAT_1 = Path(__file__).parent / "format_1"


def test_an_atlas_in_format_1_answers_as_it_did_when_built():
    atlas = Atlas(FORMAT_1 / "atlas.npz")
    expected = pd.read_csv(FORMAT_1 / "expected.tsv", sep="\t", keep_default_na=False)
    table = pd.DataFrame(lookup_table(atlas, expected["query"].unique()))
    pd.testing.assert_frame_equal(table[expected.columns], expected, check_dtype=False)
    rows = recognise(atlas, list(read_fasta(FORMAT_1 / "part_of_G00003.fa"))).rows
    assert atlas.genes.ids_of(rows).tolist() == ["SIMULATED_G00003"]
    assert len(atlas.anchors.coding) == 600
