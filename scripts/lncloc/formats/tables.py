"""Named columns of a table, as text and as numbers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lncloc.errors import InputError
from lncloc.formats.cells import MISSING, are_row_numbers
from lncloc.formats.files import PathLike
from lncloc.formats.rows import column_position, open_rows, require_column
from lncloc.names import simplified


def read_table(
    path: PathLike,
    columns: Sequence[str],
    header: Sequence[str] = (),
    *,
    ids: str | None = None,
    optional: Sequence[str] = (),
) -> pd.DataFrame:
    """Read the named columns as text, indexed by row number in the file.

    `header` names the columns of a file that has no header row. `ids` is the column that row names
    stand in for, by default the first. `optional` columns are read if they are there.
    """
    ids = ids or columns[0]
    wanted = list(dict.fromkeys([ids, *columns, *optional]))
    with open_rows(path, wanted, header) as (names, body, _):
        positions = {name: column_position(path, names, name) for name in (*columns, *optional)}
        by_row_names = positions[ids] is None and names[0] == ""
        if by_row_names:
            positions[ids] = 0
        positions |= {n: require_column(path, names, n) for n in columns if positions[n] is None}
        found = {name: position for name, position in positions.items() if position is not None}
        row_numbers, cells = [], []
        for number, row in body:
            row_numbers.append(number)
            cells += row
    table = pd.DataFrame(
        {name: cells[position :: len(names)] for name, position in found.items()},
        index=row_numbers,
        dtype=str,
    ).apply(lambda column: column.str.strip())
    repeats_header = (table == [names[position] for position in found.values()]).all(axis=1)
    table = table[(table != "").any(axis=1) & ~repeats_header]
    if header and len(table) and list(map(simplified, table.iloc[0])) == [*map(simplified, table)]:
        table = table.iloc[1:]
    if table.empty:
        raise InputError(f"{path} has no rows under its header")
    if by_row_names and are_row_numbers(table[ids].tolist()):
        require_column(path, names, ids)
    return table


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(MISSING)


def numbers(cells: pd.Series, path: PathLike, *, infinite: bool = False) -> pd.Series:
    """Parse cells as numbers, with a decimal point or comma. Missing cells become NaN."""
    text = cells.mask(is_missing(cells)).str.replace(",", ".").str.replace("\u2212", "-")
    values = pd.to_numeric(text.str.replace("\u221e", "inf"), errors="coerce").astype(float)
    good = values.notna() if infinite else np.isfinite(values)
    bad = cells[(text.notna() & ~good).to_numpy()]
    if len(bad):
        raise InputError(f"{path}: row {bad.index[0]} holds {bad.iloc[0]!r}, not a finite number")
    return values


def write_tsv(table: pd.DataFrame, path: PathLike) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(path, sep="\t", index=False, float_format="%.4g")
