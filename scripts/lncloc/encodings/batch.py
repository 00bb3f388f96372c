"""What an encoding takes, and what it gives."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from Bio.Seq import translate

from lncloc.encodings.genome import Locus
from lncloc.encodings.letters import RESIDUES, Letters
from lncloc.encodings.orfs import longest_orfs

Columns = tuple[Sequence[str], np.ndarray]


def table(columns: dict[str, np.ndarray]) -> Columns:
    return list(columns), np.column_stack(list(columns.values())).astype(float)


class Batch(Letters):
    """Transcripts to encode, with what several encodings share computed once."""

    def __init__(self, sequences: Sequence[str], loci: Sequence[Locus | None] = ()) -> None:
        super().__init__(sequences)
        self.loci = loci

    @cached_property
    def orfs(self) -> np.ndarray:
        return longest_orfs(self)

    @cached_property
    def peptides(self) -> Letters:
        frames = (s[start:end] for s, (start, end) in zip(self.sequences, self.orfs, strict=True))
        return Letters([translate(frame) for frame in frames], RESIDUES)
