"""Whether held-out probabilities, intervals and confident calls mean what they say."""

import numpy as np
import pandas as pd

from lncloc.evaluation.calls import confidently_called
from lncloc.names import ALL_LINES, CYTOPLASM, MEAN

_BINS = 10


def reliability(rows: pd.DataFrame) -> pd.DataFrame:
    """The mean probability and the share that is cytoplasmic, in ten bins of equal width."""
    bins = np.minimum(rows["score"] * _BINS, _BINS - 1).astype(int)
    outcomes = rows.assign(observed=rows["class"] == CYTOPLASM).groupby(bins.to_numpy())
    return outcomes.agg(
        predicted=("score", "mean"), observed=("observed", "mean"), n=("id", "size")
    )


def trustworthiness(rows: pd.DataFrame) -> pd.DataFrame:
    """One row per target of one method, and one for all cell lines pooled."""
    parts = dict(list(rows.groupby("target", sort=False)))
    if len(parts) > 2:
        parts = {ALL_LINES: rows[rows["target"] != MEAN]} | parts
    return pd.DataFrame([{"target": target} | _measures(part) for target, part in parts.items()])


def _measures(rows: pd.DataFrame) -> dict[str, float]:
    curve, positive = reliability(rows), rows["class"] == CYTOPLASM
    up, down = confidently_called(rows).values()
    measures = {
        "n": len(rows),
        "calibration_error": np.average(
            abs(curve["predicted"] - curve["observed"]), weights=curve["n"]
        ),
        "called": (up | down).mean(),
        "calls_right": (positive == up)[up | down].mean(),
        "base_rate": max(positive.mean(), 1 - positive.mean()),
        "called_cytoplasm": up.mean(),
        "cytoplasm_calls_right": positive[up].mean(),
        "cytoplasm_base_rate": positive.mean(),
    }
    if "cnrci_low" in rows and rows["cnrci_low"].notna().all():
        inside = rows["measured"].between(rows["cnrci_low"], rows["cnrci_high"])
        measures["interval_coverage"] = inside.mean()
    return measures
