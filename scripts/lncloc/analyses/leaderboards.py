"""Methods side by side, with intervals."""

from pathlib import Path

import pandas as pd

from lncloc.analyses.plots import ROW_HEIGHT, forest, published_marks, reference_line
from lncloc.analyses.scored import INTERVALS, METRIC_NAMES, Result, Scored, interval
from lncloc.errors import InputError
from lncloc.evaluation.scoring import SEEN_IN_TRAINING
from lncloc.names import ALL_LINES, MEAN
from lncloc.reports import style

_KEYS = ["protocol", "target", "method"]
_CLAIMS = "Open diamonds are published figures, measured by their authors on their own terms."


def leaderboard(scored: Scored) -> Result:
    rows = scored.scores(metric=list(METRIC_NAMES), target=scored.headline_targets)
    chosen = rows[rows["metric"] == scored.metric].set_index(_KEYS)["value"]
    rows = rows.join(chosen.rename("rank"), on=_KEYS)
    rows = rows.sort_values(["protocol", "target", "rank"], ascending=[True, True, False])
    drawn = list(dict.fromkeys([scored.metric, "balanced_accuracy"]))
    cells = [
        interval(r) if r["metric"] in drawn else f"{r['value']:.3f}" for _, r in rows.iterrows()
    ]
    table = rows.assign(cell=cells).pivot_table(
        "cell", [*_KEYS, "n"], "metric", "first", sort=False
    )
    order = dict.fromkeys([*drawn, *METRIC_NAMES])
    table = table[[metric for metric in order if metric in table]].reset_index()
    published = pd.DataFrame.from_dict(scored.comparison.published, "index").map(
        "{:.3f}".format, "ignore"
    )
    table = pd.concat([table.astype({"n": str}), _as_published(published, "method")])

    rows = rows.assign(label=_labels(rows))
    claimed = _as_published(published.map(float, "ignore"), "label")
    labels = pd.DataFrame({"label": [*rows["label"].unique(), *claimed["label"]]})
    figure, axes = style.panels(len(drawn), height=1 + ROW_HEIGHT * len(labels), share_y=True)
    for panel, metric in zip(axes, drawn, strict=True):
        forest(panel, labels.merge(rows[rows["metric"] == metric], how="left"), "label")
        if metric in claimed:
            published_marks(panel, claimed[metric], range(len(labels) - len(claimed), len(labels)))
        panel.set_xlabel(METRIC_NAMES[metric])
    caption = f"Held-out scores. {INTERVALS} {_CLAIMS if len(claimed) else ''}".strip()
    return Result(table.fillna(""), figure, caption, _leaders(scored, rows))


def _leaders(scored: Scored, rows: pd.DataFrame) -> list[str]:
    """The best method of each protocol and target, and how it stands against each reference."""
    name, findings = METRIC_NAMES[scored.metric], []
    inflated = [Path(model).name + SEEN_IN_TRAINING for model in scored.comparison.models]
    rows = rows[(rows["metric"] == scored.metric) & ~rows["method"].isin(inflated)]
    for _, best in rows.groupby(["protocol", "target"], sort=False).head(1).iterrows():
        findings.append(f"{best['label']} has the highest {name}: {interval(best)}.")
        gains = scored.scores(versus=scored.comparison.versus, **best[_KEYS])
        for _, gain in gains.iterrows():
            verdict = "more than" if gain["low"] > 0 else "within what"
            findings.append(
                f"{best['label']} leads {gain['versus']} by {interval(gain)}, {verdict} "
                "chance explains."
            )
    return findings


def differences(scored: Scored) -> Result:
    if not scored.comparison.versus:
        raise InputError("`differences` needs a method to compare with, under `versus`")
    reference = scored.comparison.versus[0]
    rows = scored.scores(versus=reference, target=scored.headline_targets)
    rows = rows.assign(label=_labels(rows)).sort_values(["target", "value"], ascending=False)
    figure, (axes,) = style.panels(height=1 + ROW_HEIGHT * len(rows))
    forest(axes, rows, "label")
    reference_line(axes, 0)
    axes.set_xlabel(f"{METRIC_NAMES[scored.metric]} minus that of {reference}")
    clear = rows[(rows["low"] > 0) | (rows["high"] < 0)]
    findings = [
        f"{row['label']} is {'better' if row['value'] > 0 else 'worse'} than {reference}: "
        f"{interval(row, '+')} in {METRIC_NAMES[scored.metric]}."
        for _, row in clear.sort_values("value", key=abs, ascending=False).iterrows()
    ]
    if len(clear) < len(rows):
        findings.append(
            f"{len(rows) - len(clear)} of {len(rows)} differ from {reference} by no more than "
            "chance explains."
        )
    table = rows[[*_KEYS, "versus", "metric", "value", "low", "high"]]
    return Result(table, figure, f"Paired differences on the same rows. {INTERVALS}", findings)


def per_target(scored: Scored) -> Result:
    rows = scored.scores(protocol=scored.protocol_name)
    rows = rows.sort_values("target", key=lambda t: ~t.isin([MEAN, ALL_LINES]), kind="stable")
    table = rows.pivot_table("value", ["target", "n"], "method", sort=False).reset_index()
    for name, values in scored.comparison.published.items():
        table[f"{name} (as published)"] = table["target"].map(values)
    height = 1.2 + len(table) * (0.12 + 0.06 * rows["method"].nunique())
    figure, (axes,) = style.panels(height=height)
    forest(axes, rows, "target", "method")
    targets = list(rows["target"].unique())
    for index, (name, values) in enumerate(scored.comparison.published.items()):
        claimed = pd.Series(values).reindex(targets)
        published_marks(axes, claimed, range(len(targets)), f"{name} (as published)", index)
    axes.set_xlabel(METRIC_NAMES[scored.metric])
    style.legend_above(figure, axes, columns=2 if scored.comparison.published else 4)
    overall = rows[
        rows["target"] == (ALL_LINES if ALL_LINES in set(rows["target"]) else scored.target)
    ]
    findings = [
        f"{row['method']} scores {interval(row)} in {METRIC_NAMES[scored.metric]} on "
        f"{row['target']}."
        for _, row in overall.sort_values("value", ascending=False).iterrows()
    ]
    caption = f"Each target's held-out score; {ALL_LINES} is the unweighted mean. {INTERVALS}"
    return Result(table, figure, caption, findings)


def _labels(rows: pd.DataFrame) -> pd.Series:
    """The method, and whatever else tells the rows apart."""
    varying = [key for key in ("target", "protocol") if rows[key].nunique() > 1]
    return rows[["method", *varying]].agg(" on ".join, axis=1)


def _as_published(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.rename(index=lambda name: f"{name} (as published)").reset_index(names=column)
