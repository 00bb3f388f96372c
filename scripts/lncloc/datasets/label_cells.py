"""From the cells that hold labels to CNRCI values and class names."""

import re

import numpy as np
import pandas as pd

from lncloc.errors import InputError
from lncloc.formats.cells import MISSING
from lncloc.formats.tables import is_missing, numbers
from lncloc.names import CYTOPLASM, NUCLEUS, class_meanings, class_name
from lncloc.specs.datasets import ClassCodes

_MAX_CNRCI = 30  # a billion to one: beyond this a column holds something else
_CLASS_SEPARATOR = re.compile(r"[;,|/&]|(?<=\w) ?\+ ?(?=\w)| and ", re.IGNORECASE)
_BOTH = ("both", "dual", "multiple", "mixed")


def parse_cnrci(cells: pd.Series, path: str) -> pd.Series:
    """Infinite where one fraction had no reads."""
    values = numbers(cells, path, infinite=True)
    extreme = cells[(values.abs() > _MAX_CNRCI) & np.isfinite(values)]
    if len(extreme):
        raise InputError(
            f"{path}: entry {extreme.index[0]} holds {extreme.iloc[0]}, too large for a CNRCI, "
            "which is log2(cytoplasm / nucleus)"
        )
    return values


def parse_classes(cells: pd.Series, meanings: ClassCodes, path: str) -> pd.Series:
    """Class names in one spelling. `meanings` translates a file's own codes."""
    spelled = cells.mask(is_missing(cells)).str.replace(r"[.,]0+$", "", regex=True)
    classes = spelled.map(class_name, na_action="ignore").replace(class_meanings(meanings))
    numeric = cells[classes.astype(str).str.fullmatch(r"[-+_\d]*|true|false").to_numpy()]
    if len(numeric):
        raise InputError(
            f"{path}: entry {numeric.index[0]} gives the class as {numeric.iloc[0]!r}; say what "
            "each code means, as in `classes: {1: nucleus, 0: cytoplasm}`"
        )
    return classes


def one_class_each(cells: pd.Series, meanings: ClassCodes) -> pd.Series:
    """Split cells that list compartments, such as `Nucleus;Cytoplasm` or `both`."""
    explained = class_meanings(meanings)
    named = {class_name(cell) for cell in cells.unique()} | {CYTOPLASM, NUCLEUS}

    def listed(cell: str) -> list[str]:
        name = class_name(cell)
        is_decimal = re.fullmatch(r"\d+,0+", cell)
        if name in explained or cell.lower() in MISSING or is_decimal:
            return [cell]
        if name in _BOTH:
            return [CYTOPLASM, NUCLEUS]
        words = name.split("_")
        if len(words) > 1 and named.issuperset(map(class_name, words)):
            return words
        return [part.strip() for part in _CLASS_SEPARATOR.split(cell) if part.strip()] or [""]

    return cells.map({cell: listed(cell) for cell in cells.unique()}).explode().astype(str)
