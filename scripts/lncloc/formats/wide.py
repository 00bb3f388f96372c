"""Writing a matrix of thousands of columns, part by part, in little memory."""

import io
import mmap
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np

from lncloc.formats.files import PathLike, written_atomically
from lncloc.formats.output import (
    PARQUET,
    Text,
    delimiter_of,
    format_of,
    quoted,
    write_tables,
    write_text,
)

# Parquet's writer keeps about 800 bytes per column and row group to the end, so groups must be few.
_GROUP_CELLS = 400_000_000
_GROUP_ROWS = 2**16
_BLOCK_ROWS = 512  # gathered in memory: of each column, one page of the disk
_TEXT_CELLS = 1_000_000
_WRITES_BETWEEN_RELEASES = 100
_CELL_BYTES = 8


class FeatureRows(NamedTuple):
    ids: list[str]
    columns: list[str]
    values: np.ndarray


def write_matrices(parts: Iterable[FeatureRows], path: PathLike) -> None:
    """The column `id`, then every number in full, in the format that the file's name says."""
    if delimiter := delimiter_of(path):
        write_text((_as_text(piece, delimiter) for part in parts for piece in _pieces(part)), path)
    elif format_of(path) == PARQUET:
        _write_parquet(iter(parts), path)
    else:
        tables = (
            {"id": np.array(ids, object), **dict(zip(columns, values.T, strict=True))}
            for ids, columns, values in parts
        )
        write_tables(tables, path)


def _pieces(part: FeatureRows) -> Iterator[FeatureRows]:
    """Text takes several times the memory of its numbers."""
    step = _TEXT_CELLS // len(part.columns)
    for start in range(0, len(part.ids), step):
        yield FeatureRows(
            part.ids[start : start + step], part.columns, part.values[start : start + step]
        )


def _as_text(part: FeatureRows, delimiter: str) -> Text:
    import pyarrow as pa
    import pyarrow.compute as pc

    # Most values repeat, so each is formatted once.
    distinct = pa.array(part.values.ravel(), from_pandas=True).dictionary_encode(
        null_encoding="encode"
    )
    cells = distinct.dictionary.cast(pa.string()).fill_null("").take(distinct.indices)
    edges = np.arange(len(part.ids) + 1) * len(part.columns)
    rows = pc.binary_join(pa.ListArray.from_arrays(edges, cells), delimiter).to_pylist()
    lines = zip(quoted(part.ids, delimiter), rows, strict=True)
    header = delimiter.join(quoted(["id", *part.columns], delimiter)) + "\n"
    return Text(
        header.encode(), "".join(f"{name}{delimiter}{row}\n" for name, row in lines).encode()
    )


def _write_parquet(parts: Iterator[FeatureRows], path: PathLike) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    first = next(parts)
    schema = pa.schema([("id", pa.string()), *((name, pa.float64()) for name in first.columns)])
    with written_atomically(path) as scratch, TemporaryFile(dir=scratch.parent) as disk:
        group = _RowGroup(disk, len(first.columns))
        with (
            _ReleasingFile(scratch, group.pages) as file,
            ParquetWriter(file, schema, use_dictionary=False, write_statistics=False) as writer,
        ):
            for part in chain([first], parts):
                if len(group.ids) + len(part.ids) > group.capacity:
                    writer.write_table(pa.Table.from_arrays(group.emptied(), schema=schema))
                group.add(part)
            writer.write_table(pa.Table.from_arrays(group.emptied(), schema=schema))


class _RowGroup:
    """Rows on their way into Parquet. They outgrow memory, so they lie on disk, by columns."""

    def __init__(self, disk: IO[bytes], width: int) -> None:
        self.ids: list[str] = []
        self.capacity = min(_GROUP_CELLS // width, _GROUP_ROWS) // _BLOCK_ROWS * _BLOCK_ROWS
        self._disk = disk
        disk.truncate(width * self.capacity * _CELL_BYTES)
        self.pages = mmap.mmap(disk.fileno(), 0, access=mmap.ACCESS_READ)
        self._block = np.empty((_BLOCK_ROWS, width), order="F")
        self._stored = 0

    def add(self, part: FeatureRows) -> None:
        added = 0
        while added < len(part.ids):
            room = self._block[len(self.ids) - self._stored :]
            rows = part.values[added : added + len(room)]
            room[: len(rows)] = rows
            self.ids += part.ids[added : added + len(rows)]
            added += len(rows)
            if len(rows) == len(room):
                self._store()

    def emptied(self) -> list[Any]:
        """Arrow's arrays of the ids and of each column, valid until more rows are added."""
        import pyarrow as pa

        self._store()
        ids, self.ids, self._stored = [name.encode() for name in self.ids], [], 0
        # From buffers, because `pa.array` loads pandas, which takes 50 MB.
        edges = np.cumsum([0, *map(len, ids)], dtype=np.int32)
        names = pa.StringArray.from_buffers(len(ids), *map(pa.py_buffer, (edges, b"".join(ids))))
        columns = map(pa.py_buffer, np.frombuffer(self.pages).reshape(-1, self.capacity))
        return [names, *(pa.Array.from_buffers(pa.float64(), len(ids), [None, c]) for c in columns)]

    def _store(self) -> None:
        for number, column in enumerate(self._block[: len(self.ids) - self._stored].T):
            self._disk.seek((number * self.capacity + self._stored) * _CELL_BYTES)
            self._disk.write(column.data)
        self._disk.flush()
        self._stored = len(self.ids)


class _ReleasingFile(io.BufferedWriter):
    """Hands back the mapped pages that Arrow has read, as it writes one column after another."""

    def __init__(self, path: Path, pages: mmap.mmap) -> None:
        super().__init__(io.FileIO(path, "w"))
        self._pages, self._writes = pages, count(1)

    def write(self, data: Any, /) -> int:
        if next(self._writes) % _WRITES_BETWEEN_RELEASES == 0:
            self._pages.madvise(mmap.MADV_DONTNEED)
        return super().write(data)
