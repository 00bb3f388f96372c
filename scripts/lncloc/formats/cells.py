"""What a cell of a table may hold, as R, pandas and spreadsheets write it."""

import re
from collections.abc import Sequence

EXCEL_ERRORS = frozenset({"#n/a", "#div/0!", "#num!", "#value!", "#ref!", "#name?", "#null!"})
MISSING = EXCEL_ERRORS | {"", "na", "n/a", "<na>", "nan", "null", "none", "-", "."}

_NUMBER = re.compile(r"[-+\u2212]?[\d.,]+(\s\d{3}[\d.,]*)*(e[-+]?\d+)?", re.IGNORECASE)


def looks_numeric(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def number_in(cell: str) -> float:
    """With a decimal point or comma. A missing cell is NaN, and any other text a ValueError."""
    if cell.strip().lower() in MISSING:
        return float("nan")
    return float(cell.replace(",", ".").replace("\u2212", "-").replace("\u221e", "inf"))


def are_row_numbers(cells: Sequence[str]) -> bool:
    """R counts rows from 1, and pandas from 0."""
    return any(list(cells) == [str(n + first) for n in range(len(cells))] for first in (0, 1))
