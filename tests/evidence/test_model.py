from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from conformance import check_conformance
from lncloc.datasets.labels import Labels
from lncloc.encodings.features import Block
from lncloc.evaluation.crossvalidation import Trainer, cross_validate
from lncloc.evidence.gaussian import Gaussian
from lncloc.evidence.genes import estimate_genes
from lncloc.splits.folds import Split, grouped_folds
from support import STANDARD


def held_out(spec, examples):
    partition = grouped_folds(examples.labels.codes("mean"), examples.groups, 3, 1)
    splits = [Split(0, fold, *rows) for fold, rows in enumerate(partition)]
    return cross_validate(Trainer(spec, STANDARD), examples, splits)[0]


def auroc(table):
    lines = table[table["target"] != "mean"]
    return roc_auc_score(lines["class"] == "cytoplasm", lines["score"])


def with_block(features, name, values):
    block = Block(features.blocks[name].columns, values)
    return replace(features, blocks=features.blocks | {name: block})


def halves(spec, examples):
    tested = examples.groups % 3 == 0
    method = Trainer(spec, STANDARD).fit(examples, np.flatnonzero(~tested))
    return method, examples.take(np.flatnonzero(tested))


@pytest.fixture(scope="module")
def baseline(specs, examples):
    return auroc(held_out(replace(specs["expression"], sources={}), examples))


@pytest.mark.parametrize("tier", ["expression", "assays", "measured"])
def test_conformance(tier, specs, examples, tmp_path):
    check_conformance(specs[tier], examples, tmp_path)


def test_each_tier_adds_and_its_intervals_hold(specs, examples, baseline):
    tables = [held_out(spec, examples) for spec in specs.values()]
    assert (np.diff([baseline, *map(auroc, tables)]) > 0.02).all()
    for table in tables:
        assert (
            0.75 < table["measured"].between(table["cnrci_low"], table["cnrci_high"]).mean() < 0.85
        )


def test_shuffled_expression_adds_nothing(specs, examples, baseline):
    values = np.random.default_rng(0).permutation(examples.features.blocks["cohort"].values)
    shuffled = examples._replace(features=with_block(examples.features, "cohort", values))
    assert abs(auroc(held_out(specs["expression"], shuffled)) - baseline) < 0.03


def test_being_listed_is_no_signal(specs, examples, baseline):
    """An assay of pure noise that lists only the cytoplasmic genes."""
    values = np.random.default_rng(0).normal(size=examples.features.blocks["assay"].values.shape)
    values[examples.labels.codes("mean") != 1] = np.nan
    listed = examples._replace(features=with_block(examples.features, "assay", values))
    spec = replace(specs["assays"], sources={"assay": "assays"})
    assert auroc(held_out(spec, listed)) < baseline + 0.02


def test_a_label_never_reaches_its_own_prediction(specs, examples):
    method, (features, labels, _) = halves(specs["measured"], examples)
    before = method.predict(features)
    assert "mean" not in before
    table = labels.values.copy()
    table[["A549", "mean"]] = 9 - table[["A549", "mean"]]
    for changed in (table, table.assign(A549=np.nan)):
        after = method.predict(
            with_block(features, "other_lines", changed.drop(columns="mean").to_numpy())
        )
        for ours, theirs in zip(before["A549"], after["A549"], strict=True):
            np.testing.assert_array_equal(ours, theirs)
        assert not np.allclose(before["K562"].cnrci, after["K562"].cnrci)


def test_missing_evidence_widens_the_interval_down_to_none(specs, examples):
    method, (features, labels, _) = halves(specs["assays"], examples)
    measured, widths = labels.values["mean"].to_numpy(), []
    for names in ([], ["assay"], ["cohort"], ["exons", "kmer3"]):
        for name in names:
            features = with_block(features, name, features.blocks[name].values * np.nan)
        estimate, low, high = method.predict(features)["mean"].cnrci.T
        widths.append((high - low).mean())
        assert 0.7 < ((low < measured) & (measured < high))[~np.isnan(measured)].mean() < 0.9
    assert (np.diff(widths) > 0).all()
    assert np.ptp(estimate) == 0


def test_two_classes_are_weighed_too(specs, examples):
    values = examples.labels.values
    classes = Labels((values > 0).astype(float).where(values.notna()), ("nucleus", "cytoplasm"))
    table = held_out(specs["assays"], examples._replace(labels=classes))
    assert "cnrci" not in table
    assert auroc(table) > 0.78


def test_gaussian_recovers_what_selective_gaps_hide():
    covariance = np.array([[1, 0.8], [0.8, 1]])
    values = np.random.default_rng(0).multivariate_normal([0, 2], covariance, 20_000)
    values[values[:, 0] < -0.5, 1] = np.nan
    fitted = Gaussian.fit(values)
    np.testing.assert_allclose(fitted.mean, [0, 2], atol=0.03)
    mean, variance = fitted.given_the_rest(np.array([[1, 99], [np.nan, 99]]), 1)
    np.testing.assert_allclose([mean, variance], [[2.8, 2], [0.36, 1]], atol=0.04)


def test_every_gene_gets_an_estimate_that_its_measurement_dominates(
    specs, sources, genes, simulation
):
    listed = genes.transcripts.reset_index().set_index("gene")[["id", "sequence"]]
    measured = genes.table.set_axis(listed.index)
    complete = measured.dropna().index
    without_sequence, without_line, unmeasured = complete[:3]
    listed.loc[without_sequence, "sequence"] = listed.loc["unheard of"] = ""
    measured.loc[without_line, "K562"] = measured.loc[unmeasured] = np.nan
    table, accuracy, anchors = estimate_genes(
        specs["measured"], sources, genes, listed, [simulation / "annotation.gtf"], measured
    )
    assert len(table) == len(listed) * 5
    assert (table["cnrci_low"] < table["cnrci"]).all() & (
        table["cnrci"] < table["cnrci_high"]
    ).all()
    k562 = table[table["target"] == "K562"].set_index("gene")
    assert k562.loc["unheard of", "evidence"] == "none"
    assert k562.loc[without_line, "evidence"].startswith("other lines")
    assert "lines" not in k562.loc[unmeasured, "evidence"]
    assert "sequence" not in k562.loc[without_sequence, "evidence"]
    widths = (k562["cnrci_high"] - k562["cnrci_low"])[[without_line, unmeasured, "unheard of"]]
    assert widths.is_monotonic_increasing
    both = table.join(measured.stack().rename("measured"), ["gene", "target"]).dropna()
    assert both["evidence"].str.startswith("measured").all()
    assert 0 < (both["cnrci"] - both["measured"]).abs().mean() < 0.25
    assert (accuracy["right"] > accuracy["base_rate"])[accuracy["share"] > 0.1].all()
    assert len(anchors.coding_ids) == len(pd.read_table(simulation / "coding_cnrci.tsv"))
