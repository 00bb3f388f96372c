"""The long table of metrics: every method, target and exclusion, and their paired differences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lncloc.datasets.labels import in_band
from lncloc.evaluation.metrics import Replicates, group_weights, replicates, summary
from lncloc.names import ALL_LINES, MEAN

Spec = Mapping[str, Any]

COLUMNS = [
    "study",
    "dataset",
    "protocol",
    "target",
    "method",
    "exclusion",
    "class",
    "versus",
    "metric",
    "value",
    "low",
    "high",
    "n",
]
BEST_ON_TEST = "/leaky_best_on_test"
VERSUS_SOUND = "without_the_leak"
_DIFFERENCES = ("auroc", "average_precision", "accuracy", "balanced_accuracy", "mcc", "f1")


class Cell(NamedTuple):
    protocol: str
    target: str
    method: str
    exclusion: str


def under_exclusion(rows: pd.DataFrame, exclusion: str, band: list[float]) -> pd.DataFrame:
    """Pick the fit with or without the middle, and the test rows: four protocols from two fits."""
    middle = in_band(rows["measured"].to_numpy(), band)
    tested = {"test": ~middle, "both": ~middle, "middle": middle}.get(exclusion, True)
    return rows[(rows["trained_on_middle"] == (exclusion not in ("train", "both"))) & tested]


def score(
    predictions: pd.DataFrame,
    classes: Sequence[str],
    groups: int,
    comparison: Spec,
    protocols: Mapping[str, Spec],
) -> pd.DataFrame:
    weights = group_weights(groups)
    cells: dict[Cell, tuple[Replicates, int]] = {}
    for (protocol, method), rows in predictions.groupby(["protocol", "method"], sort=False):
        for exclusion in comparison["exclusions"]:
            kept = under_exclusion(rows, exclusion, protocols[protocol]["band"])
            found = {
                target: (replicates(part, classes, weights), part["id"].nunique())
                for target, part in kept.groupby("target", sort=False)
            }
            lines = [value for target, value in found.items() if target != MEAN]
            if len(lines) > 1 and not comparison["targets"]:
                found[ALL_LINES] = _averaged(lines)
            cells |= {Cell(protocol, t, method, exclusion): value for t, value in found.items()}
    table = pd.DataFrame(_rows(cells, comparison), columns=COLUMNS[2:])
    return table.dropna(subset="value")


def _averaged(lines: list[tuple[Replicates, int]]) -> tuple[Replicates, int]:
    shared = [key for key in lines[0][0] if all(key in line for line, _ in lines)]
    means = {key: np.mean([line[key] for line, _ in lines], axis=0) for key in shared}
    return means, sum(count for _, count in lines)


def _references(cell: Cell, comparison: Spec) -> Iterator[tuple[str, Cell]]:
    """What a cell is compared with: other methods, no exclusion, and the sound protocol."""
    yield from ((method, cell._replace(method=method)) for method in comparison["versus"])
    yield "exclusion=none", cell._replace(exclusion="none")
    if cell.protocol.startswith("leaky"):
        yield VERSUS_SOUND, cell._replace(protocol=comparison["protocols"][0])
    elif cell.method.endswith(BEST_ON_TEST):
        yield VERSUS_SOUND, cell._replace(method=cell.method.removesuffix(BEST_ON_TEST))


def _rows(cells: dict[Cell, tuple[Replicates, int]], comparison: Spec) -> Iterator[tuple[Any, ...]]:
    for cell, (found, count) in cells.items():
        for (metric, label), values in found.items():
            yield *cell, label, "", metric, *summary(values), count
        for name, other in _references(cell, comparison):
            theirs = cells[other][0] if other != cell and other in cells else {}
            for key in ((metric, "") for metric in _DIFFERENCES):
                if key in found and key in theirs:
                    yield *cell, "", name, key[0], *summary(found[key] - theirs[key]), count
