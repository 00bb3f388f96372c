"""The rows of a batch while they are filled in: by the model first, then by further evidence."""

from collections.abc import Sequence

import numpy as np

from lncloc.calling import binary_calls
from lncloc.formats.fasta import Record
from lncloc.formats.output import Table, rounded
from lncloc.names import ESTIMATE, UNCERTAIN


class Sheet:
    def __init__(
        self, records: Sequence[Record], targets: list[str], classes: list[str], explain: bool
    ) -> None:
        self.records, self.targets, self.classes = records, targets, classes
        self.shape = len(records), len(targets)
        shown = classes[1:] if len(classes) == 2 else classes
        self.columns: Table = {
            "id": np.array([record.id for record in records], object)[:, None],
            "target": np.array(targets, object),
            **{name: self.numbers() for name in ("cnrci", *(f"p_{name}" for name in shown))},
            **{name: self.texts() for name in ("call", "note")},
            **{name: self.numbers() for name in ("cnrci_low", "cnrci_high")},
            "model": self.texts(),
        }
        """Each is records by targets, or broadcasts to that."""

        if explain:
            self.columns["drivers"] = self.texts()
        self.readable = np.zeros(len(records), bool)
        """The records that hold enough bases to be looked at."""

        self.refusals = np.full(len(records), "", object)
        """Why the model gave a record no score."""

        self.notes = np.full(len(records), "", object)
        self.doubts = np.full(len(records), "", object)
        """Notes that fall away once the record is known to be a lncRNA."""

        self.withheld = np.zeros(self.shape, bool)
        """Where a score has too little behind it for a call."""

    def numbers(self) -> np.ndarray:
        return np.full(self.shape, np.nan)

    def texts(self) -> np.ndarray:
        return np.full(self.shape, "", object)

    def revise(self, cells: np.ndarray, estimate: Sequence[np.ndarray]) -> None:
        """Replace the columns `ESTIMATE` where `cells` is true, and call again."""
        for name, values in zip(ESTIMATE, estimate, strict=True):
            self.columns[name][cells] = rounded(values[cells])
        self.columns["call"][cells] = binary_calls(self.columns["p_cytoplasm"][cells])

    def table(self) -> Table:
        """One row per record and target."""
        columns = dict(self.columns)
        is_called = (columns["call"] != "").any(axis=1)
        lead = np.where(is_called, "not scored by the model: ", "not scored: ").astype(object)
        refusals = np.where(self.refusals == "", "", lead + self.refusals)
        notes = joined(joined(refusals, self.notes), self.doubts)
        columns["note"] = joined(notes[:, None], columns["note"])
        columns["call"] = np.where(self.withheld, UNCERTAIN, columns["call"])
        return {
            name: np.broadcast_to(values, self.shape).ravel() for name, values in columns.items()
        }


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Notes, cell by cell."""
    has_first, has_second = first.astype(bool), second.astype(bool)
    notes = np.where(has_first, first, second)
    both = has_first & has_second
    notes[both] += "; " + np.broadcast_to(second, notes.shape)[both]
    return notes
