"""An index of long words: which transcripts, or parts of transcripts, hold each."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lncloc.encodings.batching import row_batches
from lncloc.encodings.letters import GOLDEN, Letters, opens_a_run

_PIECE = 4


def word_index(sequences: Sequence[str], length: int, parts: np.ndarray) -> csr_array:
    """A row for each distinct word, with a 1 in each place that holds it.

    The places are the sequences, each cut evenly into its number of `parts`. `length` is a multiple
    of four. A word's hash and its place are packed into one number, so that one sort builds the
    index.
    """
    first_places, count = np.cumsum(parts) - parts, int(parts.sum())
    place_bits = count.bit_length()
    found = []
    for rows in row_batches(sequences):
        letters = Letters([sequences[row] for row in rows])
        hashes, known = _hashed_words(letters, length)
        places = first_places[rows[0]] + _parts_of_positions(letters, parts[rows])
        found.append((hashes >> place_bits << place_bits | places.astype(np.uint64))[known])
    keys = np.concatenate(found)
    del found
    keys.sort()
    keys = keys[opens_a_run(keys)]
    columns = (keys & (2**place_bits - 1)).astype(np.int32)
    keys >>= place_bits
    bounds = np.append(np.flatnonzero(opens_a_run(keys)), len(keys))
    contents = np.ones(len(keys), np.int32), columns, bounds.astype(np.int32)
    return csr_array(contents, shape=(len(bounds) - 1, count))


def membership(sets: np.ndarray) -> csr_array:
    """A row for each member, with a 1 in the column of its set. Sets are numbered from 0."""
    index = np.arange(len(sets), dtype=np.int32), sets.astype(np.int32)
    return csr_array((np.ones(len(sets), np.int32), index))


def row_sizes(matrix: csr_array) -> np.ndarray:
    return np.diff(matrix.indptr)


def _hashed_words(letters: Letters, length: int) -> tuple[np.ndarray, np.ndarray]:
    """For each position, the hash of the word that starts there, and whether there is one."""
    pieces = letters.words(_PIECE)
    hashes, known = np.zeros(len(pieces), np.uint64), np.ones(len(pieces), bool)
    numbers, is_known = pieces.astype(np.uint8), pieces >= 0
    for offset in range(0, min(length, len(pieces)), _PIECE):
        starts = slice(len(pieces) - offset)
        hashes[starts] += numbers[offset:]
        hashes *= GOLDEN
        known[starts] &= is_known[offset:]
    return hashes, known


def _parts_of_positions(letters: Letters, parts: np.ndarray) -> np.ndarray:
    """The parts are numbered through, from the first sequence to the last."""
    owner = np.repeat(np.arange(len(letters)), parts)
    rank = np.arange(len(owner)) - (np.cumsum(parts) - parts)[owner]
    offsets = np.ceil(rank * letters.lengths[owner] / parts[owner]).astype(int)
    widths = np.diff(letters.starts[owner] + offsets, append=len(letters.rows))
    return np.repeat(np.arange(len(owner)), widths)
