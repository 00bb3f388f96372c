"""How the measurements themselves differ between cell lines."""

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor

from lncloc.analyses.evidence import Evidence, Result, interval
from lncloc.analyses.plots import ROW_HEIGHT, forest, heat_map
from lncloc.evaluation.metrics import group_weights, ranking, summary
from lncloc.names import ALL_LINES, CYTOPLASM, NUCLEUS
from lncloc.reports import style
from lncloc.splits.folds import splits

_SWITCHING_GENES = 25


def line_correlations(evidence: Evidence) -> Result:
    table = evidence.cnrci.corr()
    figure, (axes,) = style.panels(height=1.5 + 0.28 * len(table))
    heat_map(axes, table, "Pearson correlation of CNRCI", signed=table.min(axis=None) < 0, digits=2)
    typical = (table.sum() - 1) / (table.count() - 1)
    finding = (
        f"Cell lines correlate at {typical.mean():.2f} on average; {typical.idxmin()} agrees least "
        f"with the rest ({typical.min():.2f})."
    )
    caption = "Correlations between cell lines, over the genes measured in both."
    return Result(table.reset_index(names="line"), figure, caption, finding)


def ceiling(evidence: Evidence) -> Result:
    """How well a gene's measurements in the other lines predict each line, on the shared folds."""
    cnrci, groups = evidence.cnrci, evidence.dataset.groups
    threshold = evidence.protocols[evidence.protocol]["threshold"]
    partition = list(splits(pd.read_parquet(evidence.files["folds"])))
    weights, found = group_weights(evidence.dataset.group_count), {}
    for line in cnrci:
        others, own = cnrci.drop(columns=line), cnrci[line].to_numpy()
        inputs = others.assign(average=others.mean(axis=1)).to_numpy()
        usable, held_out = np.flatnonzero(~np.isnan(own + inputs[:, -1])), []
        for repeat, fold, *sides in partition:
            train, test = (np.intersect1d(side, usable) for side in sides)
            model = HistGradientBoostingRegressor(max_iter=50, max_depth=3, early_stopping=False)
            score = model.fit(inputs[train], own[train]).predict(inputs[test])
            classes = np.where(own[test] > threshold, CYTOPLASM, NUCLEUS)
            columns = {"repeat": repeat, "fold": fold, "group": groups[test], "class": classes}
            held_out.append(pd.DataFrame(columns | {"score": score}))
        found[line] = ranking(pd.concat(held_out), "score", CYTOPLASM, weights)[0]
    found = {ALL_LINES: np.mean(list(found.values()), axis=0)} | found
    measured = pd.DataFrame(
        [(line, "the other lines' measurements", *summary(v)) for line, v in found.items()],
        columns=["target", "method", "value", "low", "high"],
    )
    models = evidence.scores(metric="auroc", protocol=evidence.protocol, target=list(found))
    table = pd.concat([measured, models[measured.columns]])
    figure, (axes,) = style.panels(height=1.2 + ROW_HEIGHT * len(found))
    forest(axes, table, "target", "method")
    axes.set_xlabel("AUROC")
    style.legend_above(figure, axes)
    finding = (
        f"The other lines' measurements predict a line at an AUROC of {interval(measured.iloc[0])}."
    )
    caption = "A ceiling for any predictor, on the genes that were measured in another line too."
    return Result(table, figure, caption, finding)


def switching_genes(evidence: Evidence) -> Result:
    cnrci = _by_gene(evidence)
    reach = np.minimum(cnrci.max(axis=1), -cnrci.min(axis=1))
    well_measured = cnrci.count(axis=1) >= cnrci.shape[1] / 2
    table = cnrci.loc[reach[well_measured].nlargest(_SWITCHING_GENES).index]
    figure, (axes,) = style.panels(height=1.8 + 0.19 * len(table))
    for name, sign, colour in (
        (CYTOPLASM, 1, style.CYTOPLASM_COLOUR),
        (NUCLEUS, -1, style.NUCLEUS_COLOUR),
    ):
        rows, columns = np.nonzero(sign * table.to_numpy() > 0)
        axes.scatter(columns, rows, 28 * abs(table.to_numpy()[rows, columns]), colour, label=name)
    axes.set_xticks(range(table.shape[1]), table.columns, rotation=90)
    axes.set_yticks(range(len(table)), table.index)
    axes.set(xlim=(-0.5, table.shape[1] - 0.5), ylim=(len(table), -1))
    style.legend_above(figure, axes)
    several = cnrci.count(axis=1) > 1
    finding = (
        f"{(reach > 0).sum():,} of {several.sum():,} genes seen in several lines switch sides."
    )
    caption = (
        "The genes that switch furthest. Area shows the size of the CNRCI; gaps are unmeasured."
    )
    return Result(table.reset_index(), figure, caption, finding)


def gene_lists(evidence: Evidence) -> Result:
    cnrci, threshold = _by_gene(evidence), evidence.protocols[evidence.protocol]["threshold"]
    sides = {CYTOPLASM: cnrci > threshold, NUCLEUS: cnrci <= threshold}
    lists = {
        f"{line}_{name}": pd.Series(cnrci.index[side[line]])
        for line in cnrci
        for name, side in sides.items()
    }
    figure, (axes,) = style.panels()
    counts = pd.DataFrame({name: side.sum() for name, side in sides.items()})
    counts.plot.bar(ax=axes, color=[style.CYTOPLASM_COLOUR, style.NUCLEUS_COLOUR], ylabel="genes")
    caption = "Measured compartments. Each column of the table is a list for an enrichment tool."
    return Result(pd.DataFrame(lists), figure, caption)


def _by_gene(evidence: Evidence) -> pd.DataFrame:
    return evidence.cnrci.groupby(evidence.dataset.transcripts["gene"]).mean()
