"""FASTA, as people save and type it."""

import re
import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lncloc.errors import InputError
from lncloc.formats.files import STANDARD_STREAM, PathLike, open_text

MAX_SEQUENCE_LENGTH = 10_000_000

_AMBIGUOUS = "RYSWKMBDHVX"
# Position numbers and alignment gaps are not bases, so their neighbours really are adjacent.
_TO_DNA = str.maketrans(
    "U" + _AMBIGUOUS, "T" + "N" * len(_AMBIGUOUS), string.whitespace + string.digits + "-.\xa0"
)
_WITHOUT_BASES = str.maketrans("", "", "ACGTN")
_AMINO_ACIDS_ONLY = set("EFILPQZ*")
_GENE_TAG = re.compile(r"\bgene[:=](\S+)")


class Record(NamedTuple):
    id: str
    sequence: str
    header: str

    @property
    def gene(self) -> str | None:
        """The gene that a GENCODE or Ensembl header names."""
        fields = self.header.split("|")
        if len(fields) > 1 and fields[0].startswith("ENS") and fields[1].startswith("ENS"):
            return fields[1].strip()
        tagged = _GENE_TAG.search(self.header)
        return tagged[1] if tagged else None


def read_fasta(path: PathLike, member: str | None = None) -> Iterator[Record]:
    """Stream records, with sequences over A, C, G, T and N."""
    name = display_name(path, member)
    with open_text(path, member) as handle:
        for number, (header, sequence) in enumerate(_entries(handle, name), start=1):
            words = header.split()
            if not words:
                raise InputError(f"{name}: record {number} has no id after its '>'")
            identifier = words[0].split("|")[0] if words[0].startswith("ENS") else words[0]
            where = f"{name}: record {number} ({identifier})"
            yield Record(identifier, clean_sequence(sequence, where), header.strip())


def read_unique(path: PathLike) -> Iterator[Record]:
    """Stream records, and stop at an id that occurs twice."""
    seen: set[str] = set()
    for number, record in enumerate(read_fasta(path), start=1):
        if record.id in seen:
            raise InputError(
                f"{display_name(path)}: record {number} has the duplicate id {record.id!r}; "
                "ids (up to the first space) must be unique"
            )
        seen.add(record.id)
        yield record


def clean_sequence(text: str, where: str) -> str:
    """Turn RNA or DNA in any case into upper-case DNA, with N for every ambiguous base."""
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


def _entries(lines: Iterable[str], name: str) -> Iterator[tuple[str, str]]:
    """Each header, and the text under it."""
    header, length = None, 0
    body: list[str] = []
    for raw in lines:
        line = raw.strip().lstrip("\ufeff")  # concatenated files carry a BOM each
        if not line or line[0] in ";#":
            continue
        if line[0] == ">":
            if header is not None:
                yield header, "".join(body)
            header, body, length = line[1:], [], 0
        elif header is None:
            cause = "is FASTQ, not FASTA" if line[0] == "@" else "is not FASTA"
            raise InputError(f"{name} {cause}: its first record must start with a '>' line")
        else:
            body.append(line)
            length += len(line)
            if length > 2 * MAX_SEQUENCE_LENGTH:  # stop early in a chromosome; allow for spacing
                raise _too_long(f"{name}: record {header[:40]}")
    if header is None:
        raise InputError(f"{name} is empty: it holds no FASTA record")
    yield header, "".join(body)


def _too_long(where: str) -> InputError:
    return InputError(
        f"{where} is over the limit of {MAX_SEQUENCE_LENGTH:,} nt; give transcripts, not genomes"
    )
