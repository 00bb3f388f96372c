"""Telling isoforms by their sequence, where no gene id does: they share an exon."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_array

from lncloc.splits.words import membership, row_sizes, word_index

# So many identical bases count as a shared exon. Most human exons are longer.
_EXON = 100
# On human lncRNAs, words of 32 still chain genes through their Alus, and words of 48 do not.
_WORD = 48
# An exon lies in a few groups of one gene's isoforms, and a repeat in more than this.
_REPEAT_GROUPS = 10
# A chain of shared exons ends once it has joined this many groups, and added to the largest of them
# this share of the transcripts, which is half of a standard fold.
_CHAIN_GROUPS = 20
_CHAIN_SHARE = 0.1


class Joined(NamedTuple):
    groups: np.ndarray
    chains_cut: int


class SharedExons:
    def __init__(self, sequences: Sequence[str]) -> None:
        holders = word_index(sequences, _WORD, parts=np.ones(len(sequences), int))
        self._holders = holders[row_sizes(holders) > 1]

    def join(self, groups: np.ndarray, gene_known: np.ndarray) -> Joined:
        """Join the group of each transcript without a gene to those with which it shares an exon.

        This runs in rounds: an exon of very many isoforms passes for a repeat until their rarer
        exons have joined them.
        """
        sets, sizes = DisjointSet(range(groups.max() + 1)), np.bincount(groups)
        max_added = _CHAIN_SHARE * len(groups)
        joined = groups
        while True:
            cuts = set()
            for transcript, other in self._sharers(joined, gene_known):
                own = groups[transcript]
                if sets.connected(own, other):
                    continue
                united = sizes[list(sets.subset(own) | sets.subset(other))]
                if len(united) > _CHAIN_GROUPS and united.sum() - united.max() > max_added:
                    cuts.add(frozenset((sets[own], sets[other])))
                else:
                    sets.merge(own, other)
            before, joined = joined, np.array([sets[group] for group in groups])
            if (before == joined).all():
                return Joined(np.unique(joined, return_inverse=True)[1], len(cuts))

    def pairs(self, groups: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The pairs of a transcript in `first` and one in `second` that share an exon."""
        holders = self._holders[row_sizes(self._holders @ membership(groups)) <= _REPEAT_GROUPS]
        found = _enough_for_an_exon(holders[:, first].T @ holders[:, second])
        return np.column_stack([first[found[:, 0]], second[found[:, 1]]])

    def _sharers(self, groups: np.ndarray, gene_known: np.ndarray) -> list[list[int]]:
        """Each transcript without a gene, and a group that holds one of its exons."""
        holding_groups = (self._holders @ membership(groups)).sign()
        spread = row_sizes(holding_groups)
        telling = (spread > 1) & (spread <= _REPEAT_GROUPS)
        found = _enough_for_an_exon(self._holders[telling].T @ holding_groups[telling])
        return found[~gene_known[found[:, 0]]].tolist()


def _enough_for_an_exon(shared_words: csr_array) -> np.ndarray:
    """Row and column of each count that reaches an exon's, the highest first."""
    counts = shared_words.tocoo()
    order = np.lexsort((counts.col, counts.row, -counts.data))
    return np.column_stack(counts.coords)[order[counts.data[order] > _EXON - _WORD]]
