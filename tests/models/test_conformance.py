"""What every method must do, tried on a small form of each kind, learner and selector."""

import sys

import pytest

from conformance import check_conformance
from lncloc.datasets.dataset import Dataset
from lncloc.models.catalogue import KINDS, LEARNERS, SELECTORS
from support import ROOT, examples_for, method_spec

_FEW_TREES = {"n_estimators": 5}
_TINY_NETWORK = {"k": 2, "dimensions": 4, "epochs": 2}
_PARAMETERS = {
    **dict.fromkeys(["random_forest", "extra_trees", "adaboost", "xgboost"], _FEW_TREES),
    **dict.fromkeys(["lightgbm", "catboost", "exact_gradient_boosting"], _FEW_TREES),
    "gradient_boosting": {"max_iter": 5},
    "stack": {"pool": {"logistic": {"C": [0.1, 1]}, "lightgbm": _FEW_TREES, "mlp": {}}},
    "stack_by_encoding": {"base": {"name": "logistic"}, "final": {"name": "logistic"}},
    "vote": {"trees": 5, "boruta_rounds": 6},
    "mrmr": {"k": 5},
    "f_test": {"k": 5},
}
_ESTIMATOR = {"encodings": ["kmer1", "kmer2"], "learner": {"name": "logistic"}}
_PROGRAM = f"{sys.executable} {ROOT / 'docs/examples/gc_method.py'}"


def named(name):
    return {"name": name} | _PARAMETERS.get(name, {})


METHODS = {
    **{n: _ESTIMATOR | {"learner": named(n)} for n, entry in LEARNERS.items() if not entry.extra},
    **{n: _ESTIMATOR | {"selector": named(n)} for n, entry in SELECTORS.items() if not entry.extra},
    **{
        name: {"encodings": ["sequence"], "learner": {"name": name} | _TINY_NETWORK}
        for name, entry in LEARNERS.items()
        if entry.extra == "neural"
    },
    "selected stack": _ESTIMATOR | {"selector": named("f_test"), "learner": named("stack")},
    "screened grid": {
        "grid": {"encodings": [["kmer1"], ["kmer2"]], "learner": [named("qda"), named("knn")]},
        "screen": {"learner": named("logistic"), "keep": 1},
    },
    "own class": _ESTIMATOR | {"learner": {"name": "sklearn.linear_model:RidgeClassifier"}},
    "command": {
        "command": f"{_PROGRAM} {{train_fasta}} {{train_labels}} {{test_fasta}} {{scores}}"
    },
    "lncloc_annotated": {"extends": "lncloc_annotated", "words": ["kmer4"]},
}


def test_every_kind_is_tried():
    """The kinds that read further evidence take the same check in tests/evidence."""
    tried = {method_spec(**settings).kind for settings in METHODS.values()}
    assert tried | {"evidence"} == set(KINDS)


@pytest.fixture(scope="module")
def dataset(isoforms):
    """With several rows to most groups, so that an ungrouped split would part them."""
    small = isoforms.where(isoforms.groups < 120)
    return Dataset(small.transcripts, small.table[["mean"]]).where(small.table["mean"].notna())


@pytest.mark.parametrize("name", METHODS)
def test_a_method_keeps_the_protocol(name, dataset, simulation, tmp_path):
    if METHODS[name].get("encodings") == ["sequence"]:
        pytest.importorskip("torch")
    spec = method_spec(**METHODS[name])
    examples = examples_for(spec, dataset, annotation=simulation / "annotation.gtf")
    check_conformance(spec, examples, tmp_path)
