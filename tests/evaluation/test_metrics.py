import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from lncloc.evaluation.calibration import trustworthiness
from lncloc.evaluation.metrics import group_weights, replicates, summary

TWO, THREE = ("nucleus", "cytoplasm"), ("cytoplasm", "nucleus", "ribosome")


def predictions(classes, n=240, seed=0):
    random = np.random.default_rng(seed)
    true = random.integers(len(classes), size=n)
    odds = np.exp(np.eye(len(classes))[true] + random.normal(size=(n, len(classes)))).round(0) + 1
    p = odds / odds.sum(axis=1, keepdims=True)  # rounded, so that there are ties
    table = pd.DataFrame(p, columns=[f"p_{name}" for name in classes])
    names = {"class": np.array(classes)[true], "call": np.array(classes)[p.argmax(axis=1)]}
    return table.assign(
        **names, score=p[:, 1], group=np.arange(n) // 2, repeat=0, fold=np.arange(n) // 2 % 3
    )


@pytest.mark.parametrize("replicate", [0, 17])
@pytest.mark.parametrize("classes", [TWO, THREE])
def test_every_metric_matches_scikit_learn(classes, replicate):
    rows, weights = predictions(classes), group_weights(120)
    ours = {key: values[replicate] for key, values in replicates(rows, classes, weights).items()}
    drawn = rows.loc[rows.index.repeat(weights[rows["group"], replicate].astype(int))]
    pair = drawn["class"], drawn["call"]
    average = {"pos_label": "cytoplasm"} if classes == TWO else {"average": "macro"}
    scored = classes[1:] if classes == TWO else classes

    def ranked(function):
        folds = [fold for _, fold in drawn.groupby("fold")]
        return np.mean([function(f["class"] == c, f[f"p_{c}"]) for f in folds for c in scored])

    expected = {
        "accuracy": reference.accuracy_score(*pair),
        "balanced_accuracy": reference.balanced_accuracy_score(*pair),
        "mcc": reference.matthews_corrcoef(*pair),
        "precision": reference.precision_score(*pair, **average),
        "recall": reference.recall_score(*pair, **average),
        "f1": reference.f1_score(*pair, **average),
        "auroc": ranked(reference.roc_auc_score),
        "average_precision": ranked(reference.average_precision_score),
    }
    assert {name: ours[name, ""] for name in expected} == pytest.approx(expected)
    if classes == TWO:
        assert ours["specificity", ""] == pytest.approx(
            reference.recall_score(*pair, pos_label="nucleus")
        )
    else:
        assert ours["f1", "ribosome"] == pytest.approx(reference.f1_score(*pair, average=None)[2])


def test_copies_within_a_group_do_not_narrow_the_interval():
    rows = predictions(TWO)
    once, tenfold = (replicates(t, TWO, group_weights(120)) for t in (rows, pd.concat([rows] * 10)))
    assert summary(tenfold["auroc", ""]) == pytest.approx(summary(once["auroc", ""]))


def test_calls_alone_get_no_auroc():
    found = replicates(predictions(TWO).assign(score=np.nan), TWO, group_weights(120))
    assert ("mcc", "") in found
    assert ("auroc", "") not in found


def test_calibration_worked_out_by_hand():
    classes = ["cytoplasm", "nucleus", "nucleus", "cytoplasm"]
    rows = pd.DataFrame(
        {"id": range(4), "target": "mean", "class": classes, "score": [0.8, 0.8, 0.1, 0.5]}
    )
    found = trustworthiness(rows).iloc[0]
    assert found["calibration_error"] == pytest.approx((2 * 0.3 + 0.1 + 0.5) / 4)
    assert (found["called"], found["calls_right"]) == pytest.approx((3 / 4, 2 / 3))
