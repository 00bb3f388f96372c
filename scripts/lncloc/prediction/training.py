"""Training a method on a whole data set, and saving it with its model card."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Features
from lncloc.evaluation.calibration import trustworthiness
from lncloc.evaluation.crossvalidation import fit_method, protocol_labels
from lncloc.evaluation.scoring import score
from lncloc.names import ALL_LINES, CONFIDENT, MEAN, SIMULATED
from lncloc.prediction.saved import FORMAT, Description, save_model
from lncloc.reports.pages import render

Spec = Mapping[str, Any]

_PLAIN = {"exclusions": ["none"], "targets": [], "versus": [], "protocols": ["standard"]}


def train_and_save(
    folder: Path,
    described: Spec,
    protocol: Spec,
    dataset: Dataset,
    features: Features,
    held_out: Mapping[str, pd.DataFrame],
    threads: int = 1,
) -> None:
    """`described` holds the fields of `Description` that the config gives.

    Rows of an external test set stay out, so that the saved model can still be scored on them.
    """
    labels, spec = protocol_labels(dataset, protocol), described["spec"] | {"variants": False}
    rows = np.flatnonzero(~np.isin(dataset.groups, dataset.groups[dataset.transcripts["external"]]))
    method = fit_method(spec, protocol, (features, labels, dataset.groups), rows, threads)
    training = dataset.transcripts.iloc[rows]
    lengths, scores = training["sequence"].str.len(), _scores(held_out, dataset)
    summaries = scores[scores["target"].isin([MEAN, ALL_LINES])]
    description = Description(
        **described,
        encodings=list(features.blocks),
        targets=labels.targets,
        classes=list(labels.classes),
        lengths=[int(lengths.min()), int(lengths.max())],
        held_out=(summaries if len(summaries) else scores)
        .replace({np.nan: None})
        .to_dict("records"),
    )
    save_model(folder, description, method)
    card = render(
        "model_card.md",
        d=description,
        simulated=description.dataset.startswith(SIMULATED),
        joint=spec["kind"] == "joint",
        format=FORMAT,
        confident=CONFIDENT,
        transcripts=len(training),
        genes=training["gene"].nunique(),
        held_out=scores,
    )
    (folder / "MODEL_CARD.md").write_text(card, encoding="utf-8")


def _scores(held_out: Mapping[str, pd.DataFrame], dataset: Dataset) -> pd.DataFrame:
    tables, classes = [], dataset.labels.classes
    for name, rows in held_out.items():
        rows = rows[rows["variant"] == ""].assign(
            protocol="standard", method=name, trained_on_middle=True
        )
        metrics = score(rows, classes, dataset.group_count, _PLAIN, {"standard": {"band": [0, 0]}})
        table = metrics[metrics["metric"] == "auroc"].rename(columns={"value": "auroc"})
        table = table[["method", "target", "n", "auroc"]]
        if len(classes) == 2:
            table = table.merge(trustworthiness(rows).drop(columns="n"), how="left")
        tables.append(
            table.sort_values("target", key=lambda t: ~t.isin([MEAN, ALL_LINES]), kind="stable")
        )
    return pd.concat(tables).round(3)
