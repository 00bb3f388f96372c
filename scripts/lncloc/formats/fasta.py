"""FASTA, as people save and type it."""

import re
import string
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from lncloc.errors import InputError
from lncloc.formats.files import STANDARD_STREAM, PathLike, open_text
from lncloc.formats.headers import gene_of, symbol_of, transcript_id

MAX_SEQUENCE_LENGTH = 10_000_000

_AMBIGUOUS = "RYSWKMBDHVX"
_BOM = "\ufeff"  # concatenated files carry one each
# Position numbers and alignment gaps are not bases, so their neighbours really are adjacent.
_NO_BASES = string.whitespace + string.digits + "-.\xa0" + _BOM
_TO_DNA = str.maketrans("U" + _AMBIGUOUS, "T" + "N" * len(_AMBIGUOUS), _NO_BASES)
_WITHOUT_BASES = str.maketrans("", "", "ACGTN")
_AMINO_ACIDS_ONLY = set("EFILPQZ*")
# BioMart writes these in place of a sequence, and ends a file with [success].
_PLACEHOLDER = re.compile(r"\s*(?i:(no )?sequence (un)?available|no .{1,20} is annotated)")
_COMMENT = re.compile(r"\n[ \t\ufeff]*(?:[;#].*|\[success\])")
_HEADER = re.compile(r">(.*)")  # also within a line, where `cat` has glued it to the last file
_BLOCK_LETTERS = 2**18
# How far ahead a repeat of a header's first word is looked for.
_LOOKAHEAD_RECORDS = 1000
_LOOKAHEAD_BASES = 2_000_000


class Record(NamedTuple):
    id: str
    sequence: str
    header: str

    @property
    def gene(self) -> str | None:
        return gene_of(self.header)

    @property
    def symbol(self) -> str | None:
        return symbol_of(self.header)


def read_fasta(path: PathLike, member: str | None = None) -> Iterator[Record]:
    """Stream records, with sequences over A, C, G, T and N. A placeholder gives an empty one.

    Where different sequences share a first word, as in `>seq 1` and `>seq 2`, the whole header is
    the id.
    """
    return (record for record, _ in _identified(path, member))


def read_unique(path: PathLike) -> Iterator[Record]:
    """Stream records, each once. One id on two different sequences is an error."""
    repeats = []
    for number, (record, earlier) in enumerate(_identified(path, None), start=1):
        if earlier not in (None, hash(record.sequence)):
            raise InputError(
                f"{display_name(path)}: record {number} has the duplicate id {record.id!r} "
                "on another sequence; give each sequence a header of its own"
            )
        if earlier is None:
            yield record
        else:
            repeats.append(record.id)
    if repeats:
        warnings.warn(
            f"{display_name(path)}: skipped {len(repeats):,} exact repeat(s) of a record, "
            f"such as {repeats[0]}",
            stacklevel=2,
        )


def clean_sequence(text: str, where: str) -> str:
    """Turn RNA or DNA in any case into upper-case DNA, with N for every ambiguous base."""
    if _PLACEHOLDER.match(text):
        return ""
    sequence = text.upper().translate(_TO_DNA)
    if len(sequence) > MAX_SEQUENCE_LENGTH:
        raise _too_long(where)
    strange = sequence.translate(_WITHOUT_BASES)
    if len(strange) > len(sequence) / 20 and set(strange) <= _AMINO_ACIDS_ONLY:
        raise InputError(f"{where} looks like a protein; give nucleotide sequences")
    if strange:
        position = sequence.index(strange[0]) + 1
        raise InputError(f"{where} holds {strange[0]!r} at base {position}: not a nucleotide code")
    return sequence


def display_name(path: PathLike, member: str | None = None) -> str:
    if path == STANDARD_STREAM:
        return "standard input"
    return f"{path} ({member})" if member else str(path)


def _identified(path: PathLike, member: str | None) -> Iterator[tuple[Record, int | None]]:
    """Each record under its final id, with the hash of that id's sequence if it has come before."""
    records = _records(path, member)
    ahead, bases = [], 0
    for record in islice(records, _LOOKAHEAD_RECORDS):
        ahead.append(record)
        bases += len(record.sequence)
        if bases > _LOOKAHEAD_BASES:
            break
    last_sequence = {record.id: record.sequence for record in ahead}
    shared = {record.id for record in ahead if record.sequence != last_sequence[record.id]}
    hash_of: dict[str, int] = {}
    for record in chain(ahead, records):
        own = hash(record.sequence)
        if record.id in shared or hash_of.get(record.id, own) != own:
            record = record._replace(id=" ".join(record.header.split()))
        yield record, hash_of.get(record.id)
        hash_of.setdefault(record.id, own)


def _records(path: PathLike, member: str | None) -> Iterator[Record]:
    name = display_name(path, member)
    with open_text(path, member) as handle:
        for number, (header, sequence) in enumerate(_entries(handle, name), start=1):
            if not header:
                raise InputError(f"{name}: record {number} has no id after its '>'")
            identifier = transcript_id(header)
            where = f"{name}: record {number} ({identifier})"
            yield Record(identifier, clean_sequence(sequence, where), header)


def _entries(handle: IO[str], name: str) -> Iterator[tuple[str, str]]:
    """Each header, and the text under it."""
    header, body = None, ""
    while block := handle.read(_BLOCK_LETTERS) + handle.readline():
        text, *pieces = _HEADER.split(_COMMENT.sub("", "\n" + block))
        body += text
        if header is None and (start := body.replace(_BOM, "").strip()):
            cause = "is FASTQ, not FASTA" if start[0] == "@" else "is not FASTA"
            raise InputError(f"{name} {cause}: its first record must start with a '>' line")
        for next_header, next_body in zip(pieces[::2], pieces[1::2], strict=True):
            if header is not None:
                yield header, body
            header, body = next_header.strip(), next_body
        if len(body) > 2 * MAX_SEQUENCE_LENGTH:  # stop early in a chromosome; allow for spacing
            raise _too_long(f"{name}: record {header!s:.40}")
    if header is None:
        raise InputError(f"{name} is empty: it holds no FASTA record")
    yield header, body


def _too_long(where: str) -> InputError:
    return InputError(
        f"{where} is over the limit of {MAX_SEQUENCE_LENGTH:,} nt; give transcripts, not genomes"
    )
