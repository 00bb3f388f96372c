"""Open reading frames: plus strand, from ATG to a stop, at least four codons."""

import orfipy_core

_MIN_LENGTH = 10


def longest_orf(sequence: str) -> tuple[int, int]:
    """Start and end, without the stop codon. The earliest wins a tie; (0, 0) if there is none."""
    found = orfipy_core.orfs(sequence, minlen=_MIN_LENGTH, starts=["ATG"], strand="f")
    start, end, *_ = max(found, key=lambda orf: (orf[1] - orf[0], -orf[0]), default=(0, 0))
    return start, end
