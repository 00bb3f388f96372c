"""`lncloc predict`: from a FASTA file to a table, and on request pictures and a page."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from tqdm import tqdm

from lncloc.errors import InputError
from lncloc.formats.fasta import Record, display_name, read_unique
from lncloc.formats.files import STANDARD_STREAM, PathLike, open_output
from lncloc.names import unversioned
from lncloc.prediction.predictor import Predictor, Table
from lncloc.prediction.summary import Summary

_PROGRESS_AFTER_SECONDS = 2


def with_progress(records: Iterable[Record]) -> Iterable[Record]:
    interval = 0.2 if sys.stderr.isatty() else 10  # a log file wants few lines
    return tqdm(
        records,
        unit=" transcripts",
        delay=_PROGRESS_AFTER_SECONDS,
        mininterval=interval,
        leave=False,
    )


def predict_file(
    predictor: Predictor,
    fasta: PathLike,
    output: PathLike,
    report: PathLike | None = None,
    draw: Sequence[str] = (),
) -> Summary:
    chosen: dict[str, Record | None] = dict.fromkeys(map(unversioned, draw))

    def noting_chosen(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if chosen and unversioned(record.id) in chosen:
                chosen[unversioned(record.id)] = record
            yield record

    summary = Summary(predictor)
    with open_output(output) as file:
        tables = predictor.tables(noting_chosen(with_progress(read_unique(fasta))))
        for number, table in enumerate(tables):
            file.write(_as_tsv(table, header=number == 0))
            summary.add(table)
        pictures = {name: _picture(predictor, name, record) for name, record in chosen.items()}
        if report:
            with open_output(report) as page:
                page.write(summary.page(Path(display_name(fasta)).name, pictures).encode())
    stem = Path("lncloc" if output == STANDARD_STREAM else output).with_suffix("")
    for name, png in pictures.items():
        with open_output(f"{stem}.{quote(name, safe='')[:100]}.png") as file:
            file.write(png)
    return summary


def _picture(predictor: Predictor, name: str, record: Record | None) -> bytes:
    if record is None:
        raise InputError(f"{name!r} cannot be drawn: no record has that id")
    from lncloc.prediction.signal import picture  # Matplotlib is slow to import

    return picture(predictor, record)


def _as_tsv(table: Table, header: bool) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    if header:
        writer.writerow(table)
    columns = ([cell if cell == cell else None for cell in c.tolist()] for c in table.values())
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode()
