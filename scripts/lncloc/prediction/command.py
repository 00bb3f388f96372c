"""`lncloc predict`: from a FASTA file to a table, and on request profiles and a page."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from tqdm import tqdm

from lncloc.encodings.batching import record_batches
from lncloc.errors import InputError
from lncloc.formats.fasta import Record, display_name, read_unique
from lncloc.formats.files import STANDARD_STREAM, PathLike, open_output
from lncloc.formats.output import Table, Text, as_text, delimiter_of, write_tables, write_text
from lncloc.formats.overwriting import refuse_overwriting
from lncloc.names import unversioned
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.profile import Profile, profile
from lncloc.prediction.summary import Tally, check_expressed, summary
from lncloc.prediction.workers import mapped

if TYPE_CHECKING:
    from lncloc.prediction.report import Report

_LONGEST_NAME = 100


def with_progress(records: Iterable[Record]) -> Iterable[Record]:
    # A log file wants few lines.
    delay, interval = (1, 0.2) if sys.stderr.isatty() else (10, 10)
    return tqdm(records, unit=" transcripts", delay=delay, mininterval=interval, leave=False)


def beside(output: PathLike, ending: str) -> str:
    """The name of a file that goes with the table: OUT.html for OUT.tsv."""
    is_stream = output == STANDARD_STREAM or Path(output).parts[:2] == ("/", "dev")
    return f"{Path('lncloc' if is_stream else output).with_suffix('')}.{ending}"


def predict_file(
    predictor: Predictor,
    fasta: PathLike | None,
    output: PathLike,
    page: PathLike | None = None,
    draw: Sequence[str] = (),
    processes: int = 1,
) -> str:
    """Returns a summary. `draw` holds the ids whose profiles are written beside the output."""
    stems = {name: beside(output, _file_name(name)) for name in map(unversioned, draw)}
    tables = [output, *(f"{stem}.tsv" for stem in stems.values())]
    refuse_overwriting([fasta, *predictor.inputs], tables, [page])
    profiles: dict[str, Profile | None] = dict.fromkeys(stems)
    records = with_progress(predictor.checked(None if fasta is None else read_unique(fasta)))
    records = _profiling(records, predictor, profiles)
    report = None
    if page:
        from lncloc.prediction.report import Report  # pandas is slow to import

        report = Report(predictor)
        records = report.noting_genes(records)
    with _collected_warnings() as cautions:
        tally = _write_scores(predictor, records, output, report, processes)
        check_expressed(tally, predictor)
    pictures = {name: _write_profile(p, stems[name]) for name, p in profiles.items() if p}
    if page and report:
        text = " ".join([summary(tally, predictor), *cautions])
        source = Path(display_name(fasta or predictor.genome_fasta or "")).name
        with open_output(page) as file:
            file.write(report.page(source, text, pictures).encode())
    return summary(tally, predictor)


def _file_name(identifier: str) -> str:
    return quote(identifier, safe="")[:_LONGEST_NAME]


def _profiling(
    records: Iterable[Record], predictor: Predictor, profiles: dict[str, Profile | None]
) -> Iterator[Record]:
    """Pass the records on, and fill in the profiles that are wanted."""
    for record in records:
        if profiles and unversioned(record.id) in profiles:
            profiles[unversioned(record.id)] = profile(predictor, record)
        yield record
    if absent := [name for name, found in profiles.items() if not found]:
        raise InputError(f"{absent[0]!r} cannot be drawn: no record has that id")


@contextmanager
def _collected_warnings() -> Iterator[list[str]]:
    """Warnings are shown as usual, and also kept for those who will see only the page."""
    cautions, show = [], warnings.showwarning

    def keep(message: Warning | str, *origin: Any, **named: Any) -> None:
        cautions.append(f"Warning: {message}.")
        show(message, *origin, **named)

    with warnings.catch_warnings():
        warnings.showwarning = keep
        yield cautions


class _Scored(NamedTuple):
    """A batch, in only those forms that are needed: a table is slow to pass between processes."""

    tally: Tally
    text: Text
    table: Table


def _score(
    predictor: Predictor, delimiter: str | None, keeps_table: bool, batch: Sequence[Record]
) -> _Scored:
    table = predictor.table(batch)
    text = as_text(table, delimiter) if delimiter else Text(b"", b"")
    return _Scored(Tally.of(table, len(predictor.targets)), text, table if keeps_table else {})


def _write_scores(
    predictor: Predictor,
    records: Iterable[Record],
    output: PathLike,
    report: "Report | None",
    processes: int,
) -> Tally:
    delimiter, tally = delimiter_of(output), Tally()

    def counted(parts: Iterable[_Scored]) -> Iterator[_Scored]:
        for part in parts:
            tally.add(part.tally)
            if report:
                report.add(part.table)
            yield part

    score = partial(_score, predictor, delimiter, bool(report or not delimiter))
    with closing(mapped(score, record_batches(records), processes)) as parts:
        if delimiter:
            write_text((part.text for part in counted(parts)), output)
        else:
            write_tables((part.table for part in counted(parts)), output)
    return tally


def _write_profile(found: Profile, stem: str) -> bytes:
    """Writes the table and the picture, and returns the picture."""
    from lncloc.prediction.picture import picture  # Matplotlib is slow to import

    write_tables([found.table()], f"{stem}.tsv")
    png = picture(found)
    with open_output(f"{stem}.png") as file:
        file.write(png)
    return png
