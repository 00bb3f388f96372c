"""Physicochemical properties of words, correlated along the transcript.

Two words of length m that lie d apart are the two ends of one word of length m + d. So every
descriptor here is a product of k-mer frequencies with a small table, and none rereads the sequence.
"""

from typing import Literal

import numpy as np

from lncloc.encodings.batch import Batch, Columns
from lncloc.encodings.letters import Letters, ratio, word_names
from lncloc.encodings.properties import Properties, properties

_LAGS = (1, 2)
_ROUNDING_NOISE = 1e-12

Form = Literal["parallel", "series", "series_per_property"]


def pseudo_composition(
    batch: Batch, k: int, table: str, lags: int, weight: float, form: Form = "parallel"
) -> Columns:
    """Chou's pseudo composition: k-mer frequencies, then `weight` times each correlation term.

    A parallel term is the mean squared difference of properties at a lag; a series term is their
    mean product. The whole vector is scaled to sum to 1.
    """
    scale = properties(table)
    names, terms = list(word_names(k)), []
    for lag in range(1, lags + 1):
        frequencies, first, second = _pairs(batch, scale, lag)
        term = frequencies @ ((first - second) ** 2 if form == "parallel" else first * second)
        if form == "series_per_property":
            names += [f"lambda{lag}_{name}" for name in scale.names]
            terms.append(term)
        else:
            names.append(f"lambda{lag}")
            terms.append(term.mean(axis=1, keepdims=True))
    weighted = weight * np.hstack(terms)
    total = 1 + weighted.sum(axis=1, keepdims=True)
    return names, ratio(np.hstack([batch.frequencies(k), weighted]), total)


def covariances(batch: Batch, table: str, auto: bool = True, cross: bool = True) -> Columns:
    """Lagged covariance of each property with itself (auto) and with every other (cross)."""
    scale = properties(table)
    every = range(len(scale.names))
    pairs = [(u, u) for u in every if auto]
    pairs += [(u, v) for u in every for v in every if cross and u != v]
    earlier, later = np.array(pairs).T
    labels = [scale.names[u] if u == v else f"{scale.names[u]}_{scale.names[v]}" for u, v in pairs]
    return by_lag(labels, [_covariance(batch, scale, lag, earlier, later) for lag in _LAGS])


def moreau_broto(batch: Batch) -> Columns:
    """The mean lagged product of each property, standardised over the 16 dinucleotides."""
    raw = properties("dinucleotide")
    scale = raw._replace(values=(raw.values - raw.values.mean(axis=0)) / raw.values.std(axis=0))
    lagged = (_pairs(batch, scale, lag) for lag in _LAGS)
    return by_lag(scale.names, [shares @ (first * second) for shares, first, second in lagged])


def moran(batch: Batch) -> Columns:
    """Moran's I: the lagged auto-covariance over the variance."""
    scale = properties("dinucleotide")
    every, spread = np.arange(len(scale.names)), variance(batch, scale)
    lagged = [ratio(_covariance(batch, scale, lag, every, every), spread) for lag in _LAGS]
    return by_lag(scale.names, lagged)


def geary(batch: Batch) -> Columns:
    scale = properties("dinucleotide")
    lagged = (_pairs(batch, scale, lag) for lag in _LAGS)
    return gearys_c(batch, scale, [shares @ (a - b) ** 2 for shares, a, b in lagged])


def gearys_c(letters: Letters, scale: Properties, squared_steps: list[np.ndarray]) -> Columns:
    """Geary's C: half the mean squared step at each lag, over the sample variance."""
    n = letters.counts(scale.word_length).sum(axis=1, keepdims=True)
    sample_variance = ratio(variance(letters, scale) * n, n - 1)
    return by_lag(scale.names, [ratio(step / 2, sample_variance) for step in squared_steps])


def variance(letters: Letters, scale: Properties) -> np.ndarray:
    frequencies = letters.frequencies(scale.word_length)
    spread = frequencies @ scale.values**2 - (frequencies @ scale.values) ** 2
    return np.where(spread > _ROUNDING_NOISE, spread, 0)


def by_lag(labels: list[str], values: list[np.ndarray]) -> Columns:
    names = [f"{label}_lag{lag}" for lag in range(1, len(values) + 1) for label in labels]
    return names, np.hstack(values)


def _pairs(batch: Batch, scale: Properties, lag: int) -> tuple[np.ndarray, ...]:
    """Frequencies of the words that span a pair, and the properties of their two ends."""
    spans = np.arange(4 ** (scale.word_length + lag))
    first, second = spans // 4**lag, spans % 4**scale.word_length
    return batch.frequencies(scale.word_length + lag), scale.values[first], scale.values[second]


def _covariance(
    batch: Batch, scale: Properties, lag: int, u: np.ndarray, v: np.ndarray
) -> np.ndarray:
    frequencies, first, second = _pairs(batch, scale, lag)
    mean = batch.frequencies(scale.word_length) @ scale.values
    return (
        frequencies @ (first[:, u] * second[:, v])
        - mean[:, v] * (frequencies @ first)[:, u]
        - mean[:, u] * (frequencies @ second)[:, v]
        + mean[:, u] * mean[:, v] * frequencies.sum(axis=1, keepdims=True)
    )
