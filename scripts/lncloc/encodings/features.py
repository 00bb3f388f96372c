"""What a method sees of its transcripts: their sequences, and one block per encoding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import numpy as np

from lncloc.encodings.batch import Batch
from lncloc.encodings.batching import row_batches
from lncloc.encodings.genome import Locus
from lncloc.encodings.registry import SPARSE, lookup
from lncloc.encodings.sets import SEQUENCE, expand
from lncloc.formats.files import PathLike


class Block(NamedTuple):
    columns: Sequence[str]
    values: Any  # a NumPy array, or a SciPy CSR array where most values are 0

    def dense(self) -> np.ndarray:
        return self.values if isinstance(self.values, np.ndarray) else self.values.toarray()

    def save(self, path: PathLike) -> None:
        if isinstance(self.values, np.ndarray):
            np.savez(path, columns=self.columns, values=self.values)
            return
        from scipy.sparse import save_npz

        save_npz(path, self.values, compressed=False)
        with ZipFile(path, "a") as archive, archive.open("columns.npy", "w") as file:
            np.save(file, self.columns)

    @classmethod
    def load(cls, path: PathLike) -> "Block":
        with np.load(path) as stored:
            columns = stored["columns"].tolist()
            if "values" in stored:
                return cls(columns, stored["values"])
        from scipy.sparse import load_npz

        return cls(columns, load_npz(path))


@dataclass(frozen=True)
class Features:
    sequences: np.ndarray
    blocks: Mapping[str, Block]
    ids: np.ndarray | None = None
    """Only for handing transcripts to another program."""

    @classmethod
    def load(
        cls, sequences: Sequence[str], paths: Iterable[PathLike], ids: Sequence[str] | None = None
    ) -> "Features":
        """Each file is a saved block, named after its encoding."""
        blocks = {Path(path).stem: Block.load(path) for path in paths}
        return cls(np.array(sequences, object), blocks, None if ids is None else np.array(ids))

    def __len__(self) -> int:
        return len(self.sequences)

    def take(self, rows: np.ndarray) -> "Features":
        blocks = {name: Block(b.columns, b.values[rows]) for name, b in self.blocks.items()}
        return Features(self.sequences[rows], blocks, None if self.ids is None else self.ids[rows])

    def only(self, encodings: Iterable[str]) -> "Features":
        wanted = expand(encodings)
        return Features(self.sequences, {n: b for n, b in self.blocks.items() if n in wanted})

    def matrix(self, encodings: Iterable[str]) -> np.ndarray:
        names = expand(encodings)
        if names == [SEQUENCE]:
            return self.sequences
        return np.hstack([self.blocks[name].dense() for name in names])

    def columns(self, encodings: Iterable[str]) -> list[str]:
        names = [name for name in expand(encodings) if name != SEQUENCE]
        return [f"{name}:{column}" for name in names for column in self.blocks[name].columns]


def encode(
    encodings: Iterable[str],
    sequences: Sequence[str],
    loci: Sequence[Locus | None] = (),
    dtype: type = np.float32,
) -> Features:
    """Encode upper-case DNA. Without `loci`, the annotation's encodings are NaN."""
    functions = lookup(name for name in encodings if name != SEQUENCE)
    parts: dict[str, list[Block]] = {name: [] for name in functions}
    for rows in row_batches(sequences):
        batch = Batch([sequences[r] for r in rows], [loci[r] if loci else None for r in rows])
        for name, function in functions.items():
            columns, values = function(batch)
            parts[name].append(Block(columns, _stored(name, values.astype(dtype))))
    blocks = {name: _stacked(parts.pop(name)) for name in functions}
    return Features(np.array(sequences, dtype=object), blocks)


def _stored(name: str, values: np.ndarray) -> Any:
    if name not in SPARSE:
        return values
    from scipy.sparse import csr_array  # slow to import, and `predict` never needs it

    cells = np.flatnonzero(values != 0)
    rows, columns = np.divmod(cells, values.shape[1])
    return csr_array((values.ravel()[cells], (rows, columns)), shape=values.shape)


def _stacked(parts: list[Block]) -> Block:
    values = [part.values for part in parts]
    if isinstance(values[0], np.ndarray):
        return Block(parts[0].columns, np.vstack(values))
    from scipy.sparse import vstack

    return Block(parts[0].columns, vstack(values, format="csr"))
