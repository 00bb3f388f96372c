"""What joins the shipped model's estimate: the atlas, and then the user's own RNA-seq."""

from functools import cache
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from lncloc.atlas.genes import NO_GENE
from lncloc.atlas.recognition import recognise
from lncloc.atlas.store import Atlas
from lncloc.formats.annotation import Annotation
from lncloc.formats.output import rounded
from lncloc.models.joint import ANNOTATED_MODEL, SEQUENCE_MODEL
from lncloc.names import ESTIMATE
from lncloc.prediction.placing import with_gene
from lncloc.prediction.screening import is_of_another_species
from lncloc.prediction.sheet import Sheet, joined

if TYPE_CHECKING:
    from lncloc.evidence.own_cohort import OwnCohort

EXPRESSION_SCORE = "expression_score"
_EVIDENCE_OF_MODEL = {SEQUENCE_MODEL: "sequence", ANNOTATED_MODEL: "annotation, sequence", "": ""}
_NO_EVIDENCE = "none"
_OF_THE_GENE = "the measurement is the gene's, not this isoform's"


def add_evidence(
    sheet: Sheet, atlas: Atlas | None, cohort: "OwnCohort | None", annotation: Annotation | None
) -> None:
    """Revises the estimates, and adds the columns that say what they now rest on."""
    columns = sheet.columns
    own = {f"model_{name}": columns[name].copy() for name in ("cnrci", "p_cytoplasm")}
    kinds = np.array([_EVIDENCE_OF_MODEL[name] for name in columns["model"][:, 0]], object)
    genes = None
    if atlas:
        genes = _recognised(sheet, atlas)
        columns["gene"] = atlas.genes.ids_of(genes)[:, None]
        columns["symbol"] = atlas.genes.symbols_of(genes)[:, None]
    columns["evidence"] = kinds[:, None].repeat(len(sheet.targets), axis=1)
    if atlas and genes is not None:
        _use_atlas(sheet, atlas, genes)
    if cohort:
        scores = cohort.scores([with_gene(record, annotation) for record in sheet.records], genes)
        _use_expression(sheet, cohort, scores)
        own[EXPRESSION_SCORE] = rounded(scores)[:, None]
    if atlas:
        columns["percentile"] = _percentiles(sheet, atlas)
    columns |= own


def _recognised(sheet: Sheet, atlas: Atlas) -> np.ndarray:
    """Each record's row in the atlas. What recognition has to say goes into the notes."""
    asked = sheet.readable & ~np.array(list(map(is_of_another_species, sheet.records)))
    genes = np.full(len(asked), NO_GENE)
    if asked.any():
        genes[asked], notes = recognise(atlas, list(compress(sheet.records, asked)))
        sheet.notes[asked] = joined(sheet.notes[asked], np.array(notes, object))
    return genes


def _use_atlas(sheet: Sheet, atlas: Atlas, genes: np.ndarray) -> None:
    estimates, is_known = atlas.estimates, genes != NO_GENE
    cells = np.ix_(genes, _positions(sheet, atlas))
    evidence = estimates.evidence[cells]
    used = is_known[:, None] & (evidence != _NO_EVIDENCE)
    sheet.revise(used, [getattr(estimates, name)[cells] for name in ESTIMATE])
    sheet.withheld[used] = False
    sheet.doubts[is_known] = ""
    sheet.columns["evidence"][used] = evidence[used]
    sheet.columns["note"][used] = ""
    sheet.columns["note"][used & estimates.measured[cells]] = _OF_THE_GENE


def _use_expression(sheet: Sheet, cohort: "OwnCohort", scores: np.ndarray) -> None:
    columns = sheet.columns
    estimate = [columns[name] for name in ESTIMATE]
    revised, changed = cohort.update(scores, estimate, columns["evidence"])
    sheet.revise(changed, revised)
    columns["evidence"][changed] = list(map(_with_own_expression, columns["evidence"][changed]))
    absent = np.isnan(scores) & sheet.readable
    remark = np.array("absent from your expression matrix, or hardly expressed", object)
    sheet.notes[absent] = joined(sheet.notes[absent], remark)


@cache
def _with_own_expression(evidence: str) -> str:
    """Kinds stand strongest first, and only a model's own are weaker than expression."""
    kinds = evidence.split(", ")
    weaker = [kind for kind in kinds if kind in _EVIDENCE_OF_MODEL[ANNOTATED_MODEL].split(", ")]
    return ", ".join([*kinds[: len(kinds) - len(weaker)], "your expression", *weaker])


def _positions(sheet: Sheet, atlas: Atlas) -> np.ndarray:
    return np.array([atlas.targets.index(target) for target in sheet.targets])


def _percentiles(sheet: Sheet, atlas: Atlas) -> np.ndarray:
    targets = _positions(sheet, atlas)
    cnrci = np.zeros((len(sheet.records), len(atlas.targets)))
    cnrci[:, targets] = sheet.columns["cnrci"]
    return atlas.estimates.percentile(cnrci)[:, targets].round(1)
