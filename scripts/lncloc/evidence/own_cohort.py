"""`predict --expression`: a user's own RNA-seq as evidence, weighted by how much it proves to say.

The cohort's score is fitted on its coding genes. Its weight is then fitted on its known lncRNAs,
as the slope from the score to what the held-out estimates got wrong.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lncloc.atlas.store import Atlas
from lncloc.evidence.anchors import Anchors
from lncloc.evidence.gene_index import ABSENT, GeneIndex
from lncloc.evidence.scoring import ScoredMatrix, score_matrix
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike
from lncloc.specs.evidence import ANNOTATION, SEQUENCE, TIERS

_FEWEST_DETECTIONS = 3  # samples in which a gene must be seen to have a profile
_FEWEST_LNCRNAS = 100
# Where few lncRNAs are known, the weight falls back on this: about the least that a cohort in
# docs/evidence.md earned. An estimate that already rests on expression falls back on 0.
_USUAL_WEIGHTS = {SEQUENCE: 0.5, ANNOTATION: 0.5}
_WEIGHT_DEVIATION = 0.25
_UNINFORMATIVE_BELOW = 0.1  # correlation on coding genes
_DEVIATIONS_PER_INTERVAL = 2.563  # the width of a normal distribution's central 80%
_LOGITS_PER_DEVIATION = 1.702  # the logistic curve closest to the normal one (Haley 1952)
_MOST_EXPLAINED = 0.5


class Estimate(NamedTuple):
    """Each is transcripts by targets."""

    cnrci: np.ndarray
    low: np.ndarray
    high: np.ndarray
    p_cytoplasm: np.ndarray


class Weight(NamedTuple):
    """How a score changes an estimate that rests on one tier of evidence."""

    centre: float
    slope: float
    explained: float
    """The variance in CNRCI that the score accounts for."""

    genes: int


@dataclass(frozen=True)
class OwnCohort:
    index: GeneIndex
    gene_scores: np.ndarray
    weights: dict[str, Weight]
    samples: int
    coding_genes: int
    correlation: float

    @classmethod
    def read(cls, path: PathLike, atlas: Atlas) -> "OwnCohort":
        matrix = score_matrix(path, atlas.anchors.coding, atlas)
        if matrix.failed_samples:
            warnings.warn(
                f"{path}: left out {len(matrix.failed_samples)} samples that detect almost no "
                f"gene: {', '.join(matrix.failed_samples[:5])}",
                stacklevel=2,
            )
        return cls.calibrated(matrix, atlas.anchors)

    @classmethod
    def calibrated(cls, matrix: ScoredMatrix, anchors: Anchors) -> "OwnCohort":
        cohort = matrix.cohort
        scores = np.where(matrix.detections >= _FEWEST_DETECTIONS, matrix.scores, np.nan)
        rows = np.array([matrix.index.rows.get(g, ABSENT) for g in anchors.lncrna_ids.tolist()])
        known, others = _at(scores, rows), scores[~matrix.is_reference & ~np.isnan(scores)]
        weights = {}
        is_informative = cohort.correlation >= _UNINFORMATIVE_BELOW
        tiers = np.unique(anchors.tiers).tolist() if is_informative else []
        for code in tiers:
            use = (anchors.tiers == code) & ~np.isnan(known)
            weights[TIERS[code]] = _weight(
                known[use],
                anchors.surprises[use],
                anchors.reliability[use],
                others,
                _USUAL_WEIGHTS.get(TIERS[code], 0),
            )
        return cls(
            matrix.index,
            scores,
            weights,
            cohort.samples,
            cohort.reference_genes,
            cohort.correlation,
        )

    def __str__(self) -> str:
        found = (
            f"its {self.samples:,} samples predict the localization of {self.coding_genes:,} "
            f"coding genes with a held-out correlation of {self.correlation:.2f}"
        )
        weight = self.weights.get(SEQUENCE)
        if not (weight and weight.slope):
            return f"Your expression matrix proved uninformative and changes nothing: {found}."
        basis = (
            f"as {weight.genes:,} known lncRNAs bear out"
            if weight.genes >= _FEWEST_LNCRNAS
            else f"a cautious value, as it holds only {weight.genes} known lncRNAs"
        )
        return (
            f"Your expression matrix: {found}. Its score gets a weight of {weight.slope:.2f} "
            f"({basis}), and typically moves a new transcript's CNRCI by "
            f"{weight.explained**0.5:.2f}."
        )

    def scores(self, records: Sequence[Record], atlas_rows: np.ndarray | None = None) -> np.ndarray:
        """NaN for a record that the matrix lacks, or hardly detects."""
        genes = [""] * len(records)
        if atlas_rows is not None and self.index.atlas:
            genes = self.index.atlas.genes.ids_of(atlas_rows).tolist()
        names = [(record.id, record.gene or "", record.symbol or "") for record in records]
        return _at(self.gene_scores, self.index.find(*zip(*names, strict=True), genes))

    def update(
        self, scores: np.ndarray, before: Sequence[np.ndarray], evidence: np.ndarray
    ) -> tuple[Estimate, np.ndarray]:
        """The new estimate, and where it changed. What rests on a measurement stays as it is."""
        estimate = Estimate(*before)
        strongest = np.strings.partition(evidence.astype(str), ",")[0]
        shift, explained = np.zeros((2, *evidence.shape))
        changed = np.zeros(evidence.shape, bool)
        for tier, weight in self.weights.items():
            cells = (strongest == tier) & ~np.isnan(scores[:, None] + estimate.cnrci)
            cells &= weight.slope > 0
            shift = np.where(cells, weight.slope * (scores[:, None] - weight.centre), shift)
            explained[cells] = weight.explained
            changed |= cells
        deviation = (estimate.high - estimate.low) / _DEVIATIONS_PER_INTERVAL
        with np.errstate(divide="ignore", invalid="ignore"):
            narrowing = np.sqrt(1 - np.minimum(explained / deviation**2, _MOST_EXPLAINED))
            logit = np.log(estimate.p_cytoplasm / (1 - estimate.p_cytoplasm))
            logit = (logit + _LOGITS_PER_DEVIATION * shift / deviation) / narrowing
        cnrci = estimate.cnrci + shift
        low, high = (cnrci + (end - estimate.cnrci) * narrowing for end in estimate[1:3])
        updated = zip((cnrci, low, high, 1 / (1 + np.exp(-logit))), estimate, strict=True)
        return Estimate(*(np.where(changed, new, old) for new, old in updated)), changed


def _at(scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.where(rows == ABSENT, np.nan, scores[rows])


def _weight(
    scores: np.ndarray,
    surprises: np.ndarray,
    reliability: np.ndarray,
    others: np.ndarray,
    usual: float,
) -> Weight:
    """Weighted least squares, with a normal prior around the usual weight."""
    population = scores if len(scores) >= _FEWEST_LNCRNAS else np.append(scores, others)
    if len(population) < _FEWEST_LNCRNAS:  # too few to know where a typical lncRNA scores
        population = np.append(population, np.zeros(_FEWEST_LNCRNAS - len(population)))
    news = scores - population.mean()
    prior_precision = 1 / _WEIGHT_DEVIATION**2  # a gene's shared effect has about unit variance
    slope = (news @ surprises + prior_precision * usual) / (news**2 @ reliability + prior_precision)
    slope = max(float(slope), 0)
    return Weight(float(population.mean()), slope, float(slope**2 * population.var()), len(scores))
