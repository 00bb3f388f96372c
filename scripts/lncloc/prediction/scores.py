"""A method's predictions as columns: estimates, probabilities, calls and drivers."""

import numpy as np

from lncloc.calling import confident_calls
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.formats.output import rounded
from lncloc.models.method import Method
from lncloc.prediction.drivers import drivers
from lncloc.prediction.saved import Description
from lncloc.prediction.sheet import Sheet

_LENGTH_MARGIN = 1.25
"""A transcript this many times shorter or longer than any in training gets no call."""

_BASE_RATE = "only the base rate: what the model learnt did not hold on other genes"


def add_scores(
    sheet: Sheet, rows: np.ndarray, features: Features, description: Description, method: Method
) -> None:
    """Fill in `rows`, which are the transcripts of `features`."""
    columns, classes = sheet.columns, sheet.classes
    by_target = method.predict(features)
    chosen = [by_target[target] for target in sheet.targets]
    probabilities = np.stack([prediction.probabilities for prediction in chosen], axis=1)
    for code, name in enumerate(classes):
        if f"p_{name}" in columns:
            columns[f"p_{name}"][rows] = rounded(probabilities[..., code])
    if chosen[0].cnrci is not None:
        estimates = rounded(np.stack([np.asarray(prediction.cnrci) for prediction in chosen]).T)
        for name, values in zip(("cnrci", "cnrci_low", "cnrci_high"), estimates, strict=True):
            columns[name][rows] = values
    names = method.model_names(features)
    columns["model"][rows] = description.method if names is None else names.astype(object)[:, None]
    if method.calibrated:
        columns["call"][rows] = confident_calls(probabilities, classes)
    else:
        codes = np.column_stack([prediction.calls for prediction in chosen])
        columns["call"][rows] = np.array(classes, object)[codes]
    if "drivers" in columns:
        if not (parts := method.linear_parts(features)):
            raise InputError("only lncloc's own models can be explained")
        for model, own in parts:
            likeliest = probabilities[own].argmax(axis=2)
            columns["drivers"][rows[own]] = drivers(
                model, features.take(own), sheet.targets, likeliest
            )
    _withhold_calls(sheet, rows, features, description, method)


def _withhold_calls(
    sheet: Sheet, rows: np.ndarray, features: Features, description: Description, method: Method
) -> None:
    lengths = np.array([len(sequence) for sequence in features.sequences])
    shortest, longest = description.lengths
    far = (lengths < shortest / _LENGTH_MARGIN) | (lengths > longest * _LENGTH_MARGIN)
    sheet.withheld[rows[far]] = True
    for target, uninformed in method.uninformed(features).items():
        if target in sheet.targets:
            cells = rows[uninformed], sheet.targets.index(target)
            sheet.withheld[cells] = True
            sheet.columns["note"][cells] = _BASE_RATE
