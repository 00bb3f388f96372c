"""A table of precomputed vectors: transcript ids first, then one column per feature."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lncloc.encodings.features import Block
from lncloc.errors import InputError
from lncloc.formats.cells import number_in
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike
from lncloc.formats.output import PARQUET, format_of
from lncloc.formats.rows import open_rows
from lncloc.names import unversioned


class Vectors:
    def __init__(self, path: PathLike, columns: Sequence[str] = ()) -> None:
        """`columns` are those that a model was trained on, in its order."""
        ids, names, values = (_read_parquet if format_of(path) == PARQUET else _read_text)(path)
        ids = [unversioned(name.strip()) for name in ids]
        for kind, listed in (("id", ids), ("column", names)):
            if repeated := [name for name, times in Counter(listed).items() if times > 1]:
                raise InputError(f"{path} lists the {kind} {repeated[0]!r} twice")
        if not names:
            raise InputError(f"{path} has no column of numbers after its ids")
        position = {name: number for number, name in enumerate(names)}
        if absent := [name for name in columns if name not in position]:
            raise InputError(
                f"{path} lacks the column {absent[0]!r}, which the model was trained on"
            )
        self._path, self._columns = path, list(columns or names)
        self._values = values[:, [position[name] for name in columns]] if columns else values
        self._rows = {name: row for row, name in enumerate(ids)}

    def __call__(self, records: Sequence[Record]) -> Block:
        ids = [unversioned(record.id) for record in records]
        if absent := [name for name in ids if name not in self._rows]:
            raise InputError(f"{self._path} has no row for {absent[0]}")
        values = self._values[[self._rows[name] for name in ids]]
        if len(gaps := np.argwhere(~np.isfinite(values))):
            name, column = ids[gaps[0, 0]], self._columns[gaps[0, 1]]
            raise InputError(f"{self._path} has no number for {name} in the column {column!r}")
        return Block(self._columns, values)


def _read_text(path: PathLike) -> tuple[list[str], list[str], np.ndarray]:
    ids, vectors = [], []
    with open_rows(path) as (names, body, _):
        # R and pandas put row numbers, under no name, before a column of ids.
        key = names.index("id") if "id" in names else 0
        features = [position for position, name in enumerate(names) if name and position != key]
        for _, row in body:
            ids.append(row[key])
            vectors.append(_numbers([row[position] for position in features]))
    values = np.array(vectors).reshape(len(ids), len(features))
    return ids, [names[position] for position in features], values


def _numbers(cells: list[str]) -> np.ndarray:
    try:
        return np.array(cells, np.float32)
    except ValueError:
        return np.array(list(map(_number_or_gap, cells)), np.float32)


def _number_or_gap(cell: str) -> float:
    """A gap is an error only if its row and column are asked for."""
    try:
        return number_in(cell)
    except ValueError:
        return np.nan


def _read_parquet(path: PathLike) -> tuple[list[str], list[str], np.ndarray]:
    import pandas as pd

    try:
        table = pd.read_parquet(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path} as Parquet: {error}") from error
    if pd.api.types.is_numeric_dtype(table.index):  # otherwise the ids are the index already
        table = table.set_index(table.columns[0])
    values = table.apply(pd.to_numeric, errors="coerce").to_numpy(np.float32)
    return list(map(str, table.index)), list(map(str, table.columns)), values
