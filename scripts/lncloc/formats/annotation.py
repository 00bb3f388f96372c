"""Exon structures from GTF, GFF3 and BED12."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from urllib.parse import unquote

from lncloc.errors import InputError
from lncloc.formats.files import PathLike, open_text
from lncloc.names import unversioned

Interval = tuple[int, int]
Row = tuple[int, list[str]]

_ATTRIBUTE = {
    name: re.compile(rf'(?:^|;)\s*{name}[ =]\s*"*([^";]+)')
    for name in ("transcript_id", "gene_id", "Parent", "ID", "geneID", "CDS")
}
_PREFIX = re.compile(r"^(?:transcript:|gene:|rna-|gene-)")  # Ensembl's and RefSeq's GFF3
_SKIPPED = ("#", "track", "browser")


@dataclass(slots=True)
class Structure:
    """One transcript on the genome. Coordinates are 0-based and half-open, left to right."""

    chromosome: str
    strand: str
    exons: list[Interval] = field(default_factory=list)
    gene: str | None = None
    coding: bool = False
    canonical: bool = False

    @property
    def start(self) -> int:
        return self.exons[0][0]

    @property
    def end(self) -> int:
        return self.exons[-1][1]

    @property
    def length(self) -> int:
        return sum(end - start for start, end in self.exons)


Annotation = dict[str, Structure]


def read_annotation(paths: Iterable[PathLike]) -> Annotation:
    """Map unversioned transcript ids to structures. An id listed twice keeps its first locus."""
    annotation: Annotation = {}
    for path in paths:
        structures = _read_one(path)
        if not structures:
            raise InputError(f"{path} holds no exons; give a GTF, GFF3 or BED12 file")
        annotation = structures | annotation
    return annotation


def _read_one(path: PathLike) -> Annotation:
    with open_text(path) as handle:
        rows = _rows(handle)
        first = next(rows, None)
        if first is None:
            return {}
        is_bed = len(first[1]) > 2 and first[1][1].isdigit() and first[1][2].isdigit()
        parser = _BedParser() if is_bed else _GffParser()
        for number, fields in chain([first], rows):
            try:
                parser.add(fields)
            except ValueError as error:
                kind = "BED12" if is_bed else "GTF or GFF3"
                raise InputError(f"{path}: line {number} is not {kind}: {error}") from error
    return parser.structures()


def _rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, raw in enumerate(lines, start=1):
        line = raw.strip()
        if line == "##FASTA":
            return
        if line and not line.startswith(_SKIPPED):
            yield number, line.split("\t")


def _locus(chromosome: str, strand: str) -> Structure:
    if strand not in ("+", "-", ".", "?"):
        raise ValueError(f"{strand!r} is not a strand")
    name = chromosome.strip().upper().removeprefix("CHR")
    return Structure("MT" if name == "M" else name, strand)


def _interval(start: int, end: int) -> Interval:
    if not 0 <= start < end:
        raise ValueError("an exon ends before it starts")
    return start, end


class _BedParser:
    def __init__(self) -> None:
        self._found: Annotation = {}

    def add(self, fields: list[str]) -> None:
        fields = [f.strip('" ') for f in (fields if len(fields) > 1 else fields[0].split())]
        if len(fields) < 12:
            raise ValueError(f"it has {len(fields)} tab-separated columns, not 12")
        structure = _locus(fields[0], fields[5])
        sizes, offsets = ([int(n) for n in f.rstrip(",").split(",")] for f in fields[10:12])
        if not len(sizes) == len(offsets) == int(fields[9]):
            raise ValueError("its block count, sizes and starts disagree")
        starts = [int(fields[1]) + offset for offset in offsets]
        structure.exons = sorted(_interval(s, s + n) for s, n in zip(starts, sizes, strict=True))
        structure.coding = int(fields[7]) > int(fields[6])
        # gffread draws every transcript thick, and says in a 13th column which ones code.
        if genes := _ids(fields[-1], "geneID"):
            structure.gene, structure.coding = genes[0], bool(_ids(fields[-1], "CDS"))
            structure.canonical = "Ensembl_canonical" in fields[-1]
        self._found.setdefault(unversioned(fields[3]), structure)

    def structures(self) -> Annotation:
        return self._found


class _GffParser:
    """GTF and GFF3 differ only in how a line names its transcript and gene."""

    def __init__(self) -> None:
        self._found: Annotation = {}
        self._parents: dict[str, str] = {}
        self._coding: set[str] = set()
        self._canonical: set[str] = set()
        self._exons: defaultdict[str, set[Interval]] = defaultdict(set)

    def add(self, fields: list[str]) -> None:
        if len(fields) < 9:
            raise ValueError(f"it has {len(fields)} tab-separated columns, not 9")
        kind, attributes = fields[2].strip().lower(), fields[8].strip('"')
        if kind not in ("exon", "cds"):
            self._add_transcript_line(attributes)
            return
        transcripts = _ids(attributes, "Parent") or _ids(attributes, "transcript_id")
        if not transcripts:
            raise ValueError("it has no transcript_id or Parent")
        for transcript in transcripts:
            if kind == "cds":
                self._coding.add(transcript)
            else:
                self._add_exon(transcript, fields, attributes)

    def structures(self) -> Annotation:
        for transcript, structure in self._found.items():
            structure.exons = sorted(self._exons[transcript])
            structure.gene = structure.gene or self._parents.get(transcript)
            structure.coding = transcript in self._coding
            structure.canonical |= transcript in self._canonical
        return self._found

    def _add_transcript_line(self, attributes: str) -> None:
        if "Parent=" in attributes or "Ensembl_canonical" in attributes:
            for transcript in _ids(attributes, "ID") or _ids(attributes, "transcript_id"):
                for gene in _ids(attributes, "Parent"):
                    self._parents[transcript] = gene
                if "Ensembl_canonical" in attributes:
                    self._canonical.add(transcript)

    def _add_exon(self, transcript: str, fields: list[str], attributes: str) -> None:
        locus = _locus(fields[0], fields[6].strip())
        structure = self._found.setdefault(transcript, locus)
        if structure is locus:
            structure.gene = next(iter(_ids(attributes, "gene_id")), None)
            structure.canonical = "Ensembl_canonical" in attributes
        if structure.chromosome == locus.chromosome:  # X and Y may share an id
            self._exons[transcript].add(_interval(int(fields[3]) - 1, int(fields[4])))


def _ids(attributes: str, name: str) -> list[str]:
    found = _ATTRIBUTE[name].search(attributes)
    values = found[1].strip().split(",") if found else []
    return [unversioned(_PREFIX.sub("", unquote(value))) for value in values]
