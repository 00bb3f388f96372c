"""What an analysis is given, and what it gives back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from lncloc.analyses.catalogue import ANALYSES
from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.evaluation.scoring import under_exclusion
from lncloc.formats.tables import write_tsv
from lncloc.models.method import imported
from lncloc.names import ALL_LINES, MEAN
from lncloc.reports.style import mark_simulated
from lncloc.specs.protocols import Protocol
from lncloc.specs.studies import Comparison
from lncloc.specs.tasks import AnalyseTask

METRIC_NAMES = {
    "auroc": "AUROC",
    "average_precision": "average precision",
    "balanced_accuracy": "balanced accuracy",
    "accuracy": "accuracy",
    "mcc": "MCC",
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
    "specificity": "specificity",
}
INTERVALS = "Bars are 95% intervals from a bootstrap over groups of related genes."


class Result(NamedTuple):
    table: pd.DataFrame
    figure: Figure
    caption: str
    findings: Sequence[str] = ()
    """For the top of the page: one sentence each, computed from the table, the weightiest first."""

    def save(self, table: Path, png: Path, pdf: Path, text: Path) -> None:
        write_tsv(self.table, table)
        self.figure.savefig(png)
        self.figure.savefig(pdf, metadata={"CreationDate": None})
        text.write_text(json.dumps({"caption": self.caption, "findings": self.findings}))


@dataclass(frozen=True)
class Scored:
    """A comparison that has been scored. Its files are read when first asked for."""

    task: AnalyseTask

    @property
    def comparison(self) -> Comparison:
        return self.task.comparison

    @property
    def protocol_name(self) -> str:
        """The first, which an analysis shows unless it compares protocols."""
        return self.comparison.protocols[0]

    @property
    def protocol(self) -> Protocol:
        return self.task.protocols[self.protocol_name]

    @property
    def metric(self) -> str:
        return self.comparison.metric

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return pd.read_parquet(self.task.scored.metrics)

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Under the first protocol, with no exclusion, and without the controls."""
        table = self.without_controls(pd.read_parquet(self.task.scored.predictions))
        rows = table[table["protocol"] == self.protocol_name]
        return under_exclusion(rows, "none", self.protocol.band)

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.task.dataset)

    @cached_property
    def features(self) -> Features:
        if not self.task.encodings:
            raise InputError("this analysis reads features; list them under `encodings`")
        return Features.load(self.dataset.bodies, self.task.encodings)

    @cached_property
    def headline_targets(self) -> list[str]:
        """The targets that were named; else the summaries; else whatever there is."""
        present = list(self.metrics["target"].unique())
        summaries = [target for target in (MEAN, ALL_LINES) if target in present]
        return list(self.comparison.targets) or summaries or present

    @property
    def target(self) -> str:
        """The target for an analysis that shows only one."""
        real = [target for target in self.headline_targets if target != ALL_LINES]
        return (real or self.dataset.labels.targets)[0]

    @property
    def cnrci(self) -> pd.DataFrame:
        """Genes by cell lines."""
        return self.dataset.several_lines("this analysis")

    def scores(self, **wanted: str | Sequence[str]) -> pd.DataFrame:
        """Rows of the metrics; by default the chosen metric's plain values, with no exclusion."""
        table = self.metrics
        usual = {"metric": self.metric, "exclusion": "none", "versus": "", "class": ""}
        for column, value in (usual | wanted).items():
            table = table[table[column].isin([value] if isinstance(value, str) else value)]
        return table

    def without_controls(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[~rows["method"].isin(self.task.at_chance)]

    def found(self, kind: str) -> pd.DataFrame:
        """What the fits recorded of one kind."""
        rows = pd.read_parquet(self.task.scored.details)
        if len(rows):
            shown = rows["trained_on_middle"] & (rows["protocol"] == self.protocol_name)
            rows = rows[shown & (rows["kind"] == kind)]
        if rows.empty:
            raise InputError(f"no method of this comparison records {kind!r}; change `show`")
        return rows


def interval(row: Any, sign: str = "") -> str:
    return f"{row['value']:{sign}.3f} ({row['low']:{sign}.3f} to {row['high']:{sign}.3f})"


def analyse(task: AnalyseTask) -> Result:
    scored = Scored(task)
    result: Result = imported(ANALYSES[task.analysis].function)(scored)
    if task.simulated:
        mark_simulated(result.figure)
    table = result.table.assign(dataset=scored.metrics["dataset"].iloc[0])
    return result._replace(table=table[["dataset", *result.table]])
