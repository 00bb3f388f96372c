"""`lncloc audit`: the related pairs of two files, and what they add up to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lncloc.atlas.genes import NO_GENE, Naming
from lncloc.atlas.recognition import recognise
from lncloc.atlas.store import Atlas
from lncloc.auditing.middle import MIN_GENES, missing_middle
from lncloc.auditing.pairs import Pair, Relation, Transcript, related_pairs
from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from lncloc.formats.output import Table
from lncloc.names import unversioned

MAX_LENGTH = 1_000_000
"""Five times the longest human transcript. Aligning takes time with the square of the length."""

_RELATIONS = {
    Relation.IDENTICAL: "an identical sequence",
    Relation.SIMILAR: "a similar sequence",
    Relation.SHARED_EXON: "a shared exon",
    Relation.SAME_GENE: "the same gene",
}


class Audit(NamedTuple):
    pairs: Table
    summary: str


class _File(NamedTuple):
    name: str
    transcripts: list[Transcript]
    atlas_rows: np.ndarray


def audit(train: Iterable[Record], test: Iterable[Record], atlas: Atlas | None = None) -> Audit:
    """One row per related pair of a test and a training transcript, and one finding per line."""
    atlas = atlas or Atlas()
    training, tested = _read("Training", list(train), atlas), _read("Test", list(test), atlas)
    pairs = related_pairs(training.transcripts, tested.transcripts)
    lines = [
        *_overlap(pairs, training, tested),
        *(_middle(file, atlas) for file in (tested, training)),
        *(_contents(file) for file in (tested, training)),
    ]
    return Audit(_table(pairs, training, tested), "\n".join(lines))


def _read(name: str, records: Sequence[Record], atlas: Atlas) -> _File:
    for record in records:
        if len(record.sequence) > MAX_LENGTH:
            raise InputError(
                f"{name.lower()} record {record.id} is over the limit of {MAX_LENGTH:,} nt; "
                "give transcripts, not genomes"
            )
    recognised = zip(records, recognise(atlas, records).rows.tolist(), strict=True)
    rows = [_row_by_id(record, atlas) if row == NO_GENE else row for record, row in recognised]
    transcripts = [
        Transcript(record.id, record.sequence, _gene_names(record, row, atlas))
        for record, row in zip(records, rows, strict=True)
    ]
    return _File(name, transcripts, np.array(rows, int))


def _row_by_id(record: Record, atlas: Atlas) -> int:
    """An id names its gene even if the sequence is new to the atlas. A symbol may be a mouse's."""
    matches = (
        match for name in (record.id, record.gene or "") for match in atlas.names.matches(name)
    )
    return next((match.row for match in matches if match.naming == Naming.ID), NO_GENE)


def _gene_names(record: Record, row: int, atlas: Atlas) -> tuple[str, ...]:
    in_atlas = "" if row == NO_GENE else str(atlas.genes.ids[row] or atlas.genes.symbols[row])
    return tuple(filter(None, (in_atlas, unversioned(record.gene or ""))))


def _table(pairs: list[Pair], training: _File, tested: _File) -> Table:
    return {
        "test": np.array([tested.transcripts[pair.test].id for pair in pairs], object),
        "train": np.array([training.transcripts[pair.train].id for pair in pairs], object),
        "relation": np.array([pair.relation.value for pair in pairs], object),
        "identity": np.array([pair.identity for pair in pairs], float),
        "gene": np.array([pair.gene for pair in pairs], object),
    }


def _overlap(pairs: list[Pair], training: _File, tested: _File) -> Iterator[str]:
    related, count = len({pair.test for pair in pairs}), len(tested.transcripts)
    if not related:
        yield f"None of the {count:,} test transcripts is related to a training transcript."
        return
    yield (
        f"Related to a training transcript: {related:,} of the {count:,} test transcripts "
        f"({related / count:.0%}), through {len({pair.train for pair in pairs}):,} of the "
        f"{len(training.transcripts):,} in training."
    )
    counted: set[int] = set()
    closest = []
    for relation, words in _RELATIONS.items():
        if new := {pair.test for pair in pairs if pair.relation == relation} - counted:
            closest.append(f"{words} for {len(new):,}")
            counted |= new
    yield f"The closest tie is {', '.join(closest)}."
    yield f"Genes known to be in both files: {len({pair.gene for pair in pairs} - {''}):,}."


def _middle(file: _File, atlas: Atlas) -> str:
    estimates = atlas.estimates
    by_target = dict(zip(atlas.targets, estimates.measured_cnrci.T, strict=True))
    chosen = np.isin(np.arange(atlas.size), file.atlas_rows)
    if gap := missing_middle(by_target, chosen):
        return (
            f"{file.name} file: the middle of lncATLAS is missing. Of its {gap.genes:,} genes "
            f"measured for {gap.target}, {gap.share:.0%} lie between {gap.band[0]:g} and "
            f"{gap.band[1]:g}, against {gap.expected:.0%} in lncATLAS."
        )
    genes = estimates.measured[chosen].any(axis=1).sum()
    if genes < MIN_GENES:
        return f"{file.name} file: too few genes of lncATLAS ({genes}) to judge the middle."
    return f"{file.name} file: no sign that the middle is missing, in {genes:,} genes of lncATLAS."


def _contents(file: _File) -> str:
    sequences = [transcript.sequence for transcript in file.transcripts if transcript.sequence]
    known = sum(bool(transcript.genes) for transcript in file.transcripts)
    return (
        f"{file.name} file: {len(file.transcripts):,} read, {len(sequences):,} with a sequence, "
        f"{len(set(sequences)):,} distinct, {known:,} of a known gene."
    )
