"""Ridge regression on many related targets at once, with gaps in the labels.

The labels of one transcript are `x W + noise`. Rows of `W` and the noise both vary across targets
as the labels themselves do, so a target with few measurements borrows from those that resemble it,
and a gene measured in ten alike cell lines does not count as ten genes. This is the intrinsic
coregionalisation model of Gaussian processes, with a linear kernel.
"""

import warnings
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd

from lncloc.models.gaps import Gaps

# Shares of a standardised label's variance, chosen by cross-validation on lncATLAS.
_SHARED_NOISE = 0.72
"""What is true of the gene in related targets, but not predictable from its features."""

_OWN_NOISE = 0.1
"""The error of one measurement."""

_SMALLEST_EIGENVALUE = 0.02
"""Correlations from different sets of genes need not form a valid covariance."""

_OVERLAP_PRIOR = 3
"""A correlation from this many shared genes is halved, because it is mostly noise."""

_TOLERANCE = 1e-3
"""Of the gradient, relative to its start. Predictions then move by about 0.01 CNRCI at most."""

_MAX_STEPS = 500
_DIRECTIONS = 100
_SAMPLED_ROWS = 4000


class Spectrum(NamedTuple):
    """The features' main directions. They only speed up the solver, and change no solution."""

    directions: np.ndarray
    variances: np.ndarray
    rest: float
    """The mean variance along the other directions."""

    @classmethod
    def of(cls, X: np.ndarray) -> "Spectrum":
        sample = X[:: ceil(len(X) / _SAMPLED_ROWS)]
        count = min(_DIRECTIONS, *sample.shape)
        _, values, directions = randomized_svd(sample, count, n_iter=2, random_state=0)
        variances = values**2 / len(sample)
        left = np.einsum("ij,ij->", sample, sample) / len(sample) - variances.sum()
        return cls(directions.T, variances, max(left, 0) / max(X.shape[1] - count, 1))


def fit_ridge(
    X: np.ndarray, Y: np.ndarray, variance: float, spectrum: Spectrum | None = None
) -> np.ndarray:
    """The weights, given centred features and the prior variance of a weight."""
    observed = ~np.isnan(Y)
    centre, spread = np.nanmean(Y, axis=0), np.nanstd(Y, axis=0)
    spread[spread == 0] = 1
    correlation = _correlation(Y, observed)
    noise = _SHARED_NOISE * correlation + _OWN_NOISE * np.eye(len(correlation))
    prior_precision = np.linalg.inv(variance * correlation)
    gaps = Gaps.of(observed)
    precisions = gaps.precisions(noise).astype(X.dtype)[gaps.of_row]

    def back_projected(labels: np.ndarray) -> np.ndarray:
        weighted = precisions @ labels.astype(X.dtype)[:, :, None]
        return (weighted[:, :, 0].T @ X).T

    def curvature(weights: np.ndarray) -> np.ndarray:
        return back_projected(X @ weights.astype(X.dtype)) + weights @ prior_precision

    gradient = back_projected(np.where(observed, (Y - centre) / spread, 0)).astype(float)
    inverse = _rough_inverse(spectrum or Spectrum.of(X), precisions.sum(axis=0), prior_precision)
    weights, failed = cg(
        _flat(curvature, gradient.shape),
        gradient.ravel(),
        rtol=_TOLERANCE,
        maxiter=_MAX_STEPS,
        M=_flat(inverse, gradient.shape),
    )
    if failed:
        message = f"the ridge did not converge in {_MAX_STEPS} steps; its weights are approximate"
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return weights.reshape(gradient.shape) * spread


def _correlation(Y: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """Pairwise correlations of the targets, mended into a valid covariance."""
    overlap = observed.T.astype(float) @ observed
    pairwise = pd.DataFrame(Y).corr().fillna(0).to_numpy() * overlap / (overlap + _OVERLAP_PRIOR)
    np.fill_diagonal(pairwise, 1)
    eigenvalues, vectors = np.linalg.eigh(pairwise)
    return (vectors * eigenvalues.clip(_SMALLEST_EIGENVALUE)) @ vectors.T


def _rough_inverse(
    spectrum: Spectrum, total_precision: np.ndarray, prior_precision: np.ndarray
) -> Callable[[np.ndarray], np.ndarray]:
    """The curvature's inverse, had every transcript the same gaps. It then splits by direction."""
    strengths, mixes = eigh(total_precision, prior_precision)
    along = 1 / (1 + np.outer(spectrum.variances, strengths))
    elsewhere = 1 / (1 + spectrum.rest * strengths)

    def inverse(gradient: np.ndarray) -> np.ndarray:
        mixed = gradient @ mixes
        main = spectrum.directions.T @ mixed.astype(spectrum.directions.dtype)
        correction = spectrum.directions @ (main * (along - elsewhere)).astype(main.dtype)
        return (mixed * elsewhere + correction) @ mixes.T

    return inverse


def _flat(function: Callable[[np.ndarray], np.ndarray], shape: tuple[int, ...]) -> LinearOperator:
    size = int(np.prod(shape))
    return LinearOperator((size, size), lambda v: function(v.reshape(shape)).ravel(), dtype=float)
