"""What a comparison can `show`. Free of dependencies, so the Snakefile can plan jobs."""

from typing import NamedTuple


class Analysis(NamedTuple):
    module: str
    """The module of `lncloc.analyses` that holds the function of the analysis's name."""

    needs_other: bool = False
    holds_labels: bool = False
    """Its output repeats the data set's labels, which are their authors' to publish."""


ANALYSES = {
    "leaderboard": Analysis("leaderboards"),
    "differences": Analysis("leaderboards"),
    "per_target": Analysis("leaderboards"),
    "curves": Analysis("curves"),
    "calibration": Analysis("curves"),
    "confusion": Analysis("curves"),
    "exclusion": Analysis("exclusion"),
    "band_sweep": Analysis("exclusion"),
    "leak": Analysis("leaks"),
    "votes": Analysis("choices"),
    "members": Analysis("choices"),
    "winners": Analysis("choices"),
    "importance": Analysis("choices"),
    "cost": Analysis("choices"),
    "line_correlations": Analysis("cell_lines"),
    "ceiling": Analysis("cell_lines"),
    "switching_genes": Analysis("cell_lines", holds_labels=True),
    "gene_lists": Analysis("cell_lines", holds_labels=True),
    "top_features": Analysis("descriptors"),
    "variable_features": Analysis("descriptors"),
    "unspliced": Analysis("unspliced", needs_other=True),
}
