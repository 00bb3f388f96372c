"""The header and rows of a table, however it was saved. Loads no pandas."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from lncloc.errors import InputError
from lncloc.formats.cells import EXCEL_ERRORS, looks_numeric
from lncloc.formats.files import PathLike, open_text
from lncloc.names import simplified

SUMMARY_ROW = re.compile(r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)")  # HTSeq, STAR

_DELIMITERS = "\t,;| "
_TOP_ROWS = 100  # searched for the header
_TITLE_ROWS = 5  # searched for the heading of a list
_REMARKS = ("# ", "##", "sep=")
_LIST_HEADING = re.compile(
    r"(ensembl|hgnc|external)?(?=.)(gene|transcript|lncrna)?(stable)?(id|name|symbol)?s?|query"
)

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


class Rows(NamedTuple):
    names: list[str]
    """The header. A column of row names, as R and pandas write it, is named ""."""

    body: Iterator[Row]
    """Each row is as wide as the header. Comments and blank lines are left out."""

    delimiter: str
    """Empty for a workbook."""


@contextmanager
def open_rows(
    path: PathLike, wanted: Sequence[str] = (), header: Sequence[str] = ()
) -> Iterator[Rows]:
    """Open a text table or a workbook.

    The header is the first row that holds the most of the `wanted` names, in any case and spacing;
    that row also settles the delimiter or the sheet. With no names to go by, it is the first row
    that fills the table's width. `header` names the columns of a file that has no header row.
    The first wanted name is that of the ids, which R leaves out of its header.
    """
    if _is_workbook(path):
        sheet = max(_sheets(path), key=lambda rows: _fit(rows[:_TOP_ROWS], wanted, header))
        yield _under_header(path, enumerate(sheet, start=1), wanted, header, "")
        return
    csv.field_size_limit(sys.maxsize)  # a cell may hold a whole sequence
    with open_text(path) as handle:
        top = list(islice(handle, _TOP_ROWS))
        splits = {d: [_split(line, d) for line in top] for d in _DELIMITERS}
        delimiter = max(splits, key=lambda d: _fit(splits[d], wanted, header))
        rows = _parsed(path, chain(top, handle), delimiter, _usual_width(splits[delimiter]))
        yield _under_header(path, rows, wanted, header, delimiter)


def column_position(path: PathLike, names: list[str], wanted: str) -> int | None:
    """The column of exactly that name, or else the one that differs only in spelling."""
    exact = [position for position, name in enumerate(names) if name == wanted]
    alike = exact or [p for p, name in enumerate(names) if simplified(name) == simplified(wanted)]
    if len(alike) > 1:
        raise InputError(f"{path} must have exactly one column named {wanted!r}")
    return alike[0] if alike else None


def require_column(path: PathLike, names: list[str], wanted: str) -> int:
    position = column_position(path, names, wanted)
    if position is None:
        found = ", ".join(name[:30] for name in names[:20] if name)
        raise InputError(f"{path} has no column {wanted!r}; its header holds: {found}")
    return position


def read_names(path: PathLike) -> list[str]:
    """Names as they are typed, or a table's column of genes, or else its first column."""
    if _is_workbook(path):
        rows, delimiter = next((sheet for sheet in _sheets(path) if any(map(any, sheet))), []), "\t"
    else:
        with open_text(path) as handle:
            lines = [line for line in handle if line.strip() and not line.startswith(_REMARKS)]
        top = lines[:_TOP_ROWS]
        delimiters = "\t,; " if len(top) == 1 or '" ' in "".join(top) else ",;\t"
        delimiter = max(delimiters, key=lambda d: _even_rows([_split(line, d) for line in top]))
        rows = [_split(line, delimiter) for line in lines]
    rows = [[cell.strip().strip("\"'") for cell in row] for row in rows if any(row)]
    names = _under_heading(rows)
    if names is None:
        names = _without_heading(rows, delimiter)
    names = [name for name in names if name and not name.startswith("#")]
    if not names:
        raise InputError(f"{path} holds no names")
    return names


def _under_heading(rows: list[list[str]]) -> list[str] | None:
    for position, row in enumerate(rows[:_TITLE_ROWS]):
        below = rows[position + 1 :]
        for column, cell in enumerate(row):
            if _LIST_HEADING.fullmatch(simplified(cell)):
                if _usual_width(below) > len(row):  # R's row names have no heading
                    column += 1
                cells = [each[column] for each in rows if column < len(each)]
                if cells.count(cell) < 2:  # else a value, such as the biotype lncRNA
                    return [each[column] for each in below if column < len(each)]
    return None


def _without_heading(rows: list[list[str]], delimiter: str) -> list[str]:
    has_numbers = any(looks_numeric(cell) for row in rows for cell in row[1:])
    is_numbered = len(rows) > 1 and all(
        row[1:] and row[0] == str(number) for number, row in enumerate(rows[1:], start=1)
    )
    if is_numbered:  # by R
        return [row[1] for row in rows[1:]]
    if len(rows) < 2 or not (has_numbers or delimiter == "\t"):
        return list(chain(*rows))
    has_row_names = len(rows[0]) == _usual_width(rows[1:]) - 1
    return [row[0] for row in (rows[1:] if has_row_names else rows)]


def _is_workbook(path: PathLike) -> bool:
    return Path(path).suffix.lower() in (".xlsx", ".xlsm")


def _sheets(path: PathLike) -> list[list[list[str]]]:
    from openpyxl import load_workbook  # slow to import

    try:
        book = load_workbook(path, read_only=True, data_only=True)
    except (BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not an Excel workbook, despite its name") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    sheets = []
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        sheets.append([["" if cell is None else str(cell) for cell in row] for row in sheet.values])
    book.close()
    return sheets


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"), [])


def _parsed(path: PathLike, lines: Iterable[str], delimiter: str, width: int) -> Iterator[Row]:
    """A quoted cell may span lines, but never lines that are rows themselves."""
    unclosed = re.compile(f'(^|[{delimiter}]) *"(?=[^"]*$)')

    def is_row(line: str) -> bool:
        return line.count(delimiter) >= width - 1

    def without_stray_quotes() -> Iterator[str]:
        for line, following in pairwise(chain(lines, [delimiter * width])):
            stray = '"' in line and line.count('"') % 2 and is_row(line) and is_row(following)
            yield unclosed.sub(r"\1", line) if stray else line

    reader = csv.reader(
        without_stray_quotes(), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    number = 1
    for row in reader:
        if reader.line_num > number and any(
            is_row(line) for cell in row for line in cell.splitlines()[1:]
        ):
            raise InputError(f'{path}: row {number} opens a quote (") that it does not close')
        yield number, row
        number = reader.line_num + 1


def _matches(row: Iterable[str], wanted: Sequence[str]) -> int:
    names = {simplified(name) for name in wanted}
    longest = 2 * max(map(len, wanted), default=0) + 50  # spares simplifying whole sequences
    return len(names & {simplified(cell) for cell in row if len(cell) < longest})


def _usual_width(rows: Iterable[list[str]]) -> int:
    """Among equally common widths, the later row's: titles and R's short header come first."""
    widths = Counter(len(row) for row in reversed(list(rows)) if any(row) and row[0][:2] != "# ")
    return widths.most_common(1)[0][0] if widths else 0


def _fit(rows: list[list[str]], wanted: Sequence[str], header: Sequence[str]) -> tuple[int, int]:
    if header:
        return sum(len(row) == len(header) for row in rows), 0
    return max((_matches(row, wanted) for row in rows if wanted), default=0), _even_rows(rows)


def _even_rows(rows: list[list[str]]) -> int:
    """How many rows have the usual width, if that is more than one cell."""
    width = _usual_width(rows)
    return sum(len(row) == width for row in rows) if width > 1 else 0


def _under_header(
    path: PathLike,
    rows: Iterator[Row],
    wanted: Sequence[str],
    header: Sequence[str],
    delimiter: str,
) -> Rows:
    top = [(number, row) for number, row in islice(rows, _TOP_ROWS) if any(map(str.strip, row))]
    if not top:
        raise InputError(f"{path} is empty")
    if header:
        return Rows(list(header), _even(path, chain(top, rows), len(header)), delimiter)
    position = _header_position([row for _, row in top], wanted)
    names, below = [name.strip() for name in top[position][1]], top[position + 1 :]
    first_rows = [row for _, row in below if not _is_comment(row, len(names) + 1)]
    if _have_row_names(first_rows, names, wanted, delimiter):
        names.insert(0, "")
    elif _are_shifted(first_rows, names, wanted):
        names = ["", *names[:-1]]
    return Rows(names, _even(path, chain(below, rows), len(names)), delimiter)


def _header_position(rows: list[list[str]], wanted: Sequence[str]) -> int:
    width = _usual_width([cell for cell in row if cell] for row in rows)

    def merit(position: int) -> tuple[int, bool]:
        row = rows[position]
        filled = sum(map(bool, row))
        is_title = filled < width - 1 or (filled == 1 and row[0] != "" and len(row) > 1)
        is_remark = row[0].startswith(_REMARKS)
        return _matches(row, wanted) if wanted else 0, not is_title and not is_remark

    return max(range(len(rows)), key=merit)


def _have_row_names(
    rows: list[list[str]], names: list[str], wanted: Sequence[str], delimiter: str
) -> bool:
    """R's `write.table` leaves the header one cell short. So do unquoted decimal commas."""
    if not rows or any(len(row) != len(names) + 1 for row in rows):
        return False
    last_cells = [row[-1].strip() for row in rows]
    is_whole = bool(wanted) and _matches(names, wanted) == len(wanted)
    split_decimals = delimiter == "," and is_whole and all(map(str.isdigit, last_cells))
    return any(last_cells) and (rows[0][0] == "1" or not split_decimals)


def _are_shifted(rows: list[list[str]], names: list[str], wanted: Sequence[str]) -> bool:
    """Saved again by a spreadsheet, R's short header is filled up at the wrong end."""
    named = sum(map(bool, names))
    lacks_ids = bool(wanted) and not _matches(names, wanted[:1])
    is_filled_up = named < len(names) and all(names[:named])
    return lacks_ids and is_filled_up and all(any(row[named : named + 1]) for row in rows)


def _is_comment(row: list[str], width: int) -> bool:
    """A row that has the table's shape is data, even if it starts with `#`."""
    if not row[0].startswith("#") or row[0].casefold() in EXCEL_ERRORS:
        return False
    return len(row) != width or not any(row[1:])


def _even(path: PathLike, rows: Iterable[Row], width: int) -> Iterator[Row]:
    for number, row in rows:
        if not any(row) or (row[0].startswith("#") and _is_comment(row, width)):
            continue
        if len(row) != width:
            if any(map(str.strip, row[width:])):
                raise InputError(
                    f"{path}: row {number} has {len(row)} cells but the header has {width}; "
                    "quote any cell that holds the delimiter"
                )
            row = (row + [""] * width)[:width]
        yield number, row
