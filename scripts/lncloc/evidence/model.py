"""One model for whatever evidence a gene has.

1. One coregionalised ridge regression gives each source's contribution to each target.
2. On held-out genes, the contributions and the label are described by one multivariate normal.
   A gene's belief is the label's distribution given the contributions that it has. A source that
   is missing is integrated out: it widens the belief, and its absence says nothing.
3. The belief's width follows the gene's expression, since weakly expressed genes are noisier.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import GammaRegressor

from lncloc.datasets.labels import Labels
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.evidence.columns import COHORT_TRAITS, LEVEL
from lncloc.evidence.gaussian import Gaussian
from lncloc.models.linear import COLUMNS_PER_TRAIT, Basis
from lncloc.models.linear_training import RIDGE_FOLDS
from lncloc.models.ridge import Spectrum, fit_ridge
from lncloc.specs.evidence import ANNOTATION, SEQUENCE, TIERS, EvidenceSpec
from lncloc.splits.folds import grouped_folds

_FEWEST_GENES = 20  # that a source must cover for anything to be learned of it
_SQUASH_DEVIATIONS = 1.5  # the ridge learns from tanh(label / this), so outliers pull less
_WIDTH_PENALTY = 0.05


class Belief(NamedTuple):
    """Genes by targets."""

    mean: np.ndarray
    deviation: np.ndarray

    def of(self, targets: int | list[int]) -> "Belief":
        return Belief(self.mean[:, targets], self.deviation[:, targets])


@dataclass(frozen=True)
class Term:
    """One source's columns in the regression."""

    tier: str
    basis: Basis
    prior: np.ndarray
    """Each column's prior standard deviation."""

    @classmethod
    def fit(
        cls, tier: str, features: Features, words: list[str], traits: list[str], spec: EvidenceSpec
    ) -> "Term":
        rows = np.flatnonzero(_is_present(features, [*words, *traits]))
        if len(rows) < _FEWEST_GENES:
            raise InputError(
                f"{traits[0]} covers {len(rows)} genes of a training fold, and a model needs "
                f"{_FEWEST_GENES}; do its ids match?"
            )
        widths = [len(features.blocks[name].columns) for name in words]
        of_words = [spec.word_variance / width for width in widths for _ in range(width)]
        of_traits = [each for name in traits for each in _trait_variances(features, name, spec)]
        variances = np.append(of_words, np.tile(of_traits, COLUMNS_PER_TRAIT) / COLUMNS_PER_TRAIT)
        basis = Basis.fit(features.only([*words, *traits]).take(rows), words, traits)
        return cls(tier, basis, np.sqrt(variances, dtype=np.float32))

    @property
    def blocks(self) -> list[str]:
        return [*self.basis.words, *self.basis.traits]

    def is_present(self, features: Features) -> np.ndarray:
        return _is_present(features, self.blocks)

    def columns(self, features: Features) -> np.ndarray:
        """Centred on the genes that have the source, and 0 for those that lack it."""
        columns = self.basis(features) * self.prior
        columns[~self.is_present(features)] = 0
        return columns


@dataclass(frozen=True)
class Pooling:
    """From the sources' contributions to a belief."""

    joint: Gaussian
    """Of the contributions and then the label, each in its target's standard deviations."""

    spread: np.ndarray
    lines: np.ndarray
    """Slope and intercept, by targets."""

    typical_level: float
    width: GammaRegressor
    target_widths: np.ndarray

    @classmethod
    def fit(cls, held_out: np.ndarray, levels: np.ndarray, labels: np.ndarray) -> "Pooling":
        seen, spread = ~np.isnan(labels), np.nanstd(labels, axis=0)
        standard = (labels - np.nanmean(labels, axis=0)) / spread
        joint = Gaussian.fit(np.dstack([held_out, standard])[seen])
        mean, variance = _conditioned(joint, held_out)
        lines = np.column_stack(
            [_line(mean[rows, t], labels[rows, t]) for t, rows in enumerate(seen.T)]
        )
        squares = ((labels - mean * lines[0] - lines[1]) / spread) ** 2 / variance
        target_widths = np.nanmean(squares, axis=0)
        typical_level = 0.0 if np.isnan(levels).all() else float(np.nanmedian(levels))
        width = GammaRegressor(alpha=_WIDTH_PENALTY).fit(
            _width_traits(mean, levels, typical_level)[seen.ravel()],
            np.maximum(squares / target_widths, 1e-6)[seen],
        )
        return cls(joint, spread, lines, typical_level, width, target_widths)

    def __call__(self, contributions: np.ndarray, levels: np.ndarray) -> Belief:
        mean, variance = _conditioned(self.joint, contributions)
        factors = self.width.predict(_width_traits(mean, levels, self.typical_level))
        variance *= factors.reshape(mean.shape) * self.target_widths
        return Belief(mean * self.lines[0] + self.lines[1], np.sqrt(variance) * self.spread)


@dataclass(frozen=True)
class EvidenceModel:
    terms: list[Term]
    weights: list[np.ndarray]
    """For each term, its columns by targets."""

    pooling: Pooling

    @classmethod
    def fit(
        cls, features: Features, labels: Labels, groups: np.ndarray, spec: EvidenceSpec, seed: int
    ) -> tuple["EvidenceModel", Belief]:
        """The model, and its belief about each training gene while that was held out."""
        terms = _terms(features, spec)
        X = np.hstack([term.columns(features) for term in terms])
        edges = np.cumsum([len(term.prior) for term in terms])[:-1]
        values = labels.values.to_numpy()
        standard = (values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0)
        Y = np.tanh(standard / _SQUASH_DEVIATIONS) * _SQUASH_DEVIATIONS
        spectrum = Spectrum.of(X)

        def fitted(rows: np.ndarray | slice) -> list[np.ndarray]:
            return np.vsplit(fit_ridge(X[rows], Y[rows], spec.variance_scales[0], spectrum), edges)

        held_out, strata = np.empty((*Y.shape, len(terms))), labels.codes(labels.targets[0])
        for train, test in grouped_folds(strata, groups, RIDGE_FOLDS, seed):
            held_out[test] = np.dstack([*map(np.matmul, np.hsplit(X[test], edges), fitted(train))])
        held_out, levels = _with_gaps(held_out, terms, features), _levels(features, terms)
        pooling = Pooling.fit(held_out, levels, values)
        return cls(terms, fitted(slice(None)), pooling), pooling(held_out, levels)

    def believe(self, features: Features) -> Belief:
        pairs = zip(self.terms, self.weights, strict=True)
        contributions = np.dstack([term.columns(features) @ weights for term, weights in pairs])
        return self.pooling(
            _with_gaps(contributions, self.terms, features), _levels(features, self.terms)
        )

    def tiers(self, features: Features) -> dict[str, np.ndarray]:
        """Which genes have each kind of evidence, the weakest kind first."""
        found: dict[str, np.ndarray] = {}
        for term in sorted(self.terms, key=lambda term: TIERS.index(term.tier)):
            found[term.tier] = found.get(term.tier, False) | term.is_present(features)
        return found


def _terms(features: Features, spec: EvidenceSpec) -> list[Term]:
    wanted: list[tuple[str, list[str], list[str]]] = [
        (SEQUENCE, list(spec.words), list(spec.traits)),
        (ANNOTATION, [], list(spec.annotation_traits)),
        *((tier, [], [name]) for name, tier in spec.sources.items()),
    ]
    return [
        Term.fit(tier, features, words, traits, spec)
        for tier, words, traits in wanted
        if words or traits
    ]


def _is_present(features: Features, blocks: list[str]) -> np.ndarray:
    return ~np.isnan(features.matrix(blocks[:1])[:, 0])


def _is_cohort(features: Features, name: str) -> bool:
    return tuple(features.blocks[name].columns[: len(COHORT_TRAITS)]) == COHORT_TRAITS


def _trait_variances(features: Features, name: str, spec: EvidenceSpec) -> list[float]:
    width = len(features.columns([name]))
    if name not in spec.sources:
        return [spec.trait_variance] * width
    samples = width - len(COHORT_TRAITS) if _is_cohort(features, name) else 0
    profile = [spec.profile_variance / samples for _ in range(samples)]
    return [spec.evidence_variance] * (width - samples) + profile


def _with_gaps(contributions: np.ndarray, terms: list[Term], features: Features) -> np.ndarray:
    present = np.column_stack([term.is_present(features) for term in terms])
    return np.where(present[:, None, :], contributions, np.nan)


def mean_level(features: Features, names: Iterable[str]) -> np.ndarray:
    """Each gene's log2 expression over the cohorts among `names`; NaN if none holds it."""
    column = COHORT_TRAITS.index(LEVEL)
    cohorts = [name for name in names if name in features.blocks and _is_cohort(features, name)]
    levels = {name: features.blocks[name].values[:, column] for name in cohorts}
    return pd.DataFrame(levels, range(len(features)), dtype=float).mean(axis=1).to_numpy()


def _levels(features: Features, terms: list[Term]) -> np.ndarray:
    return mean_level(features, [name for term in terms for name in term.basis.traits])


def _conditioned(joint: Gaussian, contributions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    genes, targets, sources = contributions.shape
    rows = np.column_stack([contributions.reshape(-1, sources), np.zeros(genes * targets)])
    mean, variance = joint.given_the_rest(rows, sources)
    return mean.reshape(genes, targets), variance.reshape(genes, targets)


def _line(estimate: np.ndarray, label: np.ndarray) -> tuple[float, float]:
    """Least squares, but never downhill: an estimate without merit gives the target's mean."""
    centred = estimate - estimate.mean()
    slope = max(centred @ label, 0) / max(centred @ centred, 1e-12)
    return slope, label.mean() - slope * estimate.mean()


def _width_traits(mean: np.ndarray, levels: np.ndarray, typical_level: float) -> np.ndarray:
    relative = np.nan_to_num(levels - typical_level).repeat(mean.shape[1])
    return np.column_stack([np.minimum(relative, 0), np.maximum(relative, 0), mean.ravel()])
