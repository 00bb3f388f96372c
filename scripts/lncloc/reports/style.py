"""One look for every figure: Okabe and Ito's colour-blind-safe palette, and text as typed."""

from collections.abc import Iterable

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, BLACK = "#CC79A7", "#56B4E9", "#8C8C8C", "#000000"
CYTOPLASM_COLOUR, NUCLEUS_COLOUR = VERMILION, BLUE
DIVERGING, SEQUENTIAL = "RdBu_r", "Blues"
WIDTH = 7.2  # inches: two journal columns

_PALETTE = (ORANGE, PURPLE, SKY, BLACK, VERMILION, GREEN, BLUE, GREY)
_MARKERS = "osD^vPX*"
_FIXED = {"lncloc": BLUE, "lncloc_annotated": GREEN, "kmer_lightgbm": ORANGE, "majority": GREY}

mpl.rcParams.update(
    {
        "font.size": 8.5,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#E6E6E6",
        "legend.frameon": False,
        "lines.linewidth": 1.4,
        "lines.markersize": 4.5,
        "pdf.fonttype": 42,
        "savefig.dpi": 200,
        "text.parse_math": False,  # a $ in a user's name is a $
    }
)


def panels(
    columns: int = 1, rows: int = 1, height: float = 3.2, share_y: bool = False
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, list(np.ravel(figure.subplots(rows, columns, sharey=share_y)))


def colours(names: Iterable[str]) -> dict[str, str]:
    """Our methods and the baseline keep their colours from figure to figure."""
    distinct = list(dict.fromkeys(names))
    taken = {_FIXED[name] for name in distinct if name in _FIXED}
    free = [colour for colour in _PALETTE if colour not in taken]
    others = [name for name in distinct if name not in _FIXED]
    return {name: _FIXED.get(name) or free[others.index(name) % len(free)] for name in distinct}


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


def legend_above(figure: Figure, axes: Axes, columns: int = 4) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=columns)


def mark_simulated(figure: Figure) -> None:
    figure.supxlabel("SIMULATED DATA", color=VERMILION, fontsize=8, fontweight="bold")
