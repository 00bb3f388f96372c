"""One comparison of a study: its methods, on the same rows, scored alike."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.evaluation import gathering
from lncloc.evaluation.scoring import score

Spec = Mapping[str, Any]


def evaluate(
    fits: Sequence[tuple[Spec, pd.DataFrame]],
    comparison: Spec,
    protocols: Mapping[str, Spec],
    tools: Mapping[str, Spec],
    dataset: Dataset,
    rows_of: Dataset | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Predictions and metrics. Where only some rows are scored, `dataset` says so."""
    labels = dataset.labels
    if comparison["exclusions"] != ["none"]:
        labels.require_cnrci("middle exclusion")
    table = gathering.gather(fits, comparison, dataset)
    everything = len(table.drop_duplicates(["id", "target"]))
    if rows_of:
        table = gathering.only_pairs(table, gathering.labelled_pairs(rows_of, dataset))
    table = gathering.with_outside_tools(table, tools, dataset)
    name = comparison["dataset"]
    if len(table.drop_duplicates(["id", "target"])) < everything:
        name += f"/{comparison['name']}"
    table = gathering.resampled(table, protocols, labels.classes)
    metrics = score(table, labels.classes, dataset.group_count, comparison, protocols)
    return table.assign(dataset=name), metrics.assign(dataset=name)
