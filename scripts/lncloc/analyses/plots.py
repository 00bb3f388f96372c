"""The kinds of plot that several analyses draw."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from lncloc.reports import style

ROW_HEIGHT = 0.24
_DODGE = 0.8  # of a row's height, over which its series are spread
_PUBLISHED_MARKERS = "Dso^v"


def forest(axes: Axes, rows: pd.DataFrame, label: str, series: str | None = None) -> None:
    """One line per value of the column `label`, with its estimate and interval for each series."""
    labels: Sequence[str] = list(dict.fromkeys(rows[label]))
    groups: Mapping[str, pd.DataFrame] = (
        dict(list(rows.groupby(series, sort=False))) if series else {"": rows}
    )
    colour = style.colours(groups) if series else {"": style.BLUE}
    for index, (name, part) in enumerate(groups.items()):
        dodge = _DODGE * ((index + 0.5) / len(groups) - 0.5)
        heights = pd.Index(labels).get_indexer(part[label]) + dodge
        axes.hlines(heights, part["low"], part["high"], color=colour[name], linewidth=1.1)
        axes.plot(part["value"], heights, style.marker(index), color=colour[name], label=name)
    if series:
        for row in range(0, len(labels), 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#F2F2F2", linewidth=0, zorder=0)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x")
    axes.locator_params(axis="x", nbins=5)
    axes.tick_params(axis="y", length=0)


def published_marks(
    axes: Axes, values: pd.Series, heights: Sequence[int], label: str = "", index: int = 0
) -> None:
    """Other people's figures, as open marks without intervals. The first are diamonds."""
    shape = _PUBLISHED_MARKERS[index % len(_PUBLISHED_MARKERS)]
    axes.plot(values, heights, shape, color=style.GREY, markerfacecolor="none", label=label)


def heat_map(
    axes: Axes, table: pd.DataFrame, meaning: str, signed: bool = True, digits: int | None = None
) -> None:
    reach = np.nanmax(np.abs(table.to_numpy(float)))
    sns.heatmap(
        table,
        ax=axes,
        cmap=style.DIVERGING if signed else style.SEQUENTIAL,
        vmin=-reach if signed else 0,
        vmax=reach,
        annot=digits is not None,
        fmt=f".{digits or 0}f",
        annot_kws={"size": 6.5},
        xticklabels=True,
        yticklabels=True,
        cbar_kws={"label": meaning, "shrink": 0.7},
    )
    axes.set(xlabel="", ylabel="")
    axes.tick_params(length=0, labelsize=7.5)
    axes.tick_params(axis="y", rotation=0)


def reference_line(axes: Axes, value: float) -> None:
    axes.axvline(value, color=style.GREY, linewidth=0.8, linestyle=":")
