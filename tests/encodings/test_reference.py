import numpy as np
import pandas as pd
import pytest
from Bio.Data.CodonTable import standard_dna_table

import lncloc
from lncloc.encodings.registry import ENCODINGS
from support import SHARED, needs_shared

REFERENCE = SHARED / "reference" / "encodings"

PEPTIDE = "MKWVTFLSDERAGHHYCPNQILLKA"
# From iFeatureOmegaCLI 1.0.2 with its defaults; its z-scales are averaged over the residues.
IFEATURE = {
    "peptide_geary": [
        0.9654018172,
        1.085010738,
        0.8466753905,
        0.909119211,
        1.227427598,
        0.8675557665,
        0.7092422425,
        1.117630463,
        1.079192232,
        0.7207360607,
        1.035245598,
        1.054332747,
        0.6549797527,
        0.7567657769,
        0.7949227883,
        0.7647567739,
        0.9809268065,
        1.205620804,
        0.99349919,
        0.8232974021,
        1.081409397,
        0.9686540839,
        0.7979615412,
        0.8620711791,
    ],
    "sequence_order_coupling": [
        0.3208530417,
        0.4108484348,
        0.4198362727,
        9114.0,
        12372.47826,
        12522.95455,
    ],
    "zscale": [-0.1404, -0.0812, -0.1828, 0.2608, 0.1336],
}


@needs_shared
@pytest.mark.parametrize("name", [n for n in ENCODINGS if (REFERENCE / f"{n}.tsv").exists()])
def test_matches_the_reference_table(name):
    ours = lncloc.encode(REFERENCE / "sequences.fa", name).set_index("id")
    expected = pd.read_csv(REFERENCE / f"{name}.tsv", sep="\t", index_col="id")
    if "feature" in expected:
        assert set(expected["feature"]) <= set(ours)
        expected = expected.pivot(columns="feature", values="value").reindex_like(ours).fillna(0)
    assert name in ("skew", "orf_longest") or set(ours) == set(expected)
    np.testing.assert_allclose(ours, expected[ours.columns], rtol=1e-8, atol=1e-12)


@pytest.mark.parametrize("name", IFEATURE)
def test_peptide_descriptors_match_ifeature(name):
    codon = {residue: codon for codon, residue in standard_dna_table.forward_table.items()}
    transcript = "CC" + "".join(codon[residue] for residue in PEPTIDE) + "TAA"
    ours = lncloc.encode({"a": transcript}, name).drop(columns="id").iloc[0]
    lags = 1 if name == "zscale" else 3
    np.testing.assert_allclose(ours.to_numpy().reshape(lags, -1).T.ravel(), IFEATURE[name], 1e-8)


@pytest.mark.parametrize(("name", "width"), [("lncsl", 12099), ("cytolncpred", 1223)])
def test_each_paper_has_its_full_vector(name, width):
    table = lncloc.encode({"a": "ACGT" * 20}, name)
    assert table.columns.nunique() == table.shape[1] == 1 + width
