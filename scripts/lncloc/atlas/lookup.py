"""From the names that a biologist has to the atlas's estimates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lncloc.atlas.genes import NO_GENE, Naming
from lncloc.atlas.store import Atlas
from lncloc.calling import binary_calls
from lncloc.errors import InputError
from lncloc.formats.output import Table
from lncloc.names import matching_target

MAX_NAMES = 250_000
"""More than there are human transcripts."""

_SUGGESTIONS = 3
_LISTED_OTHERS = 3
_SHORTEST_WORD = 3  # of a name's parts; H19 has three characters
_ENSEMBL_ID = re.compile(r"ENS([A-Z]{3})?[GT]\d+", re.IGNORECASE)
_REFSEQ_ID = re.compile(r"[NX][RM]_\d+", re.IGNORECASE)
_ROLES = {
    Naming.ID: "an id",
    Naming.SYMBOL: "the symbol",
    Naming.FORMER_SYMBOL: "a former symbol",
    Naming.ALIAS: "an alias",
}


class _Answer(NamedTuple):
    query: str
    row: int
    notes: list[str]


def lookup_table(atlas: Atlas, names: Iterable[str], targets: Sequence[str] = ()) -> Table:
    """One row per name, candidate gene and target, in the order of the names."""
    columns = _columns(atlas, targets)
    queries = [part.strip() for name in names for part in _parts(atlas, name) if part.strip()]
    if not queries:
        raise InputError("there is no name to look up")
    if len(queries) > MAX_NAMES:
        raise InputError(f"{len(queries):,} names are over the limit of {MAX_NAMES:,}")
    answers = {query: list(_answers(atlas, query)) for query in dict.fromkeys(queries)}
    return _table(atlas, [answer for query in queries for answer in answers[query]], columns)


def atlas_table(atlas: Atlas) -> Table:
    """Every lncRNA, as if each had been looked up by its id."""
    ids = atlas.genes.ids[: atlas.size].tolist()
    answers = [_Answer(gene, row, _gene_notes(atlas, row)) for row, gene in enumerate(ids)]
    return _table(atlas, answers, _columns(atlas, ()))


def _columns(atlas: Atlas, targets: Sequence[str]) -> list[int]:
    named = [matching_target(name, atlas.targets, "the atlas") for name in targets]
    return [atlas.targets.index(target) for target in dict.fromkeys(named or atlas.targets)]


def _parts(atlas: Atlas, name: str) -> list[str]:
    """A list typed as one name, such as NORAD,MALAT1, counts as its members."""
    parts = re.split("[,;]", name)
    is_list = (
        len(parts) > 1 and not atlas.names.matches(name) and any(atlas.names.matches_of(parts))
    )
    return parts if is_list else [name]


def _answers(atlas: Atlas, query: str) -> Iterator[_Answer]:
    matches = atlas.names.matches(query)
    if not matches:
        yield _Answer(query, NO_GENE, [_why_unknown(atlas, query)])
        return
    # Any lncRNA may be the one meant; another kind of gene only if none has a firmer claim.
    candidates = [m for m in matches if m.row < atlas.size or m.naming == matches[0].naming]
    labels = {atlas.genes.label(match.row) for match in candidates}
    coding = [atlas.genes.label(m.row) for m in matches if atlas.genes.is_coding[m.row]]
    others = [label for label in coding if label not in labels]
    for number, match in enumerate(candidates, start=1):
        role = f"{_ROLES[match.naming]} of {atlas.genes.label(match.row)}"
        notes = []
        if len(candidates) > 1:
            gene = atlas.genes.ids[match.row] or "no Ensembl id"
            notes.append(f"ambiguous, {number} of {len(candidates)} genes: {role} ({gene})")
        elif match.naming > Naming.SYMBOL:
            notes.append(role)
        if others:
            notes.append(f"also a name of the coding gene {', '.join(others[:_LISTED_OTHERS])}")
        yield _Answer(query, match.row, notes + _gene_notes(atlas, match.row))


def _gene_notes(atlas: Atlas, row: int) -> list[str]:
    is_coding = atlas.genes.is_coding[row]
    if row < atlas.size:
        return ["Ensembl or NCBI now calls this gene protein-coding"] if is_coding else []
    if is_coding:
        return ["a protein-coding gene; the atlas holds lncRNAs only"]
    biotype = atlas.genes.biotypes[row].replace("_", " ")
    return [f"a known gene ({biotype}), but not among the atlas's lncRNAs"]


def _why_unknown(atlas: Atlas, query: str) -> str:
    if ensembl := _ENSEMBL_ID.match(query):
        if ensembl[1]:
            return "unknown name: an id of another species; the atlas holds human genes"
        return "unknown name: not in the atlas's Ensembl release; try the gene's id or symbol"
    if _REFSEQ_ID.match(query):
        return "unknown name: the atlas holds no RefSeq ids; try the gene's symbol"
    near = _suggestions(atlas, query)
    return f"unknown name; did you mean {' or '.join(near)}?" if near else "unknown name"


def _suggestions(atlas: Atlas, query: str) -> list[str]:
    """The nearest names, which may be part of the query, as in lncRNA-H19 or NORAD-201."""
    parts = {*re.split(r"[\W_]+", query), *query.split(), query.rpartition("-")[0]}
    inside = [
        (0, match)
        for part in parts
        if len(part) >= _SHORTEST_WORD
        for match in atlas.names.matches(part)
    ]
    near = [(slips, m) for slips, m in atlas.names.near(query) if len(query) >= _SHORTEST_WORD]
    found = [(slips, m) for slips, m in inside + near if m.row < atlas.size]
    found = found or [(slips, m) for slips, m in near if (slips, m.naming) == (1, Naming.SYMBOL)]
    fewest = min((slips for slips, _ in found), default=0)
    rows = [match.row for slips, match in sorted(found) if slips == fewest]
    # Measured genes are the expressed ones, and so the likelier to be asked for.
    rows.sort(key=lambda row: row >= atlas.size or not atlas.estimates.measured[row].any())
    return list(dict.fromkeys(map(atlas.genes.label, rows)))[:_SUGGESTIONS]


def _table(atlas: Atlas, answers: Sequence[_Answer], columns: list[int]) -> Table:
    rows = np.array([answer.row for answer in answers])[:, None]
    estimated = (rows != NO_GENE) & (rows < atlas.size)
    lncrnas = np.where(estimated, rows, 0).ravel()
    estimates = atlas.estimates
    cnrci, p_cytoplasm = estimates.cnrci[lncrnas], estimates.p_cytoplasm[lncrnas]
    remarks = ["simulated data"] if atlas.about.simulated else []

    def numbers(values: np.ndarray) -> np.ndarray:
        return np.where(estimated, values[:, columns], np.nan)

    def texts(values: np.ndarray) -> np.ndarray:
        return np.where(estimated, values[:, columns], "")

    table = {
        "query": np.array([answer.query for answer in answers], object)[:, None],
        "gene": atlas.genes.ids_of(rows),
        "symbol": atlas.genes.symbols_of(rows),
        "target": np.array(atlas.targets, object)[columns],
        "cnrci": numbers(cnrci),
        "cnrci_low": numbers(estimates.cnrci_low[lncrnas]),
        "cnrci_high": numbers(estimates.cnrci_high[lncrnas]),
        "p_cytoplasm": numbers(p_cytoplasm),
        "call": texts(binary_calls(p_cytoplasm)),
        "percentile": numbers(estimates.percentile(cnrci).round(1)),
        "evidence": texts(estimates.evidence[lncrnas]),
        "note": np.array(["; ".join(a.notes + remarks) for a in answers], object)[:, None],
    }
    shape = len(answers), len(columns)
    return {name: np.broadcast_to(values, shape).flatten() for name, values in table.items()}
