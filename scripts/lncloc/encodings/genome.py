"""Where transcripts lie among the coding genes of an annotation, and when that is not known."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lncloc.encodings.assemblies import NOT_GRCH38, assembly_of, conflict, placed_by_chance
from lncloc.encodings.strands import Strand, human_offsets, one_per_gene
from lncloc.errors import InputError
from lncloc.formats.annotation import Annotation, Structure, landmarks
from lncloc.formats.annotation.exons import AXIS_BITS

NEIGHBOURHOOD = 5_000_000
"""The farthest that the encoding `context` looks to either side."""

OTHER_ASSEMBLY = "the coding genes seem to be of another assembly"
TOO_SPARSE = "too few coding genes are annotated around it"

_HUMAN_NEIGHBOURS = 50
"""In a gene desert, completeness is judged by this many genes to either side."""

_COMPLETE = 0.8
"""The least share of the known human genes nearby that an annotation must have."""

_DENSE = 0.25
"""Elsewhere, a chromosome's least gene density, as a share of that in training."""

_WORTH_A_NOTE = 0.05  # every reference has a few transcripts on small contigs


class Locus(NamedTuple):
    structure: Structure
    sense: Strand
    antisense: Strand


class Genome:
    """`trained_density` is the typical count of coding genes in the `NEIGHBOURHOOD` of a model's
    training transcripts. It tells a sparse annotation where no human assembly is recognised.
    """

    def __init__(self, annotation: Annotation, trained_density: float | None = None) -> None:
        if not annotation.coding.any():
            raise InputError(
                "the annotation holds no coding transcript (CDS lines, or thick and thin parts in "
                "BED), so genomic context would be wrong; add the annotation of the coding genes"
            )
        self.annotation = annotation
        self.notes = list(annotation.notes)
        """What the user should be told about the files as a whole."""

        self._genes = one_per_gene(annotation, np.flatnonzero(annotation.coding))
        self._strands: dict[tuple[int, str], Strand] = {}
        self._foreign = np.zeros(len(annotation.ids), bool)
        self._sparse = self._on_sparse_chromosomes(trained_density)
        self._check_files()

    def obstacle(self, identifier: str) -> str | None:
        """Why a transcript has no usable locus, if it has none."""
        return self._obstacle(self.annotation.row(identifier))

    def locus(self, identifier: str) -> Locus | None:
        row = self.annotation.row(identifier)
        if row is None or self._obstacle(row):
            return None
        structure, chromosome = self.annotation.structure(row), self.annotation.chromosomes[row]
        sides = "+-" if structure.strand == "+" else "-+"
        return Locus(structure, *(self._strand(chromosome, side) for side in sides))

    def _obstacle(self, row: int | None) -> str | None:
        annotation = self.annotation
        if row is None:
            return "not in the annotation"
        if annotation.coding[row]:
            return "annotated as coding"
        if annotation.copies[row] > 1:
            return f"annotated at {annotation.copies[row]} loci"
        if annotation.strands[row] == ".":
            return "annotated without a strand"
        if not self._genes_per_chromosome[annotation.chromosomes[row]]:
            return "no coding gene is annotated on its chromosome"
        if self._foreign[row]:
            return OTHER_ASSEMBLY
        return TOO_SPARSE if self._sparse[row] else None

    def _strand(self, chromosome: int, side: str) -> Strand:
        if (chromosome, side) not in self._strands:
            genes = self._genes[self.annotation.chromosomes[self._genes] == chromosome]
            genes = genes[self.annotation.strands[genes] == side]
            self._strands[chromosome, side] = Strand(self.annotation.exons.take(genes))
        return self._strands[chromosome, side]

    @cached_property
    def _genes_per_chromosome(self) -> np.ndarray:
        chromosomes = self.annotation.chromosomes[self._genes]
        return np.bincount(chromosomes, minlength=len(self.annotation.chromosome_names))

    def _check_files(self) -> None:
        """Mark each file's non-coding transcripts as foreign or sparse, and say why."""
        annotation = self.annotation
        references = {
            file: assembly_of(annotation, rows) for file, rows in self._by_file(annotation.coding)
        }
        for file, rows in self._by_file(~annotation.coding):
            own = assembly_of(annotation, rows)
            human = [name for name in landmarks.ASSEMBLIES if name in (own, *references.values())]
            if reason := self._disagreement(file, rows, own, references):
                self._foreign[rows] = True
                self.notes.append(
                    f"genomic context is not used: {reason}; give files of one assembly"
                )
                continue
            if human:
                self._check_completeness(rows, human[0])
            count = np.count_nonzero(self._sparse[rows])
            if count > _WORTH_A_NOTE * len(rows):
                self.notes.append(
                    f"{file}: genomic context is not used for {count:,} of {len(rows):,} "
                    "non-coding transcripts, since too few coding genes lie around them "
                    f"({len(self._genes):,} in all); give the annotation of every coding gene"
                )

    def _by_file(self, wanted: np.ndarray) -> list[tuple[str, np.ndarray]]:
        files = self.annotation.files
        return [
            (self.annotation.file_names[file], np.flatnonzero(wanted & (files == file)))
            for file in np.unique(files[wanted])
        ]

    def _disagreement(
        self, file: str, rows: np.ndarray, own: str | None, references: dict[str, str | None]
    ) -> str | None:
        parts = {f"the coding genes of {name}": found for name, found in references.items()}
        for first, one in ({f"the non-coding transcripts of {file}": own} | parts).items():
            for second, other in parts.items():
                if conflict(one, other):
                    return f"{first} are on {one}, but {second} are on {other}"
        vouched = own in references.values() and own is not None
        alone = references == {file: NOT_GRCH38}
        if not (vouched or alone) and placed_by_chance(self.annotation, rows, self._genes):
            return f"the non-coding transcripts of {file} lie at random among the coding genes"
        return None

    def _middles(self, rows: np.ndarray) -> np.ndarray:
        return self.annotation.exons.spans[:, rows].sum(axis=0) // 2

    def _check_completeness(self, rows: np.ndarray, assembly: str) -> None:
        """Count the coding genes around each row against those that a human assembly has there."""
        offsets = human_offsets(self.annotation, rows)
        rows, offsets = rows[offsets > 0], offsets[offsets > 0]
        sites, known = offsets + self._middles(rows), landmarks.sites_of(f"genes_{assembly}")
        given = np.sort(human_offsets(self.annotation, self._genes) + self._middles(self._genes))
        nearby = known.searchsorted(sites) + np.array([[-_HUMAN_NEIGHBOURS], [_HUMAN_NEIGHBOURS]])
        left, right = known[nearby.clip(0, len(known) - 1)]
        window = np.array(
            [np.minimum(left, sites - NEIGHBOURHOOD), np.maximum(right, sites + NEIGHBOURHOOD)]
        )
        window = window.clip(offsets, offsets + (1 << AXIS_BITS) - 1)
        self._sparse[rows] = _within(given, window) < _COMPLETE * _within(known, window)

    def _on_sparse_chromosomes(self, trained_density: float | None) -> np.ndarray:
        chromosomes, counts = self.annotation.chromosomes[self._genes], self._genes_per_chromosome
        sites = (chromosomes << AXIS_BITS) + self._middles(self._genes)
        near = _within(np.sort(sites), sites + np.array([[-NEIGHBOURHOOD], [NEIGHBOURHOOD]]))
        total = np.bincount(chromosomes, near, len(counts))
        return (total < _DENSE * (trained_density or 0) * counts)[self.annotation.chromosomes]


def _within(sites: np.ndarray, windows: np.ndarray) -> np.ndarray:
    before, through = sites.searchsorted(windows)
    return through - before
