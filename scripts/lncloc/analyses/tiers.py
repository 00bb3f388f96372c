"""What each kind of evidence is worth, and whether its probabilities and intervals hold."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lncloc.analyses.plots import ROW_HEIGHT, forest, reference_line
from lncloc.analyses.scored import INTERVALS, Result, Scored, interval
from lncloc.datasets.labels import mean_of_other_lines
from lncloc.errors import InputError
from lncloc.evaluation.calibration import trustworthiness
from lncloc.evaluation.calls import calls_by_class
from lncloc.evaluation.metrics import summary
from lncloc.evaluation.scoring import replicates_by_target
from lncloc.evidence.columns import ABUNDANCE, CONTRAST
from lncloc.evidence.model import mean_level
from lncloc.models.linear_training import INTERVAL
from lncloc.names import ALL_LINES, CONFIDENT, CYTOPLASM, MEAN, NUCLEUS
from lncloc.reports import style

CONTROL = "mean of the other lines"
_ALL_GENES, _WITH_OTHERS = "all", "with other lines"
_LEVELS = ("lowest quarter", "second quarter", "third quarter", "highest quarter")
_IN_WORDS = {
    "lncloc": "Sequence\nlncloc",
    "lncloc_annotated": "+ exons and neighbours\nlncloc_annotated",
    "lncloc_expression": "+ ordinary RNA-seq\nlncloc_expression",
    "lncloc_assays": "+ two APEX assays\nlncloc_assays",
    "lncloc_measured": "+ the gene's other cell lines\nlncloc_measured",
    CONTROL: "Control: only the mean\nof the other cell lines",
    MEAN: "the mean over cell lines",
    ALL_LINES: "single cell lines, on average",
}
_NO_LEVEL = "in no cohort"


def tiers(scored: Scored) -> Result:
    rows = scored.predictions
    parts = list(_aurocs(scored, rows, _ALL_GENES))
    # A method that reads a gene's other lines is known by its silence on `mean`.
    reading_lines = set(rows["method"]) - set(rows["method"][rows["target"] == MEAN])
    if reading_lines:
        rows = rows.merge(_others(scored.cnrci))
        control = rows[rows["method"] == min(reading_lines)]
        control = control.assign(method=CONTROL, score=control["others"])
        parts += _aurocs(scored, pd.concat([rows, control]), _WITH_OTHERS)
    table = pd.DataFrame(parts)
    table = table[table["target"].isin(scored.headline_targets)]
    needs_others = table["method"].isin([*reading_lines, CONTROL])
    drawn = table[needs_others == (table["genes"] == _WITH_OTHERS)]
    drawn = drawn.sort_values("method", key=lambda names: names.isin(reading_lines), kind="stable")
    figure, (axes,) = style.panels(height=1.2 + 2 * ROW_HEIGHT * drawn["method"].nunique())
    forest(axes, drawn.replace({"method": _IN_WORDS, "target": _IN_WORDS}), "method", "target")
    axes.set_xlabel("AUROC on held-out genes (0.5 is chance)")
    style.legend_above(figure, axes)
    findings = [
        f"{row['method']} scores {interval(row)} on {row['target']}"
        f"{'' if row['genes'] == _ALL_GENES else ', for genes with other lines'}."
        for _, row in drawn.sort_values(["genes", "value"], ascending=[True, False]).iterrows()
    ]
    caption = (
        "Held-out AUROC as evidence is added. What needs a gene's other lines is drawn for the "
        f"genes that have any; the table also scores every method on those. {INTERVALS}"
    )
    return Result(table, figure, caption, findings)


def honesty_by_level(scored: Scored) -> Result:
    levels = pd.Series(mean_level(scored.features, scored.comparison.encodings))
    if levels.isna().all():
        raise InputError("`honesty_by_level` needs a cohort under `encodings`")
    quarter = pd.qcut(levels.rank(method="first"), len(_LEVELS), _LEVELS)
    quarter = quarter.cat.add_categories(_NO_LEVEL).fillna(_NO_LEVEL)
    rows = scored.predictions
    rows = rows.join(quarter.set_axis(scored.dataset.transcripts.index).rename("level"), on="id")
    table = rows.groupby(["method", "level"], sort=False).apply(
        lambda part: trustworthiness(part.assign(target="all")).iloc[0]
    )
    table = table.reset_index().sort_values("level", kind="stable").infer_objects()
    measures = {"calibration_error": 0, "interval_coverage": INTERVAL}
    table = table[["method", "level", "n", *(name for name in measures if name in table)]]
    figure, axes = style.panels(2, height=3, share_y=True)
    for panel, name in zip(axes, table.columns[3:], strict=False):
        points = table.assign(value=table[name], low=np.nan, high=np.nan)
        forest(panel, points, "level", "method")
        reference_line(panel, measures[name])
        panel.set_xlabel(name.replace("_", " "))
    style.legend_above(figure, axes[0], 3)
    caption = (
        "Calibration error, and how often the 80% interval holds the measurement, over all "
        "targets, by the gene's mean expression in the cohorts."
    )
    return Result(table, figure, caption)


def calls(scored: Scored) -> Result:
    rows = scored.predictions.dropna(subset="score")
    if ALL_LINES in scored.headline_targets:
        rows = rows.assign(target=rows["target"].where(rows["target"] == MEAN, ALL_LINES))
    table = rows.groupby(["method", "target"], sort=False).apply(calls_by_class)
    table = table.reset_index(["method", "target"])
    drawn = table[table["target"] == table["target"].iloc[-1]]
    figure, axes = style.panels(2, height=1.3 + 1.5 * ROW_HEIGHT * len(drawn) / 2, share_y=True)
    colours = {CYTOPLASM: style.CYTOPLASM_COLOUR, NUCLEUS: style.NUCLEUS_COLOUR}
    for name, part in drawn.groupby("call"):
        axes[0].plot(part["share"], part["method"], "o", color=colours[name], label=name)
        axes[1].plot(part["right"], part["method"], "o", color=colours[name])
        axes[1].axvline(part["base_rate"].iloc[0], color=colours[name], linestyle=":")
    for panel, label in zip(axes, ["share with this call", "share that is right"], strict=True):
        panel.set(xlabel=label, xlim=(0, 1), ylim=(len(drawn) / 2 - 0.5, -0.5))
        panel.grid(axis="x")
    style.legend_above(figure, axes[0])
    caption = (
        f"Calls at a probability of {CONFIDENT} or more, for {drawn['target'].iloc[0]}. "
        "Dotted lines are each class's base rate."
    )
    return Result(table, figure, caption)


def assay_agreement(scored: Scored) -> Result:
    rows = scored.predictions[scored.predictions["target"] == scored.target]
    scores = rows.pivot_table("score", "id", "method", sort=False)
    scores[f"measured {scored.target}"] = rows.groupby("id")["measured"].first()
    found = [
        {"assay": name, "method": method, "n": len(both)} | _spearman(both)
        for name, contrast in _contrasts(scored)
        for method, score in scores.items()
        if len(both := pd.concat([score, contrast], axis=1).dropna()) > 3
    ]
    if not found:
        raise InputError("`assay_agreement` needs an assay under `encodings`")
    table = pd.DataFrame(found)
    figure, (axes,) = style.panels(height=1.2 + 0.7 * ROW_HEIGHT * len(table))
    forest(axes, table, "assay", "method")
    axes.set_xlabel("Spearman correlation")
    style.legend_above(figure, axes)
    best = table[table["method"].isin(rows["method"])].sort_values("value").groupby("assay").tail(1)
    findings = [
        f"{row['method']} agrees with {row['assay']} at a Spearman of {interval(row)}."
        for _, row in best.iterrows()
    ]
    caption = (
        f"Held-out scores for {scored.target} against each assay's cytoplasmic minus nuclear "
        "enrichment, with 95% intervals by Fisher's transformation. List only methods that do not "
        "read the assays."
    )
    return Result(table, figure, caption, findings)


def _aurocs(scored: Scored, rows: pd.DataFrame, genes: str) -> Iterator[dict[str, object]]:
    classes, groups = scored.dataset.labels.classes, scored.dataset.group_count
    for method, own in rows.groupby("method", sort=False):
        for target, (found, count) in replicates_by_target(own, classes, groups, True).items():
            values = dict(zip(("value", "low", "high"), summary(found["auroc", ""]), strict=True))
            yield {"genes": genes, "method": method, "target": target, "n": count} | values


def _others(lines: pd.DataFrame) -> pd.DataFrame:
    table = mean_of_other_lines(lines).stack().dropna()
    return table.rename_axis(["id", "target"]).rename("others").reset_index()


def _contrasts(scored: Scored) -> Iterator[tuple[str, pd.Series]]:
    for name, block in scored.features.blocks.items():
        table = pd.DataFrame(block.dense(), scored.dataset.transcripts.index, list(block.columns))
        if CONTRAST in table:
            yield name, table[CONTRAST]
        if CONTRAST in table and ABUNDANCE in table:
            expressed = table[ABUNDANCE] > table[ABUNDANCE].median()
            yield f"{name}, more expressed half", table[CONTRAST][expressed]


def _spearman(both: pd.DataFrame) -> dict[str, float]:
    value = both.corr("spearman").to_numpy()[0, 1]
    error = 1.96 * np.sqrt(1.06 / (len(both) - 3))  # Fieller, Hartley and Pearson 1957
    low, high = np.tanh(np.arctanh(value) + np.array([-error, error]))
    return {"value": value, "low": low, "high": high}
