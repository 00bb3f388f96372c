"""Fitting a `LinearModel`: shrinkage, probabilities and intervals all come from inner folds."""

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from lncloc.datasets.labels import UNLABELLED, Labels
from lncloc.encodings.features import Features
from lncloc.models.linear import COLUMNS_PER_TRAIT, Basis, LinearModel
from lncloc.models.method import balanced_bar
from lncloc.models.ridge import Spectrum, fit_ridge
from lncloc.models.search import successive_halving
from lncloc.specs.methods import JointSpec
from lncloc.splits.folds import grouped_folds

INTERVAL = 0.8
INTERVAL_ENDS = ((1 - INTERVAL) / 2, (1 + INTERVAL) / 2)
RIDGE_FOLDS = 5
_SIGNIFICANT = 0.01
"""How often noise may pass for a signal in a target's held-out predictions."""


def train_linear(
    features: Features,
    labels: Labels,
    groups: np.ndarray,
    traits: list[str],
    spec: JointSpec,
    seed: int,
) -> LinearModel:
    basis = Basis.fit(features, list(spec.words), traits)
    prior = np.sqrt(_prior_variances(basis, features, spec))
    X, Y = basis(features), _outputs(labels)
    X *= prior
    scales, spectrum = spec.variance_scales, Spectrum.of(X)
    partition = grouped_folds(labels.codes(labels.targets[0]), groups, RIDGE_FOLDS, seed)

    def predict(index: int, fold: int) -> np.ndarray:
        train, test = partition[fold]
        return X[test] @ fit_ridge(X[train], Y[train], scales[index], spectrum)

    def agreement(predicted: np.ndarray, test: np.ndarray) -> float:
        return float(np.nansum(_correlations(predicted, Y[test]) * (~np.isnan(Y[test])).sum(0)))

    winner, _, held_out = successive_halving(len(scales), partition, predict, agreement)
    weights = fit_ridge(X, Y, scales[winner], spectrum) * prior[:, None]

    logits, bars, cnrci = [], [], []
    by_target = (np.hsplit(matrix, len(labels.targets)) for matrix in (held_out, Y))
    for target, outputs, wanted in zip(labels.targets, *by_target, strict=True):
        known = labels.codes(target) != UNLABELLED
        outputs, wanted, classes = outputs[known], wanted[known], labels.codes(target)[known]
        if not _beats_chance(outputs, wanted, classes, len(set(groups[known]))):
            outputs = np.zeros_like(outputs)  # leaves only the base rate
        coefficients, probabilities = _calibrate(outputs, classes)
        logits.append(coefficients)
        bars.append(balanced_bar(probabilities, classes))
        if labels.is_cnrci:
            cnrci.append(_rescale(outputs[:, 0], wanted[:, 0]))
    arrays = np.array(logits), np.array(bars), np.array(cnrci)
    return LinearModel(basis, labels.targets, weights.astype(np.float32), *arrays)


def _prior_variances(basis: Basis, features: Features, spec: JointSpec) -> np.ndarray:
    """Each word encoding shares one budget among its words, and each trait among its columns."""
    variances = np.full(basis.scale.shape[1], spec.trait_variance / COLUMNS_PER_TRAIT, np.float32)
    widths = np.array([len(features.blocks[name].columns) for name in basis.words], int)
    variances[: widths.sum()] = np.repeat(spec.word_variance / widths, widths)
    return variances


def _outputs(labels: Labels) -> np.ndarray:
    """The labels themselves or, with more than two classes, an indicator for each."""
    values = labels.values.to_numpy()
    if len(labels.classes) == 2:
        return values
    indicators = values[:, :, None] == np.arange(len(labels.classes))
    return np.where(np.isnan(values)[:, :, None], np.nan, indicators).reshape(len(values), -1)


def _correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Column by column, over the rows that both have."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return pd.DataFrame(first).corrwith(pd.DataFrame(second)).to_numpy()


def _beats_chance(
    outputs: np.ndarray, wanted: np.ndarray, classes: np.ndarray, groups: int
) -> bool:
    """A one-sided test of the held-out correlation, in which related genes count once."""
    is_binary = outputs.shape[1] == 1
    if is_binary and outputs[classes == 1].mean() <= outputs[classes == 0].mean():
        return False
    free_columns = 1 if is_binary else outputs.shape[1] - 1
    correlation = _correlations(outputs, wanted).mean()
    return bool(correlation * np.sqrt(groups * free_columns) > norm.isf(_SIGNIFICANT))


def _calibrate(outputs: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    spread = np.where(outputs.any(axis=0), outputs.std(axis=0), 1)
    model = LogisticRegression().fit(outputs / spread, classes)
    coefficients = np.column_stack([model.coef_ / spread, model.intercept_])
    if len(coefficients) == 1:
        coefficients = np.vstack([np.zeros_like(coefficients), coefficients])
    return coefficients, model.predict_proba(outputs / spread)


def _rescale(output: np.ndarray, measured: np.ndarray) -> list[float]:
    slope, intercept = np.polyfit(output, measured, 1) if output.any() else (0, measured.mean())
    return [slope, intercept, *np.quantile(measured - slope * output - intercept, INTERVAL_ENDS)]
