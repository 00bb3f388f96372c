"""The label matrix: transcripts by targets, with gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lncloc.errors import InputError
from lncloc.names import CYTOPLASM, NUCLEUS

UNLABELLED = -1
_FEWEST_GROUPS = 4  # so that every inner fold can train on every class


@dataclass(frozen=True)
class Labels:
    """CNRCI values or, where `named_classes` is given, positions in that tuple. Gaps are NaN."""

    values: pd.DataFrame
    named_classes: tuple[str, ...] = ()
    threshold: float = 0.0

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> "Labels":
        """Of two classes, cytoplasm comes last: it is the positive one."""
        if all(pd.api.types.is_float_dtype(dtype) for dtype in table.dtypes):
            return cls(table)
        classes = sorted(table.stack().dropna().unique())
        if len(classes) == 2:
            classes.sort(key=lambda name: name == CYTOPLASM)
        position = {name: float(index) for index, name in enumerate(classes)}
        return cls(table.apply(lambda column: column.map(position)).astype(float), tuple(classes))

    @property
    def is_cnrci(self) -> bool:
        return not self.named_classes

    @property
    def classes(self) -> tuple[str, ...]:
        return self.named_classes or (NUCLEUS, CYTOPLASM)

    @property
    def targets(self) -> list[str]:
        return list(self.values.columns)

    def codes(self, target: str) -> np.ndarray:
        """Each row's position in `classes`. A CNRCI equal to the threshold is nuclear."""
        values = self.values[target].to_numpy()
        codes = values > self.threshold if self.is_cnrci else values
        return np.where(np.isnan(values), UNLABELLED, codes).astype(int)

    def require_cnrci(self, purpose: str) -> None:
        if not self.is_cnrci:
            raise InputError(f"{purpose} needs CNRCI values, but the labels are classes")

    def require_every_class(self, groups: np.ndarray, where: str) -> None:
        for target in self.targets:
            codes = self.codes(target)
            for code, name in enumerate(self.classes):
                count = len(set(groups[codes == code]))
                if count < _FEWEST_GROUPS:
                    raise InputError(
                        f"target {target!r} has {count} groups of class {name} {where}, and a "
                        f"model needs {_FEWEST_GROUPS} of each class; add data, check the "
                        "threshold, or leave the target out with the data set's `targets`"
                    )

    def take(self, rows: np.ndarray) -> "Labels":
        return replace(self, values=self.values.iloc[rows])

    def only(self, targets: Sequence[str]) -> "Labels":
        for target in targets:
            if target not in self.values:
                raise InputError(f"there is no target {target!r}; the data set has {self.targets}")
        return replace(self, values=self.values[list(targets)])

    def without(self, hidden: np.ndarray) -> "Labels":
        return replace(self, values=self.values.mask(hidden))


def mean_cnrci(lines: pd.DataFrame, without: list[str]) -> pd.Series:
    """The target `mean`: log2 of the mean ratio over a gene's measured lines."""
    return np.log2((2 ** lines.drop(columns=without, errors="ignore")).mean(axis=1))


def mean_of_other_lines(lines: pd.DataFrame) -> pd.DataFrame:
    """For each gene and line, the plain mean of the rest; NaN if no other is measured."""
    return pd.DataFrame({line: lines.drop(columns=line).mean(axis=1) for line in lines})


def in_band(cnrci: np.ndarray, band: Sequence[float]) -> np.ndarray:
    """The middle, ends included. A band of no width holds nothing."""
    low, high = band
    return (cnrci >= low) & (cnrci <= high) & (low < high)


def beyond_ratio(codes: np.ndarray, ratio: float, seed: int) -> np.ndarray:
    """Mark rows to drop, so that every other class is `ratio` times the size of the last."""
    random = np.random.default_rng(seed)
    members = [np.flatnonzero(codes == code) for code in np.unique(codes[codes != UNLABELLED])]
    shares = [ratio] * (len(members) - 1) + [1.0]
    unit = min((len(rows) / share for rows, share in zip(members, shares, strict=False)), default=0)
    dropped = np.zeros(len(codes), bool)
    for rows, share in zip(members, shares, strict=False):
        dropped[random.permutation(rows)[round(unit * share) :]] = True
    return dropped
