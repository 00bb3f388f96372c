"""What the readers of GFF and BED share: text into columns, and the form of their result."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple, TypeVar

import polars as pl

from lncloc.formats.annotation.exons import AXIS_BITS, Exons

Parsed = TypeVar("Parsed")

NOT_DATA = re.compile(r"#|$|(?:track|browser)(?:\s|$)")
TRANSCRIPT_COLUMNS = {
    "written_id": pl.String,
    "accession": pl.String,  # the id by which the transcript is known, where that is another
    "chromosome": pl.String,
    "strand": pl.String,
    "gene": pl.String,
    "coding": pl.Boolean,
    "canonical": pl.Boolean,
}
CANONICAL_TAG = "Ensembl_canonical"

_THREADS = 2
_PIECES_PER_BLOCK = 192


class Transcripts(NamedTuple):
    """One file's transcripts, a row per locus."""

    table: pl.DataFrame
    """With the `TRANSCRIPT_COLUMNS`."""

    exons: Exons
    notes: list[str]


class BadLine(Exception):
    """A line's number, and what is wrong with it."""


def parse_blocks(
    pieces: Iterator[bytes], names: Sequence[str], parse: Callable[[pl.DataFrame], Parsed]
) -> Iterator[Parsed]:
    """Apply `parse` to the data lines of a block of pieces at a time, while the next is read.

    It gets the tab-separated columns as text, null where a line is short, and `line` numbers.
    """
    header = "\t".join(names).encode() + b"\n"
    pending: deque[Future[Parsed]] = deque()
    line = 1
    with ThreadPoolExecutor(_THREADS) as pool:
        while block := list(islice(pieces, _PIECES_PER_BLOCK)):
            table = pl.read_csv(
                b"".join([header, *block]),
                separator="\t",
                quote_char=None,
                infer_schema=False,
                truncate_ragged_lines=True,
            ).with_row_index("line", line)
            line += len(table)
            lead = pl.col(names[0]).str.strip_chars('" \ufeff').fill_null("")
            table = table.with_columns(lead)
            if skipped := list(filter(NOT_DATA.match, table[names[0]].unique())):
                is_blank = pl.all_horizontal(
                    pl.col(names[1:]).str.strip_chars().fill_null("") == ""
                )
                unnamed = table.filter(pl.col(names[0]) == "")
                require(unnamed, (is_blank, "it names no chromosome"))
                table = table.filter(~pl.col(names[0]).is_in(skipped))
            pending.append(pool.submit(parse, table))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def require(table: pl.DataFrame, *checks: tuple[pl.Expr, str]) -> None:
    """Stop at the first line that fails a check. Its complaint may name columns in braces."""
    failed = table.filter(~pl.all_horizontal(check for check, _ in checks).fill_null(False)).head(1)
    if failed.is_empty():
        return
    for check, complaint in checks:
        if not failed.select(check).item():
            raise BadLine(failed["line"].item(), complaint.format(**failed.row(0, named=True)))


def whole_numbers(text: pl.Series) -> pl.Series:
    """Null where there is none. R writes 100000 as 1e+05."""
    numbers = text.cast(pl.Int64, strict=False)
    if not numbers.has_nulls():
        return numbers
    reals = text.str.strip_chars('" ').cast(pl.Float64, strict=False)
    return reals.set(reals != reals.floor(), None).cast(pl.Int64, strict=False)


def placement_checks() -> list[tuple[pl.Expr, str]]:
    """For a table with `strand`, and 0-based `start` and `end`."""
    start, end = pl.col("start"), pl.col("end")
    return [
        (pl.col("strand").is_in(["+", "-", ".", "?"]), "{strand!r} is not a strand"),
        ((start >= 0) & (end < 1 << AXIS_BITS - 1), "its start or end is not a position"),
        (start < end, "an exon ends before it starts"),
    ]


def attribute(name: str, joint: str = "[ =]") -> pl.Expr:
    """A value in the column `attributes`, written as `name "value"` or `name=value`."""
    pair = pl.col("attributes").str.extract(rf'(?-u:\b){name}{joint} *"*[^";\s][^";]*', 0)
    return pair.str.strip_prefix(name).str.strip_chars('=" ')  # twice as fast as a regex group
