"""Finding a gene's row in a table, under whatever name it goes by."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lncloc.names import unversioned

if TYPE_CHECKING:
    from lncloc.atlas.store import Atlas

ABSENT = -1


@dataclass(frozen=True)
class GeneIndex:
    """With an atlas, a gene's transcripts and symbols lead to its row too."""

    rows: dict[str, int]
    atlas: "Atlas | None"

    @classmethod
    def of(cls, ids: Sequence[str], atlas: "Atlas | None" = None) -> tuple["GeneIndex", np.ndarray]:
        """The index, and the gene's row for each id."""
        # StringTie and GENCODE join several names with bars.
        firsts, seconds = zip(*((f"{name}|").split("|")[:2] for name in ids), strict=True)
        first_ids, first_aliases = _known_ids(firsts, atlas)
        second_ids, _ = _known_ids(seconds, atlas)
        claimed = {*first_ids, *second_ids}
        genes: dict[str, int] = {}
        rows: dict[str, int] = {}
        owners = []
        for name, first, *known, alias in zip(
            ids, map(unversioned, firsts), first_ids, second_ids, first_aliases, strict=True
        ):
            # An assembler's G1 is not the gene once called so, if that gene has a row of its own.
            gene = next(filter(None, [*known, "" if alias in claimed else alias]), first)
            owners.append(genes.setdefault(gene, len(genes)))
            for key in (gene, first, name):
                rows.setdefault(key, owners[-1])
        return cls(rows, atlas), np.array(owners)

    def find(self, *namings: Sequence[str]) -> np.ndarray:
        """Each list names the same things in another way. The first name that is there counts."""
        found = np.full(len(namings[0]), ABSENT)
        for names in namings:
            for keys in (map(unversioned, names), _known_ids(names, self.atlas)[0]):
                rows = [self.rows.get(key, ABSENT) if key else ABSENT for key in keys]
                found = np.where(found == ABSENT, rows, found)
        return found.astype(int)


def _known_ids(names: Sequence[str], atlas: "Atlas | None") -> tuple[list[str], list[str]]:
    """Gene ids, or empty: by Ensembl id or current symbol, and by any other name."""
    if not atlas or not any(names):
        return [""] * len(names), [""] * len(names)
    rows = atlas.names.rows(names)
    ids, typed = atlas.genes.ids_of(rows), np.strings.upper(names)
    is_firm = np.strings.startswith(typed, "ENS")
    is_firm |= typed == np.strings.upper(atlas.genes.symbols[rows])
    is_alias = ~is_firm & (np.strings.find(typed, ".") < 0)  # an assembler's PB.1 is not PB1
    return np.where(is_firm, ids, "").tolist(), np.where(is_alias, ids, "").tolist()
