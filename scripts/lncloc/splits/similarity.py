"""The built-in search for similar transcripts: shared words propose pairs, edlib confirms them.

Constants marked "empirical" were set on human non-coding transcripts, to keep the pairs that
CD-HIT-EST finds at the least cost. `benchmarks/run.py engines` measures both.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import edlib
import numpy as np
from scipy.sparse import csr_array

from lncloc.splits.words import membership, row_sizes, word_index

_WORD = 12
_WINDOW = 100
# At 80% identity, three windows in four hold an intact word. A shared Alu covers only three.
_SHARE_OF_WINDOWS = 0.55
# A word survives with probability identity ** _WORD. Empirical: this much of that must be seen.
_SHARE_OF_EXPECTED_WORDS = 0.4
# Empirical: words that span a splice junction are lost even where the exons are shared.
_SHARE_OF_SHARED_EXONS = 0.92
# Empirical: bases that only the longer one has are edits, but cost no identity.
_EDITS_PER_UNMATCHED_BASE = 1.35
# An alignment of unrelated sequences matches about half of their bases.
_UNRELATED_IDENTITY = 0.5
# Empirical: real sequences favour the same words, so they share more by chance than random ones.
_CHANCE_BIAS = 4
# Empirical: a word is a repeat's if it has this many holders, and this many times the usual number.
_REPEAT_HOLDERS = 30
# Empirical: with this share of such words, a transcript is proposed for every copy of the repeat.
_REPEAT_RICH = 0.1
# Empirical: the identity that words promise falls short of the alignment's by at most this.
_PROMISE_MARGIN = 0.04
# Empirical: above this product of two lengths, it pays to find the place to align first.
_COSTLY_ALIGNMENT = 60_000_000
_QUERY_BATCH = 200
_STAGES = 8


class _Proposals(NamedTuple):
    short: np.ndarray
    long: np.ndarray
    words: np.ndarray
    """The share of the shorter one's words that the longer has."""

    windows: np.ndarray
    """The share of the shorter one's windows that hold such a word."""


def similar_pairs(sequences: Sequence[str], identity: float, threads: int = 1) -> np.ndarray:
    """Pairs in which the shorter lies within the longer, on the same strand, at this identity.

    Identity is CD-HIT's: the share of the shorter one's bases that match in the alignment.
    A pair also counts if it has enough in common, in any order, to reach the identity with the rest
    unrelated: isoforms that skip an exon do.
    """
    if len(sequences) < 2:
        return np.empty((0, 2), int)
    order = np.argsort([len(sequence) for sequence in sequences], kind="stable")
    ranked = [sequences[index] for index in order]
    enough_in_common = (identity - _UNRELATED_IDENTITY) / (1 - _UNRELATED_IDENTITY)
    search = _WindowedWords(ranked)
    pairs = [
        (order[short], order[long])
        for proposals in search.proposals(identity)
        for short, long, words, _ in zip(*proposals, strict=True)
        if words >= _SHARE_OF_SHARED_EXONS * enough_in_common
        or _aligns(ranked[short], search.stretch(short, long), identity)
    ]
    return np.array(pairs, dtype=int).reshape(-1, 2)


def matching_bases(short: str, long: str, max_edits: int = -1) -> int:
    """Matches in the best alignment of `short` within `long`; 0 if that takes too many edits."""
    cigar = edlib.align(short, long, mode="HW", task="path", k=max_edits)["cigar"]
    return sum(map(int, re.findall(r"(\d+)=", cigar or "")))


def _aligns(short: str, long: str, identity: float) -> bool:
    unmatched = round((1 - identity) * len(short), 6)  # 1 - 0.8 is a little under 0.2
    max_edits = int(_EDITS_PER_UNMATCHED_BASE * unmatched)
    return len(short) - matching_bases(short, long, max_edits) <= unmatched


class _WindowedWords:
    """The words in each window of each transcript. Transcripts come shortest first."""

    def __init__(self, ranked: Sequence[str]) -> None:
        self._ranked = ranked
        windows = np.array([max(len(sequence) // _WINDOW, 1) for sequence in ranked])
        owner = np.repeat(np.arange(len(ranked)), windows)
        index = word_index(ranked, _WORD, windows)
        self._owns = membership(owner).T.tocsr()
        window_sizes = np.bincount(index.indices, minlength=len(owner))
        self._word_counts = np.maximum(self._owns @ window_sizes, 1)
        self._window_counts = np.maximum(self._owns @ (window_sizes > 0), 1)

        self._index = index[row_sizes(index) > 1]
        del index
        self._contents = self._index.T.tocsr()

        usual_holders = max(1, self._word_counts.sum() / 4**_WORD)
        is_repeat = row_sizes(self._holders()) > _REPEAT_HOLDERS * usual_holders
        repeat_words = self._owns @ (self._contents @ is_repeat)
        self._repeat_rich = repeat_words >= _REPEAT_RICH * self._word_counts
        self._by_chance = _CHANCE_BIAS * self._word_counts / 4**_WORD

    def proposals(self, identity: float) -> Iterator[_Proposals]:
        """Pairs with words in common, beyond chance, over much of the shorter one."""
        for pairs in self._all_overlaps():
            by_descent = (pairs.words - self._by_chance[pairs.long]).clip(0)
            likely = by_descent >= _SHARE_OF_EXPECTED_WORDS * identity**_WORD
            # Aligning every two holders of an Alu would take most of the time.
            promising = _promised_identity(by_descent, pairs.windows) >= identity - _PROMISE_MARGIN
            proposed = likely & (promising | ~self._repeat_rich[pairs.short])
            yield _Proposals(*(column[proposed] for column in pairs))

    def stretch(self, short: int, long: int) -> str:
        """The longer transcript or, if it is very long, the part richest in the shorter's words."""
        sequence = self._ranked[long]
        if len(sequence) * len(self._ranked[short]) < _COSTLY_ALIGNMENT:
            return sequence
        queries, targets = self._windows_of(short, short + 1), self._windows_of(long, long + 1)
        span = queries.stop - queries.start
        holders = self._index[self._contents[queries].indices]
        hits = (1 / row_sizes(holders)) @ holders[:, targets]  # a repeat's words say little
        best = np.convolve(hits, np.ones(span), "valid").argmax()
        width, margin = len(sequence) / len(hits), span // 2 + 2
        return sequence[int(max(best - margin, 0) * width) : int((best + span + margin) * width)]

    def _holders(self) -> csr_array:
        """Words by transcripts."""
        holders = self._index @ self._owns.T.tocsr()
        holders.data.fill(1)
        return holders

    def _windows_of(self, start: int, stop: int) -> slice:
        return slice(self._owns.indptr[start], self._owns.indptr[stop])

    def _all_overlaps(self) -> Iterator[_Proposals]:
        """Each stage forgets the transcripts that are done, which saves a third of the time."""
        holders, first = self._holders(), 0
        for start in range(0, len(self._ranked), _QUERY_BATCH):
            if start - first > len(self._ranked) / _STAGES:
                holders, first = holders[:, start - first :], start
            yield self._overlaps(start, holders, first)

    def _overlaps(self, start: int, holders: csr_array, first: int) -> _Proposals:
        """Each transcript of a batch, with the longer ones that reach enough of its windows.

        The columns of `holders` are the transcripts from `first` on.
        """
        stop = min(start + _QUERY_BATCH, len(self._ranked))
        queries = self._windows_of(start, stop)
        owns = self._owns[start:stop, queries]
        shared = self._contents[queries] @ holders
        words = owns @ shared
        shared.data.fill(1)
        windows = (owns @ shared).tocoo()
        short, long = start + windows.row, first + windows.col
        enough = (long > short) & (windows.data >= _SHARE_OF_WINDOWS * self._window_counts[short])
        kept = np.flatnonzero(enough)
        kept = kept[np.lexsort((long[kept], short[kept]))]
        short, long = short[kept], long[kept]
        partners, column = np.unique(long, return_inverse=True)
        word_share = (
            words[:, partners - first].toarray()[short - start, column] / self._word_counts[short]
        )
        return _Proposals(short, long, word_share, windows.data[kept] / self._window_counts[short])


def _promised_identity(words: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """The identity if the windows that share words are related, and the others are not."""
    return windows * (words / windows) ** (1 / _WORD) + (1 - windows) * _UNRELATED_IDENTITY
