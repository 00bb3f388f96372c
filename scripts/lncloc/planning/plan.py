"""Which fits each comparison needs, and what each fit needs."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from lncloc.encodings.sets import SEQUENCE, expand
from lncloc.models.catalogue import KINDS, LEARNERS, SELECTORS, Entry
from lncloc.names import ALL_TARGETS
from lncloc.planning.configuration import Config, choose

ALL_FOLDS = "all"

_WITHOUT_MIDDLE = ".without_middle"
_FOLD_KEYS = ("split", "folds", "repeats", "seed", "leak")
_TRAINING_KEYS = (*_FOLD_KEYS, "threshold", "balance", "tuned_calls")


class Fit(NamedTuple):
    """What names a stored fit. Studies that ask for the same one share it."""

    dataset: str
    training: str
    method: str
    target: str
    fold: str


def fits(config: Config, comparison: Config) -> Iterator[tuple[dict[str, Any], Fit]]:
    """Each fit, with the columns that identify its rows in the comparison."""
    exclusions, dataset = set(comparison["exclusions"]), comparison["dataset"]
    middles = [True] + [False] * bool(exclusions & {"train", "both"})
    for name, method, on_middle in product(comparison["protocols"], comparison["methods"], middles):
        protocol, jobs = config["protocols"][name], config["methods"][method]["jobs"]
        if not on_middle and method in comparison["without_refit"]:
            continue
        keys = _TRAINING_KEYS if on_middle else (*_TRAINING_KEYS, "band")
        training = _first_alike(config, name, keys) + ("" if on_middle else _WITHOUT_MIDDLE)
        listed = [] if jobs == "one" else config["datasets"][dataset]["targets"]
        is_joint = config["methods"][method]["kind"] == "joint"
        targets = ([] if is_joint else comparison["targets"] or listed) or [ALL_TARGETS]
        splits = protocol["repeats"] * (protocol["folds"] if protocol["split"] == "kfold" else 1)
        folds = map(str, range(splits)) if jobs == "per_fold" else [ALL_FOLDS]
        for target, fold in product(targets, folds):
            key = {"protocol": name, "method": method, "trained_on_middle": on_middle}
            yield key, Fit(dataset, training, method, target, fold)


def training_protocol(config: Config, training: str) -> Config:
    """Only what bears on a fit, so that a change to the test side refits nothing."""
    protocol = config["protocols"][training.removesuffix(_WITHOUT_MIDDLE)]
    band = protocol["band"] if training.endswith(_WITHOUT_MIDDLE) else None
    return {key: protocol[key] for key in _TRAINING_KEYS} | {"train_without": band}


def fold_scheme(config: Config, protocol: str) -> str:
    """The protocol under whose name these folds are stored."""
    return _first_alike(config, protocol.removesuffix(_WITHOUT_MIDDLE), _FOLD_KEYS)


def fold_settings(config: Config, scheme: str) -> Config:
    return {key: config["protocols"][scheme][key] for key in _FOLD_KEYS}


def encodings_of(method: Config) -> list[str]:
    if method["kind"] == "joint":
        return expand(method["words"] + method["traits"] + method["annotation_traits"])
    alternatives = method.get("grid", {}).get("encodings") or [method["encodings"]]
    return [name for name in expand(n for names in alternatives for n in names) if name != SEQUENCE]


def estimators_of(method: Config) -> list[Entry]:
    """The catalogue's entry for every selector and learner that a method can use."""
    found = []
    for part, catalogue in (("selector", SELECTORS), ("learner", LEARNERS)):
        for spec in filter(None, method.get("grid", {}).get(part, [method.get(part)])):
            found.append(choose(catalogue, spec["name"], part))
            inner = [
                *spec.get("pool", ()),
                *(spec[k]["name"] for k in ("base", "final") if k in spec),
            ]
            found += [choose(LEARNERS, name, "learner") for name in inner]
    return found


def modules_of(method: Config) -> list[str]:
    references = [KINDS[method["kind"]], *(entry.estimator for entry in estimators_of(method))]
    return sorted({r.split(":")[0] for r in references if r.startswith("lncloc.")})


def extra_of(method: Config) -> str | None:
    return next((entry.extra for entry in estimators_of(method) if entry.extra), None)


def trainings(config: Config) -> Config:
    """Every model that can be trained, by name."""
    return config["train"] | ({"release": config["release"]} if "release" in config else {})


def plain_comparison(dataset: str, method: str) -> Config:
    settings = {"protocols": ["standard"], "targets": [], "exclusions": ["none"]}
    return settings | {"dataset": dataset, "methods": [method]}


def without_annotation(config: Config, name: str) -> str | None:
    """The method that equals the sequence half of an annotated one, if the config has it."""
    half = config["methods"][name] | {"annotation_traits": []}
    return next((o for o, spec in config["methods"].items() if spec == half and o != name), None)


def config_of_study(config: Config, study: str) -> Config:
    """The part of the merged config that a study uses; given as a config file, it repeats it."""
    design = config["designs"][study]
    parts = list(design["comparisons"].values())
    used = {
        key: {name for part in parts for name in part[key]}
        for key in ("protocols", "methods", "tools", "encodings")
    }
    used["datasets"] = {part[key] for part in parts for key in ("dataset", "other", "rows_of")}
    used["encodings"] |= {e for m in used["methods"] for e in encodings_of(config["methods"][m])}
    used["sources"] = {
        name for name in config["sources"] if repr(name) in repr(_named(config, used))
    }
    settings = {"studies": [study], "designs": {study: design}, "simulator": config["simulator"]}
    return settings | _named(config, used)


def _named(config: Config, used: dict[str, set[str]]) -> Config:
    return {
        section: {name: entry for name, entry in config[section].items() if name in names}
        for section, names in used.items()
    }


def _first_alike(config: Config, name: str, keys: tuple[str, ...]) -> str:
    protocols = config["protocols"]
    return next(o for o in protocols if all(protocols[o][k] == protocols[name][k] for k in keys))
