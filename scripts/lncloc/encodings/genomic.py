"""Encodings of a transcript's annotation. A transcript without a locus gets NaN throughout.

Only the transcript's own exons and one transcript per coding gene are read, so no value depends
on how many isoforms or non-coding genes a release lists.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from lncloc.encodings.batch import Batch, Columns, table
from lncloc.encodings.genome import NEIGHBOURHOOD, Locus
from lncloc.encodings.strands import Strand
from lncloc.formats.annotation import Structure
from lncloc.formats.annotation.exons import NO_EXONS

_FAR = 1_000_000
_SHARED_PROMOTER = 1_000
_DENSITY_RADII_KB = (50, 250, 1_000, NEIGHBOURHOOD // 1_000)
_PLACEHOLDER = Locus(Structure("", "+", [(0, 1)]), Strand(NO_EXONS), Strand(NO_EXONS))


def exons(batch: Batch) -> Columns:
    """Exon count, exon and intron sizes from 5' to 3', and the span on the genome."""
    rows = [_exon_traits((locus or _PLACEHOLDER).structure) for locus in batch.loci]
    return list(rows[0]), _blank_unplaced(batch, np.array([list(row.values()) for row in rows]))


def context(batch: Batch) -> Columns:
    """Distance to, overlap with and density of coding genes, on each strand."""
    loci = [locus or _PLACEHOLDER for locus in batch.loci]
    by_strand = defaultdict(list)
    for row, locus in enumerate(loci):
        by_strand[locus.sense].append(row)
    parts = [table(_context([loci[row] for row in rows])) for rows in by_strand.values()]
    order = np.argsort(np.concatenate(list(by_strand.values())))
    return parts[0][0], _blank_unplaced(batch, np.vstack([values for _, values in parts])[order])


def _blank_unplaced(batch: Batch, values: np.ndarray) -> np.ndarray:
    values[[locus is None for locus in batch.loci]] = np.nan
    return values


def _exon_traits(structure: Structure) -> dict[str, float]:
    edges = [edge for exon in structure.exons for edge in exon]
    steps = [right - left for left, right in pairwise(edges)]
    if structure.strand == "-":
        steps.reverse()
    exons, introns = steps[::2], [max(size, 0) for size in steps[1::2]] or [0]
    span = structure.end - structure.start
    sizes = {
        "exon_count": len(exons) - 1,
        "span": span,
        "first_exon": exons[0],
        "last_exon": exons[-1],
        "longest_exon": max(exons),
        "shortest_exon": min(exons),
        "mean_exon": sum(exons) / len(exons),
        "longest_inner_exon": max(exons[1:-1], default=0),
        "first_intron": introns[0],
        "last_intron": introns[-1],
        "longest_intron": max(introns),
        "shortest_intron": min(introns),
    }
    logs = dict(zip((f"log_{name}" for name in sizes), np.log1p(list(sizes.values())), strict=True))
    return logs | {"unspliced": len(exons) == 1, "exonic_share": sum(exons) / span}


def _context(loci: list[Locus]) -> dict[str, np.ndarray]:
    """The context of transcripts that share a chromosome and a strand."""
    structures = [locus.structure for locus in loci]
    first, sense, antisense = loci[0]
    forward = first.strand == "+"
    columns = {
        f"{side}_{name}": values
        for side, genes, same_way in (("sense", sense, True), ("antisense", antisense, False))
        for name, values in _neighbours(structures, genes, forward, forward == same_way).items()
    }
    promoter = np.array([s.start if forward else s.end for s in structures])
    for radius in _DENSITY_RADII_KB:
        window = promoter + np.array([[-radius], [radius]]) * 1000
        before, through = np.add(
            *(genes.middles.searchsorted(window) for genes in (sense, antisense))
        )
        columns[f"log_genes_within_{radius}kb"] = np.log1p(through - before)
    return columns


def _neighbours(
    structures: list[Structure], genes: Strand, forward: bool, genes_forward: bool
) -> dict[str, np.ndarray]:
    left, right = np.array([(s.start, s.end) for s in structures]).T
    own = {"5p": left, "3p": right} if forward else {"5p": right, "3p": left}
    theirs = (genes.starts, genes.ends) if genes_forward else (genes.ends, genes.starts)
    columns = {}
    for end, position in own.items():
        columns[f"gene_covers_{end}"] = genes.bodies.between(position - 1, position + 1) > 0
        for landmark, sites in zip(("start", "end"), theirs, strict=True):
            sides = _distances(position, sites)
            upstream, downstream = sides if forward else sides[::-1]
            columns[f"log_{end}_to_upstream_gene_{landmark}"] = upstream
            columns[f"log_{end}_to_downstream_gene_{landmark}"] = downstream
            columns[f"log_{end}_to_gene_{landmark}"] = np.minimum(upstream, downstream)
    overlap = genes.bodies.between(left, right) / (right - left)
    gap = np.minimum(_distances(left, genes.ends)[0], _distances(right, genes.starts)[1])
    owner = np.repeat(np.arange(len(structures)), [len(s.exons) for s in structures])
    shared = genes.exons.between(*np.array([exon for s in structures for exon in s.exons]).T)
    return columns | {
        "gene_overlap": overlap,
        "exon_overlap": np.bincount(owner, shared) / [s.length for s in structures],
        "log_gene_distance": np.where(overlap > 0, 0, gap),
        "shared_promoter": columns["log_5p_to_gene_start"] < np.log1p(_SHARED_PROMOTER),
    }


def _distances(positions: np.ndarray, sites: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Log distance to the nearest site on the left, and on the right."""
    fenced = np.concatenate([[-np.inf], sites, [np.inf]])
    left = positions - fenced[np.searchsorted(fenced, positions, "right") - 1]
    right = fenced[np.searchsorted(fenced, positions, "left")] - positions
    return np.log1p(np.minimum(left, _FAR)), np.log1p(np.minimum(right, _FAR))
