"""Which bases and words a transcript holds, and how they are spread."""

import numpy as np
from Bio.Seq import reverse_complement

from lncloc.encodings.batch import Batch, Columns, table
from lncloc.encodings.letters import BASES, ratio, word_names

_CTD_BASES = "ATGC"
_CTD_TRANSITIONS = ("AT", "AG", "AC", "TG", "TC", "GC")
_CTD_QUANTILES = ("first", "25", "50", "75", "100")


def kmers(batch: Batch, k: int) -> Columns:
    """Overlapping occurrences of each word, over the number of words counted."""
    return word_names(k), batch.frequencies(k)


def gapped_pairs(batch: Batch, k: int, gaps: range) -> Columns:
    """Frequencies of two k-mers with a gap between them, written with one N per skipped base."""
    names = [a + "N" * gap + b for gap in gaps for a in word_names(k) for b in word_names(k)]
    return names, np.hstack([batch.pair_frequencies(k + gap, k) for gap in gaps])


def dinucleotide_percent(batch: Batch) -> Columns:
    return word_names(2), 100 * batch.frequencies(2)


def revcomp_dinucleotide_percent(batch: Batch) -> Columns:
    """Each word pooled with its reverse complement, under the earlier name."""
    pooled = [min(word, reverse_complement(word)) for word in word_names(2)]
    names = sorted(set(pooled))
    return names, 100 * batch.frequencies(2) @ np.equal.outer(pooled, names)


def skew(batch: Batch) -> Columns:
    """(G-C)/(G+C) and (A-T)/(A+T)."""
    a, c, g, t = batch.frequencies(1).T
    return ["gc_skew", "at_skew"], np.column_stack([ratio(g - c, g + c), ratio(a - t, a + t)])


def ctd(batch: Batch) -> Columns:
    """Composition, transitions in either direction, and the positions of each base's quartiles."""
    pairs = dict(zip(word_names(2), batch.frequencies(2).T, strict=True))
    columns = {f"comp_{b}": batch.frequencies(1)[:, BASES.index(b)] for b in _CTD_BASES}
    columns |= {f"trans_{ab}": pairs[ab] + pairs[ab[::-1]] for ab in _CTD_TRANSITIONS}
    for base in _CTD_BASES:
        positions = np.flatnonzero(batch.words(1) == BASES.index(base))
        before = np.searchsorted(positions, batch.starts)
        count = np.diff(before, append=len(positions))
        ranks = [np.minimum(count, 1), *(np.rint(count * q / 4).astype(int) for q in (1, 2, 3, 4))]
        padded = np.append(positions, 0)
        for name, rank in zip(_CTD_QUANTILES, ranks, strict=True):
            position = np.where(rank > 0, padded[before + rank - 1] - batch.starts + 1, 0)
            columns[f"dist_{base}_{name}"] = ratio(position, batch.lengths)
    return table(columns)


def entropy_per_base(batch: Batch) -> Columns:
    share = batch.frequencies(1)
    return list(BASES), share * np.log2(1 / np.where(share > 0, share, 1))


def entropy(batch: Batch) -> Columns:
    return ["entropy"], entropy_per_base(batch)[1].sum(axis=1, keepdims=True)


def repeat_index(batch: Batch) -> Columns:
    """The sum of squared lengths of a base's runs, over its count."""
    squares = [_squared_runs(batch, batch.words(1) == code) for code in range(4)]
    return list(BASES), ratio(np.column_stack(squares), batch.counts(1))


def distance_distribution(batch: Batch) -> Columns:
    """The sum of squared lengths of the stretches without a base, over (their total + 1)."""
    codes, counts = batch.words(1), batch.counts(1)
    squares = [_squared_runs(batch, (codes >= 0) & (codes != code)) for code in range(4)]
    others = counts.sum(axis=1, keepdims=True) - counts
    return list(BASES), np.column_stack(squares) / (others + 1) * (counts > 0)


def _squared_runs(batch: Batch, inside: np.ndarray) -> np.ndarray:
    edges = np.flatnonzero(np.diff(inside, prepend=False))
    starts, ends = edges[::2], edges[1::2]
    return np.bincount(batch.rows[starts], (ends - starts) ** 2, minlength=len(batch))
