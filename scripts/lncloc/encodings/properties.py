"""The published property tables in `constants/`, one row per word in alphabetical order."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Properties(NamedTuple):
    names: list[str]
    values: np.ndarray
    word_length: int


@cache
def properties(table: str) -> Properties:
    text = (Path(__file__).parent / "constants" / f"{table}.tsv").read_text()
    header, *rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return Properties(header[1:], np.array([row[1:] for row in rows], float), len(rows[0][0]))
