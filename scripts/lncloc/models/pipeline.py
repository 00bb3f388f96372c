"""The adapter that makes a method of any single-target scikit-learn pipeline."""

from collections.abc import Iterator
from dataclasses import replace
from time import process_time
from typing import Self

import numpy as np

from lncloc.datasets.labels import UNLABELLED, Labels
from lncloc.encodings.features import Features
from lncloc.models.candidates import Candidate, Fitted, Rows, candidates
from lncloc.models.estimators import last_step
from lncloc.models.method import Detail, Method, Prediction, call, typical_probabilities
from lncloc.models.search import macro_auroc, successive_halving
from lncloc.splits.folds import INNER_FOLDS, Partition, grouped_folds


class PipelineMethod(Method):
    """One model per target, chosen by inner cross-validation where the config gives a grid."""

    def fit(self, features: Features, labels: Labels, groups: np.ndarray) -> Self:
        self.models: dict[str, Fitted] = {}
        self.variants: dict[tuple[str, str], Fitted] = {}
        for target in labels.targets:
            self._fit_target(target, _labelled(features, labels, groups, target))
        return self

    def predict(self, features: Features) -> dict[str, Prediction]:
        return {target: _predict(model, features) for target, model in self.models.items()}

    def predict_variants(self, features: Features) -> dict[tuple[str, str], Prediction]:
        return {key: _predict(model, features) for key, model in self.variants.items()}

    def _fit_target(self, target: str, rows: Rows) -> None:
        options = list(candidates(self.spec))
        winner, held_out = options[0], None
        if len(options) > 1:
            winner, held_out = self._search(self._screened(options, rows), rows, self._inner(rows))
            self.details.append(Detail(target, "winner", winner.name, 1))
        started = process_time()
        select_on = _labelled(*self.leaked, target) if self.leaked else None
        model = self.models[target] = winner.fit(rows, self.settings, select_on)
        self.details.append(Detail(target, "cpu_seconds", "", process_time() - started))
        self.details += [Detail(target, *found) for found in _findings(model, rows.features)]
        if self._tunes_calls:
            held_out = held_out or getattr(last_step(model.learner), "held_out_", None)
            held_out = held_out or self._search([winner], rows, self._inner(rows)[:1])[1]
            model.typical = typical_probabilities(*held_out)
        if self.spec["variants"]:
            found = self._variants(model, options, rows)
            self.variants |= {(name, target): variant for name, variant in found}

    @property
    def _tunes_calls(self) -> bool:
        return self.settings.tuned_calls and self.spec["tuned_calls"]

    def _inner(self, rows: Rows) -> Partition:
        return grouped_folds(rows.classes, rows.groups, INNER_FOLDS, self.settings.seed)

    def _screened(self, options: list[Candidate], rows: Rows) -> list[Candidate]:
        """Keep the candidates whose encodings do best under one cheap learner."""
        screen = self.spec.get("screen")
        if not screen:
            return options
        splits = [(rows.take(train), rows.take(test)) for train, test in self._inner(rows)]
        probes = {tuple(o.encodings): o.with_learner(screen["learner"]) for o in options}

        def merit(encodings: tuple[str, ...]) -> float:
            fits = ((probes[encodings].fit(train, self.settings), test) for train, test in splits)
            return sum(
                macro_auroc(f.probabilities(test.features), test.classes) for f, test in fits
            )

        kept = sorted(probes, key=merit, reverse=True)[: screen["keep"]]
        return [option for option in options if tuple(option.encodings) in kept]

    def _search(
        self, options: list[Candidate], rows: Rows, partition: Partition
    ) -> tuple[Candidate, tuple[np.ndarray, np.ndarray]]:
        def predict(index: int, train: np.ndarray, test: np.ndarray) -> np.ndarray:
            option = options[index]
            needed = rows._replace(features=rows.features.only(option.encodings))
            fitted = option.fit(needed.take(train), self.settings)
            return fitted.probabilities(needed.features.take(test))

        winner, held, probabilities = successive_halving(
            len(options), partition, predict, lambda p, test: macro_auroc(p, rows.classes[test])
        )
        return options[winner], (probabilities, rows.classes[held])

    def _variants(
        self, model: Fitted, options: list[Candidate], rows: Rows
    ) -> Iterator[tuple[str, Fitted]]:
        """Each candidate of a grid, or each learner of a stack's pool."""
        if len(options) > 1:
            yield from ((option.name, option.fit(rows, self.settings)) for option in options)
        elif hasattr(model.learner, "pool_fitted"):
            stack = model.learner
            for name, learner in stack.pool_fitted(
                model.inputs(rows.features), rows.classes
            ).items():
                bar = typical_probabilities(stack.pool_held_out_[name], rows.classes)
                yield (
                    name,
                    replace(model, learner=learner, typical=bar if self._tunes_calls else None),
                )


def _labelled(features: Features, labels: Labels, groups: np.ndarray, target: str) -> Rows:
    classes = labels.codes(target)
    cnrci = labels.values[target].to_numpy() - labels.threshold if labels.is_cnrci else None
    return Rows(features, classes, groups, cnrci).take(np.flatnonzero(classes != UNLABELLED))


def _predict(model: Fitted, features: Features) -> Prediction:
    probabilities = model.probabilities(features)
    return Prediction(probabilities, call(probabilities, model.typical))


def _findings(model: Fitted, features: Features) -> Iterator[tuple[str, str, float]]:
    """What the selector and the learner chose, where they say."""
    columns = np.array(features.columns(model.encodings))
    if hasattr(model.selector, "ballots_"):
        ballots, votes = model.selector.ballots_, model.selector.votes_
        yield from (("ballot", name, kept.sum()) for name, kept in ballots.items())
        yield from (("votes", *pair) for pair in zip(columns, votes, strict=True))
    if hasattr(model.selector, "get_support"):
        columns = columns[model.selector.get_support()]
        yield from (("selected", column, 1) for column in columns)
    learner = last_step(model.learner)
    for name, score in getattr(learner, "inner_auroc_", {}).items():
        yield "inner_auroc", name, score
        yield "member", name, name in learner.members_
    importances = getattr(learner, "feature_importances_", ())
    if len(columns) == len(importances) and np.sum(importances) > 0:
        shares = importances / np.sum(importances)
        yield from (("importance", columns[i], shares[i]) for i in np.flatnonzero(shares))
