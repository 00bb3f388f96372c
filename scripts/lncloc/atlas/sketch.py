"""Hashes that tell which gene a sequence comes from, and from which no sequence can be read back.

A sequence is reduced to the hashes of a fixed sample of its 32-mers, as in FracMinHash. The sample
depends on the word alone, so two sequences sample the same words wherever they agree. Words are
read on the transcript's own strand, so an antisense transcript shares none.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from lncloc.atlas.genes import NO_GENE
from lncloc.encodings.letters import GOLDEN, opens_a_run
from lncloc.encodings.tails import without_tail

WORD = 32
"""Bases per word. At two bits each, a word fills a 64-bit integer."""

MAX_HASHES = 1_400_000
"""At six bytes each, this keeps an atlas under 15 MB. A larger source is sampled more thinly."""

_DENSEST = 16  # of every 256 words
# Copies of a repeat such as Alu seldom agree over a whole word, but often over its first half.
_MOST_GENES = 12  # that hold such a half outside repeats; families of paralogues are smaller
_SEED_DENSITY = 64  # of every 256 halves are counted
_REPEAT_REACH = 64  # bases to either side of such a half that count as repeat too
_BUCKET_SHIFT = 12  # leaves a million buckets, of about one hash each
_UNKNOWN = 4
_CODES = bytes(b"ACGT".index(letter) if letter in b"ACGT" else _UNKNOWN for letter in range(256))


class Overlap(NamedTuple):
    """What one sequence shares with the genes of a sketch. Words in repeats are not counted."""

    length: int
    identical: int
    """The gene that has this very transcript, with or without a poly(A) tail."""

    sampled: int
    known: int
    """Of the sampled words, those that any gene holds."""

    words: dict[int, int]
    """How many each gene holds, the most first."""


@dataclass(frozen=True)
class Sketch:
    density: np.ndarray
    """How many of every 256 words are sampled."""

    hashes: np.ndarray
    genes: np.ndarray
    """A hash is listed once for each gene that holds it. A repeat's gene is the largest integer."""

    digests: np.ndarray
    digest_genes: np.ndarray
    """The gene of each whole transcript's digest. Genes that have a transcript in common are
    copies that no sequence tells apart, and are left out."""

    @classmethod
    def of(cls, sequences: Sequence[str], genes: np.ndarray) -> "Sketch":
        """From transcripts, with the row of each one's gene."""
        narrow = np.min_scalar_type(genes.max() + 1)
        seeds = _repeat_seeds(sequences, genes)
        for density in range(_DENSEST, 0, -1):
            words, starts, owners = _sampled_words(sequences, density)
            hashes, holders = _hashed(words), genes[owners]
            before, after = seeds.searchsorted([starts - _REPEAT_REACH, starts + _REPEAT_REACH])
            holders[np.isin(hashes, hashes[after > before])] = np.iinfo(narrow).max
            hashes, holders = _distinct_pairs(hashes, holders)
            if len(hashes) <= MAX_HASHES:
                break
        whole = np.unique(np.column_stack([_digests(sequences), genes]), axis=0)
        duplicated_genes = whole[_copies(whole[:, 0]) > 1, 1]
        whole = whole[~np.isin(whole[:, 1], duplicated_genes)]
        return cls(
            density=np.array(density),
            hashes=hashes,
            genes=holders.astype(narrow),
            digests=whole[:, 0],
            digest_genes=whole[:, 1].astype(narrow),
        )

    def holds(self, gene: int) -> bool:
        return gene in self._sketched

    def overlaps(self, sequences: Sequence[str]) -> list[Overlap]:
        words, _, owners = _sampled_words(sequences, int(self.density))
        hashes, owners = _distinct_pairs(_hashed(words), owners)
        asked, entries = self._entries_of(hashes)
        askers, genes = owners[asked], self.genes[entries]
        is_first_holder = opens_a_run(asked)
        is_repeat = genes == np.iinfo(genes.dtype).max
        sampled, known, repeats = (
            np.bincount(counted, minlength=len(sequences))
            for counted in (owners, askers[is_first_holder], askers[is_repeat])
        )
        totals = np.column_stack([self._identical(sequences), sampled - repeats, known - repeats])
        overlaps = [
            Overlap(len(sequence), identical, sampled, known, {})
            for sequence, (identical, sampled, known) in zip(
                sequences, totals.tolist(), strict=True
            )
        ]
        pairs, counts = np.unique((askers << 32 | genes)[~is_repeat], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        for pair, count in zip(pairs[order].tolist(), counts[order].tolist(), strict=True):
            overlaps[pair >> 32].words[pair & 0xFFFFFFFF] = count
        return overlaps

    def _entries_of(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Positions in `hashes`, each with a position in the sketch that holds the same."""
        buckets = (hashes >> _BUCKET_SHIFT).astype(int)
        firsts = self._bucket_starts[buckets]
        sizes = self._bucket_starts[buckets + 1] - firsts
        asked = np.repeat(np.arange(len(hashes)), sizes)
        entries = np.arange(len(asked)) + (firsts - sizes.cumsum() + sizes)[asked]
        same = self.hashes[entries] == hashes[asked]
        return asked[same], entries[same]

    @cached_property
    def _bucket_starts(self) -> np.ndarray:
        """Hashes are spread evenly, so their leading bits find them faster than bisection does."""
        sizes = np.bincount(self.hashes >> _BUCKET_SHIFT, minlength=2 ** (32 - _BUCKET_SHIFT))
        return np.concatenate([[0], sizes.cumsum()]).astype(np.int32)

    @cached_property
    def _sketched(self) -> set[int]:
        return {*np.flatnonzero(np.bincount(self.genes)).tolist(), *self.digest_genes.tolist()}

    def _identical(self, sequences: Sequence[str]) -> np.ndarray:
        asked = _digests(sequences)
        at = self.digests.searchsorted(asked).clip(max=len(self.digests) - 1)
        return np.where(self.digests[at] == asked, self.digest_genes[at].astype(int), NO_GENE)


def _sampled_words(
    sequences: Sequence[str], density: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The words, where each starts in the joined sequences, and which sequence it is from."""
    gap = "N" * _REPEAT_REACH
    codes = np.frombuffer((gap.join(sequences) + gap).encode().translate(_CODES), np.uint8)
    bases = codes & 3
    twos = bases[:-1] * 4 + bases[1:]
    fours = twos[:-2] * 16 + twos[2:]
    # The first 12 bases, mixed into a byte, decide: only the chosen words are then read in full.
    # The offset keeps poly(A) out of the sample.
    mixed = (fours[:-8] * 167 ^ fours[4:-4]) * 109 + fours[8:] * 59 + 128
    known = codes != _UNKNOWN
    for half in (1, 2, 4, 8, 16):  # from single bases to whole words
        known = known[:-half] & known[half:]
    starts = np.flatnonzero(known & (mixed[: len(known)] < density))
    quarters = np.lib.stride_tricks.sliding_window_view(fours, WORD - 3)[:, ::4]
    words = np.ascontiguousarray(quarters[starts]).view("<u8").ravel()
    ends = np.cumsum([len(sequence) + len(gap) for sequence in sequences], dtype=int)
    counts = np.diff(starts.searchsorted(ends), prepend=0)
    return words, starts, np.repeat(np.arange(len(sequences)), counts)


def _repeat_seeds(sequences: Sequence[str], genes: np.ndarray) -> np.ndarray:
    """Where those words start whose first half occurs in many genes."""
    words, starts, owners = _sampled_words(sequences, _SEED_DENSITY)
    first_halves = words.astype(np.uint32)
    halves, _ = _distinct_pairs(first_halves, genes[owners])
    return starts[np.isin(first_halves, halves[_copies(halves) > _MOST_GENES])]


def _hashed(words: np.ndarray) -> np.ndarray:
    mixed = words * GOLDEN
    return ((mixed ^ mixed >> 32) * GOLDEN >> 32).astype(np.uint32)


def _digests(sequences: Sequence[str]) -> np.ndarray:
    digests = (blake2b(without_tail(s).encode(), digest_size=8).digest() for s in sequences)
    return np.frombuffer(b"".join(digests), "<i8")


def _distinct_pairs(hashes: np.ndarray, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sorted by hash. Sorting one packed integer is many times faster than `np.unique` of rows."""
    pairs = np.sort(hashes.astype(np.uint64) << 32 | numbers.astype(np.uint64))
    pairs = pairs[opens_a_run(pairs)]
    return (pairs >> 32).astype(np.uint32), (pairs & 0xFFFFFFFF).astype(int)


def _copies(values: np.ndarray) -> np.ndarray:
    """How often each of the sorted values occurs."""
    counts = np.unique(values, return_counts=True)[1]
    return np.repeat(counts, counts)
