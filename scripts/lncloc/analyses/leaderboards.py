"""Methods side by side, with intervals."""

import pandas as pd

from lncloc.analyses.evidence import METRIC_NAMES, Evidence, Result, interval
from lncloc.analyses.plots import ROW_HEIGHT, forest, reference_line
from lncloc.errors import InputError
from lncloc.names import ALL_LINES, MEAN
from lncloc.reports import style

_KEYS = ["protocol", "target", "method"]
_INTERVALS = "Bars are 95% intervals from a bootstrap over groups of related genes."


def leaderboard(evidence: Evidence) -> Result:
    rows = evidence.scores(metric=list(METRIC_NAMES), target=evidence.headline_targets)
    chosen = rows[rows["metric"] == evidence.metric].set_index(_KEYS)["value"]
    rows = rows.join(chosen.rename("rank"), on=_KEYS)
    rows = rows.sort_values(["protocol", "target", "rank"], ascending=[True, True, False])
    drawn = list(dict.fromkeys([evidence.metric, "balanced_accuracy"]))
    cells = [
        interval(r) if r["metric"] in drawn else f"{r['value']:.3f}" for _, r in rows.iterrows()
    ]
    table = rows.assign(cell=cells).pivot_table(
        "cell", [*_KEYS, "n"], "metric", "first", sort=False
    )
    order = dict.fromkeys([*drawn, *METRIC_NAMES])
    table = table[[metric for metric in order if metric in table]].reset_index()
    published = pd.DataFrame.from_dict(evidence.comparison["published"], "index").map(
        "{:.3f}".format, "ignore"
    )
    table = pd.concat([table.astype({"n": str}), _as_published(published, "method")])

    rows = rows.assign(label=_labels(rows))
    labels = pd.DataFrame({"label": rows["label"].unique()})
    figure, axes = style.panels(len(drawn), height=1 + ROW_HEIGHT * len(labels), share_y=True)
    for panel, metric in zip(axes, drawn, strict=True):
        forest(panel, labels.merge(rows[rows["metric"] == metric], how="left"), "label")
        panel.set_xlabel(METRIC_NAMES[metric])
    best = rows[rows["metric"] == evidence.metric].groupby(["protocol", "target"]).head(1)
    leaders = "; ".join(f"{row['label']}, {interval(row)}" for _, row in best.iterrows())
    finding = f"Highest {METRIC_NAMES[evidence.metric]}: {leaders}."
    for reference in evidence.comparison["versus"]:
        gains = evidence.scores(versus=reference).merge(best[_KEYS])
        if len(best) == len(gains) == 1:
            finding += f" Against {reference}: {interval(gains.iloc[0], '+')}."
    caption = f"Held-out scores. {_INTERVALS}"
    return Result(table.fillna(""), figure, caption, finding)


def differences(evidence: Evidence) -> Result:
    if not evidence.comparison["versus"]:
        raise InputError("`differences` needs a method to compare with, under `versus`")
    reference = evidence.comparison["versus"][0]
    rows = evidence.scores(versus=reference, target=evidence.headline_targets)
    rows = rows.assign(label=_labels(rows)).sort_values(["target", "value"], ascending=False)
    figure, (axes,) = style.panels(height=1 + ROW_HEIGHT * len(rows))
    forest(axes, rows, "label")
    reference_line(axes, 0)
    axes.set_xlabel(f"{METRIC_NAMES[evidence.metric]} minus that of {reference}")
    verdicts = {"better": rows[rows["low"] > 0], "worse": rows[rows["high"] < 0]}
    said = [
        f"{word}: "
        + (", ".join(f"{r.label} ({r.value:+.3f})" for r in part.itertuples()) or "none")
        for word, part in verdicts.items()
    ]
    finding = f"Against {reference}, beyond the 95% interval, {'; '.join(said)}."
    table = rows[[*_KEYS, "versus", "metric", "value", "low", "high"]]
    return Result(table, figure, f"Paired differences on the same rows. {_INTERVALS}", finding)


def per_target(evidence: Evidence) -> Result:
    rows = evidence.scores(protocol=evidence.protocol)
    rows = rows.sort_values("target", key=lambda t: ~t.isin([MEAN, ALL_LINES]), kind="stable")
    table = rows.pivot_table("value", ["target", "n"], "method", sort=False).reset_index()
    for name, values in evidence.comparison["published"].items():
        table[f"{name} (as published)"] = table["target"].map(values)
    height = 1.2 + len(table) * (0.12 + 0.06 * rows["method"].nunique())
    figure, (axes,) = style.panels(height=height)
    forest(axes, rows, "target", "method")
    axes.set_xlabel(METRIC_NAMES[evidence.metric])
    style.legend_above(figure, axes)
    overall = rows[
        rows["target"] == (ALL_LINES if ALL_LINES in set(rows["target"]) else evidence.target)
    ]
    scores = "; ".join(f"{row['method']} {interval(row)}" for _, row in overall.iterrows())
    finding = f"{METRIC_NAMES[evidence.metric]} for {overall['target'].iloc[0]}: {scores}."
    caption = f"Each target's held-out score; {ALL_LINES} is the unweighted mean. {_INTERVALS}"
    return Result(table, figure, caption, finding)


def _labels(rows: pd.DataFrame) -> pd.Series:
    """The method, and whatever else tells the rows apart."""
    varying = [key for key in ("target", "protocol") if rows[key].nunique() > 1]
    return rows[["method", *varying]].agg(" on ".join, axis=1)


def _as_published(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.rename(index=lambda name: f"{name} (as published)").reset_index(names=column)
