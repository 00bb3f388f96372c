"""Encodings that the config defines: precomputed vectors, header patterns, language models."""

import re
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from lncloc.encodings.features import Block
from lncloc.encodings.sets import LANGUAGE_MODULE
from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from lncloc.names import unversioned


def encode_custom(spec: Mapping[str, Any], records: Sequence[Record], threads: int = 1) -> Block:
    if "table" in spec:
        return _precomputed(spec["table"], [unversioned(record.id) for record in records])
    if "header_patterns" in spec:
        patterns = spec["header_patterns"]
        found = [[bool(re.search(p, r.header)) for p in patterns.values()] for r in records]
        return Block(list(patterns), np.array(found, np.float32))
    # By name, so that only the jobs that use a language model depend on its code.
    embed = import_module(LANGUAGE_MODULE).pretrained_embeddings
    vectors = embed([record.sequence for record in records], threads, **spec["language_model"])
    return Block([f"dimension{i + 1}" for i in range(vectors.shape[1])], vectors)


def _precomputed(path: str, ids: list[str]) -> Block:
    """A Parquet or TSV table as `lncloc encode` writes it: ids first, then one column a feature."""
    import pandas as pd

    is_parquet = path.endswith(".parquet")
    table = pd.read_parquet(path) if is_parquet else pd.read_csv(path, sep="\t", dtype={0: str})
    table = table.set_index(table.columns[0]).rename(index=lambda name: unversioned(str(name)))
    if table.index.has_duplicates:
        raise InputError(f"{path} lists {table.index[table.index.duplicated()][0]} twice")
    values = table.reindex(ids).apply(pd.to_numeric, errors="coerce")
    incomplete = values.index[~np.isfinite(values).all(axis=1)]
    if len(incomplete):
        raise InputError(f"{path} has no complete row of numbers for {incomplete[0]}")
    return Block(list(map(str, values.columns)), values.to_numpy(np.float32))
