# The validated config, and helpers for the rules.

import sys
from pathlib import Path
from urllib.parse import quote

from snakemake.exceptions import WorkflowError

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).resolve().parent
sys.path.insert(0, str(ROOT / "scripts"))

import lncloc
from lncloc.analyses.catalogue import ANALYSES
from lncloc.encodings.sets import LANGUAGE_MODULE, NEEDS_ANNOTATION, expand as expand_sets
from lncloc.errors import InputError
from lncloc.planning import checks, configuration, plan
from lncloc.planning.fingerprint import fingerprint
from lncloc.planning.sources import SIMULATED_FOLDER, Sources

USES_CONDA = any(
    str(method) == "conda" for method in workflow.deployment_settings.deployment_method
)
SHIPPED_MODEL = Path(lncloc.__file__).parent / "prediction" / "shipped"
DATASET = "results/datasets/{dataset}"
FIT = "results/fits/{dataset}/{training}/{method}/{target}/{fold}"
PART = "results/{study}/parts/{comparison}"

try:
    CONFIG = configuration.load(ROOT / "config", config)
    # A cluster's job parses this file again, on a node that may lack what only other jobs need.
    USED = checks.check(CONFIG, USES_CONDA or not workflow.is_main_process)
    SOURCES = Sources(CONFIG, ROOT)
    FILES = SOURCES.resolve_used(CONFIG, USED)
except InputError as error:
    raise WorkflowError(str(error)) from None


wildcard_constraints:
    study=r"(?!published/)[\w-]+",
    comparison=r"[\w-]+",
    dataset=r"[\w-]+",
    encoding=r"[\w-]+",
    method=r"[\w-]+",
    model=r"[\w-]+",
    analysis="|".join(ANALYSES),
    training=r"[^/]+",
    target=r"[^/]+",
    fold=r"\w+",


def code(script, *modules):
    """Passed as a param, so that an edit reruns the jobs that import the edited module."""
    return fingerprint(str(ROOT / "scripts" / script), *modules)


def environment(name):
    return str(ROOT / "envs" / f"{name or 'core'}.yaml")


def scaled(base, per_input_mb=0):
    """Memory or run time that grows with the input, and with each retry."""
    return lambda wildcards, input, attempt: int((base + per_input_mb * input.size_mb) * attempt)


def scaled_for_encoding(usual, embedding):
    return lambda w, input, attempt: (embedding if is_embedding(w) else usual)(w, input, attempt)


def paths(section, name):
    return [source.path for source in FILES[section][name].sources]


def dataset_file(dataset):
    return f"results/datasets/{dataset}/dataset.parquet" if dataset else []


def folds_file(dataset, protocol):
    return f"results/datasets/{dataset}/folds/{plan.fold_scheme(CONFIG, protocol)}.parquet"


def encoding_files(dataset, encodings):
    return [f"results/datasets/{dataset}/encodings/{name}.npz" for name in expand_sets(encodings)]


def method_of(wildcards):
    return CONFIG["methods"][wildcards.method]


def method_settings(method):
    """Without what only says how to run it, so that changing that refits nothing."""
    return {key: value for key, value in method.items() if key not in ("jobs", "threads")}


def comparison_of(wildcards):
    return CONFIG["designs"][wildcards.study]["comparisons"][wildcards.comparison]


def fit_files(comparison, suffix):
    return [
        FIT.format(**fit._replace(target=quote(fit.target, safe=""))._asdict()) + suffix
        for _, fit in plan.fits(CONFIG, comparison)
    ]


def protocols_of(comparison):
    return {name: CONFIG["protocols"][name] for name in comparison["protocols"]}


def shown(study):
    """Each comparison of a study with each analysis that it shows."""
    comparisons = CONFIG["designs"][study]["comparisons"]
    return [(name, analysis) for name, each in comparisons.items() for analysis in each["show"]]


def clustering(wildcards):
    return CONFIG["datasets"][wildcards.dataset][wildcards.purpose]


def custom_encoding(wildcards):
    entry = FILES["encodings"].get(wildcards.encoding)
    return entry.spec if entry else {}


def is_embedding(wildcards):
    return "language_model" in custom_encoding(wildcards)


def annotation_for(wildcards):
    annotation = FILES["datasets"][wildcards.dataset].spec["annotation"]
    return annotation if wildcards.encoding in NEEDS_ANNOTATION else []


def study_inputs(wildcards):
    study = wildcards.study
    comparisons = CONFIG["designs"][study]["comparisons"]
    uses = [(each["dataset"], name) for each in comparisons.values() for name in each["protocols"]]
    parts = [PART.format(study=study, comparison=name) for name in comparisons]
    return {
        "metrics": [f"{part}/metrics.parquet" for part in parts],
        "predictions": [f"{part}/predictions.parquet" for part in parts],
        "texts": [f"results/{study}/parts/{name}/{what}.json" for name, what in shown(study)],
        "figures": [f"results/{study}/figures/{name}.{what}.png" for name, what in shown(study)],
        "tables": [f"results/{study}/tables/{name}.{what}.tsv" for name, what in shown(study)],
        "folds": sorted({folds_file(*use) for use in uses}),
        "attrition": sorted({f"results/datasets/{dataset}/attrition.tsv" for dataset, _ in uses}),
    }


def published_files(wildcards):
    """Tables, and the headline figures. Nothing that repeats a data set's labels."""
    study = wildcards.study
    public = [f"{name}.{what}" for name, what in shown(study) if not ANALYSES[what].holds_labels]
    headlines = CONFIG["designs"][study].get("headlines", public)
    files = [f"tables/{name}.tsv" for name in (*public, "attrition")] + ["versions.tsv"]
    files += [f"figures/{name}.png" for name in public if name in headlines]
    return [f"results/{study}/{file}" for file in files]


def training_of(wildcards):
    return plan.trainings(CONFIG)[wildcards.model]


def trained_method(wildcards):
    return CONFIG["methods"][training_of(wildcards)["method"]]


def held_out_files(wildcards, method):
    """The cross-validation behind a model card."""
    if not method:
        return []
    return fit_files(plan.plain_comparison(training_of(wildcards)["dataset"], method), ".parquet")


def model_description(wildcards):
    training, method = training_of(wildcards), trained_method(wildcards)
    custom = set(plan.encodings_of(method)) & set(FILES["encodings"])
    return training | {
        "about": CONFIG["datasets"][training["dataset"]]["description"],
        "spec": method_settings(method),
        "custom_encodings": {name: FILES["encodings"][name].spec for name in sorted(custom)},
    }


def model_for(wildcards):
    """A model that this config trains, a saved folder, or the shipped one."""
    name = CONFIG["predict"][wildcards.name].get("model", str(SHIPPED_MODEL))
    return f"results/models/{name}" if name in plan.trainings(CONFIG) else name


def environment_for_model(wildcards):
    training = plan.trainings(CONFIG).get(CONFIG["predict"][wildcards.name].get("model"))
    return environment(training and plan.extra_of(CONFIG["methods"][training["method"]]))
