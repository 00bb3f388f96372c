"""The study `atlas`: the evidence model applied to every lncRNA gene, saved as one file."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lncloc.atlas.estimates import Estimates
from lncloc.atlas.sketch import Sketch
from lncloc.atlas.sources import collect
from lncloc.atlas.store import About, Accuracy, save_atlas
from lncloc.atlas.trials import recognition_table
from lncloc.calling import binary_calls
from lncloc.datasets.assembly import representatives
from lncloc.datasets.dataset import Dataset
from lncloc.evidence.genes import estimate_genes
from lncloc.evidence.reference import lncatlas_cnrci
from lncloc.formats.annotation import Annotation, read_annotation
from lncloc.formats.tables import write_tsv
from lncloc.names import ESTIMATE
from lncloc.specs.atlas import AtlasTask


def build_atlas(task: AtlasTask, paths: Mapping[str, str]) -> None:
    """Write the `atlas`, and the tables `accuracy`, `calls` and `recognition`."""
    training = Dataset.load(task.dataset)
    training.labels.require_cnrci("an atlas")
    if task.sources.lncatlas:
        measured = lncatlas_cnrci(task.sources.lncatlas, "nc")
    else:
        measured = training.table.groupby(training.transcripts["gene"]).mean()
    found = collect(task.sources, measured.index.tolist())
    ids, targets = found.genes.ids[: found.size], training.labels.targets
    genes = _representatives(found.transcripts, read_annotation(task.annotation))
    genes = genes.reindex(ids, fill_value="")
    result = estimate_genes(task.method, task.evidence, training, genes, task.annotation, measured)

    estimates = _as_arrays(result.table, ids, targets)
    sequences, rows = found.sequences["sequence"].to_numpy(), found.sequences["row"].to_numpy()
    accuracy = [Accuracy(**row) for row in result.accuracy.dropna().to_dict("records")]
    about = About(found.size, targets, task.simulated, list(task.credits), accuracy)
    sketch = Sketch.of(sequences.tolist(), rows)
    save_atlas(paths["atlas"], about, found.genes, found.names, estimates, sketch, result.anchors)
    for name, table in (
        ("accuracy", result.accuracy),
        ("calls", _count_calls(result.table)),
        ("recognition", recognition_table(sequences, rows)),
    ):
        # As in every study, this column is what marks a table as simulated.
        table.insert(0, "dataset", task.dataset_name)
        write_tsv(table, paths[name])


def _representatives(transcripts: pd.DataFrame, annotation: Annotation) -> pd.DataFrame:
    """By gene, the `id` and `sequence` of one transcript, chosen as a data set chooses it."""
    has_sequence = transcripts["sequence"] != ""
    is_eligible = has_sequence == has_sequence.groupby(transcripts["gene"]).transform("any")
    eligible = transcripts[is_eligible].assign(external=False)
    chosen = eligible[representatives(eligible, annotation)]
    return chosen.reset_index(names="id").set_index("gene")[["id", "sequence"]]


def _as_arrays(table: pd.DataFrame, genes: np.ndarray, targets: list[str]) -> Estimates:
    ordered = table.set_index(["gene", "target"]).loc[pd.MultiIndex.from_product([genes, targets])]
    shape = len(genes), len(targets)
    texts, codes = np.unique(ordered["evidence"].tolist(), return_inverse=True)
    return Estimates(
        **{name: ordered[name].to_numpy(float).reshape(shape) for name in ESTIMATE},
        evidence_codes=codes.astype(np.uint8).reshape(shape),
        evidence_texts=texts,
    )


def _count_calls(table: pd.DataFrame) -> pd.DataFrame:
    """Genes by target, strongest kind of evidence and call."""
    strongest = table["evidence"].str.partition(",")[0].rename("evidence")
    called = pd.Series(binary_calls(table["p_cytoplasm"].to_numpy()), table.index)
    return pd.crosstab([table["target"], strongest], called).reset_index()
