"""How much each feature alone says about the class."""

import warnings

import numpy as np
from scipy.special import xlogy
from sklearn.feature_selection import f_classif


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The mask of the highest scores; the earlier feature wins a tie."""
    mask = np.zeros(len(scores), bool)
    mask[np.argsort(-scores, kind="stable")[:count]] = True
    return mask


def f_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """ANOVA F, with 0 for constant features."""
    with warnings.catch_warnings(action="ignore"):
        # Centred, because single-precision sums of squares cancel badly.
        scores = f_classif(X - X.mean(axis=0), y)[0]
    return np.where(np.ptp(X, axis=0) > 0, np.nan_to_num(scores), 0)


def binned_mutual_information(X: np.ndarray, y: np.ndarray, bins: int) -> np.ndarray:
    """Mutual information in nats between the class and each feature's quantile bins."""
    edges = np.quantile(X, np.linspace(0, 1, bins + 1)[1:], axis=0)
    classes = (X[y == label] for label in np.unique(y))
    cumulative = [[(rows <= edge).sum(axis=0) for edge in edges] for rows in classes]
    joint = np.diff(cumulative, axis=1, prepend=0) / len(X)
    independent = joint.sum(axis=0, keepdims=True) * joint.sum(axis=1, keepdims=True)
    return (xlogy(joint, joint) - xlogy(joint, independent)).sum(axis=(0, 1))
