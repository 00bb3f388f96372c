"""The interface that every method has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from lncloc.encodings.features import Features
from lncloc.models.catalogue import KINDS

if TYPE_CHECKING:
    from lncloc.datasets.labels import Labels


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    threads: int = 1
    tuned_calls: bool = True
    """Call at a threshold from the inner folds; otherwise call the most probable class."""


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
    leaked: tuple[Features, "Labels", np.ndarray] | None = None
    """Set only by the audit of leaks: all rows, test rows too, for the selector to learn from."""

    def __init__(self, spec: Mapping[str, Any], settings: Settings) -> None:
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


def build_method(spec: Mapping[str, Any], settings: Settings) -> Method:
    return imported(KINDS[spec["kind"]])(spec, settings)


def imported(reference: str) -> Any:
    """Resolve `module:name`. Registries hold such text, because importing boosters is slow."""
    module, name = reference.split(":")
    return getattr(import_module(module), name)


def typical_probabilities(held_out: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Held-out probabilities averaged with equal weight on every class: the bar for a call.

    For two classes this is the midpoint of their mean scores. It aims at balanced accuracy, and is
    far steadier than the best point of a ROC curve.
    """
    return np.mean([held_out[classes == code].mean(axis=0) for code in np.unique(classes)], axis=0)


def call(probabilities: np.ndarray, typical: np.ndarray | None) -> np.ndarray:
    return np.argmax(probabilities / (1 if typical is None else np.maximum(typical, 1e-9)), axis=1)
