"""The built-in search for similar transcripts: shared words propose pairs, edlib confirms them."""

import re
from collections.abc import Iterator, Sequence

import edlib
import numpy as np
from scipy.sparse import csr_array

from lncloc.encodings.letters import Letters

_HALF_WORD = 6
_WINDOW = 100
# At 80% identity, four windows in five hold an intact 12-mer. A shared Alu covers only three.
_SHARE_OF_WINDOWS = 0.55
_SHARE_OF_EXPECTED_WORDS = 0.4
# Words that span a splice junction are lost even where the exons are shared.
_SHARE_OF_SHARED_EXONS = 0.92
# Bases that only the longer one has are edits, but cost no identity.
_EDITS_PER_UNMATCHED_BASE = 1.35
# Real sequences favour the same words, so they share more by chance than random ones would.
_CHANCE_BIAS = 4
_QUERY_BATCH = 200


def similar_pairs(sequences: Sequence[str], identity: float, threads: int = 1) -> np.ndarray:
    """Pairs in which the shorter lies within the longer, on the same strand, at this identity.

    Identity is CD-HIT's: the share of the shorter one's bases that match in the alignment.
    Unrelated bases align about half of the time, so a pair also counts if it has
    (2 x identity - 1) of the shorter in common, in any order: isoforms that skip an exon do.
    """
    order = np.argsort([len(sequence) for sequence in sequences], kind="stable")
    ranked = [sequences[index] for index in order]
    pairs = [
        (order[short], order[long])
        for short, long, common in _candidates(ranked, identity)
        if common >= _SHARE_OF_SHARED_EXONS * (2 * identity - 1)
        or _aligns(ranked[short], ranked[long], identity)
    ]
    return np.array(pairs, dtype=int).reshape(-1, 2)


def _aligns(short: str, long: str, identity: float) -> bool:
    allowed = (1 - identity) * len(short) + 1e-9
    edits = int(_EDITS_PER_UNMATCHED_BASE * allowed)
    cigar = edlib.align(short, long, mode="HW", task="path", k=edits)["cigar"]
    matches = sum(map(int, re.findall(r"(\d+)=", cigar or "")))
    return len(short) - matches <= allowed


def _candidates(ranked: list[str], identity: float) -> Iterator[tuple[int, int, float]]:
    """Pairs with words in common over much of the shorter one, and the share of its words."""
    letters = Letters(ranked)
    halves = letters.words(_HALF_WORD)
    first, second = halves[:-_HALF_WORD], halves[_HALF_WORD:]
    positions = np.flatnonzero((first >= 0) & (second >= 0))
    words = first[positions] * 4**_HALF_WORD + second[positions]
    rows = letters.rows[positions]
    windows = np.maximum(letters.lengths // _WINDOW, 1)
    first_window = np.append(0, np.cumsum(windows))
    offset = positions - letters.starts[rows]
    window = first_window[rows] + offset * windows[rows] // letters.lengths[rows]

    vocabulary = 4 ** (2 * _HALF_WORD)
    holders = _incidence(words, rows, (vocabulary, len(ranked)))
    contents = _incidence(window, words, (first_window[-1], vocabulary))
    owner = np.repeat(np.arange(len(ranked)), windows)
    distinct = np.bincount(owner, np.diff(contents.indptr))
    by_descent = _SHARE_OF_EXPECTED_WORDS * identity ** (2 * _HALF_WORD)
    by_chance = _CHANCE_BIAS * np.bincount(holders.indices, minlength=len(ranked)) / vocabulary
    informative_windows = np.bincount(owner, np.diff(contents.indptr) > 0)

    for start in range(0, len(ranked), _QUERY_BATCH):
        low, high = first_window[start], first_window[min(start + _QUERY_BATCH, len(ranked))]
        shared = contents[low:high] @ holders
        gather = _incidence(owner[low:high], np.arange(high - low), (len(ranked), high - low))
        # One product sums both: the words shared (real) and the windows that share any (imaginary).
        shared.data = shared.data + np.complex64(1j)
        totals = (gather @ shared).tocoo()
        short, long = totals.coords
        proposed = (
            (short < long)
            & (totals.data.real >= (by_descent + by_chance[long]) * distinct[short])
            & (totals.data.imag >= _SHARE_OF_WINDOWS * informative_windows[short])
        )
        short, long, common = short[proposed], long[proposed], totals.data.real[proposed]
        yield from zip(short, long, common / distinct[short], strict=True)


def _incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    index = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.int32), index), shape=shape).sign()
