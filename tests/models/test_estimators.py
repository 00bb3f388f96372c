import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from lncloc.errors import InputError
from lncloc.models import stack
from lncloc.models.estimators import build
from lncloc.models.kernels import GaussianProcess, SupportVectorMachine
from lncloc.models.ridge import _OWN_NOISE, _SHARED_NOISE, _correlation, fit_ridge
from lncloc.models.search import macro_auroc, successive_halving

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(120, 8))
Y = (X[:, 0] + RANDOM.normal(size=120) > 0).astype(int)


@parametrize_with_checks([SupportVectorMachine(), GaussianProcess()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_the_fast_kernel_is_libsvms():
    ours = SupportVectorMachine().fit(X, Y).machine_.decision_function(X)
    np.testing.assert_allclose(ours, SVC(gamma="auto").fit(X, Y).decision_function(X), atol=1e-3)


def test_ridge_equals_the_closed_form_solution():
    labels = X[:, :3] @ RANDOM.normal(size=(3, 3)) + RANDOM.normal(size=(120, 3))
    labels[RANDOM.random(labels.shape) < 0.3] = np.nan
    seen, spread = ~np.isnan(labels), np.nanstd(labels, axis=0)
    shared = _correlation(labels, seen)
    noise = _SHARED_NOISE * shared + _OWN_NOISE * np.eye(3)
    covariance = np.kron(0.1 * X @ X.T, shared) + np.kron(np.eye(120), noise)
    dual = np.zeros_like(labels)
    standard = ((labels - np.nanmean(labels, axis=0)) / spread)[seen]
    dual[seen] = np.linalg.solve(covariance[seen.ravel()][:, seen.ravel()], standard)
    np.testing.assert_allclose(
        fit_ridge(X, labels, 0.1), 0.1 * X.T @ dual @ shared * spread, atol=0.02
    )


def test_the_stack_keeps_groups_whole_and_survives_an_empty_boruta(monkeypatch):
    monkeypatch.setattr(stack, "boruta", lambda outputs, *_: np.zeros(outputs.shape[1], bool))
    groups = np.arange(120) // 4
    model = stack.SelectedStack({"majority": {}, "logistic": {"C": [0.1, 1]}}).fit(X, Y, groups)
    assert model.members_ == ["logistic"]
    assert all(not set(groups[train]) & set(groups[test]) for train, test in model.stack_.cv)


def test_halving_finds_the_best_with_few_fits():
    calls, partition = [], [(None, np.array([fold])) for fold in range(3)]

    def predict(candidate, train, test):
        calls.append(candidate)
        return np.array([-abs(candidate - 11)])

    assert successive_halving(18, partition, predict, lambda p, _: p[0])[0] == 11
    assert len(calls) == 18 + 6 + 2


def test_macro_auroc():
    probabilities, classes = RANDOM.dirichlet([1, 1, 1], 90), np.arange(90) % 3
    expected = roc_auc_score(classes, probabilities, multi_class="ovr")
    assert macro_auroc(probabilities, classes) == pytest.approx(expected)


def test_estimators_get_the_jobs_threads_and_typos_are_caught():
    assert build({"name": "lightgbm"}, 0, 3).n_jobs == build({"name": "xgboost"}, 0, 3).n_jobs == 3
    assert build({"name": "catboost"}, 0, 3).get_params()["thread_count"] == 3
    with pytest.raises(InputError, match="knn has no parameter 'neighbours'"):
        build({"name": "knn", "neighbours": 3}, 0, 1)
