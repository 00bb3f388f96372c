"""One way to cut up a FASTA, so that every interface works on the same batches."""

from collections.abc import Iterable, Iterator, Sequence

from lncloc.encodings.registry import batched
from lncloc.formats.fasta import Record


def record_batches(records: Iterable[Record]) -> Iterator[Sequence[Record]]:
    return batched(records, lambda record: len(record.sequence))
