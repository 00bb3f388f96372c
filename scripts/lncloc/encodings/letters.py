"""Many sequences in one array, so that each count is one vectorised pass."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

BASES = "ACGT"
RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
MAX_WORD_LENGTH = 8

# So negative that any word that holds it stays negative, yet never overflows 32 bits.
_UNKNOWN = -(4**MAX_WORD_LENGTH)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio: Knuth's multiplier, which spreads a number over the high bits."""


def opens_a_run(ordered: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    opens = np.ones(len(ordered), bool)
    opens[1:] = ordered[1:] != ordered[:-1]
    return opens


@cache
def word_names(k: int, alphabet: str = BASES) -> list[str]:
    return ["".join(letters) for letters in product(alphabet, repeat=k)]


def ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    """Divide, with 0 wherever there was nothing to count."""
    return numerator / np.where(denominator == 0, np.inf, denominator)


def shares(counts: np.ndarray) -> np.ndarray:
    return ratio(counts, counts.sum(axis=1, keepdims=True))


class Letters:
    """Sequences joined by an unknown letter. No word that holds an unknown letter is counted."""

    def __init__(self, sequences: Sequence[str], alphabet: str = BASES) -> None:
        self.sequences = sequences
        self.base = len(alphabet)
        self.lengths = np.array([len(sequence) for sequence in sequences], dtype=np.int64)
        self.starts = np.cumsum(self.lengths + 1) - self.lengths - 1
        self.rows = np.repeat(np.arange(len(sequences)), self.lengths + 1)
        code_of = np.full(256, _UNKNOWN, np.int32)
        code_of[list(alphabet.encode())] = np.arange(self.base)
        text = "|".join(sequences) + "|" * MAX_WORD_LENGTH
        self._codes = code_of.take(np.frombuffer(text.encode(), np.uint8))
        self._words = {1: self._codes[: len(self.rows)]}
        self._frequencies: dict[int, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.sequences)

    def words(self, k: int) -> np.ndarray:
        """The alphabetical rank of the word at each position; negative where there is none."""
        if k not in self._words:
            last_letters = self._codes[k - 1 : k - 1 + len(self.rows)]
            self._words[k] = self.words(k - 1) * self.base + last_letters
        return self._words[k]

    def tally(self, values: np.ndarray, size: int) -> np.ndarray:
        """Count each value in `range(size)` per sequence, given one value per position."""
        # Each sequence has a spare first cell, which takes its negative values.
        cells = np.repeat(np.arange(len(self)) * (size + 1) + 1, self.lengths + 1)
        cells += np.maximum(values, -1)
        return np.bincount(cells, minlength=len(self) * (size + 1)).reshape(-1, size + 1)[:, 1:]

    def counts(self, k: int) -> np.ndarray:
        return self.tally(self.words(k), self.base**k)

    def frequencies(self, k: int) -> np.ndarray:
        if k not in self._frequencies:
            self._frequencies[k] = shares(self.counts(k))
        return self._frequencies[k]

    def pair_frequencies(self, lag: int, k: int = 1) -> np.ndarray:
        """Frequencies of (word, the word `lag` places on), flattened."""
        words, size = self.words(k), self.base**k
        pairs = words * size
        pairs[:-lag] += words[lag:]
        reaching_the_next = (self.starts + self.lengths)[:, None] - np.arange(lag)
        pairs[reaching_the_next.clip(0)] = -1
        return shares(self.tally(pairs, size * size))
