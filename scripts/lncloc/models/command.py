"""A method that is a program in any language. It sees training labels, and never test labels."""

import re
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from lncloc.datasets.labels import UNLABELLED, Labels
from lncloc.encodings.features import Features
from lncloc.errors import InputError
from lncloc.formats.tables import numbers, read_table
from lncloc.models.method import Examples, Method, Prediction, balanced_bar, call
from lncloc.specs.methods import CommandSpec
from lncloc.splits.folds import INNER_FOLDS, grouped_folds

_FILES = {
    "train_fasta": "train.fa",
    "train_labels": "train.tsv",
    "test_fasta": "test.fa",
    "scores": "scores.tsv",
}


class CommandMethod(Method):
    """It runs once per target on an inner split, which sets the bar, and once more to predict."""

    spec: CommandSpec

    def fit(self, features: Features, labels: Labels, groups: np.ndarray) -> Self:
        self._examples: dict[str, Examples] = {}
        self._bars: dict[str, np.ndarray] = {}
        self._are_margins: dict[str, bool] = {}
        for target in labels.targets:
            rows = np.flatnonzero(labels.codes(target) != UNLABELLED)
            examples = Examples(features, labels.only([target]), groups).take(rows)
            classes = examples.labels.codes(target)
            partition = grouped_folds(classes, examples.groups, INNER_FOLDS, self.settings.seed)
            train, test = partition[0]
            scores = self._run(examples.take(train), examples.features.take(test))
            self._examples[target] = examples
            self._are_margins[target] = scores.min() < 0 or scores.max() > 1
            if self.tunes_calls:
                held_out = self._probabilities(scores, target)
                self._bars[target] = balanced_bar(held_out, classes[test])
        return self

    def predict(self, features: Features) -> dict[str, Prediction]:
        found = {}
        for target, examples in self._examples.items():
            scored = self._probabilities(self._run(examples, features), target)
            found[target] = Prediction(scored, call(scored, self._bars.get(target)))
        return found

    def _probabilities(self, scores: np.ndarray, target: str) -> np.ndarray:
        if self._are_margins[target]:
            # Squashed gently, since scores that round to 0 or 1 would tie.
            scores = (1 + scores / (1 + abs(scores))) / 2
        return np.hstack([1 - scores, scores]) if scores.shape[1] == 1 else scores

    def _run(self, examples: Examples, test: Features) -> np.ndarray:
        """Test transcripts by the columns of scores."""
        classes = examples.labels.classes
        columns = ["score"] if len(classes) == 2 else [f"p_{name}" for name in classes]
        with tempfile.TemporaryDirectory() as folder:
            files = {key: Path(folder, name) for key, name in _FILES.items()}
            _write_fasta(examples.features, files["train_fasta"])
            _label_table(examples).to_csv(files["train_labels"], sep="\t", index=False)
            _write_fasta(test, files["test_fasta"])
            values = files | {"threads": self.settings.threads, "seed": self.settings.seed}
            self._execute({key: shlex.quote(str(value)) for key, value in values.items()})
            if not files["scores"].exists():
                raise InputError(f"`{self.spec.command}` wrote nothing to {{scores}}")
            return _read_scores(files["scores"], columns, _ids(test))

    def _execute(self, values: dict[str, str]) -> None:
        # Not str.format: braces are common in shell, R and awk.
        line = re.sub(r"\{(\w+)\}", lambda at: values.get(at[1], at[0]), self.spec.command)
        words = ["bash", "-euo", "pipefail", "-c", line]
        if self.settings.conda_prefix:
            words = ["conda", "run", "--prefix", self.settings.conda_prefix, *words]
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
        print(done.stdout, done.stderr, sep="", end="")
        if done.returncode:
            said = " ".join(done.stderr.split())[-300:]
            raise InputError(f"`{self.spec.command}` failed ({done.returncode}): {said}")


def _ids(features: Features) -> list[str]:
    """Tools cut an id at its first space."""
    assert features.ids is not None
    return ["_".join(name.split()) for name in features.ids]


def _write_fasta(features: Features, path: Path) -> None:
    records = zip(_ids(features), features.sequences, strict=True)
    path.write_text("".join(f">{name}\n{sequence}\n" for name, sequence in records), "utf-8")


def _label_table(examples: Examples) -> pd.DataFrame:
    features, labels, groups = examples
    (target,) = labels.targets
    classes = np.array(labels.classes)[labels.codes(target)]
    table = pd.DataFrame({"id": _ids(features), "class": classes, "group": groups})
    return table.assign(cnrci=labels.values[target].to_numpy()) if labels.is_cnrci else table


def _read_scores(path: Path, columns: list[str], ids: list[str]) -> np.ndarray:
    table = read_table(path, ["id", *columns])
    repeated = table["id"][table["id"].duplicated()]
    if len(repeated):
        raise InputError(f"the command scored {repeated.iloc[0]} twice")
    scores = table[columns].apply(numbers, path=path).set_axis(table["id"]).reindex(ids)
    unscored = scores.index[~np.isfinite(scores).all(axis=1)]
    if len(unscored):
        raise InputError(
            f"the command gave no score for {unscored[0]} ({len(unscored)} of {len(ids)} lack "
            "one); it must score every test transcript"
        )
    return scores.to_numpy()
