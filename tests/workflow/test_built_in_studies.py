from importlib.util import find_spec

import pandas as pd
import pytest

from lncloc.evaluation.scoring import COLUMNS
from support import read_metrics, workflow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    workflow(folder)
    return folder


def test_demo_recovers_the_planted_signal(folder):
    metrics = read_metrics(folder, "demo")
    assert list(metrics) == COLUMNS
    auroc = metrics.query("metric == 'auroc' and versus == ''").set_index("method")
    assert auroc.loc["majority", "value"] == 0.5
    assert (auroc.drop("majority")["low"] > 0.65).all()
    folds = pd.read_csv(folder / "results/demo/folds.tsv", sep="\t")
    assert folds.groupby("group")["fold"].nunique().max() == 1


def test_a_second_run_does_nothing(folder):
    assert "Nothing to be done" in workflow(folder)


def test_every_output_says_that_it_is_simulated(folder):
    study = folder / "results/demo"
    for path in [
        *study.glob("tables/*"),
        *(study / f for f in ("metrics.tsv", "folds.tsv", "index.html")),
    ]:
        assert "simulated" in path.read_text(), path


def test_snakemakes_own_report_holds_the_figures(folder):
    workflow(folder, "--report", "report.html")
    assert "mean.band_sweep.png" in (folder / "report.html").read_text()


def test_publishing(folder):
    workflow(folder, "publish")
    published = folder / "results/published/demo"
    assert (published / "metrics.tsv").read_text() == (
        folder / "results/demo/metrics.tsv"
    ).read_text()
    assert (published / "figures/mean.band_sweep.png").exists()


@pytest.mark.skipif(not find_spec("torch"), reason="needs the extra `neural`")
def test_demo_full(folder):
    workflow(folder, "publish", "--config", "studies=[demo_full]")
    metrics = read_metrics(folder, "demo_full")
    assert set(metrics["exclusion"]) == {"none", "train", "test", "both", "middle"}
    assert "ribosome" in set(metrics["class"])
    leaks = metrics.query(
        "versus == 'without_the_leak' and metric == 'auroc' and method == 'f_test_svm'"
    )
    assert (leaks["low"] > 0).tolist() == [True, True]
    assert not list((folder / "results/published/demo_full").rglob("*gene_lists*"))
