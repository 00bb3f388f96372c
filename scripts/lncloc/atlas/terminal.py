"""A lookup as a short table for people."""

import textwrap
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lncloc.formats.output import Table
from lncloc.names import CYTOPLASM, MEAN, NUCLEUS, UNCERTAIN

_MOST_TARGETS = 5  # beyond this, the cell lines are summed up in one column
_GAP = "  "


def readable(table: Table, width: int = 100) -> str:
    """A line per gene and target. Where there are many targets, a line per gene, for `mean`."""
    targets = list(dict.fromkeys(table["target"].tolist()))
    summed = len(targets) > _MOST_TARGETS and MEAN in targets
    headings = ["gene", "call", "CNRCI (80%)", "pct", "rests on"]
    headings.insert(2 if summed else 1, "lines" if summed else "target")
    lines: list[list[str] | str] = [headings]
    for start in range(0, len(table["target"]), len(targets)):
        gene = {name: column[start : start + len(targets)] for name, column in table.items()}
        lines += _gene_lines(gene, summed)
    legend = (
        "CNRCI is log2(cytoplasm / nucleus), with its 80% interval. pct is the percentile among "
        "lncRNAs, from nuclear (0) to cytoplasmic (100)."
    )
    if summed:
        legend += (
            " Values are for the mean over cell lines; lines counts those called cytoplasm (C), "
            "nucleus (N) and uncertain (?). --target NAME shows a line, and -o FILE writes all."
        )
    return "\n".join([*_aligned(lines, width), "", *textwrap.wrap(legend, width)]) + "\n"


def _gene_lines(gene: Table, summed: bool) -> list[list[str] | str]:
    """Rows of cells, and lines of plain text that go beneath them."""
    query, symbol, note = (_printable(gene[name][0]) for name in ("query", "symbol", "note"))
    if np.isnan(gene["cnrci"][0]):
        return [f"{query}: {note}"]
    label = symbol or gene["gene"][0]
    is_mean = gene["target"] == MEAN
    lines: list[list[str] | str] = []
    for row in np.flatnonzero(is_mean) if summed else range(len(is_mean)):
        cnrci, low, high = (gene[name][row] for name in ("cnrci", "cnrci_low", "cnrci_high"))
        call = gene["call"][row]
        verdict = [call, _tally(gene["call"][~is_mean])] if summed else [gene["target"][row], call]
        lines.append(
            [
                "" if lines else label,
                *verdict,
                f"{cnrci:+.1f} ({low:+.1f} to {high:+.1f})",
                f"{gene['percentile'][row]:3.0f}",
                gene["evidence"][row].partition(",")[0],
            ]
        )
    if note or query.casefold() != label.casefold():
        lines.append(f"{_GAP}{query}: {note or f'an id of {label}'}")
    return lines


def _tally(calls: np.ndarray) -> str:
    counts = Counter(calls.tolist())
    return f"{counts[CYTOPLASM]:2}C {counts[NUCLEUS]:2}N {counts[UNCERTAIN]:2}?"


def _aligned(lines: Sequence[list[str] | str], width: int) -> list[str]:
    rows = [line for line in lines if isinstance(line, list)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        textwrap.fill(line, width, subsequent_indent=2 * _GAP)
        if isinstance(line, str)
        else _GAP.join(map(str.ljust, line, widths)).rstrip()
        for line in lines
    ]


def _printable(text: str) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
