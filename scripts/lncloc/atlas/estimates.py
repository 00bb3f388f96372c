"""What the atlas says of each lncRNA, and how often such statements proved right."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

MEASURED = "measured"
"""The kind of evidence that is a gene's own CNRCI for the target."""


@dataclass(frozen=True)
class Estimates:
    """Each array is lncRNAs by targets."""

    cnrci: np.ndarray
    cnrci_low: np.ndarray
    cnrci_high: np.ndarray
    p_cytoplasm: np.ndarray
    evidence_codes: np.ndarray
    evidence_texts: np.ndarray
    """What each code stands for: kinds of evidence, the strongest first, joined by commas."""

    @cached_property
    def evidence(self) -> np.ndarray:
        return self.evidence_texts.astype(object)[self.evidence_codes]

    @cached_property
    def measured(self) -> np.ndarray:
        return np.strings.startswith(self.evidence_texts, MEASURED)[self.evidence_codes]

    @property
    def measured_cnrci(self) -> np.ndarray:
        """NaN where a gene was not measured."""
        return np.where(self.measured, self.cnrci, np.nan)

    def percentile(self, cnrci: np.ndarray) -> np.ndarray:
        """The share of lncRNAs, in percent, that are more nuclear. One column per target."""
        below = [
            (ranked.searchsorted(values, "left") + ranked.searchsorted(values, "right")) / 2
            for ranked, values in zip(self._ranked, cnrci.T, strict=True)
        ]
        return np.where(np.isnan(cnrci), np.nan, 100 * np.array(below).T / len(self.cnrci))

    @cached_property
    def _ranked(self) -> np.ndarray:
        return np.sort(self.cnrci.T)
