"""Which known lncRNA a record is, going by its sequence and by the names in its header.

A wrong gene does more harm than none, so a name counts only if the sequence bears it out, and a
sequence only if it points to one gene.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from Bio.Seq import reverse_complement

from lncloc.atlas.genes import NO_GENE, Match, Naming
from lncloc.atlas.sketch import Overlap, Sketch
from lncloc.atlas.store import Atlas
from lncloc.formats.fasta import Record
from lncloc.names import LONG_RNA

_FEWEST_WORDS = 4
_SHARE = 0.2
"""Of a transcript's words, those that its gene must hold. Isoforms often share one exon only."""

_RIVAL = 0.1
"""The second gene's words may be this share of the first's. More suggests a paralogue."""

# A construct or fragment of a known transcript may have a stronger rival, if it is decisive:
_WHOLE = 0.8  # this share of its words is the gene's, and none is another gene's alone,
_LEAD = 30  # and the gene leads by as many words as 500 bases give, and by a factor of two

_SHARE_FOR_SYMBOL = 0.1
"""Mouse genes bear the same symbols, and share a few words with ours."""


class Recognition(NamedTuple):
    rows: np.ndarray
    notes: list[str]


class _Claim(NamedTuple):
    """A name in a header, and its genes."""

    name: str
    matches: list[Match]


def recognise(atlas: Atlas, records: Sequence[Record]) -> Recognition:
    """Each record's lncRNA or NO_GENE, and a note where there is something to doubt."""
    sequences = [record.sequence for record in records]
    overlaps = atlas.sketch.overlaps(sequences)
    found = _genes_of(atlas.sketch, sequences, overlaps)
    cases = zip(_claims(atlas, records), found, overlaps, strict=True)
    verdicts = [_verdict(atlas, *case) for case in cases]
    return Recognition(np.array([row for row, _ in verdicts], int), [note for _, note in verdicts])


def by_sequence(sketch: Sketch, sequences: Sequence[str]) -> np.ndarray:
    return np.array(_genes_of(sketch, sequences, sketch.overlaps(sequences)), int)


def _genes_of(sketch: Sketch, sequences: Sequence[str], overlaps: Sequence[Overlap]) -> list[int]:
    genes = list(map(_gene_of, overlaps))
    # A known transcript on the wrong strand would pass for an isoform of its antisense partner.
    partial = [
        at for at, gene in enumerate(genes) if gene != NO_GENE and not _is_whole(overlaps[at])
    ]
    turned = sketch.overlaps([reverse_complement(sequences[at]) for at in partial])
    for at, overlap in zip(partial, turned, strict=True):
        if _is_whole(overlap) and overlap.known > overlaps[at].known:
            genes[at] = NO_GENE
    return genes


def _gene_of(overlap: Overlap) -> int:
    if overlap.identical != NO_GENE or not _resembled(overlap):
        return overlap.identical
    (gene, words), (_, rival) = [*overlap.words.items(), (NO_GENE, 0)][:2]
    is_clear = rival <= _RIVAL * words
    is_decisive = _is_whole(overlap) and words >= max(rival + _LEAD, 2 * rival)
    return gene if is_clear or is_decisive else NO_GENE


def _resembled(overlap: Overlap) -> list[int]:
    enough = max(_FEWEST_WORDS, _SHARE * overlap.sampled)
    is_long = overlap.length >= LONG_RNA  # a shorter match is most likely a small RNA in its host
    return [gene for gene, words in overlap.words.items() if is_long and words >= enough]


def _is_whole(overlap: Overlap) -> bool:
    most = max(overlap.words.values(), default=0)
    return overlap.identical != NO_GENE or most == overlap.known >= _WHOLE * overlap.sampled


def _verdict(atlas: Atlas, claim: _Claim, found: int, overlap: Overlap) -> tuple[int, str]:
    name, matches = claim
    if found in [match.row for match in matches]:
        return found, ""
    label = atlas.genes.label
    if len(borne_out := [match.row for match in matches if _bears_out(overlap, match)]) == 1:
        return borne_out[0], ""

    # An alias may be any short word, and so contradicts nothing.
    named = [m.row for m in matches if m.naming == matches[0].naming != Naming.ALIAS]
    if len(named) != 1:
        if found == NO_GENE and (similar := " and ".join(map(label, _resembled(overlap)[:2]))):
            return found, f"resembles {similar}, but its gene is in doubt"
        return found, ""
    said = f"the header names {label(named[0])}"
    is_lncrna, is_coding = named[0] < atlas.size, atlas.genes.is_coding[named[0]]
    if found != NO_GENE and _is_whole(overlap) and (is_lncrna or is_coding):
        return found, f"{said}, but the sequence is that of {label(found)}"
    if not is_lncrna:
        return NO_GENE, f"{said}, a protein-coding gene" if is_coding else ""
    is_human = matches[0].naming == Naming.ID or not name.istitle()  # mouse symbols: Gas5
    if found == NO_GENE and is_human and not atlas.sketch.holds(named[0]):
        return named[0], "recognised by name alone: the atlas has no sequence to check it by"
    return NO_GENE, f"{said}, but the sequence matches no isoform of it that the atlas knows"


def _claims(atlas: Atlas, records: Sequence[Record]) -> list[_Claim]:
    """Per record, the first of its id, gene and symbol that the atlas knows."""
    claims = [_Claim("", [])] * len(records)
    for field in (attrgetter("id"), attrgetter("gene"), attrgetter("symbol")):
        # Parsing a header takes time, so only those that are still unknown are asked.
        names = {
            at: field(records[at]) or "" for at, claim in enumerate(claims) if not claim.matches
        }
        for at, matches in zip(names, atlas.names.matches_of(list(names.values())), strict=True):
            claims[at] = _Claim(names[at], matches)
    return claims


def _bears_out(overlap: Overlap, match: Match) -> bool:
    """Whether the named gene is at least a fair second, as between paralogues."""
    words = overlap.words.get(match.row, 0)
    leader = max(overlap.words.values()) if _resembled(overlap) else 0
    least = 0 if match.naming == Naming.ID else _SHARE_FOR_SYMBOL * overlap.sampled
    return words > max(least, _RIVAL * leader)
