"""Writing a table in parts, as TSV, CSV, Parquet or a workbook, whichever the file's name says."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lncloc.errors import InputError
from lncloc.formats.files import PathLike, open_output, written_atomically

Table = dict[str, np.ndarray]
"""Named columns. Text is of dtype object, and "" where missing; numbers are NaN where missing."""

DECIMALS = 3
PARQUET, WORKBOOK = ".parquet", ".xlsx"
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384  # Excel's limits
_ROW_GROUP_ROWS = 100_000

# Every number from -100 to 100 is formatted only once. The last cell stands for NaN.
_MOST_STEPS = 100 * 10**DECIMALS
_spellings = np.empty(2 * _MOST_STEPS + 2, object)
_is_spelled = np.zeros(len(_spellings), bool)


class Text(NamedTuple):
    """A part of a table that is already formatted."""

    header: bytes
    rows: bytes


def rounded(values: np.ndarray) -> np.ndarray:
    """As they are printed."""
    return values.astype(float).round(DECIMALS) + 0.0  # the sum turns -0.0 into 0.0


def format_of(path: PathLike) -> str:
    """The suffix that names the format: `.csv` for `OUT.CSV.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in _COMPRESSED else name.suffix


def delimiter_of(path: PathLike) -> str | None:
    """None for a format that is not text. A name that says nothing means TSV."""
    suffix = format_of(path)
    if suffix not in (PARQUET, WORKBOOK):
        return "," if suffix == ".csv" else "\t"
    if Path(path).suffix.lower() != suffix:
        raise InputError(f"{path}: a {suffix} file is compressed already; end its name with that")
    return None


def write_tables(tables: Iterable[Table], path: PathLike) -> None:
    """Write parts that share their columns. A file is written whole or not at all."""
    if delimiter := delimiter_of(path):
        write_text((as_text(table, delimiter) for table in tables), path)
    elif format_of(path) == PARQUET:
        _write_parquet(iter(tables), path)
    else:
        _write_workbook(iter(tables), path)


def write_text(parts: Iterable[Text], path: PathLike) -> None:
    with open_output(path) as file:
        for number, part in enumerate(parts):
            if number == 0:
                file.write(part.header)
            file.write(part.rows)


def as_text(table: Table, delimiter: str) -> Text:
    """Several times faster than the module `csv`, because the cells repeat."""
    columns = [_cells(column, delimiter) for column in table.values()]
    rows = [*map(delimiter.join, zip(*columns, strict=True)), ""]
    header = delimiter.join(quoted(list(table), delimiter)) + "\n"
    return Text(header.encode(), "\n".join(rows).encode())


def quoted(texts: list[str], delimiter: str) -> list[str]:
    special = re.compile(f'["{delimiter}\r\n]')
    if not special.search("".join(set(texts))):
        return texts
    return ['"' + text.replace('"', '""') + '"' if special.search(text) else text for text in texts]


def _cells(column: np.ndarray, delimiter: str) -> list[str]:
    if column.dtype.kind != "f":
        texts = column if column.dtype == object else column.astype(str)
        return quoted(texts.tolist(), delimiter)
    steps = np.rint(column * 10**DECIMALS)
    if (abs(steps) > _MOST_STEPS).any():
        return list(map(_number, column.tolist()))
    cells = np.where(np.isnan(steps), -1, steps + _MOST_STEPS).astype(int)
    for cell in set(cells[~_is_spelled[cells]].tolist()):
        _spellings[cell] = _number((cell - _MOST_STEPS) / 10**DECIMALS if cell >= 0 else np.nan)
        _is_spelled[cell] = True
    return _spellings[cells].tolist()


def _number(value: float) -> str:
    return "" if value != value else f"{value:z.{DECIMALS}f}"


def _write_parquet(tables: Iterator[Table], path: PathLike) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    first = next(tables)
    schema = pa.schema(
        (name, pa.string() if column.dtype == object else pa.from_numpy_dtype(column.dtype))
        for name, column in first.items()
    )
    with written_atomically(path) as scratch, ParquetWriter(scratch, schema) as writer:
        group = schema.empty_table()
        for table in chain([first], tables):
            if len(group) >= _ROW_GROUP_ROWS:
                writer.write_table(group)
                group = schema.empty_table()
            group = pa.concat_tables([group, pa.table(table, schema)])
        writer.write_table(group)


def _write_workbook(tables: Iterator[Table], path: PathLike) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def cell(value: object) -> object:
        if value == "" or value != value:
            return None
        if not isinstance(value, str):
            return value
        if ILLEGAL_CHARACTERS_RE.search(value):
            raise InputError(f"{path}: a workbook cannot hold {value!r}; write .tsv instead")
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # or else `=x` would become a formula, and `#N/A` an error
        return text

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("lncloc")
    sheet.freeze_panes = "B2"
    with written_atomically(path) as scratch:
        # The rows are counted first, because filling a sheet takes minutes.
        parts, count = [], 1
        for table in tables:
            parts.append(table)
            count += len(next(iter(table.values())))
            if count > _SHEET_ROWS or len(table) > _SHEET_COLUMNS:
                raise InputError(
                    f"{path}: a sheet holds {_SHEET_ROWS:,} rows of {_SHEET_COLUMNS:,} columns, "
                    "and this table is larger; write .tsv or .parquet instead"
                )
        try:
            sheet.append(list(map(cell, parts[0])))
            for table in parts:
                for row in zip(*(column.tolist() for column in table.values()), strict=True):
                    sheet.append(list(map(cell, row)))
        finally:
            sheet.close()
        workbook.save(scratch)
