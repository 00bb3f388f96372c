"""Open reading frames: plus strand, from ATG to a stop, at least four codons."""

import numpy as np

from lncloc.encodings.letters import Letters, word_names

_MIN_LENGTH = 12
_START, _TAA, _TAG, _TGA = map(word_names(3).index, ("ATG", "TAA", "TAG", "TGA"))


def longest_orfs(letters: Letters) -> np.ndarray:
    """Start and end, without the stop codon. The earliest wins a tie; (0, 0) if there is none."""
    codons = letters.words(3)
    starts = np.flatnonzero(codons == _START)
    stops = np.flatnonzero((codons == _TAA) | (codons == _TAG) | (codons == _TGA))
    ends = np.empty_like(starts)
    for frame in range(3):
        in_frame, closing = starts % 3 == frame, np.append(stops[stops % 3 == frame], len(codons))
        ends[in_frame] = closing[closing.searchsorted(starts[in_frame])]
    rows = letters.rows[starts]
    frames = np.column_stack([starts, ends]) - letters.starts[rows, None]
    lengths = np.where(frames[:, 1] < letters.lengths[rows], ends - starts, 0)
    longest = np.full(len(letters), _MIN_LENGTH)
    np.maximum.at(longest, rows, lengths)
    winners = np.flatnonzero(lengths == longest[rows])
    owners, earliest = np.unique(rows[winners], return_index=True)
    found = np.zeros((len(letters), 2), int)
    found[owners] = frames[winners[earliest]]
    return found
