"""Helpers that several test files share."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from lncloc.datasets.assembly import assemble
from lncloc.datasets.attrition import Attrition
from lncloc.encodings.features import encode
from lncloc.encodings.genome import Genome
from lncloc.evaluation.crossvalidation import Trainer, cross_validate, protocol_labels
from lncloc.evaluation.metrics import ranking
from lncloc.formats.annotation import read_annotation
from lncloc.models.method import Examples
from lncloc.planning import configuration
from lncloc.specs.protocols import Fitting
from lncloc.splits.folds import assign_folds, splits

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
FORMAT_1 = ROOT / "tests/prediction/format_1"
"""A small saved model of simulated genes."""
CONFIG = configuration.load(ROOT / "config", {})
STANDARD = Fitting()

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")


def dna(length, seed=0):
    return "".join(np.random.default_rng(seed).choice(list("ACGT"), length))


def write(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return str(path)


def write_fasta(path, records):
    return write(path, "".join(f">{name}\n{sequence}\n" for name, sequence in records.items()))


def read_dataset(**settings):
    """The isoforms of a data set as the config would describe it, and its attrition counts."""
    spec = configuration.load(ROOT / "config", {"datasets": {"test": settings}}).datasets["test"]
    attrition = Attrition()
    dataset = assemble(spec, attrition)
    return dataset, attrition.table().set_index(["unit", "step"])["count"]


def method_spec(**settings):
    """A method as the config would describe it, such as `extends="kmer_svm", variants=True`."""
    return configuration.load(ROOT / "config", {"methods": {"test": settings}}).methods["test"]


def examples_for(method, dataset, target="mean", annotation=None, fitting=STANDARD):
    genome = annotation and Genome(read_annotation([annotation]))
    loci = [genome.locus(name) for name in dataset.transcripts.index] if genome else []
    features = encode(method.needed_encodings, dataset.sequences, loci)
    features = replace(features, ids=dataset.transcripts.index.to_numpy())
    return Examples(features, protocol_labels(dataset, fitting, target), dataset.groups)


def held_out(
    method,
    dataset,
    target="mean",
    folds=1,
    annotation=None,
    partition=None,
    train_without=None,
    **protocol,
):
    """Predictions and details for the first `folds` folds. The target None stands for all."""
    method = CONFIG.methods[method] if isinstance(method, str) else method
    fitting = Fitting(**protocol)
    partition = partition or list(splits(assign_folds(dataset, fitting), fitting.leak))[:folds]
    examples = examples_for(method, dataset, target, annotation, fitting)
    table, details = cross_validate(Trainer(method, fitting, train_without), examples, partition)
    return table[table["variant"] == ""], details


def auroc(table):
    return ranking(table, "score", "cytoplasm", np.ones((table["group"].max() + 1, 1)))[0, 0]


def shuffled(dataset, seed=0):
    table = dataset.table.sample(frac=1, random_state=seed).set_axis(dataset.table.index)
    return type(dataset)(dataset.transcripts, table)


def command(*words, cwd=None, stdin=None):
    program = [sys.executable, "-c", "from lncloc.cli import main; main()"]
    return subprocess.run([*program, *map(str, words)], cwd=cwd, input=stdin, capture_output=True)


def workflow(folder, *words, config=None, succeeds=True):
    """Run the workflow in `folder`, and return what it printed."""
    if config is not None:
        write(folder / "my config.yaml", yaml.safe_dump(config))
    options = ["--configfile", "my config.yaml"] if config is not None else []
    done = command("run", *options, "--cores", "2", *words, cwd=folder)
    printed = (done.stdout + done.stderr).decode()
    assert (done.returncode == 0) == succeeds, printed[-4000:]
    return printed


def read_metrics(folder, study):
    return pd.read_csv(folder / "results" / study / "metrics.tsv", sep="\t", keep_default_na=False)
