"""The page of `lookup --report`, of `predict --report` and of the whole atlas.

Python hands the page its rows as JSON, and the script in `templates/genes.js` draws them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from jinja2.utils import htmlsafe_json_dumps

from lncloc.atlas.store import Atlas
from lncloc.formats.output import Table
from lncloc.names import CONFIDENT, UNCERTAIN
from lncloc.reports.pages import render

if TYPE_CHECKING:
    from lncloc.prediction.saved import Description

MAX_TRANSCRIPTS = 5_000

_HUNDREDTHS = ("cnrci", "cnrci_low", "cnrci_high", "model_cnrci")
_PER_TARGET_TEXTS = ("call", "evidence", "note", "drivers")


def gene_page(
    table: Table,
    title: str,
    summary: str = "",
    atlas: Atlas | None = None,
    pictures: Mapping[str, bytes] | None = None,
    description: "Description | None" = None,
) -> str:
    """`table` is that of `lookup` or of `predict`, with the same targets for every entry."""
    targets = list(dict.fromkeys(table["target"].tolist()))
    grids = {name: column.reshape(-1, len(targets)) for name, column in table.items()}
    accuracy = [asdict(row) for row in atlas.about.accuracy] if atlas else []
    data = {
        "targets": targets,
        "genes": _genes(grids, atlas),
        "accuracy": accuracy,
        **_columns(grids),
    }
    return render(
        "genes.html",
        title=title,
        summary=summary,
        simulated=bool(atlas and atlas.about.simulated)
        or bool(description and description.simulated),
        data=htmlsafe_json_dumps(data, separators=(",", ":")),
        confident=CONFIDENT,
        has_isoforms="id" in table,
        has_cnrci=not np.isnan(table.get("cnrci", np.nan)).all(),
        has_intervals=not np.isnan(table.get("cnrci_low", np.nan)).all(),
        has_uncertain_calls=UNCERTAIN in table["call"],
        accuracy=accuracy,
        credits=atlas.about.credits if atlas else [],
        pictures=pictures or {},
        description=description,
        held_out=pd.DataFrame(description.held_out if description else []),
    )


def _genes(grids: Table, atlas: Atlas | None) -> list[dict[str, object]]:
    """Each gene with its entries: its isoforms, or the names under which it was asked for."""
    names = grids["query" if "query" in grids else "id"][:, 0].tolist()
    genes, symbols = (
        grids[column][:, 0].tolist() if column in grids else [""] * len(names)
        for column in ("gene", "symbol")
    )
    entries: dict[tuple[str, str], list[int]] = defaultdict(list)
    for entry, (gene, name) in enumerate(zip(genes, names, strict=True)):
        entries[gene, symbols[entry] or ("" if gene else name)].append(entry)
    other_names = _other_names(atlas, [gene for gene, _ in entries]) if atlas else {}
    return [
        {
            "id": gene,
            "name": symbols[rows[0]] or gene or names[rows[0]],
            "aliases": other_names.get(gene, ""),
            "entries": [(row, names[row]) for row in rows],
        }
        for (gene, _), rows in entries.items()
    ]


def _other_names(atlas: Atlas, genes: Sequence[str]) -> dict[str, str]:
    """For the search box: each gene's transcript ids, former symbols and aliases, as keys."""
    gene_of = dict(zip(atlas.names.rows(genes).tolist(), genes, strict=True))
    wanted = np.isin(atlas.names.genes, list(gene_of))
    keys = defaultdict(list)
    for row, key in zip(atlas.names.genes[wanted].tolist(), atlas.names.keys[wanted], strict=True):
        keys[gene_of[row]].append(key.decode())
    return {gene: " ".join(key for key in found if key != gene) for gene, found in keys.items()}


def _columns(grids: Table) -> dict[str, object]:
    """Flat lists, entry by entry and target by target. Small integers keep the page small."""
    probabilities = [grid for name, grid in grids.items() if name.startswith("p_")]
    if len(probabilities) == 1:  # of two classes, the table gives one
        probabilities.append(1 - probabilities[0])
    scaled = {name: grids[name] * 100 for name in _HUNDREDTHS if name in grids}
    scaled["probability"] = np.maximum.reduce(probabilities) * 100
    if "percentile" in grids:
        scaled["percentile"] = grids["percentile"]
    texts = {name: pd.factorize(grids[name].ravel()) for name in _PER_TARGET_TEXTS if name in grids}
    return {
        "isoforms": "id" in grids,
        "numbers": {
            name: [None if value != value else round(value) for value in grid.ravel().tolist()]
            for name, grid in scaled.items()
            if not np.isnan(grid).all()
        },
        "texts": {name: [list(kinds), codes.tolist()] for name, (codes, kinds) in texts.items()},
    }
