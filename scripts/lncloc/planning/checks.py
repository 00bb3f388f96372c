"""Mistakes that the schema cannot see, caught before any job starts."""

import shutil
from importlib.util import find_spec

from lncloc.analyses.catalogue import ANALYSES
from lncloc.encodings.sets import NEEDS_ANNOTATION
from lncloc.errors import InputError
from lncloc.names import SIMULATED
from lncloc.planning import plan
from lncloc.planning.configuration import Config, choose, comparisons
from lncloc.planning.sources import SIMULATED_FOLDER

_PACKAGES = {"neural": ("torch", "gensim"), "language": ("torch", "transformers")}
_PROGRAMS = {"cdhit": "cd-hit-est", "meshclust": "meshclust"}


def check(config: Config, uses_conda: bool) -> dict[str, set[str]]:
    """Check what the config asks to run. Returns, by section, the entries that may name files."""
    designs = [choose(config["designs"], study, "study") for study in config["studies"]]
    uses: set[tuple[str, str | None]] = set()
    for comparison in comparisons(designs):
        _check_comparison(config, comparison)
        uses |= {(comparison["dataset"], method) for method in comparison["methods"]}
        uses |= {(comparison[k], None) for k in ("dataset", "other", "rows_of") if comparison[k]}
    uses |= {(model["dataset"], model["method"]) for model in plan.trainings(config).values()}
    for dataset, method in sorted(uses, key=str):
        _check_dataset(dataset, choose(config["datasets"], dataset, "data set"), uses_conda)
        if method:
            _check_method(config, method, dataset, uses_conda)
    methods = [config["methods"][method] for _, method in uses if method]
    encodings = {name for method in methods for name in plan.encodings_of(method)}
    encodings |= {name for each in comparisons(designs) for name in each["encodings"]}
    if not uses_conda:
        _check_encodings(encodings - set(config["encodings"]))
    return {
        "datasets": {dataset for dataset, _ in uses},
        "encodings": encodings & set(config["encodings"]),
        "tools": {tool for comparison in comparisons(designs) for tool in comparison["tools"]},
        "predict": set(config["predict"]),
    }


def _check_encodings(names: set[str]) -> None:
    try:
        from lncloc.encodings.registry import lookup
    except ModuleNotFoundError:  # a host with Snakemake alone; the job that encodes will check
        return
    lookup(sorted(names))


def _check_comparison(config: Config, comparison: Config) -> None:
    dataset = choose(config["datasets"], comparison["dataset"], "data set")
    for name in comparison["show"]:
        if choose(ANALYSES, name, "analysis").needs_other and not comparison["other"]:
            raise InputError(f"config: the analysis {name} needs a second data set under `other`")
    for name in comparison["tools"]:
        choose(config["tools"], name, "tool")
    for name in comparison["versus"]:
        if name.split("/")[0] not in (*comparison["methods"], *comparison["tools"]):
            raise InputError(f"config: {name} is under `versus` but not under `methods`")
    for name in comparison["protocols"]:
        protocol = choose(config["protocols"], name, "protocol")
        if protocol["leak"] and not (name.startswith("leaky_") and "leak" in comparison["show"]):
            raise InputError(
                f"config: the protocol {name} leaks, so it must be named leaky_... and is allowed "
                "only in a comparison that shows `leak`"
            )
        if protocol["split"] == "external" and not dataset["test_inputs"]:
            raise InputError(f"config: the protocol {name} needs a data set with `test_inputs`")


def _check_dataset(name: str, dataset: Config, uses_conda: bool) -> None:
    if f"'{SIMULATED_FOLDER}/" in str(dataset["inputs"]) and not name.startswith(SIMULATED):
        raise InputError(f"config: {name} reads simulated data, so name it {SIMULATED}_{name}")
    for step in filter(None, (dataset["groups"], dataset["redundancy"])):
        program = _PROGRAMS.get(step["engine"])
        if program and not uses_conda and not shutil.which(program):
            raise InputError(
                f"{name} clusters with {program}, which is not installed; install it, "
                "run with --sdm conda, or set `engine: builtin`"
            )


def _check_method(config: Config, name: str, dataset: str, uses_conda: bool) -> None:
    method = choose(config["methods"], name, "method")
    extras = {plan.extra_of(method)}
    for encoding in plan.encodings_of(method):
        if "language_model" in config["encodings"].get(encoding, {}):
            extras.add("language")
        if encoding in NEEDS_ANNOTATION and not config["datasets"][dataset]["annotation"]:
            raise InputError(f"config: {name} reads an annotation, but {dataset} names none")
    for extra in filter(None, extras):
        if not uses_conda and not all(map(find_spec, _PACKAGES[extra])):
            raise InputError(
                f"{name} needs the extra '{extra}': in lncloc's folder, run "
                f"pip install '.[{extra}]' (or run Snakemake with --sdm conda)"
            )
