"""Ridge regression on many related targets at once, with gaps in the labels.

The labels of one transcript are `x W + noise`. Rows of `W` and the noise both vary across targets
as the labels themselves do, so a target with few measurements borrows from those that resemble it,
and a gene measured in ten alike cell lines does not count as ten genes. This is the intrinsic
coregionalisation model of Gaussian processes, with a linear kernel.
"""

import numpy as np
import pandas as pd

_SHARED_NOISE = 0.72
_OWN_NOISE = 0.1
_SMALLEST_EIGENVALUE = 0.02
# A correlation from this many shared genes is halved, because it is mostly noise.
_OVERLAP_PRIOR = 3
_TOLERANCE = 1e-4
_MAX_STEPS = 300


def fit_ridge(X: np.ndarray, Y: np.ndarray, variance: float) -> np.ndarray:
    """The weights, given centred features and the prior variance of a weight."""
    observed = ~np.isnan(Y)
    centre, spread = np.nanmean(Y, axis=0), np.nanstd(Y, axis=0)
    spread[spread == 0] = 1
    signal = _correlation(Y, observed)
    noise = _SHARED_NOISE * signal + _OWN_NOISE * np.eye(len(signal))
    signal *= variance

    def weights(dual: np.ndarray) -> np.ndarray:
        return ((dual @ signal).astype(X.dtype).T @ X).T

    # Conjugate gradients on the observed labels, preconditioned by each transcript's own block.
    block = noise + signal * np.einsum("ij,ij->", X, X) / len(X) / 3
    both = observed[:, :, None] & observed[:, None, :]
    inverses = np.linalg.inv(np.where(both, block, np.eye(len(block))))
    residual = np.where(observed, (Y - centre) / spread, 0)
    dual, direction, sizes = np.zeros_like(residual), np.zeros_like(residual), [np.inf]
    for _ in range(_MAX_STEPS):
        guess = np.einsum("ijk,ik->ij", inverses, residual)
        sizes.append(np.vdot(residual, guess))
        if sizes[-1] <= _TOLERANCE * sizes[1]:
            break
        direction = guess + sizes[-1] / sizes[-2] * direction
        image = (X @ weights(direction) + direction @ noise) * observed
        step = sizes[-1] / np.vdot(direction, image)
        dual += step * direction
        residual -= step * image
    return weights(dual) * spread


def _correlation(Y: np.ndarray, observed: np.ndarray) -> np.ndarray:
    """Pairwise correlations of the targets, mended into a valid covariance."""
    overlap = observed.T.astype(float) @ observed
    pairwise = pd.DataFrame(Y).corr().fillna(0).to_numpy() * overlap / (overlap + _OVERLAP_PRIOR)
    np.fill_diagonal(pairwise, 1)
    eigenvalues, vectors = np.linalg.eigh(pairwise)
    return (vectors * eigenvalues.clip(_SMALLEST_EIGENVALUE)) @ vectors.T
