"""Rows grouped by which of their values are present, so that each pattern is solved once."""

from typing import NamedTuple

import numpy as np


class Gaps(NamedTuple):
    seen: np.ndarray
    """Each distinct pattern of present values."""

    of_row: np.ndarray

    @classmethod
    def of(cls, seen: np.ndarray) -> "Gaps":
        packed = np.ascontiguousarray(np.packbits(seen, axis=1))
        keys = packed.view(f"V{packed.shape[1]}").ravel()  # sorts far faster than rows do
        _, first, of_row = np.unique(keys, return_index=True, return_inverse=True)
        return cls(seen[first], of_row)

    def precisions(self, covariance: np.ndarray) -> np.ndarray:
        """For each pattern, the inverse of the covariance among what is present; 0 elsewhere."""
        both = self.seen[:, :, None] & self.seen[:, None, :]
        return np.linalg.inv(np.where(both, covariance, np.eye(len(covariance)))) * both
