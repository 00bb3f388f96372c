"""Turning a config entry into a scikit-learn estimator, and fitting it."""

from collections.abc import Mapping
from inspect import signature
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from lncloc.errors import InputError
from lncloc.models.catalogue import LEARNERS, Entry
from lncloc.models.method import imported

Estimator = Any
Spec = Mapping[str, Any]


def build(
    spec: Spec, seed: int, threads: int, catalogue: Mapping[str, Entry] = LEARNERS
) -> Estimator:
    entry = catalogue[spec["name"]]
    make = imported(entry.estimator)
    accepted = signature(make).parameters
    is_open = any(parameter.kind == parameter.VAR_KEYWORD for parameter in accepted.values())
    given = {key: value for key, value in spec.items() if key != "name"}
    for key in () if is_open else given.keys() - accepted.keys():
        raise InputError(f"{spec['name']} has no parameter {key!r}; it takes {list(accepted)}")
    # Libraries that ignore OMP_NUM_THREADS are told directly; logistic regression runs on BLAS.
    shared = {"random_state": seed} | ({} if spec["name"] == "logistic" else {"n_jobs": threads})
    offered = {key: value for key, value in shared.items() if is_open or key in accepted}
    estimator = make(**{**offered, **entry.defaults, **given})
    return make_pipeline(StandardScaler(), estimator) if entry.scaled else estimator


def last_step(estimator: Estimator) -> Estimator:
    return estimator[-1] if isinstance(estimator, Pipeline) else estimator


def fit(estimator: Estimator, X: np.ndarray, y: np.ndarray, **offered: object) -> Estimator:
    """Fit, passing on those of `groups`, `cnrci` and `widths` that the estimator asks for."""
    accepted = signature(last_step(estimator).fit).parameters
    prefix = f"{estimator.steps[-1][0]}__" if isinstance(estimator, Pipeline) else ""
    return estimator.fit(X, y, **{prefix + k: v for k, v in offered.items() if k in accepted})


def label(spec: Spec) -> str:
    """A short name for an entry, such as `mrmr(k=50)`."""
    parameters = ", ".join(f"{key}={value}" for key, value in spec.items() if key != "name")
    return f"{spec['name']}({parameters})" if parameters else spec["name"]
