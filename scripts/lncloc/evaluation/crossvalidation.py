"""Fitting a method on each training fold, and collecting its held-out predictions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.datasets.labels import UNLABELLED, Labels, in_band, surplus
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.models.method import Detail, Method, Prediction, Settings, build_method
from lncloc.names import ALL_TARGETS
from lncloc.splits.folds import Split

Spec = Mapping[str, Any]


def protocol_labels(dataset: Dataset, protocol: Spec, target: str = ALL_TARGETS) -> Labels:
    labels = replace(dataset.labels, threshold=protocol["threshold"])
    if target == ALL_TARGETS:
        return labels
    if target not in labels.targets:
        raise InputError(f"there is no target {target!r}; the data set has {labels.targets}")
    return labels.only([target])


def fit_method(
    spec: Spec,
    protocol: Spec,
    data: tuple[Features, Labels, np.ndarray],
    train: np.ndarray,
    threads: int = 1,
) -> Method:
    """Fit on the rows `train`. No other row of `data` is read, unless the protocol is leaky."""
    features, labels, groups = data
    training = _training_labels(labels.take(train), protocol)
    labelled = np.flatnonzero(training.values.notna().any(axis=1))
    training, rows = training.take(labelled), train[labelled]
    training.require_every_class(groups[rows], "in a training fold")
    method = build_method(spec, Settings(protocol["seed"], threads, protocol["tuned_calls"]))
    if protocol["leak"] == "selection":
        method.leaked = data
    return method.fit(features.take(rows), training, groups[rows])


def cross_validate(
    spec: Spec,
    protocol: Spec,
    features: Features,
    labels: Labels,
    groups: np.ndarray,
    splits: Iterable[Split],
    threads: int = 1,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table of held-out predictions, and the table of what each fit chose."""
    predictions, details = [], []
    for repeat, fold, train, test in splits:
        seeded = {**protocol, "seed": protocol["seed"] + repeat}
        method = fit_method(spec, seeded, (features, labels, groups), train, threads)
        unseen = features.take(test)
        found = {("", target): p for target, p in method.predict(unseen).items()}
        for (variant, target), prediction in (found | method.predict_variants(unseen)).items():
            table = _table(prediction, labels.take(test), groups[test], target)
            predictions.append(table.assign(repeat=repeat, fold=fold, variant=variant))
        chosen = pd.DataFrame(method.details, columns=list(Detail._fields))
        details.append(chosen.astype({"value": float}).assign(repeat=repeat, fold=fold))
    return pd.concat(predictions, ignore_index=True), pd.concat(details, ignore_index=True)


def _training_labels(labels: Labels, protocol: Spec) -> Labels:
    if protocol["train_without"]:
        labels.require_cnrci("middle exclusion")
        labels = labels.without(in_band(labels.values.to_numpy(), protocol["train_without"]))
    if protocol["balance"]:
        dropped = [surplus(labels.codes(target), 1, protocol["seed"]) for target in labels.targets]
        labels = labels.without(np.column_stack(dropped))
    return labels


def _table(prediction: Prediction, labels: Labels, groups: np.ndarray, target: str) -> pd.DataFrame:
    codes, classes = labels.codes(target), np.array(labels.classes)
    columns = {
        "id": labels.values.index,
        "group": groups,
        "target": target,
        "class": classes[codes],
        "measured": labels.values[target].to_numpy() if labels.is_cnrci else np.nan,
        "score": prediction.probabilities[:, 1].astype(float) if len(classes) == 2 else np.nan,
        "call": classes[prediction.calls],
    }
    if len(classes) > 2:
        columns |= {f"p_{c}": p for c, p in zip(classes, prediction.probabilities.T, strict=True)}
    if prediction.cnrci is not None:
        columns |= zip(("cnrci", "cnrci_low", "cnrci_high"), prediction.cnrci.T, strict=True)
    return pd.DataFrame(columns)[codes != UNLABELLED]
