"""Encodings that the config defines: precomputed vectors, header patterns, language models."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from lncloc.encodings.features import Block
from lncloc.encodings.sets import LANGUAGE_MODULE
from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from lncloc.names import unversioned

if TYPE_CHECKING:
    import pandas as pd

Encoder = Callable[[Sequence[Record]], Block]


def custom_encoder(spec: Mapping[str, Any], threads: int = 1) -> Encoder:
    """Loads the table or model once, for any number of batches."""
    if "table" in spec:
        return partial(_looked_up, _read_vectors(spec["table"]), spec["table"])
    if "header_patterns" in spec:
        return partial(_matched, spec["header_patterns"])
    # By name, so that only the jobs that use a language model depend on its code.
    embed = import_module(LANGUAGE_MODULE).pretrained(threads, **spec["language_model"])
    return partial(_embedded, embed)


def _matched(patterns: Mapping[str, str], records: Sequence[Record]) -> Block:
    found = [[bool(re.search(p, r.header)) for p in patterns.values()] for r in records]
    return Block(list(patterns), np.array(found, np.float32))


def _embedded(embed: Callable[[list[str]], np.ndarray], records: Sequence[Record]) -> Block:
    vectors = embed([record.sequence for record in records])
    return Block([f"dimension{i + 1}" for i in range(vectors.shape[1])], vectors)


def _read_vectors(path: str) -> "pd.DataFrame":
    """A Parquet or TSV table as `lncloc encode` writes it: ids first, then one column a feature."""
    import pandas as pd

    is_parquet = path.endswith(".parquet")
    table = pd.read_parquet(path) if is_parquet else pd.read_csv(path, sep="\t", dtype={0: str})
    table = table.set_index(table.columns[0]).rename(index=lambda name: unversioned(str(name)))
    if table.index.has_duplicates:
        raise InputError(f"{path} lists {table.index[table.index.duplicated()][0]} twice")
    return table.apply(pd.to_numeric, errors="coerce")


def _looked_up(vectors: "pd.DataFrame", path: str, records: Sequence[Record]) -> Block:
    values = vectors.reindex([unversioned(record.id) for record in records])
    incomplete = values.index[~np.isfinite(values).all(axis=1)]
    if len(incomplete):
        raise InputError(f"{path} has no complete row of numbers for {incomplete[0]}")
    return Block(list(map(str, values.columns)), values.to_numpy(np.float32))
