"""The promises that every figure rests on, tested through whole methods."""

import numpy as np
import pandas as pd
import pytest

from lncloc.datasets.dataset import Dataset
from lncloc.datasets.simulator import EXPORT_MOTIF, RETENTION_MOTIF
from lncloc.splits.folds import assign_folds, splits
from support import CONFIG, STANDARD, auroc, held_out, shuffled

METHODS = ["lncsl_small", "lncloc_annotated", "cytolncpred_small", "like_locate_r"]


@pytest.mark.parametrize("method", METHODS)
def test_signal_is_found_and_test_labels_change_nothing(method, genes, simulation):
    """The second run also shows that the same seed gives the same predictions."""
    first = next(splits(assign_folds(genes, STANDARD)))
    options = {"partition": [first], "annotation": simulation / "annotation.gtf"}
    options["target"] = "all" if method.startswith("lncloc") else "mean"
    before, details = held_out(method, genes, **options)
    assert auroc(before.query("target == 'mean'")) > 0.67

    table = genes.table.copy()
    table.iloc[first.test] *= -3
    after, _ = held_out(method, Dataset(genes.transcripts, table), **options)
    assert (before["class"] != after["class"]).mean() > 0.95
    predicted = before.columns.difference(["class", "measured"])
    pd.testing.assert_frame_equal(before[predicted], after[predicted], check_exact=True)

    if method == "lncsl_small":
        selected = set(details.query("kind == 'selected'")["name"])
        assert {f"pseknc5:{EXPORT_MOTIF[:5]}", f"pseknc5:{RETENTION_MOTIF[:5]}"} <= selected
        assert (details["kind"] == "member").sum() == 11


@pytest.mark.parametrize(("method", "folds"), [("lncsl_small", 3), ("lncloc", 5)])
def test_shuffled_labels_give_chance(method, folds, genes):
    assert auroc(held_out(method, shuffled(genes), folds=folds)[0]) == pytest.approx(0.5, abs=0.09)


def test_the_audited_leaks_do_leak(genes, isoforms):
    noise = shuffled(genes)
    assert auroc(held_out("f_test_svm", noise, folds=3)[0]) < 0.6
    assert auroc(held_out("f_test_svm", noise, folds=3, leak="selection")[0]) > 0.75

    by_gene = noise.table.set_axis(noise.transcripts["gene"]).loc[isoforms.transcripts["gene"]]
    copies = Dataset(isoforms.transcripts, by_gene.set_axis(isoforms.table.index))
    assert auroc(held_out("kmer_svm", copies, folds=3)[0]) < 0.6
    assert auroc(held_out("kmer_svm", copies, folds=3, leak="transcript_split")[0]) > 0.7


def test_excluded_training_genes_have_no_influence(genes):
    partition = [next(splits(assign_folds(genes, STANDARD)))]
    moved = genes.table.mask(genes.table.abs() < 1, -genes.table)
    scores = [
        held_out("lncloc", data, "all", partition=partition, train_without=[-1, 1])[0]["score"]
        for data in (genes, Dataset(genes.transcripts, moved))
    ]
    np.testing.assert_array_equal(*scores)


@pytest.mark.parametrize("method", ["lncloc", "like_tacos"])
def test_three_classes(method, compartments):
    table, _ = held_out(CONFIG["methods"][method], compartments, "all")
    np.testing.assert_allclose(
        table[["p_cytoplasm", "p_nucleus", "p_ribosome"]].sum(axis=1), 1, 1e-5
    )
    assert (table["call"] == table["class"]).mean() > 0.75
