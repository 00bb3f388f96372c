"""Each source of evidence as a block of features. A gene that it lacks gets NaN throughout.

No value depends on a label of the data set, or on which other genes it holds.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lncloc.atlas.store import Atlas
from lncloc.encodings.features import Block
from lncloc.errors import InputError
from lncloc.evidence.columns import ABUNDANCE, COHORT_TRAITS, CONTRAST
from lncloc.evidence.gene_index import ABSENT, GeneIndex
from lncloc.evidence.loci import isoform_table
from lncloc.evidence.reference import read_reference
from lncloc.evidence.scoring import score_matrix
from lncloc.formats.cells import looks_numeric
from lncloc.formats.files import PathLike
from lncloc.formats.r_data import R_SUFFIXES, read_r_table
from lncloc.formats.tables import is_missing, numbers, read_table
from lncloc.specs.evidence import (
    Assay,
    Expression,
    GeneTable,
    Isoforms,
    Reference,
    SourceOfEvidence,
)

_MOST_AXES = 32  # a larger cohort's profile is cut to its leading principal axes
_MOST_CATEGORIES = 30
_LEAST_SPREAD = 0.1
_TRUSTED_LEVEL = -4  # log2 of a share of the median coding gene, at which a score counts half
# In parts per million of the input: the least at which an assay has seen a gene, what is added
# before a ratio is taken, and the abundance at which an enrichment counts half.
_DETECTED = 0.1
_PSEUDOCOUNT = 0.1
_HALF_WEIGHT = 0.5
_FLAT_VARIANCE = 0.3  # added to the variance over baits before scaling, so noise is not blown up


class Sources:
    """Reads sources for one list of genes."""

    def __init__(self, genes: Sequence[str], transcripts: Sequence[str]) -> None:
        self.genes, self.transcripts = genes, transcripts

    def block(self, source: SourceOfEvidence) -> Block:
        if isinstance(source, Expression):
            path, (index, table) = source.matrix, self._cohort(source)
        elif isinstance(source, Assay):
            path, (index, table) = source.tables[0], _indexed(_assay(source))
        elif isinstance(source, Isoforms):
            reference = self._reference(source.reference) if source.reference else None
            path, (index, table) = source.table, _indexed(isoform_table(source, reference))
        else:
            path, (index, table) = source.table, _indexed(_gene_table(source))
        rows = index.find(self.genes, self.transcripts)
        if (rows == ABSENT).all():
            raise InputError(
                f"{path} names none of the data set's genes: it has ids like "
                f"{next(iter(index.rows))!r}, and the genes are like {self.genes[0]!r}"
            )
        values = table.to_numpy(np.float32)[rows]
        values[rows == ABSENT] = np.nan
        return Block(list(table.columns), values)

    def _reference(self, known: Reference | Atlas) -> pd.Series:
        """Without the genes that are to be predicted."""
        if isinstance(known, Atlas):
            atlas, cnrci = known, pd.Series(known.anchors.coding)
        else:
            atlas, cnrci = None, read_reference(known)
        own, _ = GeneIndex.of([*self.genes, *self.transcripts], atlas)
        return cnrci[~cnrci.index.isin(own.rows)]

    def _cohort(self, source: Expression) -> tuple[GeneIndex, pd.DataFrame]:
        known = source.reference or Atlas()
        atlas = known if isinstance(known, Atlas) else None
        matrix = score_matrix(source.matrix, self._reference(known).to_dict(), atlas)
        profiles, shape = matrix.profiles, matrix.profiles.shape
        if matrix.cohort.samples > _MOST_AXES:
            shape = shape @ matrix.cohort.axes[:, :_MOST_AXES].astype(np.float32)
        # A weakly expressed gene's score is mostly noise.
        trusted = matrix.scores * (1 - 1 / (1 + 2 ** (profiles.level - _TRUSTED_LEVEL)))
        traits = [matrix.scores, trusted, profiles.level, np.log(profiles.spread + _LEAST_SPREAD)]
        names = [*COHORT_TRAITS, *(f"profile_{n + 1}" for n in range(shape.shape[1]))]
        return matrix.index, pd.DataFrame(np.column_stack([*traits, shape]), columns=names)


def _assay(source: Assay) -> pd.DataFrame:
    wanted = [*source.columns, *filter(None, [source.input])]
    ratios, inputs = [], []
    for path in source.tables:
        cells = _cells(path, source.gene, wanted)
        table = cells[wanted].apply(numbers, path=path, infinite=True)
        table = table.where(np.isfinite(table)).groupby(cells[source.gene]).mean()
        if source.input:
            if (table < 0).any(axis=None):
                raise InputError(f"{path} holds negative abundances; for log ratios drop `input`")
            table *= 1e6 / table.sum()
            inputs.append(table.pop(source.input))
            table = np.log2((table + _PSEUDOCOUNT).div(inputs[-1] + _PSEUDOCOUNT, axis=0))
        ratios.append(table.add_prefix(f"{Path(path).name}:"))
    baits = pd.concat(ratios, axis=1).dropna(how="all")
    if inputs:
        abundance = pd.concat(inputs, axis=1).mean(axis=1).reindex(baits.index)
        is_seen = abundance >= _DETECTED
    else:
        is_seen = baits.fillna(0).any(axis=1)  # DESeq2 writes 0 for a gene that it never saw
    baits = (baits - baits[is_seen].median()).fillna(0)  # zero is another point in every assay
    if inputs:
        weight = abundance / (abundance + _HALF_WEIGHT)
        extra = {ABUNDANCE: np.log2(abundance + _PSEUDOCOUNT)}
    else:
        # Weakly expressed genes give themselves away by wild values at every bait.
        weight, extra = 1 / np.sqrt((baits**2).mean(axis=1) + _FLAT_VARIANCE), {}
    contrast = baits.iloc[:, 0] - (baits.iloc[:, 1] if baits.shape[1] > 1 else 0)
    return baits.mul(weight, axis=0).assign(**{CONTRAST: contrast}, **extra)[is_seen]


def _gene_table(source: GeneTable) -> pd.DataFrame:
    cells = _cells(source.table, source.gene, source.columns)
    parts = []
    for name in source.columns:
        column = cells[name].mask(is_missing(cells[name]))
        if column.dropna().map(looks_numeric).mean() > 0.5:
            # Ranks, so that a skewed column needs no transformation.
            parts.append(numbers(cells[name], source.table).rank(pct=True).rename(name))
        elif column.nunique() > _MOST_CATEGORIES:
            raise InputError(
                f"{source.table}: the column {name!r} holds neither numbers nor up to "
                f"{_MOST_CATEGORIES} categories"
            )
        else:
            indicators = pd.get_dummies(column.str.lower(), prefix=name, dtype=float)
            parts.append(indicators.where(column.notna(), axis=0))
    table = pd.concat(parts, axis=1).groupby(cells[source.gene]).mean().dropna(how="all")
    return table.fillna(table.mean())  # a gap is the average, so it says nothing


def _cells(path: PathLike, gene: str, columns: Sequence[str]) -> pd.DataFrame:
    """The named columns as text, without the rows that name no gene."""
    wanted = [gene, *columns]
    if Path(path).suffix.lower() in R_SUFFIXES:
        table = read_r_table(path)
        table = table if gene in table else table.reset_index(names=gene)
        if absent := [name for name in wanted if name not in table]:
            held = ", ".join(table.columns)
            raise InputError(f"{path} has no column {absent[0]!r}; it holds: {held}")
        table = table[wanted].astype(str).fillna("").set_axis(range(1, len(table) + 1))
    else:
        table = read_table(path, wanted)
    return table[~is_missing(table[gene])]


def _indexed(table: pd.DataFrame) -> tuple[GeneIndex, pd.DataFrame]:
    index, owners = GeneIndex.of(table.index.tolist())
    return index, table.groupby(owners).mean()
