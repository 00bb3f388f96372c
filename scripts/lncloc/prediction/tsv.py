"""A table of predictions as TSV, several times faster than `csv` writes it: the cells repeat."""

import re
from functools import lru_cache

import numpy as np

from lncloc.prediction.predictor import DECIMALS, Table

_NEEDS_QUOTES = re.compile(r'["\t\r\n]')


def tsv_rows(table: Table) -> bytes:
    rows = map("\t".join, zip(*map(_cells, table.values()), strict=True))
    return ("\n".join(rows) + "\n").encode()


def _cells(column: np.ndarray) -> list[str]:
    if column.dtype == float:
        numbers, positions = np.unique(column, return_inverse=True)
        return np.array(list(map(_number, numbers.tolist())), object)[positions].tolist()
    values = column.tolist()
    if _NEEDS_QUOTES.search("".join(set(values))):
        return [_quoted(text) if _NEEDS_QUOTES.search(text) else text for text in values]
    return values


@lru_cache(maxsize=2**15)
def _number(value: float) -> str:
    return "" if value != value else f"{value:.{DECIMALS}f}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
