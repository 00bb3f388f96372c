"""The genes of an atlas, and the names that lead to them."""

import re
import string
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from lncloc.names import unversioned

NO_GENE = -1
CODING = "protein_coding"

_PUNCTUATION = re.compile(r"[\W_]+")
_KEY_LETTERS = [letter.encode() for letter in string.ascii_uppercase + string.digits]


class Naming(IntEnum):
    """How a name belongs to a gene, from the firmest way to the loosest."""

    ID = 0
    SYMBOL = 1
    FORMER_SYMBOL = 2
    ALIAS = 3


_NAMINGS = tuple(Naming)


class Match(NamedTuple):
    naming: Naming
    row: int


@dataclass(frozen=True)
class Genes:
    """One row per gene of any kind. The lncRNAs, which have estimates, come first."""

    ids: np.ndarray
    """Empty for a gene that only NCBI lists."""

    symbols: np.ndarray
    biotype_codes: np.ndarray
    biotype_texts: np.ndarray

    @cached_property
    def biotypes(self) -> np.ndarray:
        return self.biotype_texts.astype(object)[self.biotype_codes]

    @cached_property
    def is_coding(self) -> np.ndarray:
        return (self.biotype_texts == CODING)[self.biotype_codes]

    def ids_of(self, rows: np.ndarray) -> np.ndarray:
        return np.where(rows == NO_GENE, "", self.ids[rows]).astype(object)

    def symbols_of(self, rows: np.ndarray) -> np.ndarray:
        return np.where(rows == NO_GENE, "", self.symbols[rows]).astype(object)

    def label(self, row: int) -> str:
        return str(self.symbols[row] or self.ids[row])


@dataclass(frozen=True)
class Names:
    """One entry per name and gene, sorted by key and then by naming."""

    keys: np.ndarray
    namings: np.ndarray
    genes: np.ndarray
    spellings: np.ndarray
    """A checksum of the name with its punctuation; 0 for an id."""

    @classmethod
    def of(cls, entries: Iterable[tuple[str, Naming, int]]) -> "Names":
        """From (name, how it belongs, the gene's row)."""
        firmest: dict[tuple[bytes, int], tuple[bytes, Naming, int, int]] = {}
        for name, naming, row in sorted(entries, key=lambda entry: entry[1]):
            if key := name_key(name):
                spelling = 0 if naming == Naming.ID else _spelling(name)
                firmest.setdefault((key, row), (key, naming, row, spelling))
        keys, namings, rows, spellings = zip(*sorted(firmest.values()), strict=True)
        return cls(
            np.array(keys),
            np.array(namings, np.int8),
            np.array(rows, np.int32),
            np.array(spellings, np.uint16),
        )

    def matches(self, name: str) -> list[Match]:
        """Every gene that bears the name, the firmest first."""
        return self.matches_of([name])[0]

    def matches_of(self, names: Sequence[str]) -> list[list[Match]]:
        # A longer key would be cut, or else NumPy would widen all ours to compare them.
        keys = [key if len(key) <= self.keys.itemsize else b"" for key in map(name_key, names)]
        asked = np.array(keys, self.keys.dtype)
        firsts, ends = (self.keys.searchsorted(asked, side).tolist() for side in ("left", "right"))
        return list(map(self._matches_among, map(range, firsts, ends), names))

    def rows(self, names: Iterable[str]) -> np.ndarray:
        """The gene that each name most firmly belongs to, unless two share that place."""
        return np.array([_firmest(matches) for matches in self.matches_of(list(names))], int)

    def near(self, name: str) -> list[tuple[int, Match]]:
        """Symbols and aliases that differ by one slip, by a missing last character, or by both.

        Each comes with the number of those differences.
        """
        key = name_key(name)
        if len(key) >= self.keys.itemsize:
            return []
        slips = np.array(_slips(key))
        entries = self.keys.searchsorted(slips).clip(max=len(self.keys) - 1)
        missing = np.strings.str_len(self.keys[entries]) - np.strings.str_len(slips)
        found = np.strings.startswith(self.keys[entries], slips) & (missing <= 1)
        found &= self.namings[entries] != Naming.ID
        pairs = zip(missing[found].tolist(), entries[found], strict=True)
        return [(1 + extra, self._match(entry)) for extra, entry in pairs]

    def _matches_among(self, entries: Sequence[int], name: str) -> list[Match]:
        if len(entries) > 1:
            # Punctuation is forgiven, unless it tells names apart, as in RP11-1.2 and RP1-11.2.
            entries = [e for e in entries if self.spellings[e] == _spelling(name)] or entries
        return list(map(self._match, entries))

    def _match(self, entry: int) -> Match:
        return Match(_NAMINGS[self.namings.item(entry)], self.genes.item(entry))


def name_key(name: str) -> bytes:
    """A name without case, punctuation or version. Atlases hold these: a change is a new format."""
    stem, _, version = name.partition(".")
    if stem.startswith("ENS") and stem[4:].isdigit() and version.isdigit():
        return stem.encode()  # the commonest case, several times faster
    bare = unversioned(normalize("NFKC", name).strip().upper()).removesuffix("_PAR_Y")
    return _PUNCTUATION.sub("", bare).encode()


def _firmest(matches: list[Match]) -> int:
    tied = len(matches) > 1 and matches[0].naming == matches[1].naming
    return matches[0].row if matches and not tied else NO_GENE


def _spelling(name: str) -> int:
    return zlib.crc32(name.strip().upper().encode()) & 0xFFFF


def _slips(key: bytes) -> list[bytes]:
    """With one character left out, swapped with the next, replaced or added."""
    slips = []
    for cut in range(len(key) + 1):
        head, tail = key[:cut], key[cut:]
        slips += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        slips += [head + letter + rest for letter in _KEY_LETTERS for rest in (tail, tail[1:])]
    return slips
