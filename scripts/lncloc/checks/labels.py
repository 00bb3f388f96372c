"""The checks of a data set's labels, and what they found."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lncloc.atlas.store import Atlas
from lncloc.checks.agreement import Agreement
from lncloc.checks.reference import coding_cnrci, measured_cnrci, predicted_cnrci
from lncloc.checks.replicates import Replicates
from lncloc.datasets.assembly import IN_SEVERAL
from lncloc.datasets.attrition import Attrition
from lncloc.datasets.dataset import Dataset
from lncloc.datasets.fractions import Experiment, read_experiment
from lncloc.datasets.readers import read_input, read_transcripts
from lncloc.datasets.samples import read_samples
from lncloc.errors import InputError
from lncloc.formats.annotation import read_annotation
from lncloc.names import CYTOPLASM, MEAN, NUCLEUS
from lncloc.specs.datasets import Fractions, Reading

_ENOUGH_KNOWN = 30
"""With fewer measured lncRNAs than this, the labels are also compared with the shipped model."""

_MOST_PREDICTED = 3000  # genes: more would sharpen no correlation
_TOWARDS_CYTOPLASM = {NUCLEUS: 0.0, CYTOPLASM: 1.0}
_LABELS = "the labels"


@dataclass
class LabelChecks:
    trusted: bool
    findings: list[str] = field(default_factory=list)
    agreements: list[Agreement] = field(default_factory=list)
    ratios: list[pd.DataFrame] = field(default_factory=list)
    """One table for each fractionation experiment."""

    def fail(self, fault: str, remedy: str) -> None:
        if not self.trusted:
            raise InputError(
                f"{fault}. {remedy} If all is as it should be, set `trust_labels: true` in the "
                "data set"
            )

    def note(self, agreement: Agreement, remedy: str) -> None:
        if not agreement.is_tested:
            return
        self.agreements.append(agreement)
        verb = "agree with" if agreement.agrees else "do not clearly agree with"
        verb, advice = ("oppose", f" {remedy}") if agreement.opposes else (verb, "")
        self.findings.append(
            f"The labels of target {agreement.target} {verb} {agreement.second} "
            f"({agreement.figures}).{advice}"
        )


def check_labels(
    spec: Reading, isoforms: Dataset, steps: pd.DataFrame, atlas: Atlas, trusted: bool
) -> LabelChecks:
    """Unless `trusted`, stops at a mislabelled sample and at labels that oppose the atlas.

    `steps` is the attrition table of reading.
    """
    checks, genes = LabelChecks(trusted), _one_per_gene(isoforms)
    measured = measured_cnrci(genes.transcripts, atlas).set_axis(genes.table.index)
    given = pd.concat(_given_labels(spec, measured, atlas, checks))
    with_lncrnas = [
        Agreement.of(target, _numeric(labels).rename(_LABELS), _measured_for(target, measured))
        for target, labels in sorted(genes.table.items(), key=lambda item: item[0] == MEAN)
    ]
    for agreement in (*with_lncrnas, *_with_coding_genes(given, atlas)):
        remedy = _remedy(spec, genes, agreement.target)
        if agreement.opposes:
            fault = f"the labels of target {agreement.target!r} oppose {agreement.second}"
            checks.fail(f"{fault} ({agreement.figures})", remedy)
        checks.note(agreement, remedy)
    if unknown := [each.target for each in with_lncrnas if len(each.points) < _ENOUGH_KNOWN]:
        for agreement in _with_shipped_model(genes, unknown):
            checks.note(agreement, _remedy(spec, genes, agreement.target))
    checks.findings += [
        f"Transcripts in several compartments were left out, as the papers do: {count:,} of them."
        for unit, step, count in steps.itertuples(index=False)
        if (unit, step) == ("transcripts", f"dropped: {IN_SEVERAL}")
    ]
    return checks


def _one_per_gene(isoforms: Dataset) -> Dataset:
    """Its table is indexed by gene."""
    modelled = isoforms.where(isoforms.transcripts["excluded"] == "")
    first = modelled.where(~modelled.transcripts["gene"].duplicated())
    return Dataset(first.transcripts, first.table.set_axis(first.transcripts["gene"]))


def _numeric(labels: pd.Series) -> pd.Series:
    """Numbers that grow towards the cytoplasm. Other compartments have none."""
    if pd.api.types.is_float_dtype(labels):
        return labels.where(np.isfinite(labels))
    return labels.map(_TOWARDS_CYTOPLASM).astype(float)


def _measured_for(target: str, measured: pd.DataFrame) -> pd.Series:
    """The atlas's values in the target's own cell line, or else its mean."""
    is_line = target != MEAN and target in measured and measured[target].count() >= _ENOUGH_KNOWN
    if is_line:
        return measured[target].rename(f"the atlas's lncRNAs in {target}")
    return measured[MEAN].rename("the atlas's lncRNAs")


def _given_labels(
    spec: Reading, measured: pd.DataFrame, atlas: Atlas, checks: LabelChecks
) -> Iterator[pd.DataFrame]:
    """Each input's `key`, `target` and `value`, with or without a sequence. Checks its samples."""
    annotation = read_annotation(spec.annotation)
    checks.findings += annotation.notes
    for source in (*spec.inputs, *spec.test_inputs):
        if not isinstance(source, Fractions):
            yield read_input(source, annotation, Attrition()).labels
            continue
        experiment = read_experiment(source, read_transcripts(source.fasta), annotation)
        coding = coding_cnrci(experiment.reads.index, atlas)
        for target in experiment.targets:
            known = coding.fillna(_measured_for(target, measured))
            _check_samples(Replicates(experiment, target), known, source.samples, checks)
        checks.findings += _left_aside(experiment)
        checks.ratios.append(experiment.ratios())
        yield checks.ratios[-1].rename(columns={"gene": "key", "cnrci": "value"})


def _check_samples(
    replicates: Replicates, known: pd.Series, sheet: str, checks: LabelChecks
) -> None:
    if clauses := "; ".join(replicates.contradictions(known)):
        remedy = "Correct the column `fraction`, or delete the row of the sample at fault."
        checks.fail(f"{sheet}: {clauses}", remedy)
        checks.findings.append(f"Sample {clauses}.")
    agreements = [agreement for agreement in replicates.agreements() if agreement.is_tested]
    checks.agreements += agreements
    if not agreements:
        checks.findings.append(f"Target {replicates.target} has no replicates to compare.")
        return
    worst = min(agreements, key=lambda agreement: agreement.spearman)
    pair = f"{worst.first} and {worst.second}" + (", the least alike," if agreements[1:] else "")
    verb = "agree" if worst.agrees else "do not clearly agree"
    checks.findings.append(
        f"In target {replicates.target}, the replicates {pair} {verb} ({worst.figures})."
    )


def _left_aside(experiment: Experiment) -> list[str]:
    aside = [
        f"{sample.name} ({sample.fraction})" for sample in experiment.samples if sample.is_aside
    ]
    aside += [f"{name} (not in the sample sheet)" for name in experiment.unlisted]
    return [f"These samples were left aside: {', '.join(aside)}."] if aside else []


def _with_coding_genes(given: pd.DataFrame, atlas: Atlas) -> Iterator[Agreement]:
    """A table's coding genes are seldom modelled, but they are many and well measured."""
    given = given.dropna(subset="value")
    known = coding_cnrci(pd.Index(given["key"].unique()), atlas).rename("the atlas's mRNAs")
    for target, rows in given.groupby("target", sort=False):
        labels = _numeric(rows["value"]).groupby(rows["key"].to_numpy()).mean()
        yield Agreement.of(str(target), labels.rename(_LABELS), known)


def _with_shipped_model(genes: Dataset, targets: list[str]) -> Iterator[Agreement]:
    some = genes.transcripts.sample(min(len(genes), _MOST_PREDICTED), random_state=0)
    predicted = predicted_cnrci(some).set_axis(some["gene"]).rename("the shipped model")
    for target in targets:
        yield Agreement.of(target, _numeric(genes.table[target]).rename(_LABELS), predicted)


def _remedy(spec: Reading, genes: Dataset, target: str) -> str:
    samples = [
        f"{sample.name} as {sample.fraction}"
        for source in (*spec.inputs, *spec.test_inputs)
        if isinstance(source, Fractions)
        for sample in read_samples(source)
        if sample.target == target and not sample.is_aside
    ]
    if samples:
        return f"Check the column `fraction` of the sample sheet, which has {', '.join(samples)}."
    if not genes.labels.is_cnrci:
        return "Check the input's `class` or `classes`: nucleus and cytoplasm may be exchanged."
    return (
        "Check the input's `direction`: a table of log2(nucleus / cytoplasm) needs "
        "`direction: nucleus/cytoplasm`, and one of log2(cytoplasm / nucleus) needs none."
    )
