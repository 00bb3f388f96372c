"""The long table of metrics: every method, target and exclusion, and their paired differences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

import numpy as np
import pandas as pd

from lncloc.datasets.labels import in_band
from lncloc.evaluation.metrics import Replicates, group_weights, replicates, summary
from lncloc.names import ALL_LINES, MEAN
from lncloc.specs.base import Band
from lncloc.specs.protocols import Protocol
from lncloc.specs.studies import WITHOUT_MIDDLE, Metric, Scoring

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
SEEN_IN_TRAINING = "/seen_in_training"
VERSUS_SOUND = "without_the_leak"


class Cell(NamedTuple):
    protocol: str
    target: str
    method: str
    exclusion: str


def under_exclusion(rows: pd.DataFrame, exclusion: str, band: Band) -> pd.DataFrame:
    """Pick the fit with or without the middle, and the test rows: four protocols from two fits."""
    middle = in_band(rows["measured"].to_numpy(), band)
    tested = {"test": ~middle, "both": ~middle, "middle": middle}.get(exclusion, True)
    return rows[(rows["trained_on_middle"] == (exclusion not in WITHOUT_MIDDLE)) & tested]


def score(
    predictions: pd.DataFrame,
    classes: Sequence[str],
    groups: int,
    scoring: Scoring,
    protocols: Mapping[str, Protocol],
) -> pd.DataFrame:
    cells: dict[Cell, tuple[Replicates, int]] = {}
    for (protocol, method), rows in predictions.groupby(["protocol", "method"], sort=False):
        for exclusion in scoring.exclusions:
            kept = under_exclusion(rows, exclusion, protocols[protocol].band)
            found = replicates_by_target(kept, classes, groups, with_average=not scoring.targets)
            cells |= {Cell(protocol, t, method, exclusion): value for t, value in found.items()}
    table = pd.DataFrame(_rows(cells, scoring, protocols), columns=COLUMNS[2:])
    return table.dropna(subset="value")


def replicates_by_target(
    rows: pd.DataFrame, classes: Sequence[str], groups: int, with_average: bool
) -> dict[str, tuple[Replicates, int]]:
    """One method's metrics and number of transcripts; on request also their mean over lines."""
    found = {
        target: (replicates(part, classes, group_weights(groups)), part["id"].nunique())
        for target, part in rows.groupby("target", sort=False)
    }
    lines = [value for target, value in found.items() if target != MEAN]
    if with_average and len(lines) > 1:
        found[ALL_LINES] = _averaged(lines)
    return found


def _averaged(lines: list[tuple[Replicates, int]]) -> tuple[Replicates, int]:
    shared = [key for key in lines[0][0] if all(key in line for line, _ in lines)]
    means = {key: np.mean([line[key] for line, _ in lines], axis=0) for key in shared}
    return means, sum(count for _, count in lines)


def _references(cell: Cell, scoring: Scoring, protocol: Protocol) -> Iterator[tuple[str, Cell]]:
    """What a cell is compared with: other methods, no exclusion, and itself without its leak."""
    yield from ((method, cell._replace(method=method)) for method in scoring.versus)
    yield "exclusion=none", cell._replace(exclusion="none")
    sound = {method + BEST_ON_TEST: method for method in scoring.methods}
    if protocol.leak:
        yield VERSUS_SOUND, cell._replace(protocol=scoring.protocols[0])
    elif cell.method in sound:
        yield VERSUS_SOUND, cell._replace(method=sound[cell.method])


def _rows(
    cells: dict[Cell, tuple[Replicates, int]], scoring: Scoring, protocols: Mapping[str, Protocol]
) -> Iterator[tuple[Any, ...]]:
    for cell, (found, count) in cells.items():
        for (metric, label), values in found.items():
            yield *cell, label, "", metric, *summary(values), count
        for name, reference in _references(cell, scoring, protocols[cell.protocol]):
            if reference == cell or reference not in cells:
                continue
            theirs, their_count = cells[reference]
            if reference.method != cell.method and their_count != count:
                continue  # other rows, so there are no pairs
            for metric in get_args(Metric):
                if (metric, "") in found and (metric, "") in theirs:
                    difference = found[metric, ""] - theirs[metric, ""]
                    yield *cell, "", name, metric, *summary(difference), count
