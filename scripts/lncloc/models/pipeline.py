"""The adapter that makes a method of any single-target scikit-learn pipeline."""

from collections.abc import Iterator
from dataclasses import replace
from time import process_time
from typing import Self

import numpy as np
from sklearn.feature_selection import SelectorMixin

from lncloc.datasets.labels import UNLABELLED, Labels
from lncloc.encodings.features import Features
from lncloc.models.candidates import Candidate, Fitted, Rows, candidates
from lncloc.models.estimators import last_step
from lncloc.models.method import Detail, Examples, Method, Prediction, balanced_bar, call
from lncloc.models.roles import Finding, HoldsOut, Pooled, Reporting
from lncloc.models.search import macro_auroc, successive_halving
from lncloc.specs.base import Names
from lncloc.specs.methods import PipelineSpec
from lncloc.splits.folds import INNER_FOLDS, Partition, grouped_folds


class PipelineMethod(Method):
    """One model per target, chosen by inner cross-validation where the config gives a grid."""

    spec: PipelineSpec

    def fit(self, features: Features, labels: Labels, groups: np.ndarray) -> Self:
        self.models: dict[str, Fitted] = {}
        self.variants: dict[tuple[str, str], Fitted] = {}
        for target in labels.targets:
            self._fit_target(target, _labelled(Examples(features, labels, groups), target))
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
        select_on = _labelled(self.leaked, target) if self.leaked else None
        model = self.models[target] = winner.fit(rows, self.settings, select_on)
        self.details.append(Detail(target, "cpu_seconds", "", process_time() - started))
        self.details += [Detail(target, *found) for found in _findings(model, rows.features)]
        if self.tunes_calls:
            probabilities, classes = held_out or self._held_out(model, winner, rows)
            model.bar = balanced_bar(probabilities, classes)
        if self.spec.variants:
            found = self._variants(model, options, rows)
            self.variants |= {(name, target): variant for name, variant in found}

    def _held_out(
        self, model: Fitted, candidate: Candidate, rows: Rows
    ) -> tuple[np.ndarray, np.ndarray]:
        learner = last_step(model.learner)
        if isinstance(learner, HoldsOut):
            return learner.held_out_
        return self._search([candidate], rows, self._inner(rows)[:1])[1]

    def _inner(self, rows: Rows) -> Partition:
        return grouped_folds(rows.classes, rows.groups, INNER_FOLDS, self.settings.seed)

    def _screened(self, options: list[Candidate], rows: Rows) -> list[Candidate]:
        """Keep the candidates whose encodings do best under one cheap learner."""
        screen = self.spec.screen
        if not screen:
            return options
        splits = [(rows.take(train), rows.take(test)) for train, test in self._inner(rows)]
        probes = {o.encodings: o.with_learner(screen.learner) for o in options}

        def merit(encodings: Names) -> float:
            fits = ((probes[encodings].fit(train, self.settings), test) for train, test in splits)
            return sum(
                macro_auroc(f.probabilities(test.features), test.classes) for f, test in fits
            )

        kept = sorted(probes, key=merit, reverse=True)[: screen.keep]
        return [option for option in options if option.encodings in kept]

    def _search(
        self, options: list[Candidate], rows: Rows, partition: Partition
    ) -> tuple[Candidate, tuple[np.ndarray, np.ndarray]]:
        def predict(index: int, fold: int) -> np.ndarray:
            option, (train, test) = options[index], partition[fold]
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
        elif isinstance(model.learner, Pooled):
            pool = model.learner.pool_fitted(model.inputs(rows.features), rows.classes, rows.groups)
            for name, learner, held_out in pool:
                bar = balanced_bar(held_out, rows.classes) if self.tunes_calls else None
                yield name, replace(model, learner=learner, bar=bar)


def _labelled(examples: Examples, target: str) -> Rows:
    features, labels, groups = examples
    classes = labels.codes(target)
    cnrci = labels.values[target].to_numpy() - labels.threshold if labels.is_cnrci else None
    return Rows(features, classes, groups, cnrci).take(np.flatnonzero(classes != UNLABELLED))


def _predict(model: Fitted, features: Features) -> Prediction:
    probabilities = model.probabilities(features)
    return Prediction(probabilities, call(probabilities, model.bar))


def _findings(model: Fitted, features: Features) -> Iterator[Finding]:
    """What the selector and the learner chose, where they say."""
    columns = np.array(features.columns(model.encodings))
    if isinstance(model.selector, Reporting):
        yield from model.selector.findings(columns)
    if isinstance(model.selector, SelectorMixin):
        columns = columns[model.selector.get_support()]
        yield from (("selected", column, 1) for column in columns)
    learner = last_step(model.learner)
    if isinstance(learner, Reporting):
        yield from learner.findings(columns)
    # scikit-learn's convention, which has no base class.
    importances = getattr(learner, "feature_importances_", ())
    if len(columns) == len(importances) and np.sum(importances) > 0:
        shares = importances / np.sum(importances)
        yield from (("importance", columns[i], shares[i]) for i in np.flatnonzero(shares))
