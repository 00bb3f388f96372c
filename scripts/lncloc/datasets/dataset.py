"""The one form that every data set takes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lncloc.datasets.labels import Labels
from lncloc.encodings.tails import without_tail
from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from lncloc.formats.files import PathLike
from lncloc.names import MEAN

_LABEL = "label:"


@dataclass(frozen=True)
class Dataset:
    transcripts: pd.DataFrame
    """Indexed by id: `gene`, `sequence`, `header`, `external` (in the test set), later `group`."""

    table: pd.DataFrame
    """The same index, and one column per target, of CNRCI values or class names."""

    def __len__(self) -> int:
        return len(self.transcripts)

    @property
    def labels(self) -> Labels:
        return Labels.from_table(self.table)

    @property
    def lines(self) -> pd.DataFrame:
        """The labels without `mean`, which is computed from them."""
        return self.table.drop(columns=MEAN, errors="ignore")

    def several_lines(self, purpose: str) -> pd.DataFrame:
        if not self.labels.is_cnrci or self.lines.shape[1] < 2:
            raise InputError(f"{purpose} needs CNRCI values for two or more cell lines")
        return self.lines

    @property
    def sequences(self) -> list[str]:
        return self.transcripts["sequence"].tolist()

    @property
    def bodies(self) -> list[str]:
        """The sequences as models see them: without their poly(A) tails."""
        return list(map(without_tail, self.sequences))

    @property
    def groups(self) -> np.ndarray:
        return self.transcripts["group"].to_numpy()

    @property
    def group_count(self) -> int:
        """Groups are numbered from 0. Some numbers may belong to no modelled transcript."""
        return int(self.groups.max()) + 1

    def where(self, keep: np.ndarray | pd.Series) -> "Dataset":
        return Dataset(self.transcripts[keep], self.table[keep])

    def save(self, path: PathLike) -> None:
        self.transcripts.join(self.table.add_prefix(_LABEL)).to_parquet(path)

    @classmethod
    def load(cls, path: PathLike) -> "Dataset":
        stored = pd.read_parquet(path)
        labels = [column for column in stored.columns if column.startswith(_LABEL)]
        table = stored[labels].rename(columns=lambda column: column.removeprefix(_LABEL))
        return cls(stored.drop(columns=labels), table)


def as_records(transcripts: pd.DataFrame) -> list[Record]:
    return list(map(Record, transcripts.index, transcripts["sequence"], transcripts["header"]))
