"""Metrics under many weightings of the rows at once, which makes the bootstrap a few products."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

REPLICATES = 1000
RANKING = ("auroc", "average_precision")

Replicates = dict[tuple[str, str], np.ndarray]
"""By metric and class (empty unless per class): the estimate, then its bootstrap replicates."""


@lru_cache(maxsize=1)
def group_weights(groups: int) -> np.ndarray:
    """Groups by (1, then how often each replicate draws the group).

    Seeded by nothing but the number of groups, so all scores on a data set are paired.
    """
    draws = np.random.default_rng(0).multinomial(groups, np.full(groups, 1 / groups), REPLICATES)
    return np.column_stack([np.ones(groups), draws.T]).astype(np.float32)


def replicates(rows: pd.DataFrame, classes: Sequence[str], weights: np.ndarray) -> Replicates:
    """Every metric of one method and target. Calls are pooled; rankings are averaged over folds."""
    confusion = _confusion(rows, classes, weights)
    with np.errstate(divide="ignore", invalid="ignore"):
        if len(classes) == 2:
            found, scores = _binary_calls(confusion), {"score": classes[1]}
        else:
            found, scores = _multiclass_calls(confusion, classes), {f"p_{c}": c for c in classes}
    if rows.reindex(columns=list(scores)).notna().all(axis=None):
        ranked = mean_of_defined([ranking(rows, *pair, weights) for pair in scores.items()])
        found |= {(name, ""): values for name, values in zip(RANKING, ranked, strict=True)}
    return found


def ranking(rows: pd.DataFrame, score: str, positive: str, weights: np.ndarray) -> np.ndarray:
    """AUROC and average precision, each the mean over the folds in which it is defined."""
    per_fold = []
    for _, fold in rows.sort_values(score, ascending=False).groupby(["repeat", "fold"]):
        weight = weights[fold["group"].to_numpy()]
        is_positive = (fold["class"] == positive).to_numpy()[:, None]
        last_of_tie = np.flatnonzero(np.diff(fold[score].to_numpy(), append=-np.inf))
        hits = np.cumsum(weight * is_positive, axis=0)[last_of_tie].astype(float)
        called = np.cumsum(weight, axis=0)[last_of_tie].astype(float)
        new_hits, new_misses = (np.diff(n, axis=0, prepend=0) for n in (hits, called - hits))
        with np.errstate(divide="ignore", invalid="ignore"):
            pairs = hits[-1] * (called[-1] - hits[-1])
            auroc = (new_misses * (hits - new_hits / 2)).sum(axis=0) / pairs
            precision = (new_hits * hits / np.maximum(called, 1)).sum(axis=0) / hits[-1]
        per_fold.append(np.array([auroc, precision]))
    return mean_of_defined(per_fold)


def mean_of_defined(values: list[np.ndarray]) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return np.nansum(values, axis=0) / (~np.isnan(values)).sum(axis=0)


def summary(values: np.ndarray) -> tuple[float, float, float]:
    """The estimate, and the 95% percentile interval."""
    drawn = values[1:][~np.isnan(values[1:])]
    low, high = np.percentile(drawn, [2.5, 97.5]) if len(drawn) else (np.nan, np.nan)
    return values[0], low, high


def _confusion(rows: pd.DataFrame, classes: Sequence[str], weights: np.ndarray) -> np.ndarray:
    """True class by call by replicate."""
    true, called = (pd.Index(classes).get_indexer(rows[column]) for column in ("class", "call"))
    counts = np.zeros((len(classes), len(classes), len(weights)), np.float32)
    np.add.at(counts, (true, called, rows["group"].to_numpy()), 1)
    return (counts @ weights).astype(float)


def _per_class(confusion: np.ndarray) -> dict[str, np.ndarray]:
    right, true, called = np.einsum("iir->ir", confusion), confusion.sum(1), confusion.sum(0)
    # A class that occurs but is never called has precision 0, as in scikit-learn.
    precision = np.where(true + called > 0, right / np.maximum(called, 1), np.nan)
    return {"precision": precision, "recall": right / true, "f1": 2 * right / (true + called)}


def _overall(confusion: np.ndarray) -> Replicates:
    right, total = np.einsum("iir->r", confusion), confusion.sum((0, 1))
    true, called = confusion.sum(1), confusion.sum(0)
    spread = (total**2 - (true**2).sum(0)) * (total**2 - (called**2).sum(0))
    mcc = np.where(spread > 0, (right * total - (true * called).sum(0)) / np.sqrt(spread), 0)
    return {
        ("accuracy", ""): right / total,
        ("balanced_accuracy", ""): mean_of_defined(list(_per_class(confusion)["recall"])),
        ("mcc", ""): mcc,
    }


def _binary_calls(confusion: np.ndarray) -> Replicates:
    per_class = _per_class(confusion)
    of_cytoplasm = {(name, ""): values[1] for name, values in per_class.items()}
    return _overall(confusion) | of_cytoplasm | {("specificity", ""): per_class["recall"][0]}


def _multiclass_calls(confusion: np.ndarray, classes: Sequence[str]) -> Replicates:
    found = _overall(confusion)
    for name, values in _per_class(confusion).items():
        found[name, ""] = mean_of_defined(list(values))
        found |= {(name, label): row for label, row in zip(classes, values, strict=True)}
    return found
