"""A saved model's predictions for a labelled data set, for a comparison to score."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lncloc.atlas import store
from lncloc.atlas.recognition import recognise
from lncloc.datasets.dataset import Dataset, as_records
from lncloc.encodings.sets import reads_annotation
from lncloc.errors import InputError
from lncloc.evaluation.crossvalidation import prediction_table
from lncloc.formats.fasta import Record
from lncloc.names import MEAN
from lncloc.prediction.familiarity import seen_in_training
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.saved import SHIPPED, load_model


def apply_model(
    model: str | None, dataset: Dataset, annotation: Sequence[str], trust_pickle: bool
) -> pd.DataFrame:
    """The model alone, without the atlas's estimates. `attrs["notes"]` says what to mind."""
    folder = Path(model or SHIPPED)
    description, _ = load_model(folder, trust_pickle)
    if set(description.classes) != set(dataset.labels.classes):
        raise InputError(
            f"{folder} predicts {description.classes}, but the labels are {dataset.labels.classes}"
        )
    usable = annotation if reads_annotation(description.encodings) else ()
    predictor = Predictor(folder, usable, trust_pickle=trust_pickle)
    records = as_records(dataset.transcripts)
    predictions = predictor.method.predict(predictor.features([*map(predictor.trimmed, records)]))

    notes = ["was trained on simulated data."] if description.simulated else []
    seen = seen_in_training(folder, dataset, _known_genes(records))
    if seen is None:
        seen = np.zeros(len(dataset), bool)
        notes.append(
            "does not record what it trained on, so its score is inflated if it saw these genes. "
            "Train it again to have them set apart."
        )
    tables = []
    for target in dataset.labels.targets:
        own = target if target in predictions else _general_target(description.targets)
        if own:
            table = prediction_table(predictions[own], description.classes)
            tables.append(table.assign(id=dataset.transcripts.index, target=target, seen=seen))
        if own != target:
            notes.append(f"has no target {target}" + (f", so {own} stands in." if own else "."))
    if not tables:
        raise InputError(f"{folder} has none of these targets; it has {description.targets}")
    applied = pd.concat(tables)
    applied.attrs["notes"] = notes
    return applied


def _general_target(targets: list[str]) -> str | None:
    if MEAN in targets:
        return MEAN
    return targets[0] if len(targets) == 1 else None


def _known_genes(records: list[Record]) -> list[str]:
    """So that another isoform of a training gene is told, whatever it is called."""
    atlas = store.Atlas()
    return atlas.genes.ids_of(recognise(atlas, records).rows).tolist()
