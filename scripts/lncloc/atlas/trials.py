"""How well a sketch recognises transcripts that it does not hold."""

import numpy as np
import pandas as pd
from Bio.Seq import reverse_complement

from lncloc.atlas.genes import NO_GENE
from lncloc.atlas.recognition import by_sequence
from lncloc.atlas.sketch import Sketch

_FOLDS = 5
_SEED = 0


def recognition_table(sequences: np.ndarray, genes: np.ndarray) -> pd.DataFrame:
    """Per kind of query, how many are recognised by sequence alone, and as their own gene."""
    folds = np.random.default_rng(_SEED).permutation(len(genes)) % _FOLDS
    left_out, has_sister = np.full(len(genes), NO_GENE), np.zeros(len(genes), bool)
    for fold in range(_FOLDS):
        asked = folds == fold
        sketch = Sketch.of(sequences[~asked].tolist(), genes[~asked])
        left_out[asked] = by_sequence(sketch, sequences[asked].tolist())
        has_sister[asked] = np.isin(genes[asked], genes[~asked])
    whole = Sketch.of(sequences.tolist(), genes)
    trials = {
        "isoform left out": (left_out[has_sister], genes[has_sister]),
        "gene left out": (left_out[~has_sister], genes[~has_sister]),
        "in the sketch": (by_sequence(whole, sequences.tolist()), genes),
        "with a deletion": (by_sequence(whole, list(map(_with_deletion, sequences))), genes),
        "antisense": (by_sequence(whole, list(map(reverse_complement, sequences))), genes),
    }
    table = pd.DataFrame(
        [
            (query, len(found), (found != NO_GENE).sum(), (found == true).sum())
            for query, (found, true) in trials.items()
        ],
        columns=["query", "transcripts", "recognised", "as_own_gene"],
    )
    return table.assign(
        share_recognised=table["recognised"] / table["transcripts"],
        share_as_own_gene=table["as_own_gene"] / table["recognised"],
    )


def _with_deletion(sequence: str) -> str:
    """Without the third of its five fifths."""
    fifth = len(sequence) // 5
    return sequence[: 2 * fifth] + sequence[3 * fifth :]
