"""What an analysis is given, and what it gives back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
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
from lncloc.names import ALL_LINES, MEAN, SIMULATED
from lncloc.reports.style import mark_simulated

Spec = Mapping[str, Any]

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


class Result(NamedTuple):
    table: pd.DataFrame
    figure: Figure
    caption: str
    finding: str = ""
    """One sentence for the top of the page, computed from the table."""


@dataclass(frozen=True)
class Evidence:
    comparison: Spec
    protocols: Mapping[str, Spec]
    methods: Mapping[str, Spec]
    files: Mapping[str, Any]

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return pd.read_parquet(self.files["metrics"])

    @cached_property
    def details(self) -> pd.DataFrame:
        details = pd.read_parquet(self.files["details"])
        return details[details["trained_on_middle"] & (details["protocol"] == self.protocol)]

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Under the first protocol, with no exclusion."""
        table = pd.read_parquet(self.files["predictions"])
        band = self.protocols[self.protocol]["band"]
        return under_exclusion(table[table["protocol"] == self.protocol], "none", band)

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.files["dataset"])

    @cached_property
    def features(self) -> Features:
        if not self.files["encodings"]:
            raise InputError("this analysis reads features; list them under `encodings`")
        return Features.load(self.dataset.sequences, self.files["encodings"])

    @property
    def protocol(self) -> str:
        return self.comparison["protocols"][0]

    @property
    def metric(self) -> str:
        return self.comparison["metric"]

    @cached_property
    def headline_targets(self) -> list[str]:
        """The targets that were named; else the summaries; else whatever there is."""
        present = list(self.metrics["target"].unique())
        summaries = [target for target in (MEAN, ALL_LINES) if target in present]
        return self.comparison["targets"] or summaries or present

    @property
    def target(self) -> str:
        """The target for an analysis that shows only one."""
        real = [target for target in self.headline_targets if target != ALL_LINES]
        return (real or self.dataset.labels.targets)[0]

    @property
    def cnrci(self) -> pd.DataFrame:
        """Genes by cell lines."""
        lines = self.dataset.table.drop(columns=MEAN, errors="ignore")
        if not self.dataset.labels.is_cnrci or lines.shape[1] < 2:
            raise InputError("this analysis needs CNRCI values for two or more cell lines")
        return lines

    def scores(self, **wanted: str | Sequence[str]) -> pd.DataFrame:
        """Rows of the metrics; by default the chosen metric's plain values, with no exclusion."""
        table = self.metrics
        usual = {"metric": self.metric, "exclusion": "none", "versus": "", "class": ""}
        for column, value in (usual | wanted).items():
            table = table[table[column].isin([value] if isinstance(value, str) else value)]
        return table

    def found(self, kind: str) -> pd.DataFrame:
        rows = self.details[self.details["kind"] == kind]
        if rows.empty:
            raise InputError(f"no method of this comparison records {kind!r}; change `show`")
        return rows


def interval(row: Any, sign: str = "") -> str:
    return f"{row['value']:{sign}.3f} ({row['low']:{sign}.3f} to {row['high']:{sign}.3f})"


def run(name: str, evidence: Evidence, outputs: Mapping[str, str]) -> None:
    result = getattr(import_module(f"lncloc.analyses.{ANALYSES[name].module}"), name)(evidence)
    dataset = evidence.metrics["dataset"].iloc[0]
    if dataset.startswith(SIMULATED):
        mark_simulated(result.figure)
    write_tsv(result.table.assign(dataset=dataset)[["dataset", *result.table]], outputs["table"])
    result.figure.savefig(outputs["png"])
    result.figure.savefig(outputs["pdf"], metadata={"CreationDate": None})
    text = {"caption": result.caption, "finding": result.finding}
    Path(outputs["text"]).write_text(json.dumps(text))
