"""LncSL's selection: seven selectors, and the features that at least four of them keep."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from boruta import BorutaPy
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectorMixin, mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils.validation import validate_data

from lncloc.selection.scores import best, binned_mutual_information, f_scores

BORUTA_DEPTH = 5  # as in the authors' code


class Vote(SelectorMixin, BaseEstimator):
    """If no feature wins `votes_needed` votes, those with the most votes are kept.

    The defaults are fast. The authors' settings are the method `lncsl_authors` in the config.

    Parameters
    ----------
    rfe_share
        The share of the remaining features that each RFE round removes; 0 removes one at a time.
    information_bins
        Bins for mutual information; 0 uses scikit-learn's nearest-neighbour estimate.
    information_above
        Keep features above this mutual information; None keeps the best `information_keeps`.
    l1_c
        Inverse penalty of the L1 model on standardised features; None scales it with the rows.
    """

    def __init__(
        self,
        votes_needed: int = 4,
        variance_above: float = 1.5e-6,
        f_test_keeps: int = 250,
        rfe_keeps: int = 300,
        rfe_share: float = 0.5,
        importance_above: float = 1.5e-6,
        l1_c: float | None = None,
        information_bins: int = 8,
        information_above: float | None = None,
        information_keeps: int = 1000,
        boruta_rounds: int = 20,
        trees: int = 100,
        rows_per_tree: float | None = 0.3,
        n_jobs: int = 1,
        random_state: int = 0,
    ) -> None:
        self.votes_needed = votes_needed
        self.variance_above = variance_above
        self.f_test_keeps = f_test_keeps
        self.rfe_keeps = rfe_keeps
        self.rfe_share = rfe_share
        self.importance_above = importance_above
        self.l1_c = l1_c
        self.information_bins = information_bins
        self.information_above = information_above
        self.information_keeps = information_keeps
        self.boruta_rounds = boruta_rounds
        self.trees = trees
        self.rows_per_tree = rows_per_tree
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float32, order="F", ensure_min_samples=2)
        importance = self._forest().fit(X, y).feature_importances_
        self.ballots_ = {
            "variance": X.var(axis=0) > self.variance_above,
            "f_test": best(f_scores(X, y), self.f_test_keeps),
            "rfe": self._eliminate(X, y, importance),
            "forest": importance > self.importance_above,
            "l1": self._l1(X, y),
            "mutual_information": self._information(X, y),
            "boruta": boruta(X, y, self._forest(max_depth=BORUTA_DEPTH), self.boruta_rounds),
        }
        self.votes_ = np.sum(list(self.ballots_.values()), axis=0)
        return self

    def findings(self, columns: np.ndarray) -> Iterator[tuple[str, str, float]]:
        for selector, kept in self.ballots_.items():
            yield "ballot", selector, kept.sum()
        for column, votes in zip(columns, self.votes_, strict=True):
            yield "votes", column, votes

    def _get_support_mask(self) -> np.ndarray:
        return self.votes_ >= min(self.votes_needed, self.votes_.max())

    def _forest(self, max_depth: int | None = None) -> RandomForestClassifier:
        return RandomForestClassifier(
            self.trees,
            max_depth=max_depth,
            max_samples=self.rows_per_tree,
            n_jobs=self.n_jobs,
            random_state=self.random_state,
        )

    def _eliminate(self, X: np.ndarray, y: np.ndarray, importance: np.ndarray) -> np.ndarray:
        """scikit-learn's RFE takes only fixed steps; geometric ones need just six fits."""
        kept = np.ones(X.shape[1], bool)
        while (count := int(kept.sum())) > self.rfe_keeps:
            if not kept.all():
                importance = self._forest().fit(X[:, kept], y).feature_importances_
            remaining = count - max(1, int(count * self.rfe_share))
            kept[kept] = best(importance, max(remaining, self.rfe_keeps))
        return kept

    def _l1(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        spread = X.std(axis=0)
        scaled = X / np.where(spread > 0, spread, 1)  # not centred, so that zeros stay zeros
        # At 1/sqrt(n) a feature enters at about two standard errors, whatever the size of the data.
        strength = self.l1_c or 1 / np.sqrt(len(X))
        model = LogisticRegression(
            C=strength,
            l1_ratio=1,
            solver="liblinear",
            intercept_scaling=100,
            tol=1e-2,
            random_state=self.random_state,
        )
        fitted = OneVsRestClassifier(model).fit(scaled, y)
        return np.any([each.coef_[0] != 0 for each in fitted.estimators_], axis=0)

    def _information(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        if self.information_bins:
            information = binned_mutual_information(X, y, self.information_bins)
        else:
            information = mutual_info_classif(
                X, y, n_jobs=self.n_jobs, random_state=self.random_state
            )
        if self.information_above is None:
            return best(information, self.information_keeps)
        return information > self.information_above


def boruta(X: np.ndarray, y: np.ndarray, forest: RandomForestClassifier, rounds: int) -> np.ndarray:
    """The features that beat their shuffled copies; possibly none. `forest` is used up."""
    search = BorutaPy(
        forest, n_estimators=forest.n_estimators, max_iter=rounds, random_state=forest.random_state
    )
    search.fit(X, y)
    return search.support_ | search.support_weak_
