"""The methods `lncloc` and `lncloc_annotated`: all targets in one calibrated linear model."""

from typing import TYPE_CHECKING, Self

import numpy as np

from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.models.linear import LinearModel
from lncloc.models.method import Method, Prediction

if TYPE_CHECKING:
    from lncloc.datasets.labels import Labels

SEQUENCE_MODEL = "sequence"
ANNOTATED_MODEL = "annotated"


class JointMethod(Method):
    """The annotated model learns from, and predicts, only transcripts that have a locus.

    The rest go to the sequence model, so lacking annotation is never a feature.
    """

    models: dict[str, LinearModel]

    def fit(self, features: Features, labels: "Labels", groups: np.ndarray) -> Self:
        from lncloc.models.linear_training import train_linear  # `predict` starts without it

        spec, seed = self.spec, self.settings.seed
        self.models = {
            SEQUENCE_MODEL: train_linear(features, labels, groups, spec["traits"], spec, seed)
        }
        if spec["annotation_traits"]:
            rows = np.flatnonzero(self._has_locus(features))
            if not len(rows):
                raise InputError("no transcript is in the annotation; do their ids match?")
            labels = labels.take(rows)
            labels.require_every_class(groups[rows], "among the annotated transcripts")
            traits = spec["traits"] + spec["annotation_traits"]
            self.models[ANNOTATED_MODEL] = train_linear(
                features.take(rows), labels, groups[rows], traits, spec, seed
            )
        return self

    def routes(self, features: Features) -> dict[str, np.ndarray]:
        """The rows that each model predicts."""
        placed = self._has_locus(features)
        rows = {SEQUENCE_MODEL: np.flatnonzero(~placed), ANNOTATED_MODEL: np.flatnonzero(placed)}
        return {name: found for name, found in rows.items() if len(found)}

    def predict(self, features: Features) -> dict[str, Prediction]:
        routes, tuned = self.routes(features), self.settings.tuned_calls
        parts = [self.models[name].predict(features.take(r), tuned) for name, r in routes.items()]
        order = np.argsort(np.concatenate(list(routes.values())))
        return {target: _merged([part[target] for part in parts], order) for target in parts[0]}

    def _has_locus(self, features: Features) -> np.ndarray:
        traits = self.spec["annotation_traits"]
        if not traits or traits[0] not in features.blocks:
            return np.zeros(len(features), bool)
        return ~np.isnan(features.blocks[traits[0]].values[:, 0])


def _merged(parts: list[Prediction], order: np.ndarray) -> Prediction:
    def joined(field: str) -> np.ndarray:
        return np.concatenate([getattr(part, field) for part in parts])[order]

    cnrci = None if parts[0].cnrci is None else joined("cnrci")
    return Prediction(joined("probabilities"), joined("calls"), cnrci)
