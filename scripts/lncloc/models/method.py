"""The interface that every method has."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from lncloc.encodings.features import Features
from lncloc.encodings.sets import reads_annotation
from lncloc.models.catalogue import KINDS
from lncloc.specs.methods import MethodSpec

if TYPE_CHECKING:
    from lncloc.datasets.labels import Labels
    from lncloc.models.linear import LinearModel

_PICKLE = "model.pickle"


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    threads: int = 1
    tuned_calls: bool = True
    """Call at a threshold from the inner folds; otherwise call the most probable class."""

    conda_prefix: str | None = None
    """Where a command's own environment lies."""


class Examples(NamedTuple):
    """Transcripts to learn from."""

    features: Features
    labels: "Labels"
    groups: np.ndarray

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(self.features.take(rows), self.labels.take(rows), self.groups[rows])


class Prediction(NamedTuple):
    probabilities: np.ndarray
    """Transcripts by classes."""

    calls: np.ndarray
    cnrci: np.ndarray | None = None
    """Transcripts by (estimate, low, high), from methods that regress."""


class Detail(NamedTuple):
    """Something that a fit chose or measured, such as a feature's votes."""

    target: str
    kind: str
    name: str
    value: float


class Method(ABC):
    """Callers ask a method what it can do, and never which kind it is."""

    is_pickled: ClassVar[bool] = True
    """Whether opening its saved form runs code."""

    leaked: Examples | None = None
    """Set only by the audit of leaks: all rows, test rows too, for the selector to learn from."""

    def __init__(self, spec: MethodSpec, settings: Settings) -> None:
        self.spec = spec
        self.settings = settings
        self.details: list[Detail] = []

    @abstractmethod
    def fit(self, features: Features, labels: "Labels", groups: np.ndarray) -> Self: ...

    @abstractmethod
    def predict(self, features: Features) -> dict[str, Prediction]:
        """One prediction per target."""

    def predict_variants(self, features: Features) -> dict[tuple[str, str], Prediction]:
        """By variant and target, the alternatives that were fitted along the way."""
        return {}

    @property
    def calibrated(self) -> bool:
        return self.spec.calibrated

    @property
    def needs_annotation(self) -> bool:
        """Whether it cannot predict without one."""
        return reads_annotation(self.spec.without_annotation().needed_encodings)

    def model_names(self, features: Features) -> np.ndarray | None:
        """Of a method that holds several models, the one that predicts each row."""
        return None

    @property
    def linear_models(self) -> Mapping[str, "LinearModel"]:
        """Of a method that is a sum, and so can be explained: its models by name."""
        return {}

    def linear_parts(self, features: Features) -> list[tuple["LinearModel", np.ndarray]]:
        """Each of those models that these rows need, with the rows that it predicts."""
        names = self.model_names(features)
        rows = {name: np.flatnonzero(names == name) for name in self.linear_models}
        return [(self.linear_models[name], own) for name, own in rows.items() if len(own)]

    def uninformed(self, features: Features) -> dict[str, np.ndarray]:
        """By target, a mask of the rows that get only the base rate, for want of evidence."""
        return {}

    def save(self, folder: Path) -> None:
        (folder / _PICKLE).write_bytes(pickle.dumps(self))

    @classmethod
    def load(cls, folder: Path, spec: Mapping[str, Any], targets: Sequence[str]) -> Self:
        """`spec` is the JSON that was saved beside it."""
        return pickle.loads((folder / _PICKLE).read_bytes())

    @property
    def tunes_calls(self) -> bool:
        return self.settings.tuned_calls and self.spec.tuned_calls


def method_class(kind: str) -> type[Method]:
    return imported(KINDS[kind])


def imported(reference: str) -> Any:
    """Resolve `module:name`. Registries hold such text, because importing boosters is slow."""
    module, name = reference.split(":")
    return getattr(import_module(module), name)


def balanced_bar(held_out: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Held-out probabilities averaged with equal weight on every class: the bar for a call.

    For two classes this is the midpoint of their mean scores. It aims at balanced accuracy, and is
    far steadier than the best point of a ROC curve.
    """
    return np.mean([held_out[classes == code].mean(axis=0) for code in np.unique(classes)], axis=0)


def call(probabilities: np.ndarray, bar: np.ndarray | None) -> np.ndarray:
    """The class that clears its bar furthest; without a bar, the most probable one."""
    if bar is not None:
        probabilities = probabilities / np.maximum(bar, 1e-9)
    return probabilities.argmax(axis=1)
