"""The methods `lncloc_expression`, `lncloc_assays` and `lncloc_measured`."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from lncloc.datasets.labels import UNLABELLED, Labels
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.evidence.lines import Lines, has_others
from lncloc.evidence.model import Belief, EvidenceModel
from lncloc.models.linear_training import INTERVAL_ENDS
from lncloc.models.method import Method, Prediction, balanced_bar, call
from lncloc.names import MEAN
from lncloc.specs.evidence import OTHER_LINES, OTHER_LINES_BLOCK, EvidenceSpec


@dataclass(frozen=True)
class Calibration:
    """From one target's belief to a probability and an interval, as held-out genes bore out."""

    threshold: float
    logistic: LogisticRegression
    bar: np.ndarray
    tails: np.ndarray
    """The interval's ends, in standard deviations from the belief's mean."""

    @classmethod
    def fit(cls, belief: Belief, labels: Labels, target: str) -> "Calibration":
        classes = labels.codes(target)
        known = classes != UNLABELLED
        mean, deviation = belief.mean[known], belief.deviation[known]
        threshold = labels.threshold if labels.is_cnrci else 0.5
        margins = ((mean - threshold) / deviation)[:, None]
        logistic = LogisticRegression(C=100).fit(margins, classes[known])
        surprises = (labels.values[target].to_numpy()[known] - mean) / deviation
        tails = np.quantile(surprises, INTERVAL_ENDS)
        bar = balanced_bar(logistic.predict_proba(margins), classes[known])
        return cls(threshold, logistic, bar, tails)

    def __call__(self, belief: Belief, tuned_calls: bool) -> Prediction:
        mean, deviation = belief.mean[:, None], belief.deviation[:, None]
        probabilities = self.logistic.predict_proba((mean - self.threshold) / deviation)
        calls = call(probabilities, self.bar if tuned_calls else None)
        return Prediction(probabilities, calls, mean + deviation * np.append(0, self.tails))


class EvidenceMethod(Method):
    spec: EvidenceSpec

    def fit(self, features: Features, labels: Labels, groups: np.ndarray) -> Self:
        if len(labels.classes) > 2:
            raise InputError("evidence is weighed on CNRCI values or two classes, but not on more")
        self.targets, self.is_cnrci = labels.targets, labels.is_cnrci
        self.model, held_out = EvidenceModel.fit(
            features, labels, groups, self.spec, self.settings.seed
        )
        self.calibrations = _calibrations(held_out, labels)
        if OTHER_LINES in self.spec.tiers:
            self.line_names = [target for target in self.targets if target != MEAN]
            if len(self.line_names) < 2 or not labels.is_cnrci:
                raise InputError("the tier `other lines` needs CNRCI values for two or more lines")
            labels = labels.only(self.line_names)
            held_out, measured = self.of_lines(held_out), labels.values.to_numpy()
            self.lines = Lines.fit(held_out, measured)
            informed = self.lines.given_others(held_out, measured)
            self.line_calibrations = _calibrations(informed, labels)
        return self

    def predict(self, features: Features) -> dict[str, Prediction]:
        belief = self.model.believe(features)
        if OTHER_LINES not in self.spec.tiers:
            return self.from_belief(belief)
        block = features.blocks[OTHER_LINES_BLOCK]
        measured = block.values[:, [list(block.columns).index(name) for name in self.line_names]]
        return self.from_other_lines(belief, measured)

    def from_belief(self, belief: Belief) -> dict[str, Prediction]:
        predictions = self._calibrated(belief, self.calibrations)
        if self.is_cnrci:
            return predictions
        return {target: each._replace(cnrci=None) for target, each in predictions.items()}

    def from_other_lines(self, belief: Belief, measured: np.ndarray) -> dict[str, Prediction]:
        """Lines only: `mean` is computed from them. A gene without others keeps its belief."""
        alone = self.from_belief(belief)
        informed = self.lines.given_others(self.of_lines(belief), measured)
        predictions = self._calibrated(informed, self.line_calibrations)
        for name, rows in zip(self.line_names, ~has_others(measured).T, strict=True):
            for ours, fallback in zip(predictions[name], alone[name], strict=True):
                ours[rows] = fallback[rows]  # type: ignore[index]
        return predictions

    def of_lines(self, belief: Belief) -> Belief:
        return belief.of([self.targets.index(name) for name in self.line_names])

    def _calibrated(
        self, belief: Belief, calibrations: dict[str, Calibration]
    ) -> dict[str, Prediction]:
        return {
            target: calibration(belief.of(index), self.tunes_calls)
            for index, (target, calibration) in enumerate(calibrations.items())
        }


def _calibrations(held_out: Belief, labels: Labels) -> dict[str, Calibration]:
    return {
        target: Calibration.fit(held_out.of(index), labels, target)
        for index, target in enumerate(labels.targets)
    }
