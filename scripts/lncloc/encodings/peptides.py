"""Descriptors of the peptide that the longest ORF encodes. Without an ORF, all are 0."""

import numpy as np

from lncloc.encodings.batch import Batch, Columns
from lncloc.encodings.correlation import by_lag, gearys_c
from lncloc.encodings.letters import RESIDUES, Letters, word_names
from lncloc.encodings.properties import properties

_CHEMICAL_GROUPS = {
    "aliphatic": "GAVLMI",
    "aromatic": "FYW",
    "positive": "KRH",
    "negative": "DE",
    "uncharged": "STCPNQ",
}
_CKSAAP_GAPS = range(6)
_TPC_RESIDUES = 300
_LAGS = (1, 2, 3)
_FIRST, _SECOND = np.divmod(np.arange(len(RESIDUES) ** 2), len(RESIDUES))


def aac(batch: Batch) -> Columns:
    """Amino acid composition."""
    return list(RESIDUES), batch.peptides.frequencies(1)


def gaac(batch: Batch) -> Columns:
    """Grouped amino acid composition."""
    membership = [[residue in group for group in _CHEMICAL_GROUPS.values()] for residue in RESIDUES]
    return list(_CHEMICAL_GROUPS), batch.peptides.frequencies(1) @ np.array(membership)


def ctdt(batch: Batch) -> Columns:
    """The share of adjacent residues that pass between two groups of a property."""
    groups = properties("residue_groups")
    columns = {
        f"{name}_{a}{b}": group[_FIRST] * group[_SECOND] == a * b
        for name, group in zip(groups.names, groups.values.T, strict=True)
        for a, b in ((1, 2), (1, 3), (2, 3))
    }
    return list(columns), batch.peptides.frequencies(2) @ np.column_stack(list(columns.values()))


def cksaap(batch: Batch) -> Columns:
    """Composition of residue pairs with 0 to 5 residues between them."""
    names = [f"{pair}_gap{gap}" for gap in _CKSAAP_GAPS for pair in word_names(2, RESIDUES)]
    return names, np.hstack([batch.peptides.pair_frequencies(gap + 1) for gap in _CKSAAP_GAPS])


def tpc(batch: Batch) -> Columns:
    """Tripeptide composition of the first 300 residues."""
    heads = Letters([peptide[:_TPC_RESIDUES] for peptide in batch.peptides.sequences], RESIDUES)
    return word_names(3, RESIDUES), heads.frequencies(3)


def geary(batch: Batch) -> Columns:
    scale = properties("aaindex")
    steps = (scale.values[_FIRST] - scale.values[_SECOND]) ** 2
    lagged = [batch.peptides.pair_frequencies(lag) @ steps for lag in _LAGS]
    return gearys_c(batch.peptides, scale, lagged)


def sequence_order_coupling(batch: Batch) -> Columns:
    """The mean squared distance between residues at each lag, under two distance tables."""
    tables = ["schneider_wrede", "grantham"]
    squared = np.column_stack([properties(table).values.ravel() ** 2 for table in tables])
    return by_lag(tables, [batch.peptides.pair_frequencies(lag) @ squared for lag in _LAGS])


def zscale(batch: Batch) -> Columns:
    """Each z-scale averaged over the peptide, as peptides differ in length."""
    scale = properties("zscale")
    return scale.names, batch.peptides.frequencies(1) @ scale.values
