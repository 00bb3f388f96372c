"""Whether a second sequence of each gene, such as its unspliced one, says more than the first."""

import numpy as np
import pandas as pd

from lncloc.analyses.evidence import Evidence, Result, Spec, interval
from lncloc.analyses.plots import forest, reference_line
from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Block, Features, encode
from lncloc.errors import InputError
from lncloc.evaluation.crossvalidation import cross_validate, protocol_labels
from lncloc.evaluation.scoring import score
from lncloc.names import ALL_LINES
from lncloc.reports import style
from lncloc.splits.folds import splits


def unspliced(evidence: Evidence) -> Result:
    """Train the sequence model on the gene and line pairs that both data sets hold."""
    spec = next((m for m in evidence.methods.values() if m["kind"] == "joint"), None)
    if spec is None:
        raise InputError("`unspliced` needs lncloc among the comparison's methods")
    dataset, other = evidence.dataset, Dataset.load(evidence.files["other"])
    genes, other_genes = dataset.transcripts["gene"], other.transcripts["gene"]
    listed = other.table.groupby(other_genes).first().reindex(genes, columns=evidence.cnrci.columns)
    protocol: Spec = {**evidence.protocols[evidence.protocol], "train_without": None}
    labels = (
        protocol_labels(dataset, protocol)
        .only(list(listed.columns))
        .without(listed.isna().to_numpy())
    )
    second = other.transcripts["sequence"].groupby(other_genes).first().reindex(genes).fillna("")

    encodings = spec["words"] + spec["traits"]
    blocks: dict[str, Block] = {}
    for form, sequences in (("spliced", dataset.sequences), ("unspliced", list(second))):
        blocks |= {f"{form}_{name}": b for name, b in encode(encodings, sequences).blocks.items()}
    features = Features(np.array(dataset.sequences, dtype=object), blocks)
    partition = list(splits(pd.read_parquet(evidence.files["folds"])))
    tables = []
    for forms in (["spliced"], ["unspliced"], ["spliced", "unspliced"]):
        inputs = {
            k: [f"{form}_{name}" for form in forms for name in spec[k]] for k in ("words", "traits")
        }
        method = {**spec, **inputs, "annotation_traits": []}
        held_out, _ = cross_validate(method, protocol, features, labels, dataset.groups, partition)
        tables.append(held_out.assign(method=" and ".join(forms)))
    predictions = pd.concat(tables).assign(protocol=evidence.protocol, trained_on_middle=True)
    comparison = {
        **evidence.comparison,
        "versus": ["spliced"],
        "targets": [],
        "exclusions": ["none"],
    }
    scores = score(predictions, labels.classes, dataset.group_count, comparison, evidence.protocols)
    table = scores[(scores["target"] == ALL_LINES) & (scores["metric"] == "auroc")]
    plain, paired = table[table["versus"] == ""], table[table["versus"] != ""]

    figure, (left, right) = style.panels(2, height=1.8, share_y=True)
    forest(left, plain, "method")
    forest(right, plain[["method"]].merge(paired, how="left"), "method")
    reference_line(right, 0)
    left.set_xlabel("AUROC, mean over lines")
    right.set_xlabel("minus that of spliced")
    changes = "; ".join(f"{row['method']} {interval(row, '+')}" for _, row in paired.iterrows())
    finding = f"Against spliced transcripts ({plain['value'].iloc[0]:.3f} AUROC): {changes}."
    caption = "lncloc on either sequence of each gene and on both, with the same labels and folds."
    return Result(
        table[["method", "versus", "value", "low", "high", "n"]], figure, caption, finding
    )
