"""`lncloc predict`: from a FASTA file to a table, and on request pictures and a page."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from tqdm import tqdm

from lncloc.errors import InputError
from lncloc.formats.fasta import Record, display_name, read_unique
from lncloc.formats.files import STANDARD_STREAM, PathLike, open_output
from lncloc.names import unversioned
from lncloc.prediction.batches import record_batches
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.summary import Summary
from lncloc.prediction.workers import scored


def with_progress(records: Iterable[Record]) -> Iterable[Record]:
    # A log file wants few lines.
    delay, interval = (1, 0.2) if sys.stderr.isatty() else (10, 10)
    return tqdm(
        records,
        unit=" transcripts",
        delay=delay,
        mininterval=interval,
        leave=False,
    )


def predict_file(
    predictor: Predictor,
    fasta: PathLike,
    output: PathLike,
    report: PathLike | None = None,
    draw: Sequence[str] = (),
    processes: int = 1,
) -> Summary:
    chosen: dict[str, Record | None] = dict.fromkeys(map(unversioned, draw))

    def noting_chosen(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if chosen and unversioned(record.id) in chosen:
                chosen[unversioned(record.id)] = record
            yield record

    summary = Summary(predictor)
    with open_output(output) as file:
        records = noting_chosen(with_progress(read_unique(fasta)))
        batches = record_batches(records)
        for number, (table, rows) in enumerate(scored(predictor, batches, processes)):
            if number == 0:
                file.write(("\t".join(table) + "\n").encode())
            file.write(rows)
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
