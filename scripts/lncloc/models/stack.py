"""LncSL's model: tune a pool of learners, let Boruta pick the members, and stack them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid

from lncloc.models.boosting import TREE_COUNTERS, Data, stopped_early
from lncloc.models.estimators import Estimator, build, fit
from lncloc.models.roles import Finding
from lncloc.models.search import macro_auroc, successive_halving
from lncloc.selection.vote import BORUTA_DEPTH, boruta
from lncloc.specs.base import EstimatorSpec
from lncloc.splits.folds import Partition, grouped_folds

_BORUTA_ROUNDS = 15
_BORUTA_TREES = 50

InnerInputs = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


class _InnerFold(NamedTuple):
    train: Data
    test: Data
    train_groups: np.ndarray


class SelectedStack(ClassifierMixin, BaseEstimator):
    """If Boruta keeps no learner, the one with the best inner AUROC is the only member.

    `pool` maps learner names to their parameters; a list is a grid to search.
    """

    def __init__(
        self,
        pool: Mapping[str, Mapping[str, Any]],
        folds: int = 3,
        early_stopping: bool = True,
        n_jobs: int = 1,
        random_state: int = 0,
    ) -> None:
        self.pool = pool
        self.folds = folds
        self.early_stopping = early_stopping
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(
        self,
        X: np.ndarray,
        y: np.ndarray,
        groups: np.ndarray,
        inner_inputs: InnerInputs | None = None,
    ) -> Self:
        """`inner_inputs(train, test)` selects the features anew on an inner fold's training rows.

        The columns of `X` were chosen with every row's label, so scores on them would be inflated,
        and tuning, Boruta and the last model would favour whichever learner overfits most.
        """
        self.classes_ = np.unique(y)
        partition = grouped_folds(y, groups, self.folds, self.random_state)
        folds = []
        for train, test in partition:
            X_train, X_test = inner_inputs(train, test) if inner_inputs else (X[train], X[test])
            folds.append(_InnerFold((X_train, y[train]), (X_test, y[test]), groups[train]))
        self.tuned_, self.pool_held_out_ = {}, {}
        for name in self.pool:
            candidates = self._candidates(name, folds[0])
            self.tuned_[name], self.pool_held_out_[name] = _tune(candidates, folds, partition, y)
        self.inner_auroc_ = {name: macro_auroc(p, y) for name, p in self.pool_held_out_.items()}
        self.members_ = self._choose_members(y)
        self.fitted_members_ = [
            fit(clone(self.tuned_[name]), X, y, groups=groups) for name in self.members_
        ]
        held_out = np.hstack([self.pool_held_out_[name] for name in self.members_])
        self.meta_ = LogisticRegression(max_iter=1000).fit(held_out, y)
        self.held_out_ = self.meta_.predict_proba(held_out), y
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        outputs = [member.predict_proba(X) for member in self.fitted_members_]
        return self.meta_.predict_proba(np.hstack(outputs))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def findings(self, columns: np.ndarray) -> Iterator[Finding]:
        for name, auroc in self.inner_auroc_.items():
            yield "inner_auroc", name, auroc
            yield "member", name, name in self.members_

    def pool_fitted(
        self, X: np.ndarray, y: np.ndarray, groups: np.ndarray
    ) -> Iterator[tuple[str, Estimator, np.ndarray]]:
        members = dict(zip(self.members_, self.fitted_members_, strict=True))
        for name, tuned in self.tuned_.items():
            fitted = members[name] if name in members else fit(clone(tuned), X, y, groups=groups)
            yield name, fitted, self.pool_held_out_[name]

    def _candidates(self, name: str, stopping: _InnerFold) -> list[Estimator]:
        grid = {k: v if isinstance(v, list) else [v] for k, v in self.pool[name].items()}
        specs = (EstimatorSpec(name, point) for point in ParameterGrid(grid))
        candidates = [build(spec, self.random_state, self.n_jobs) for spec in specs]
        if not (self.early_stopping and name in TREE_COUNTERS):
            return candidates
        return [
            stopped_early(name, candidate, stopping.train, stopping.test)
            for candidate in candidates
        ]

    def _choose_members(self, y: np.ndarray) -> list[str]:
        outputs = np.hstack([p[:, 1:] for p in self.pool_held_out_.values()])
        forest = RandomForestClassifier(
            _BORUTA_TREES,
            max_depth=BORUTA_DEPTH,
            n_jobs=self.n_jobs,
            random_state=self.random_state,
        )
        kept = boruta(outputs, y, forest, _BORUTA_ROUNDS).reshape(len(self.pool), -1)
        members = [name for name, keep in zip(self.pool, kept, strict=True) if keep.any()]
        return members or [max(self.inner_auroc_, key=self.inner_auroc_.__getitem__)]


def _tune(
    candidates: list[Estimator], folds: list[_InnerFold], partition: Partition, y: np.ndarray
) -> tuple[Estimator, np.ndarray]:
    def predict(candidate: int, fold: int) -> np.ndarray:
        train, (X_test, _), groups = folds[fold]
        return fit(clone(candidates[candidate]), *train, groups=groups).predict_proba(X_test)

    winner, _, held_out = successive_halving(
        len(candidates), partition, predict, lambda p, test: macro_auroc(p, y[test])
    )
    return candidates[winner], held_out
