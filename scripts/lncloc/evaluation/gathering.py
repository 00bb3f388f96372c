"""Bringing stored fits, and other tools' tables, into one table of predictions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.datasets.labels import surplus
from lncloc.datasets.readers import parse_classes
from lncloc.errors import InputError
from lncloc.evaluation.metrics import ranking
from lncloc.evaluation.scoring import BEST_ON_TEST
from lncloc.formats.tables import numbers, read_table
from lncloc.names import CYTOPLASM, target_name, unversioned

Spec = Mapping[str, Any]

_PAIR = ["id", "target"]


def gather(
    fits: Sequence[tuple[Spec, pd.DataFrame]], comparison: Spec, dataset: Dataset
) -> pd.DataFrame:
    """Each fit comes with its `protocol`, `method` and `trained_on_middle`."""
    table = pd.concat([rows.assign(**key) for key, rows in fits], ignore_index=True)
    for target in comparison["targets"]:
        if target not in dataset.table:
            raise InputError(
                f"there is no target {target!r}; the data set has {list(dataset.table)}"
            )
    if comparison["targets"]:
        table = table[table["target"].isin(comparison["targets"])]
    main, variants = table[table["variant"] == ""], table[table["variant"] != ""]
    if comparison["variants"] == "each":
        main = pd.concat(
            [main, variants.assign(method=variants["method"] + "/" + variants["variant"])]
        )
    elif comparison["variants"] == "best_on_test":
        main = pd.concat([main, _best_on_test(variants)])
    return main.drop(columns="variant").reset_index(drop=True)


def with_outside_tools(
    table: pd.DataFrame, tools: Mapping[str, Spec], dataset: Dataset
) -> pd.DataFrame:
    """Add each tool as a method, and keep only the rows that every one of them covers."""
    ours = table[table["method"] == table["method"].iloc[0]]
    ours = ours[
        ["protocol", "trained_on_middle", "repeat", "fold", *_PAIR, "group", "class", "measured"]
    ]
    for name, spec in tools.items():
        theirs = _read_tool(spec, dataset)
        covered = ours.merge(theirs, on=[column for column in _PAIR if column in theirs])
        if covered.empty:
            raise InputError(f"{spec['table']} has no ids in common with the held-out transcripts")
        table = only_pairs(pd.concat([table, covered.assign(method=name)]), covered)
        ours = only_pairs(ours, covered)
    return table


def only_pairs(table: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    return table.merge(pairs[_PAIR].drop_duplicates())


def labelled_pairs(other: Dataset, dataset: Dataset) -> pd.DataFrame:
    """The transcripts and targets of `dataset` whose gene and target `other` has labelled."""
    labelled = other.table.set_axis(other.transcripts["gene"]).stack().dropna()
    pairs = labelled.index.to_frame(index=False, name=["gene", "target"])
    return pairs.merge(dataset.transcripts["gene"].reset_index())


def resampled(
    table: pd.DataFrame, protocols: Mapping[str, Spec], classes: Sequence[str]
) -> pd.DataFrame:
    """Down-sample each test set to its protocol's class ratio, alike for every method."""
    kept = []
    for (name, repeat, _), rows in table.groupby(["protocol", "repeat", "target"], sort=False):
        ratio, seed = protocols[name]["test_ratio"], protocols[name]["seed"] + repeat
        if ratio:
            distinct = rows.drop_duplicates("id").sort_values("id")
            codes = pd.Index(classes).get_indexer(distinct["class"])
            rows = rows[rows["id"].isin(distinct["id"][~surplus(codes, ratio, seed)])]
        kept.append(rows)
    return pd.concat(kept, ignore_index=True)


def _best_on_test(variants: pd.DataFrame) -> pd.DataFrame:
    """The leak of reporting, for each test set, the candidate that happened to score best on it."""
    if variants.empty:
        raise InputError("`variants: best_on_test` needs a method with a grid and `variants: true`")
    unweighted = np.ones((variants["group"].max() + 1, 1), np.float32)
    winners = []
    for _, rows in variants.groupby(["protocol", "method", "target", "repeat", "fold"]):
        candidates = [part for _, part in rows.groupby("variant")]
        winners.append(
            max(candidates, key=lambda c: ranking(c, "score", CYTOPLASM, unweighted)[0, 0])
        )
    best = pd.concat(winners)
    return best.assign(method=best["method"] + BEST_ON_TEST)


def _read_tool(spec: Spec, dataset: Dataset) -> pd.DataFrame:
    columns, path, classes = spec["columns"], spec["table"], dataset.labels.classes
    table = read_table(path, list(columns.values())).set_axis(list(columns), axis=1)
    found = pd.DataFrame({"id": table["id"].map(unversioned)})
    if "target" in table:
        found["target"] = table["target"].map(target_name)
    if found.duplicated().any():
        raise InputError(f"{path}: row {found.index[found.duplicated()][0]} repeats an id")
    if "score" in table:
        if len(classes) > 2:
            raise InputError(f"{path}: with more than two classes, give a column of calls")
        sign = -1 if spec.get("score_favours") == classes[0] else 1
        found["score"] = sign * numbers(table["score"], path)
        positive = found["score"] > sign * spec.get("threshold", 0.5)
        found["call"] = np.where(positive, classes[1], classes[0])
    if "call" in table:
        found["call"] = parse_classes(table["call"], spec.get("classes", {}), path)
        unknown = found["call"].dropna()[lambda calls: ~calls.isin(classes)]
        if len(unknown):
            raise InputError(
                f"{path}: row {unknown.index[0]} calls {unknown.iloc[0]!r}, not one of {classes}"
            )
    found = found.dropna()
    if found["id"].isin(dataset.transcripts.index).any():
        return found
    by_gene = dataset.transcripts["gene"].reset_index()
    return found.rename(columns={"id": "gene"}).merge(by_gene).drop(columns="gene")
