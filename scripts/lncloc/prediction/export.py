"""Features for people who want only features."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lncloc.encodings.batch import Batch
from lncloc.encodings.genome import Genome
from lncloc.encodings.registry import lookup
from lncloc.encodings.sets import NEEDS_ANNOTATION
from lncloc.errors import InputError
from lncloc.formats.annotation import read_annotation
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike, open_output, written_atomically
from lncloc.prediction.batches import record_batches

_ROW_GROUP_CELLS = 25_000_000


class FeatureTable(NamedTuple):
    ids: list[str]
    columns: list[str]
    values: np.ndarray


def feature_tables(
    records: Iterable[Record], encodings: Sequence[str], annotation: Sequence[PathLike] = ()
) -> Iterator[FeatureTable]:
    """With several encodings, each column's name starts with its encoding's."""
    functions = lookup(encodings)
    if not annotation and (needy := functions.keys() & set(NEEDS_ANNOTATION)):
        raise InputError(f"the encoding {min(needy)} reads an annotation; give one")
    genome = Genome(read_annotation(annotation)) if annotation else None
    columns: list[str] = []
    for part in record_batches(records):
        ids = [record.id for record in part]
        batch = Batch([r.sequence for r in part], [genome.locus(i) for i in ids] if genome else [])
        blocks = {name: function(batch) for name, function in functions.items()}
        columns = columns or [
            f"{name}:{column}" if len(blocks) > 1 else column
            for name, (names, _) in blocks.items()
            for column in names
        ]
        yield FeatureTable(ids, columns, np.hstack([values for _, values in blocks.values()]))


def write_features(tables: Iterator[FeatureTable], path: PathLike) -> None:
    """Parquet if the name says so, else TSV."""
    import pyarrow as pa

    first = next(tables)
    schema = pa.schema([("id", pa.string()), *((name, pa.float64()) for name in first.columns)])
    # Arrow's cost is per column and write, so rows are gathered into large groups first.
    groups = _gathered(chain([first], tables))
    parts = (pa.Table.from_arrays([ids, *values], schema=schema) for ids, values in groups)
    if Path(path).suffix.lower() == ".parquet":
        from pyarrow.parquet import ParquetWriter

        options = {"use_dictionary": False, "write_statistics": False}
        with (
            written_atomically(path) as scratch,
            ParquetWriter(scratch, schema, **options) as writer,
        ):
            for part in parts:
                writer.write_table(part)
        return
    from pyarrow.csv import WriteOptions, write_csv

    with open_output(path) as file:
        file.write(("\t".join(schema.names) + "\n").encode())
        for part in parts:
            needs_quotes = any('"' in name for name in part["id"].to_pylist())
            quoting = "needed" if needs_quotes else "none"
            write_csv(
                part,
                file,
                WriteOptions(include_header=False, delimiter="\t", quoting_style=quoting),
            )


def _gathered(tables: Iterable[FeatureTable]) -> Iterator[tuple[list[str], np.ndarray]]:
    """Ids, and a contiguous array per column."""
    ids: list[str] = []
    parts = []
    for table in chain(tables, [None]):
        if table:
            ids += table.ids
            parts.append(table.values.T)
        if ids and (table is None or len(ids) * len(table.columns) >= _ROW_GROUP_CELLS):
            yield ids, np.concatenate(parts, axis=1, out=np.empty((len(parts[0]), len(ids))))
            ids, parts = [], []
