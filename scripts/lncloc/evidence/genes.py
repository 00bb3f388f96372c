"""Estimates for any list of genes, from all that is known of each: what an atlas holds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lncloc.atlas.estimates import MEASURED
from lncloc.datasets.dataset import Dataset
from lncloc.datasets.labels import Labels
from lncloc.encodings.features import Block, Features, encode
from lncloc.encodings.genome import Genome
from lncloc.encodings.sets import expand
from lncloc.encodings.tails import without_tail
from lncloc.errors import InputError
from lncloc.evaluation.calls import calls_by_class
from lncloc.evidence.anchors import Anchors
from lncloc.evidence.lines import has_others
from lncloc.evidence.measurements import with_measurements
from lncloc.evidence.method import EvidenceMethod
from lncloc.evidence.reference import read_reference, reliability
from lncloc.evidence.sources import Sources
from lncloc.formats.annotation import read_annotation
from lncloc.formats.files import PathLike
from lncloc.models.gaps import Gaps
from lncloc.models.method import Examples, Prediction, Settings
from lncloc.names import ALL_LINES, CYTOPLASM, MEAN, NUCLEUS
from lncloc.specs.evidence import OTHER_LINES, TIERS, EvidenceSpec, Expression, SourceOfEvidence
from lncloc.splits.folds import grouped_folds

_FOLDS = 5
_STAND_IN = "ACGT" * 25  # is encoded where a sequence is missing, and then blanked


class GeneEstimates(NamedTuple):
    table: pd.DataFrame
    """`gene target cnrci cnrci_low cnrci_high p_cytoplasm evidence`."""

    accuracy: pd.DataFrame
    """`evidence target call share right base_rate`, from held-out training genes."""

    anchors: Anchors


def estimate_genes(
    method: EvidenceSpec,
    sources: Mapping[str, SourceOfEvidence],
    training: Dataset,
    genes: pd.DataFrame,
    annotation: Sequence[PathLike],
    measured: pd.DataFrame,
) -> GeneEstimates:
    """`genes` has an `id` and a `sequence` for each gene, which may be empty.

    `measured` is genes by targets. The model learns from `training` alone.
    """
    if OTHER_LINES not in method.tiers:
        raise InputError("an atlas needs a method with the tier `other lines`")
    spec, size = method.given(sources), len(training)
    columns = ["gene", "id", "sequence"]
    both = [training.transcripts.reset_index()[columns], genes.reset_index(names="gene")[columns]]
    everything = _features(spec, sources, pd.concat(both), annotation)
    examples = Examples(everything.take(np.arange(size)), training.labels, training.groups)
    features = everything.take(np.arange(size, len(everything)))
    del everything
    fitted = EvidenceMethod(spec, Settings()).fit(*examples)
    measured = measured.reindex(index=genes.index, columns=fitted.targets)
    predictions = with_measurements(fitted, fitted.model.believe(features), measured)
    evidence = _evidence(fitted, features, measured)
    table = pd.concat(
        _table(predictions[target], target).assign(gene=genes.index, evidence=evidence[target])
        for target in fitted.targets
    )
    held_out = pd.concat(_held_out(spec, examples))
    pooled = held_out["target"].where(held_out["target"] == MEAN, ALL_LINES)
    accuracy = held_out.groupby(["evidence", pooled], sort=False).apply(calls_by_class)
    accuracy = accuracy.reset_index(["evidence", "target"]).reset_index(drop=True)
    return GeneEstimates(table, accuracy, _anchors(held_out, training, sources))


def _features(
    spec: EvidenceSpec,
    sources: Mapping[str, SourceOfEvidence],
    genes: pd.DataFrame,
    annotation: Sequence[PathLike],
) -> Features:
    genome = Genome(read_annotation(annotation)) if spec.annotation_traits else None
    loci = [genome.locus(name) for name in genes["id"]] if genome else []
    of_sequence = expand([*spec.words, *spec.traits])
    bodies = [without_tail(sequence) or _STAND_IN for sequence in genes["sequence"]]
    features = encode([*of_sequence, *spec.annotation_traits], bodies, loci)
    for name in of_sequence:
        features.blocks[name].values[(genes["sequence"] == "").to_numpy()] = np.nan
    reader = Sources(genes["gene"].tolist(), genes["id"].tolist())
    found = {name: reader.block(sources[name]) for name in spec.sources}
    return Features(features.sequences, {**features.blocks, **found})


def _evidence(
    method: EvidenceMethod, features: Features, measured: pd.DataFrame
) -> dict[str, list[str]]:
    """By target, the kinds of evidence behind each gene's estimate, the strongest first."""
    lines = measured[method.line_names].to_numpy()
    others = dict(zip(method.line_names, has_others(lines).T, strict=True))
    general = dict(reversed(method.model.tiers(features).items()))
    evidence = {}
    for target in method.targets:
        own = measured[target].notna().to_numpy()
        other = others.get(target, ~own & ~np.isnan(lines).all(axis=1))
        kinds = {MEASURED: own, OTHER_LINES: other} | general
        gaps = Gaps.of(np.column_stack([*kinds.values()]))
        texts = [", ".join(np.compress(seen, list(kinds))) or "none" for seen in gaps.seen]
        evidence[target] = [texts[pattern] for pattern in gaps.of_row]
    return evidence


def _table(prediction: Prediction, target: str) -> pd.DataFrame:
    table = pd.DataFrame(prediction.cnrci, columns=["cnrci", "cnrci_low", "cnrci_high"])
    return table.assign(target=target, p_cytoplasm=prediction.probabilities[:, 1])


def _held_out(spec: EvidenceSpec, examples: Examples) -> Iterator[pd.DataFrame]:
    """Each gene at each tier that it has, with the stronger evidence hidden."""
    strata = examples.labels.codes(examples.labels.targets[0])
    for train, test in grouped_folds(strata, examples.groups, _FOLDS, 0):
        method = EvidenceMethod(spec, Settings()).fit(*examples.take(train))
        features, labels, _ = examples.take(test)
        belief, lines = method.model.believe(features), labels.values[method.line_names].to_numpy()
        others = dict(zip(method.line_names, has_others(lines).T, strict=True))
        yield from _scored(method.from_other_lines(belief, lines), labels, OTHER_LINES, others)
        for tier, has in reversed(method.model.tiers(features).items()):
            predictions = method.from_belief(method.model.believe(features))
            yield from _scored(predictions, labels, tier, dict.fromkeys(predictions, has))
            features = _without(features, method, tier)


def _without(features: Features, method: EvidenceMethod, tier: str) -> Features:
    names = expand(name for term in method.model.terms if term.tier == tier for name in term.blocks)
    blocks = {name: features.blocks[name] for name in names}
    blank = {name: Block(b.columns, np.full_like(b.values, np.nan)) for name, b in blocks.items()}
    return Features(features.sequences, {**features.blocks, **blank})


def _scored(
    predictions: Mapping[str, Prediction], labels: Labels, tier: str, has: Mapping[str, np.ndarray]
) -> Iterator[pd.DataFrame]:
    for target, prediction in predictions.items():
        measured = labels.values[target].to_numpy()
        table = _table(prediction, target).rename(columns={"p_cytoplasm": "score"})
        table = table.assign(id=labels.values.index, evidence=tier, measured=measured)
        table["class"] = np.where(measured > 0, CYTOPLASM, NUCLEUS)
        yield table[~np.isnan(measured) & has[target]]


def _anchors(
    held_out: pd.DataFrame, training: Dataset, sources: Mapping[str, SourceOfEvidence]
) -> Anchors:
    references = (each.reference for each in sources.values() if isinstance(each, Expression))
    reference = next(filter(None, references), None)
    coding = read_reference(reference) if reference else pd.Series(dtype=float)
    rows = held_out[(held_out["target"] != MEAN) & (held_out["evidence"] != OTHER_LINES)]
    rows = rows.assign(surprise=rows["measured"] - rows["cnrci"])
    means = rows.groupby(["id", "evidence"])["surprise"].mean().reset_index()
    weights = reliability(training.lines)[means["id"]]
    return Anchors(
        coding_ids=coding.index.to_numpy(str),
        coding_cnrci=coding.to_numpy(float).round(1),
        lncrna_ids=training.transcripts["gene"][means["id"]].to_numpy(str),
        tiers=means["evidence"].map(TIERS.index).to_numpy(np.int8),
        reliability=weights.to_numpy(float).round(2),
        surprises=(means["surprise"].to_numpy(float) * weights.to_numpy()).round(1),
    )
