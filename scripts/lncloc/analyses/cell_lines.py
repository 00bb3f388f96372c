"""How the measurements themselves differ between cell lines."""

import numpy as np
import pandas as pd

from lncloc.analyses.plots import ROW_HEIGHT, forest, heat_map
from lncloc.analyses.scored import Result, Scored, interval
from lncloc.datasets.labels import mean_of_other_lines
from lncloc.evaluation.metrics import group_weights, ranking, summary
from lncloc.names import ALL_LINES, CYTOPLASM, NUCLEUS
from lncloc.reports import style

_SWITCHING_GENES = 25


def line_correlations(scored: Scored) -> Result:
    table = scored.cnrci.corr()
    figure, (axes,) = style.panels(height=1.5 + 0.28 * len(table))
    heat_map(axes, table, "Pearson correlation of CNRCI", signed=table.min(axis=None) < 0, digits=2)
    agreement = (table.sum() - 1) / (table.count() - 1)
    finding = (
        f"Cell lines correlate at {agreement.mean():.2f} on average; {agreement.idxmin()} agrees "
        f"least with the rest ({agreement.min():.2f})."
    )
    caption = "Correlations between cell lines, over the genes measured in both."
    return Result(table.reset_index(names="line"), figure, caption, [finding])


def ceiling(scored: Scored) -> Result:
    """How well the mean of a gene's other lines predicts each line. Nothing is fitted."""
    cnrci, weights, found = scored.cnrci, group_weights(scored.dataset.group_count), {}
    for line, others in mean_of_other_lines(cnrci).items():
        rows = pd.DataFrame(
            {
                "score": others,
                "class": np.where(cnrci[line] > scored.protocol.threshold, CYTOPLASM, NUCLEUS),
                "group": scored.dataset.groups,
            }
        )
        rows = rows[cnrci[line].notna()].dropna().assign(repeat=0, fold=0)
        found[line] = ranking(rows, "score", CYTOPLASM, weights)[0]
    found = {ALL_LINES: np.mean(list(found.values()), axis=0)} | found
    measured = pd.DataFrame(
        [(line, "the mean of the other lines", *summary(v)) for line, v in found.items()],
        columns=["target", "method", "value", "low", "high"],
    )
    models = scored.scores(metric="auroc", protocol=scored.protocol_name, target=list(found))
    table = pd.concat([measured, models[measured.columns]])
    figure, (axes,) = style.panels(height=1.2 + ROW_HEIGHT * len(found))
    forest(axes, table, "target", "method")
    axes.set_xlabel("AUROC")
    style.legend_above(figure, axes)
    finding = (
        "The mean of a gene's other lines predicts a line at an AUROC of "
        f"{interval(measured.iloc[0])}."
    )
    caption = "What measuring is worth, on the genes that were measured in another line too."
    return Result(table, figure, caption, [finding])


def switching_genes(scored: Scored) -> Result:
    cnrci = _by_gene(scored)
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
    return Result(table.reset_index(), figure, caption, [finding])


def gene_lists(scored: Scored) -> Result:
    cnrci, threshold = _by_gene(scored), scored.protocol.threshold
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


def _by_gene(scored: Scored) -> pd.DataFrame:
    return scored.cnrci.groupby(scored.dataset.transcripts["gene"]).mean()
