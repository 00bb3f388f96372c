"""The features that drove a prediction. The model is a sum, so these are exact."""

from collections.abc import Sequence

import numpy as np

from lncloc.encodings.features import Features
from lncloc.models.linear import LinearModel

_SHOWN = 4


def contributions(
    model: LinearModel, features: Features, targets: Sequence[str], classes: np.ndarray
) -> tuple[list[str], np.ndarray]:
    """Transcripts by targets by drivers, relative to the average training transcript.

    A driver is one trait or one whole word encoding. The unit is the CNRCI; for a model of classes
    it is the log-odds of cytoplasm or, among more than two, the logit of the class in `classes`.
    """
    basis = model.basis
    words = [name for name in basis.words for _ in features.blocks[name].columns]
    traits = [column for name in basis.traits for column in features.blocks[name].columns]
    names, driver_of = np.unique(
        np.array(words + traits)[basis.sources(features)], return_inverse=True
    )
    rows = [model.targets.index(target) for target in targets]
    weights = model.weights.reshape(len(driver_of), len(model.targets), -1)[:, rows]
    design = basis(features)
    parts = [
        np.tensordot(design[:, own], weights[own], 1)
        for own in (driver_of == d for d in range(len(names)))
    ]
    if model.cnrci.size:
        slopes = model.cnrci[None, rows, :1]
    else:
        toward = classes if model.logits.shape[1] > 2 else np.ones_like(classes)
        slopes = model.logits[np.array(rows), toward, :-1]
    return names.tolist(), (np.array(parts) * slopes).sum(axis=3).transpose(1, 2, 0)


def drivers(
    model: LinearModel, features: Features, targets: Sequence[str], classes: np.ndarray
) -> np.ndarray:
    """The largest contributions as text, for each transcript and target."""
    names, values = contributions(model, features, targets, classes)
    values = values.reshape(-1, len(names))
    order = np.argsort(-abs(values), axis=1)[:, :_SHOWN]
    largest = np.take_along_axis(values, order, axis=1)
    texts = [
        "; ".join(f"{names[driver]} {value:+.2f}" for driver, value in zip(*row, strict=True))
        for row in zip(order.tolist(), largest.tolist(), strict=True)
    ]
    return np.array(texts, object).reshape(classes.shape)
