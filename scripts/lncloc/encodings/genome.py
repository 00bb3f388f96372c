"""Where transcripts lie among the coding genes of an annotation."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lncloc.errors import InputError
from lncloc.formats.annotation import Annotation, Interval, Structure
from lncloc.names import unversioned


class Coverage:
    """How many bases of any stretch a set of intervals covers."""

    def __init__(self, intervals: Iterable[Interval]) -> None:
        starts, ends = np.array(sorted(intervals) or [(0, 0)]).T
        ends = np.maximum.accumulate(ends)
        starts = np.maximum(starts, np.append(0, ends[:-1]))  # trim what is already covered
        total = np.cumsum(ends - starts)
        self._edges = np.column_stack([starts, ends]).ravel()
        self._covered = np.column_stack([total - (ends - starts), total]).ravel()

    def between(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        before, through = np.interp([start, end], self._edges, self._covered)
        return np.asarray(through - before)


class Strand:
    """The coding genes on one strand of a chromosome."""

    def __init__(self, genes: list[Structure]) -> None:
        self.starts = np.sort([gene.start for gene in genes])
        self.ends = np.sort([gene.end for gene in genes])
        self.middles = np.sort([(gene.start + gene.end) / 2 for gene in genes])
        self.bodies = Coverage((gene.start, gene.end) for gene in genes)
        self.exons = Coverage(exon for gene in genes for exon in gene.exons)


class Locus(NamedTuple):
    structure: Structure
    sense: Strand
    antisense: Strand


class Genome:
    def __init__(self, annotation: Annotation) -> None:
        self.annotation = annotation
        genes = defaultdict(list)
        for gene in one_per_gene([s for s in annotation.values() if s.coding]):
            genes[gene.chromosome, gene.strand].append(gene)
        if not genes:
            raise InputError(
                "the annotation holds no coding transcript (CDS lines, or a thick part in BED), "
                "so genomic context would be wrong; add the annotation of the coding genes"
            )
        self._chromosomes = {
            name: {strand: Strand(genes.get((name, strand), [])) for strand in "+-"}
            for name, _ in genes
        }

    def obstacle(self, identifier: str) -> str | None:
        """Why a transcript has no usable locus, if it has none."""
        structure = self.annotation.get(unversioned(identifier))
        if structure is None:
            return "not in the annotation"
        if structure.coding:
            return "annotated as coding"
        if structure.strand not in "+-":
            return "annotated without a strand"
        if structure.chromosome not in self._chromosomes:
            return "no coding gene is annotated on its chromosome"
        return None

    def locus(self, identifier: str) -> Locus | None:
        if self.obstacle(identifier):
            return None
        structure = self.annotation[unversioned(identifier)]
        strands = self._chromosomes[structure.chromosome]
        other = "-" if structure.strand == "+" else "+"
        return Locus(structure, strands[structure.strand], strands[other])


def one_per_gene(transcripts: list[Structure]) -> list[Structure]:
    """Keep each gene's canonical transcript, else its longest.

    BED names no genes; there, transcripts that share an exon edge are isoforms.
    """
    kept, taken = [], set[object]()
    for transcript in sorted(transcripts, key=lambda t: (not t.canonical, -t.length, t.exons)):
        place = transcript.chromosome, transcript.strand
        marks = [transcript.gene] if transcript.gene else np.ravel(transcript.exons).tolist()
        keys = {(place, mark) for mark in marks}
        if taken.isdisjoint(keys):
            kept.append(transcript)
        taken |= keys
    return kept
