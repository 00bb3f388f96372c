"""A ledger of every record read, dropped and kept."""

import numpy as np
import pandas as pd


class Attrition:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], int] = {}

    def count(self, unit: str, step: str, number: int) -> None:
        self._counts[unit, step] = self._counts.get((unit, step), 0) + int(number)

    def drop(self, unit: str, reason: str, dropped: np.ndarray | pd.Series) -> np.ndarray:
        """Record a filter, and return the mask of what it keeps."""
        mask = np.asarray(dropped, bool)
        if mask.any():
            self.count(unit, f"dropped: {reason}", mask.sum())
        return ~mask

    def table(self) -> pd.DataFrame:
        rows = [(unit, step, count) for (unit, step), count in self._counts.items()]
        return pd.DataFrame(rows, columns=["unit", "step", "count"])
