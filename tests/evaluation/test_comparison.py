import pandas as pd
import pytest

from lncloc.evaluation.comparison import evaluate
from support import CONFIG, auroc, held_out, write

COMPARISON = CONFIG["designs"]["demo"]["comparisons"]["mean"] | {"name": "test", "versus": []}


@pytest.fixture(scope="module")
def fit(genes):
    return held_out("kmer_svm", genes, folds=5)[0]


def run(genes, fits, tools=None, **comparison):
    keyed = [
        ({"protocol": "standard", "method": m, "trained_on_middle": mid}, t) for m, mid, t in fits
    ]
    metrics = evaluate(keyed, COMPARISON | comparison, CONFIG["protocols"], tools or {}, genes)[1]
    return metrics.set_index(["method", "exclusion", "versus", "metric"]).sort_index()


def test_four_protocols_from_two_fits(genes, fit):
    other = fit.assign(score=fit["score"].sample(frac=1, random_state=0).to_numpy())
    exclusions = ["none", "train", "test", "both", "middle"]
    found = run(genes, [("m", True, fit), ("m", False, other)], exclusions=exclusions).loc[
        "m", "value"
    ]
    outside = fit["measured"].abs() > 1
    expected = [fit, other, fit[outside], other[outside], fit[~outside]]
    assert [found[e, "", "auroc"] for e in exclusions] == pytest.approx(list(map(auroc, expected)))
    assert found["test", "exclusion=none", "auroc"] == pytest.approx(
        auroc(fit[outside]) - auroc(fit)
    )


def test_differences_are_paired(genes, fit):
    found = run(
        genes, [("a", True, fit), ("b", True, fit.assign(score=fit["score"] / 2))], versus=["a"]
    )
    assert found.loc[("b", "none", "a", "auroc"), ["value", "low", "high"]].tolist() == [0, 0, 0]


def test_an_outside_tool_is_scored_on_the_shared_rows(genes, fit, tmp_path):
    part = fit.iloc[::2]
    scores = part[["id"]].assign(nuclear=1 - part["score"]).to_csv(index=False)
    tool = {"table": write(tmp_path / "t.csv", scores), "columns": {"id": "id", "score": "nuclear"}}
    found = run(genes, [("ours", True, fit)], {"theirs": tool | {"score_favours": "nucleus"}})
    for method in ("ours", "theirs"):
        row = found.loc[(method, "none", "", "auroc")]
        assert (row["value"], row["n"]) == (pytest.approx(auroc(part)), len(part))
        assert row["dataset"] == "simulated/test"


def test_picking_on_the_test_set_is_labelled_leaky(genes, fit):
    perfect = fit.assign(variant="lucky", score=fit["measured"])
    table = pd.concat([fit, fit.assign(variant="plain"), perfect])
    found = run(genes, [("m", True, table)], variants="best_on_test")["value"]
    assert found["m/leaky_best_on_test", "none", "", "auroc"] == 1
    assert found["m/leaky_best_on_test", "none", "without_the_leak", "auroc"] == pytest.approx(
        1 - auroc(fit)
    )
