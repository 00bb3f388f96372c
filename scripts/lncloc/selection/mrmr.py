"""Minimum redundancy, maximum relevance, by mrmr-selection."""

import warnings
from typing import Self

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import validate_data

from lncloc.selection.scores import f_scores

# The latest ranking, by a hash of its rows and labels: sizes tried in turn take its prefixes.
_latest: dict[str, list[int]] = {}


class MRMR(SelectorMixin, BaseEstimator):
    """The first `k` features by F statistic over mean absolute correlation with those chosen."""

    def __init__(self, k: int = 100) -> None:
        self.k = k

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        X, y = validate_data(self, X, y, ensure_min_samples=2)
        self.ranking_ = list(range(X.shape[1]))
        if self.k < X.shape[1]:
            key = joblib.hash((X, y))
            if len(_latest.get(key, [])) < self.k:
                _latest.clear()
                _latest[key] = rank(X, y, self.k)
            self.ranking_ = _latest[key][: self.k] or [0]
        return self

    def _get_support_mask(self) -> np.ndarray:
        return np.isin(np.arange(self.n_features_in_), self.ranking_)


def rank(X: np.ndarray, y: np.ndarray, count: int) -> list[int]:
    with warnings.catch_warnings(action="ignore"):  # importing mrmr silences the whole process
        from mrmr import mrmr_base

        correlation = np.atleast_2d(np.corrcoef(X, rowvar=False))

    def redundancy(target_column: int, features: list[int]) -> pd.Series:
        return pd.Series(correlation[target_column, features], features)

    # By name, pandas takes the mean of all rows at once; given a function, it loops.
    return mrmr_base(
        count,
        lambda: pd.Series(f_scores(X, y)),
        redundancy,
        denominator_func="mean",
        show_progress=False,
    )
