"""From calibrated probabilities to calls, alike in `predict`, in `lookup` and in the atlas."""

import numpy as np

from lncloc.formats.output import rounded
from lncloc.names import CONFIDENT, CYTOPLASM, NUCLEUS, UNCERTAIN


def confident_calls(probabilities: np.ndarray, classes: list[str]) -> np.ndarray:
    """The class, along the last axis, whose probability as it is printed is high enough."""
    is_confident = rounded(probabilities.max(axis=-1)) >= CONFIDENT
    codes = np.where(is_confident, probabilities.argmax(axis=-1), len(classes))
    return np.array([*classes, UNCERTAIN], object)[codes]


def binary_calls(p_cytoplasm: np.ndarray) -> np.ndarray:
    return confident_calls(np.stack([1 - p_cytoplasm, p_cytoplasm], axis=-1), [NUCLEUS, CYTOPLASM])
