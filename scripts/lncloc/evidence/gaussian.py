"""A multivariate normal that is fitted to, and conditioned on, rows with gaps."""

from dataclasses import dataclass

import numpy as np

from lncloc.models.gaps import Gaps

_STEPS = 20
# The variables are taken to be independent in this many imaginary rows, which keeps the covariance
# invertible when two of them are seldom seen together.
_PRIOR_ROWS = 2
_SMALLEST_VARIANCE = 1e-8


@dataclass(frozen=True)
class Gaussian:
    mean: np.ndarray
    covariance: np.ndarray

    @classmethod
    def fit(cls, values: np.ndarray) -> "Gaussian":
        """By expectation maximisation (Little and Rubin 2002, section 11.2). Gaps are NaN."""
        seen = np.maximum((~np.isnan(values)).sum(axis=0), 1)
        mean = np.nansum(values, axis=0) / seen
        independent = np.diag(np.nansum((values - mean) ** 2, axis=0) / seen + _SMALLEST_VARIANCE)
        fitted, gaps = cls(mean, independent), Gaps.of(~np.isnan(values))
        for _ in range(_STEPS):
            slopes, doubts = fitted._regressions(gaps)
            deviations = np.nan_to_num(values - mean)
            filled = mean + np.einsum("nij,nj->ni", slopes[gaps.of_row], deviations)
            mean = filled.mean(axis=0)
            scatter = (filled - mean).T @ (filled - mean)
            scatter += np.tensordot(np.bincount(gaps.of_row), doubts, 1)
            fitted = cls(mean, (scatter + _PRIOR_ROWS * independent) / (len(values) + _PRIOR_ROWS))
        return fitted

    def given_the_rest(self, values: np.ndarray, column: int) -> tuple[np.ndarray, np.ndarray]:
        """Each row's mean and variance in one column, whose own values are never read."""
        hidden = values.copy()
        hidden[:, column] = np.nan
        gaps = Gaps.of(~np.isnan(hidden))
        slopes, doubts = self._regressions(gaps)
        shifts = (slopes[gaps.of_row, column] * np.nan_to_num(hidden - self.mean)).sum(axis=1)
        return self.mean[column] + shifts, doubts[gaps.of_row, column, column]

    def _regressions(self, gaps: Gaps) -> tuple[np.ndarray, np.ndarray]:
        """For each pattern, the slopes on what is present, and the covariance that is left."""
        slopes = self.covariance @ gaps.precisions(self.covariance)
        return slopes, self.covariance - slopes @ self.covariance
