"""Runs of the whole workflow."""

import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import pandas as pd
import yaml

from bench import HERE, LNCLOC, Bench
from measure import Cost, Row, timed_program

RUN = (LNCLOC, "run", "--cores", "2")
_REAL_RUNS = (
    "main, exclusion, ablation, cell_lines, compartments",
    "evidence, atlas",
    "comparators",
)


def _workflow(bench: Bench, config: dict[str, object]) -> Cost:
    folder = Path(tempfile.mkdtemp(dir=bench.scratch))
    (folder / "c.yaml").write_text(yaml.safe_dump(config))
    return timed_program([*RUN, "--configfile", "c.yaml"], folder)


def demo(bench: Bench) -> Iterator[Row]:
    for study, genes in product(("demo", "demo_full"), (480, 4_800)):
        config: dict[str, object] = {"studies": [study], "simulator": {"genes": genes}}
        yield Row(f"study {study}", f"{genes} genes", _workflow(bench, config))


def studies(bench: Bench) -> Iterator[Row]:
    """Every real study, from an empty folder. Each run reuses the fits of those before it."""
    papers = HERE.parent / "config" / "papers.yaml"
    for names in _REAL_RUNS:
        options = ["--config", f"data_dir={bench.data}", f"studies=[{names}]"]
        targets = ["publish", "release"] if "atlas" in names else ["publish"]
        cost = timed_program([*RUN, *targets, "--configfile", papers, *options], bench.scratch)
        yield Row(names, "real", cost)


def ours(bench: Bench) -> Iterator[Row]:
    """Our models through the whole workflow, on as many genes as lncATLAS has and on ten times."""
    comparison = {"dataset": "simulated", "methods": ["lncloc", "lncloc_annotated"]}
    for genes in (5_000, 50_000):
        config: dict[str, object] = {
            "studies": ["ours"],
            "simulator": {"genes": genes},
            "designs": {"ours": {"comparisons": {"all": comparison}}},
        }
        yield Row("lncloc and lncloc_annotated", f"{genes} genes", _workflow(bench, config))


def lncsl(bench: Bench) -> Iterator[Row]:
    """The whole workflow on as many transcripts as LncSL's S1, with made-up labels."""
    sequences = bench.sequences(22_000)
    labels = pd.DataFrame(
        {"id": [f"s{i}" for i in range(len(sequences))], "y": bench.labels(sequences)}
    )
    labels.to_csv(bench.scratch / "y.csv", index=False)
    files = {"fasta": str(bench.fasta("s1.fa", sequences)), "table": str(bench.scratch / "y.csv")}
    source = {"reader": "fasta_with_table", "columns": {"transcript": "id", "cnrci": "y"}} | files
    comparison = {"dataset": "simulated_labels", "protocols": ["holdout"], "methods": ["lncsl"]}
    config: dict[str, object] = {
        "studies": ["large"],
        "datasets": {"simulated_labels": {"inputs": [source]}},
        "designs": {"large": {"comparisons": {"one": comparison}}},
    }
    yield Row("lncsl, one split", f"{len(sequences)} transcripts", _workflow(bench, config))
