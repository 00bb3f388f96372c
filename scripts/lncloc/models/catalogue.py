"""Methods, learners and selectors by name. Free of dependencies, so the Snakefile can plan jobs.

To add a learner or selector, list any scikit-learn estimator here. It is handed the job's threads
and seed; its other parameters come from the config.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from lncloc.specs.base import Registry


class Entry(NamedTuple):
    estimator: str
    defaults: Mapping[str, Any] = MappingProxyType({})
    scaled: bool = False
    """Whether features are standardised first."""

    takes_threads: bool = True
    extra: str | None = None
    """The optional extra, and conda environment, that it needs."""


KINDS: Registry[str] = {
    "pipeline": "lncloc.models.pipeline:PipelineMethod",
    "joint": "lncloc.models.joint:JointMethod",
    "evidence": "lncloc.evidence.method:EvidenceMethod",
    "command": "lncloc.models.command:CommandMethod",
}

_NETWORK = "lncloc.neural.classifier:NetworkClassifier"

LEARNERS: Registry[Entry] = {
    "majority": Entry("sklearn.dummy:DummyClassifier"),
    "logistic": Entry(
        "sklearn.linear_model:LogisticRegression",
        {"max_iter": 1000},
        scaled=True,
        takes_threads=False,
    ),
    "root_ridge": Entry("lncloc.models.simple:root_ridge"),
    "naive_bayes": Entry("sklearn.naive_bayes:GaussianNB", scaled=True),
    "qda": Entry(
        "sklearn.discriminant_analysis:QuadraticDiscriminantAnalysis",
        {"solver": "eigen", "shrinkage": 0.5},
        scaled=True,
    ),
    "knn": Entry("lncloc.models.simple:Neighbours", scaled=True),
    "svm": Entry("lncloc.models.kernels:SupportVectorMachine", scaled=True),
    "gaussian_process": Entry("lncloc.models.kernels:GaussianProcess", scaled=True),
    "mlp": Entry("lncloc.models.perceptron:Perceptron", scaled=True),
    "decision_tree": Entry("sklearn.tree:DecisionTreeClassifier"),
    "random_forest": Entry("sklearn.ensemble:RandomForestClassifier"),
    "extra_trees": Entry("sklearn.ensemble:ExtraTreesClassifier"),
    "adaboost": Entry("lncloc.models.boosting:adaboost"),
    # Its own early stopping would split without regard to groups.
    "gradient_boosting": Entry(
        "sklearn.ensemble:HistGradientBoostingClassifier", {"early_stopping": False}
    ),
    "exact_gradient_boosting": Entry("sklearn.ensemble:GradientBoostingClassifier"),
    "xgboost": Entry("xgboost:XGBClassifier"),
    "lightgbm": Entry(
        "lightgbm:LGBMClassifier", {"verbose": -1, "deterministic": True, "force_row_wise": True}
    ),
    "catboost": Entry("lncloc.models.boosting:catboost"),
    "stack": Entry("lncloc.models.stack:SelectedStack"),
    "stack_by_encoding": Entry("lncloc.models.stack_by_encoding:StackByEncoding"),
    "presublncr": Entry(_NETWORK, {"architecture": "presublncr"}, extra="neural"),
    "text_cnn": Entry(_NETWORK, {"architecture": "text_cnn"}, extra="neural"),
    "cnn_bilstm": Entry(_NETWORK, {"architecture": "cnn_bilstm"}, extra="neural"),
    "word_bilstm": Entry(_NETWORK, {"architecture": "word_bilstm"}, extra="neural"),
    "de_bruijn_gcn": Entry(_NETWORK, {"architecture": "de_bruijn_gcn"}, extra="neural"),
    "language_model": Entry("lncloc.neural.language:FineTunedModel", extra="language"),
}

SELECTORS: Registry[Entry] = {
    "vote": Entry("lncloc.selection.vote:Vote"),
    "mrmr": Entry("lncloc.selection.mrmr:MRMR"),
    "f_test": Entry("lncloc.selection.f_test:f_test"),
    "language_model": LEARNERS["language_model"],
}


def is_own_class(name: str) -> bool:
    """Whether it is a user's `module:Class`, and no name from a catalogue."""
    return ":" in name
