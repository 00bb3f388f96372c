"""Where along a transcript the signal lies."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lncloc.encodings.traits import MOTIFS
from lncloc.errors import InputError
from lncloc.formats.annotation import Structure
from lncloc.formats.fasta import Record
from lncloc.formats.output import Table, rounded
from lncloc.prediction.driver_names import MOTIF_NAMES
from lncloc.prediction.predictor import Predictor

MAX_LENGTH = 250_000
CNRCI = "CNRCI"
_MOST_WINDOWS = 50
_NARROWEST = 25
_REPLACEMENTS = 8
_TOO_COMMON = ("c_run", "g_run")  # to be worth marking


class Profile(NamedTuple):
    """Positions count from 0 at the 5' end."""

    id: str
    targets: list[str]
    edges: np.ndarray
    effects: np.ndarray
    """Targets by windows: how far a window lifts the score above other stretches in its place."""

    unit: str
    motifs: dict[str, np.ndarray]
    """Where each known motif starts."""

    structure: Structure | None
    """None unless the annotation holds exons that add up to the sequence."""

    simulated: bool

    @property
    def exon_edges(self) -> np.ndarray:
        structure = self.structure
        return np.array([0, *structure.junctions, structure.length] if structure else [])

    def table(self) -> Table:
        """One row per target and window. Coordinates count from 1 and include both ends."""
        first, last = self.edges[:-1], self.edges[1:] - 1
        windows: Table = {
            "id": np.array(self.id, object),
            "target": np.array(self.targets, object)[:, None],
            "start": first + 1,
            "end": last + 1,
            "effect": rounded(self.effects),
            "unit": np.array(self.unit + (" (simulated)" if self.simulated else ""), object),
            "motifs": np.array([self._motifs_in(*pair) for pair in pairwise(self.edges)], object),
            "exons": np.array("", object),
            "locus": np.array("", object),
        }
        if self.structure:
            ends = np.column_stack([first, last])
            exons = self.exon_edges.searchsorted(ends, "right").tolist()
            windows["exons"] = np.array(
                [f"{a} to {b}" if a < b else str(a) for a, b in exons], object
            )
            windows["locus"] = np.array(_loci(self.structure, ends), object)
        shape = self.effects.shape
        return {name: np.broadcast_to(values, shape).ravel() for name, values in windows.items()}

    def _motifs_in(self, start: int, end: int) -> str:
        found = self.motifs.items()
        return "; ".join(name for name, at in found if ((start <= at) & (at < end)).any())


def profile(predictor: Predictor, record: Record) -> Profile:
    """Replacements come from the same transcript, so length and overall composition stay put."""
    body = predictor.trimmed(record)
    sequence = body.sequence
    if len(sequence) > MAX_LENGTH:
        raise InputError(f"{record.id} is over {MAX_LENGTH:,} nt, the limit for a profile")
    if reason := predictor.model_sheet([record]).refusals[0]:
        raise InputError(f"{record.id} has no profile, because it is not scored: {reason}")
    windows = min(_MOST_WINDOWS, len(sequence) // _NARROWEST)
    edges = np.linspace(0, len(sequence), windows + 1).astype(int)
    variants = [body]
    for start, end in pairwise(edges):
        for source in np.linspace(0, len(sequence) - (end - start), _REPLACEMENTS).astype(int):
            patched = sequence[:start] + sequence[source : source + end - start] + sequence[end:]
            variants.append(body._replace(sequence=patched))
    scores, unit = _scores(predictor, variants)
    effects = scores[:, :1] - scores[:, 1:].reshape(len(scores), windows, -1).mean(axis=2)
    structure = predictor.annotation.get(record.id) if predictor.annotation else None
    is_placed = structure is not None and structure.strand != "."
    fits = structure and is_placed and len(sequence) <= structure.length <= len(record.sequence)
    return Profile(
        record.id,
        predictor.targets,
        edges,
        effects,
        unit,
        _known_motifs(sequence),
        structure if fits else None,
        predictor.description.simulated,
    )


def _scores(predictor: Predictor, records: list[Record]) -> tuple[np.ndarray, str]:
    """Targets by records, and their unit."""
    by_target = predictor.method.predict(predictor.features(records))
    chosen = [by_target[target] for target in predictor.targets]
    if chosen[0].cnrci is not None:
        return np.array([np.asarray(prediction.cnrci)[:, 0] for prediction in chosen]), CNRCI
    classes = predictor.description.classes
    shown = 1 if len(classes) == 2 else chosen[0].probabilities[0].argmax()
    scores = np.array([prediction.probabilities[:, shown] for prediction in chosen])
    return scores, f"probability of {classes[shown]}"


def _known_motifs(sequence: str) -> dict[str, np.ndarray]:
    starts = {
        MOTIF_NAMES[name]: [match.start() for match in re.finditer("|".join(words), sequence)]
        for name, words in MOTIFS.items()
        if name not in _TOO_COMMON
    }
    return {name: np.array(found) for name, found in starts.items() if found}


def _loci(structure: Structure, ends: np.ndarray) -> list[str]:
    """For each pair of positions in the transcript, their span as a genome browser takes it."""
    bases = np.concatenate([np.arange(start, end) + 1 for start, end in structure.exons])
    spans = np.sort((bases[::-1] if structure.strand == "-" else bases)[ends], axis=1)
    return [f"{structure.chromosome}:{left}-{right}" for left, right in spans.tolist()]
