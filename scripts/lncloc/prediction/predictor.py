"""Scoring a stream of records with a saved model, a batch at a time."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lncloc.atlas.store import Atlas
from lncloc.encodings.batching import record_batches
from lncloc.encodings.custom import Encoder, custom_encoder
from lncloc.encodings.features import Features, encode
from lncloc.encodings.genome import Genome
from lncloc.encodings.sets import NEEDS_ANNOTATION, reads_annotation
from lncloc.encodings.tails import without_tail
from lncloc.errors import InputError
from lncloc.formats.annotation import Annotation, read_annotation
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike
from lncloc.formats.output import Table
from lncloc.names import LONG_RNA, matching_target
from lncloc.prediction import screening
from lncloc.prediction.density import trained_density
from lncloc.prediction.further_evidence import add_evidence
from lncloc.prediction.placing import checked_genome, watching_ids
from lncloc.prediction.saved import SHIPPED, TRAINING_IDS, load_model
from lncloc.prediction.scores import add_scores
from lncloc.prediction.sheet import Sheet

if TYPE_CHECKING:
    from lncloc.evidence.own_cohort import OwnCohort

_REAL_TAIL = 20
"""Models that learnt from untrimmed sequences keep any run of last A's that is shorter."""


class Predictor:
    def __init__(
        self,
        model: PathLike | None = None,
        annotation: Sequence[PathLike] = (),
        targets: Sequence[str] = (),
        explain: bool = False,
        *,
        atlas: bool = True,
        trust_pickle: bool = False,
        expression: PathLike | None = None,
        genome_fasta: PathLike | None = None,
    ) -> None:
        """Without `model`, the shipped one is used; only that one is joined by the atlas."""
        folder = Path(model or SHIPPED)
        self.description, self.method = load_model(folder, trust_pickle)
        known = self.description.targets
        named = (matching_target(name, known, "the model") for name in targets)
        self.targets = list(dict.fromkeys(named)) or known
        self.explain = explain
        if genome_fasta and not annotation:
            raise InputError("a genome needs an annotation, which says what to splice from it")
        if self.method.needs_annotation and not annotation:
            raise InputError("this model was trained with an annotation; give one")
        if expression and model:
            raise InputError("an expression matrix can be weighed only against the shipped model")
        self.genome_fasta = genome_fasta
        self.annotation = read_annotation(annotation) if annotation else None
        self.genome = self._context(self.annotation) if self.annotation else None
        self.atlas = Atlas() if atlas and not model else None
        self.cohort = _own_cohort(expression, self.atlas) if expression else None
        ids = folder / TRAINING_IDS
        self._is_human = not model or (ids.exists() and screening.are_human(ids.read_text("utf-8")))
        vectors = [spec.table for spec in self.description.custom_encodings.values()]
        self.inputs = [ids, expression, genome_fasta, *annotation, *vectors]
        """The files that a table could be taken for, and must not overwrite."""

    @cached_property
    def _custom_encoders(self) -> dict[str, Encoder]:
        specs, columns = self.description.custom_encodings, self.description.columns
        return {n: custom_encoder(spec, 1, columns.get(n, ())) for n, spec in specs.items()}

    @cached_property
    def _reads_sequences(self) -> bool:
        """A model of precomputed vectors or headers alone does not."""
        specs = self.description.custom_encodings
        given = {name for name, spec in specs.items() if not spec.language_model}
        return not given or given != set(self.description.encodings)

    def _context(self, annotation: Annotation) -> Genome | None:
        """An annotation that is there to splice by need not give genomic context too."""
        if not reads_annotation(self.description.encodings):
            if self.genome_fasta:
                return None
            raise InputError("this model was trained without an annotation, so it cannot use one")
        if self.genome_fasta and not annotation.coding.any() and not self.method.needs_annotation:
            warnings.warn(
                "genomic context is not used, as the annotation holds no coding gene; add a "
                "reference annotation for better predictions",
                stacklevel=1,
            )
            return None
        return checked_genome(annotation, trained_density(self.method, self.description.simulated))

    def checked(self, records: Iterable[Record] | None) -> Iterable[Record]:
        """The records given, or else those spliced from the genome, with warnings on the way."""
        if (records is None) == (self.genome_fasta is None):
            raise InputError("give either a FASTA file of transcripts, or a genome to splice")
        if records is None:
            from lncloc.formats.splicing import spliced_records

            assert self.genome_fasta
            assert self.annotation
            records = spliced_records(self.genome_fasta, self.annotation)
        elif self.annotation:
            records = watching_ids(records, self.annotation)
        return screening.watching_orientation(records)

    def tables(self, records: Iterable[Record]) -> Iterator[Table]:
        return map(self.table, record_batches(records))

    def table(self, records: Sequence[Record]) -> Table:
        """One row per record and target."""
        sheet = self.model_sheet(records)
        if self.atlas or self.cohort:
            add_evidence(sheet, self.atlas, self.cohort, self.annotation)
        return sheet.table()

    def trimmed(self, record: Record) -> Record:
        """The record as the model is given it: without its poly(A) tail."""
        body = without_tail(record.sequence)
        if not self.description.trims_trailing_a and len(record.sequence) - len(body) < _REAL_TAIL:
            return record
        return Record(record.id, body, record.header)

    def features(self, records: Sequence[Record]) -> Features:
        skipped = {*self._custom_encoders, *(() if self.genome else NEEDS_ANNOTATION)}
        built_in = [name for name in self.description.encodings if name not in skipped]
        loci = [self.genome.locus(record.id) for record in records] if self.genome else []
        sequences = [record.sequence for record in records]
        features = encode([*built_in, *screening.ENCODINGS], sequences, loci)
        blocks = {name: encoder(records) for name, encoder in self._custom_encoders.items()}
        ids = np.array([record.id for record in records], object)
        return Features(features.sequences, {**features.blocks, **blocks}, ids)

    def model_sheet(self, records: Sequence[Record]) -> Sheet:
        """What the model alone says."""
        bodies = list(map(self.trimmed, records))
        sheet = Sheet(records, self.targets, self.description.classes, self.explain)
        pairs = list(zip(records, bodies, strict=True))
        sheet.refusals[:] = [screening.refusal(r.sequence, body.sequence) for r, body in pairs]
        sheet.readable = sheet.refusals == ""
        if not sheet.readable.any():
            return sheet
        rows = np.flatnonzero(sheet.readable)
        features = self.features(list(compress(bodies, sheet.readable)))
        if self._reads_sequences:
            sheet.refusals[rows] = screening.oddities(features, self._is_human)
        usual = np.flatnonzero(sheet.refusals[rows] == "")
        if len(usual) < len(rows):
            rows, features = rows[usual], features.take(usual)
        if len(rows):
            add_scores(sheet, rows, features, self.description, self.method)
            sheet.doubts[rows] = list(screening.mrna_notes((bodies[r] for r in rows), features))
            sheet.notes[rows] = [self._note(*pairs[row]) for row in rows]
        return sheet

    def _note(self, record: Record, body: Record) -> str:
        shortest, longest = self.description.lengths
        length, notes = len(body.sequence), []
        if self.description.simulated:
            notes.append("model trained on simulated data")
        if not shortest <= length <= longest:
            notes.append(f"outside the training range of {shortest} to {longest} nt")
        if length < LONG_RNA:
            notes.append(f"under {LONG_RNA} nt: not a long RNA")
        if self._is_human and screening.is_of_another_species(record):
            notes.append("its header names another species; the model learnt from human RNA")
        if self.genome:
            structure = self.genome.annotation.get(record.id)
            if obstacle := self.genome.obstacle(record.id):
                notes.append(obstacle)
            elif structure and not length <= structure.length <= len(record.sequence):
                notes.append(f"annotated as {structure.length} nt long")
        if not self.method.calibrated:
            notes.append("probability not calibrated")
        return "; ".join(notes)


def _own_cohort(matrix: PathLike, atlas: Atlas | None) -> "OwnCohort":
    from lncloc.evidence.own_cohort import OwnCohort  # slow to import

    return OwnCohort.read(matrix, atlas or Atlas())
