"""Running totals of a prediction, for its closing lines."""

import warnings
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from lncloc.formats.output import Table
from lncloc.models.joint import SEQUENCE_MODEL
from lncloc.prediction.further_evidence import EXPRESSION_SCORE
from lncloc.prediction.predictor import Predictor


@dataclass
class Tally:
    """Numbers of transcripts."""

    by_model: Counter[str] = field(default_factory=Counter)
    """Under "" are those that no model scored."""

    recognised: int = 0
    expressed: int = 0
    """Those that the user's expression matrix has a score for."""

    @classmethod
    def of(cls, table: Table, targets: int) -> "Tally":
        first = {name: column[::targets] for name, column in table.items()}
        recognised = (first["gene"] != "").sum() if "gene" in first else 0
        expressed = np.isfinite(first.get(EXPRESSION_SCORE, [])).sum()
        return cls(Counter(first["model"].tolist()), int(recognised), int(expressed))

    def add(self, other: "Tally") -> None:
        self.by_model += other.by_model
        self.recognised += other.recognised
        self.expressed += other.expressed


def check_expressed(tally: Tally, predictor: Predictor) -> None:
    if predictor.cohort and not tally.expressed:
        warnings.warn(
            "the expression matrix changes nothing, as none of the transcripts or their genes is "
            "expressed in it; do its first column and the FASTA headers use the same ids?",
            stacklevel=1,
        )


def summary(tally: Tally, predictor: Predictor) -> str:
    total = tally.by_model.total()
    parts = [
        f"{count:,} scored by the {name} model" if name else f"{count:,} that no model scores"
        for name, count in tally.by_model.items()
    ]
    noun = "transcript" if total == 1 else "transcripts"
    sentences = [f"{total:,} {noun}: {', '.join(parts)}."]
    if predictor.atlas:
        sentences.append(f"Recognised as known genes of the atlas: {tally.recognised:,}.")
    if predictor.genome and tally.by_model.keys() <= {SEQUENCE_MODEL, ""}:
        sentences.append("The annotation was used for none of them: see the column `note`.")
    if predictor.cohort:
        sentences.append(
            f"{predictor.cohort} Transcripts with a score from it: {tally.expressed:,}."
        )
    return " ".join(sentences)
