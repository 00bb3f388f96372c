"""Cutting a stream of sequences into batches, so that memory does not grow with the input."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from lncloc.formats.fasta import Record

Item = TypeVar("Item")

# Small enough for the working arrays to stay in the processor's cache.
_BATCH_RECORDS = 256
_BATCH_BASES = 250_000
_REUSED_BYTES = 30_000_000


def record_batches(records: Iterable[Record], most: int = _BATCH_RECORDS) -> Iterator[list[Record]]:
    return _batched(records, lambda record: len(record.sequence), most)


def row_batches(sequences: Sequence[str]) -> Iterator[list[int]]:
    return _batched(range(len(sequences)), lambda row: len(sequences[row]), _BATCH_RECORDS)


def _batched(
    items: Iterable[Item], bases: Callable[[Item], int], most: int
) -> Iterator[list[Item]]:
    # Once it has freed a block this large, glibc keeps the batches' arrays for reuse instead of
    # handing them back to the system, which saves a fifth of the time.
    np.empty(_REUSED_BYTES, np.uint8)
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += bases(item)
        if len(batch) == most or size >= _BATCH_BASES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
