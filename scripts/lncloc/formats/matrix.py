"""Expression matrices: one row per gene or transcript, and one column per sample."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from lncloc.errors import InputError
from lncloc.formats.cells import MISSING, are_row_numbers, looks_numeric, number_in
from lncloc.formats.files import PathLike
from lncloc.formats.r_data import R_SUFFIXES, read_r_table
from lncloc.formats.rows import SUMMARY_ROW, Row, open_rows
from lncloc.names import simplified

MAX_CELLS = 400_000_000
"""1.6 GB as 32-bit numbers: 60,000 genes by 6,600 samples."""

_TELLING_ROWS = 200  # read to tell samples from annotation
_BLOCK_BYTES = 1 << 23
_LENGTH = re.compile(r"(gene|transcript|tx|exon|effective|eff)?(length|len|width)")
_ANNOTATION = re.compile(
    r"(gene|transcript|tx|entrez|ncbi|hgnc|ensembl)*"
    r"(|ids?|name|symbol|description|(bio)?type|chr|chrom|chromosome|seqnames|start|end|strand)"
)
_NO_GENE = ("", "total", "sum")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Matrix(NamedTuple):
    ids: list[str]
    samples: list[str]
    values: np.ndarray
    """Ids by samples. A missing cell is NaN."""

    lengths: np.ndarray | None


class _Layout(NamedTuple):
    """Positions of columns."""

    ids: int
    samples: list[int]
    length: list[int]

    @property
    def numeric(self) -> list[int]:
        return self.samples + self.length


def read_matrix(path: PathLike) -> Matrix:
    """Read text, a workbook, GCT, featureCounts' output or R data, without their annotation."""
    if Path(path).suffix.lower() in R_SUFFIXES:
        frame = read_r_table(path).reset_index(names="")
        names = list(frame.columns)
        layout = _layout(path, names, frame.head(_TELLING_ROWS).map(str).to_numpy().tolist())
        ids = frame.iloc[:, layout.ids].astype(str).tolist()
        values = frame.iloc[:, layout.numeric].to_numpy(np.float32, na_value=np.nan)
    else:
        with open_rows(path) as (names, body, delimiter):
            top = list(islice(body, _TELLING_ROWS))
            layout = _layout(path, names, [row for _, row in top])
            is_long = len(top) == _TELLING_ROWS and delimiter and Path(path).is_file()
            clean = _read_clean(path, top[0], delimiter, layout) if is_long else None
            ids, values = clean or _read_by_row(path, chain(top, body), names, layout)
    is_gene = ~np.isnan(values).all(axis=1)
    is_gene &= [name.lower() not in _NO_GENE and not SUMMARY_ROW.fullmatch(name) for name in ids]
    if not is_gene.any():
        raise InputError(f"{path} has no row with both an id and a number")
    if not is_gene.all():
        ids, values = np.compress(is_gene, ids).tolist(), values[is_gene]
    if np.isinf(values).any():
        raise InputError(f"{path}: {ids[np.isinf(values).any(axis=1).argmax()]} is infinite")
    samples = [names[column] for column in layout.samples]
    return Matrix(ids, samples, values[:, : len(samples)], values[:, -1] if layout.length else None)


def _layout(path: PathLike, names: Sequence[str], rows: Sequence[Sequence[str]]) -> _Layout:
    if not rows:
        raise InputError(f"{path} has no rows under its header")
    columns = list(zip(*rows, strict=True))
    text = [index for index, cells in enumerate(columns) if _is_text(cells)]
    is_numbered = are_row_numbers(columns[0])
    has_numeric_ids = _ANNOTATION.fullmatch(simplified(names[0])) and not is_numbered
    ids = text[0] if text and not has_numeric_ids else 0
    others = [index for index in range(is_numbered, len(names)) if index not in {ids, *text}]
    keys = {index: simplified(names[index]) for index in others}
    length = [index for index, key in keys.items() if _LENGTH.fullmatch(key)]
    samples = [i for i, key in keys.items() if i not in length and not _ANNOTATION.fullmatch(key)]
    if not samples:
        raise InputError(
            f"{path} has no named column of numbers; it needs a header, then one row per gene "
            "and one column per sample"
        )
    _refuse_thousands_points(path, [cell.strip() for i in samples for cell in columns[i]])
    return _Layout(ids, samples, length[:1])


def _refuse_thousands_points(path: PathLike, cells: list[str]) -> None:
    """Counts such as 7, 950 and 1.200, where the point is no decimal point."""
    dotted = [cell for cell in cells if "." in cell and cell != "."]
    has_counts = any(cell.isdigit() and cell != "0" for cell in cells)
    if dotted and has_counts and all(_THOUSANDS.fullmatch(c.replace(".", ",")) for c in dotted):
        raise InputError(f"{path} holds {dotted[0]!r}; save it without thousands separators")


def _is_text(cells: Iterable[str]) -> bool:
    """Mostly so: one stray word in a sample's column is an error to report."""
    filled = [cell.strip() for cell in cells if cell.strip().lower() not in MISSING]
    return sum(map(looks_numeric, filled)) * 2 <= len(filled)


def _read_clean(
    path: PathLike, first: Row, delimiter: str, layout: _Layout
) -> tuple[list[str], np.ndarray] | None:
    """Many times faster than `_read_by_row`, which takes over at any irregularity."""
    number, cells = first
    types = {str(layout.ids): pa.string()} | dict.fromkeys(map(str, layout.numeric), pa.float32())
    names = list(map(str, range(len(cells))))
    ids, blocks = [], []
    try:
        for batch in csv.open_csv(
            str(path),
            csv.ReadOptions(
                use_threads=False, block_size=_BLOCK_BYTES, skip_rows=number - 1, column_names=names
            ),
            csv.ParseOptions(delimiter=delimiter, quote_char=False),
            csv.ConvertOptions(column_types=types, include_columns=list(types)),
        ):
            ids += [name.strip(' "') for name in batch.column(0).to_pylist()]
            blocks.append(batch.remove_column(0).to_tensor(null_to_nan=True).to_numpy())
            _require_size(path, len(ids) * len(layout.samples))
    except (pa.ArrowException, OSError):
        return None
    return (ids, np.vstack(blocks)) if ids and ids[0] == cells[layout.ids].strip() else None


def _read_by_row(
    path: PathLike, rows: Iterable[Row], names: Sequence[str], layout: _Layout
) -> tuple[list[str], np.ndarray]:
    ids, values, numeric = [], [], layout.numeric
    ambiguous, has_decimal_commas = "", False
    for number, row in rows:
        if row[1:] == names[1:]:
            continue
        cells = [row[column] for column in numeric]
        try:
            values.append(np.array(cells, np.float32))
        except ValueError:
            with_comma = [cell.strip() for cell in cells if "," in cell]
            has_decimal_commas |= not all(map(_THOUSANDS.fullmatch, with_comma))
            if with_comma and not ambiguous:
                ambiguous = f"row {number} holds {with_comma[0]!r}"
            values.append(np.array([_number(path, number, cell) for cell in cells], np.float32))
        ids.append(row[layout.ids].strip())
        _require_size(path, len(ids) * len(numeric))
    if ambiguous and not has_decimal_commas:
        raise InputError(f"{path}: {ambiguous}; save the numbers without thousands separators")
    return ids, np.array(values)


def _number(path: PathLike, row: int, cell: str) -> float:
    try:
        return number_in(cell)
    except ValueError:
        raise InputError(f"{path}: row {row} holds {cell!r}, not a plain number") from None


def _require_size(path: PathLike, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{path} holds over {MAX_CELLS:,} values; keep fewer samples")
