"""Features for people who want only features."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lncloc.encodings.batch import Batch
from lncloc.encodings.batching import record_batches
from lncloc.encodings.registry import lookup
from lncloc.encodings.sets import NEEDS_ANNOTATION
from lncloc.errors import InputError
from lncloc.formats.annotation import read_annotation
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike
from lncloc.formats.wide import FeatureRows
from lncloc.prediction.placing import checked_genome, watching_ids

_BATCH_RECORDS = 64  # a record of `lncsl` takes 100 kB, several times over while it is encoded


def feature_tables(
    records: Iterable[Record], encodings: Sequence[str], annotation: Sequence[PathLike] = ()
) -> Iterator[FeatureRows]:
    """With several encodings, each column's name starts with its encoding's."""
    functions = lookup(encodings)
    if not annotation and (needy := functions.keys() & set(NEEDS_ANNOTATION)):
        raise InputError(f"the encoding {min(needy)} reads an annotation; give one")
    genome = checked_genome(read_annotation(annotation)) if annotation else None
    if genome:
        records = watching_ids(records, genome.annotation)
    columns: list[str] = []
    for part in record_batches(records, _BATCH_RECORDS):
        ids = [record.id for record in part]
        batch = Batch([r.sequence for r in part], [genome.locus(i) for i in ids] if genome else [])
        blocks = {name: function(batch) for name, function in functions.items()}
        columns = columns or [
            f"{name}:{column}" if len(blocks) > 1 else column
            for name, (names, _) in blocks.items()
            for column in names
        ]
        values = np.hstack([values for _, values in blocks.values()], dtype=float)
        values[[not record.sequence for record in part]] = np.nan
        yield FeatureRows(ids, columns, values)
