"""Time the parts and the studies, beside the peers. See docs/speed.md."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from itertools import cycle, islice, product
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from threadpoolctl import threadpool_limits

import lncloc
from lncloc.encodings.batch import Batch
from lncloc.encodings.features import encode
from lncloc.encodings.registry import ENCODINGS
from lncloc.encodings.sets import NEEDS_ANNOTATION, SETS
from lncloc.formats.fasta import Record, read_fasta
from lncloc.models import estimators
from lncloc.models.catalogue import LEARNERS, SELECTORS
from lncloc.planning import configuration
from lncloc.splits.engines import cdhit
from lncloc.splits.groups import gene_groups
from lncloc.splits.similarity import similar_pairs
from measure import Cost, Row, timed, timed_program

HERE = Path(__file__).parent
LNCLOC = str(Path(sys.executable).with_name("lncloc"))
RUN = (LNCLOC, "run", "--cores", "2")
METHODS = configuration.load(HERE.parent / "config", {})["methods"]


@dataclass
class Bench:
    data: Path
    peers: Path
    scratch: Path

    @cached_property
    def records(self) -> list[Record]:
        """Real non-coding transcripts, in random order."""
        records = list(read_fasta(self.data / "transcripts/human_ncrna.fa.gz"))
        return [records[i] for i in np.random.default_rng(1).permutation(len(records))]

    def sequences(self, count: int) -> list[str]:
        long = (
            r.sequence for r in self.records if len(r.sequence) >= 200 and "N" not in r.sequence
        )
        return list(islice(long, count))

    def fasta(self, name: str, sequences: list[str]) -> Path:
        with open(self.scratch / name, "w") as file:
            file.writelines(f">s{i}\n{_wrapped(sequence)}" for i, sequence in enumerate(sequences))
        return self.scratch / name

    def labels(self, sequences: list[str]) -> np.ndarray:
        """Made up, and about as hard to predict as real ones."""
        cpg = np.array([sequence[:300].count("CG") for sequence in sequences])
        return (cpg - cpg.mean()) / cpg.std() + np.random.default_rng(0).normal(-1, 3, len(cpg))


def _wrapped(sequence: str) -> str:
    return "".join(f"{sequence[start : start + 60]}\n" for start in range(0, len(sequence), 60))


def megabases(sequences: list[str]) -> float:
    return sum(map(len, sequences)) / 1e6


def _throughput(sequences: list[str], cost: Cost) -> float:
    return megabases(sequences) / (cost.wall_s or cost.cpu_s)


def encodings(bench: Bench) -> Iterator[Row]:
    sample = bench.sequences(50)
    peptides = [peptide for peptide in Batch(sample).peptides.sequences if len(peptide) > 6]
    files = {"sample.fa": sample, "peptides.fa": peptides, "tiny.fa": [sample[0][:20]]}
    command = [bench.peers / "bin/python", HERE / "peer_encoders.py"]
    command += [bench.fasta(name, sequences) for name, sequences in files.items()]
    printed = subprocess.check_output(command, cwd=bench.scratch, text=True).splitlines()[-1]
    peers = pd.DataFrame(json.loads(printed), columns=["peer", "name", "cost"]).sort_values("cost")
    peers["cost"] /= megabases(sample)
    shipped = peers[peers["peer"] == "Nfeature"]
    subjects = {name: [name] for name in (*SETS, *ENCODINGS) if name not in NEEDS_ANNOTATION}
    subjects["the nine that cytolncpred ships"] = shipped["name"].tolist()
    peers.loc[len(peers)] = ["Nfeature", "the nine that cytolncpred ships", shipped["cost"].sum()]
    for sequences in (bench.sequences(1_000), bench.sequences(10_000)):
        for subject, names in subjects.items():
            encode(names, sample)
            cost = timed(encode, names, sequences)
            rate = cost.cpu_s / megabases(sequences)
            row = Row(
                subject, f"{len(sequences)} transcripts", cost, note=f"{rate:.3f} CPU s per Mb"
            )
            for fastest in peers[peers["name"] == subject].head(1).itertuples():
                peer = f"{fastest.peer} ({fastest.cost:.2f} CPU s per Mb)"
                row = row._replace(peer=peer, ratio=fastest.cost / rate)
            yield row


def engines(bench: Bench) -> Iterator[Row]:
    for count in (400, 4_000):
        sequences = bench.sequences(count)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        theirs = cdhit(sequences, 0.8)
        their_cost = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        cost = timed(similar_pairs, sequences, 0.8)
        groups = gene_groups(pd.Series(range(count)), similar_pairs(sequences, 0.8))
        together = (groups[theirs[:, 0]] == groups[theirs[:, 1]]).sum()
        note = f"keeps together {together} of its {len(theirs)} pairs"
        peer = f"cd-hit-est ({their_cost:.0f} CPU s)"
        yield Row("builtin", f"{count} transcripts", cost, peer, their_cost / cost.cpu_s, note)


def models(bench: Bench) -> Iterator[Row]:
    """Each selector and learner once, on 4-mers; the networks on sequences."""
    given = {
        m["learner"]["name"]: m["learner"] for m in reversed(METHODS.values()) if "learner" in m
    }
    for count in (300, 3_000):
        sequences = bench.sequences(count)
        classes = (bench.labels(sequences) > 0).astype(int)
        matrix = encode(["kmer4"], sequences).matrix(["kmer4"])
        for catalogue in (SELECTORS, LEARNERS):
            for name, entry in catalogue.items():
                if entry.extra == "language" or (entry.extra and not find_spec("torch")):
                    continue
                estimator = estimators.build(given.get(name, {"name": name}), 0, 1, catalogue)
                inputs = np.array(sequences, object) if entry.extra else matrix
                offered = {"groups": np.arange(count), "widths": [64] * 4}
                cost = timed(lambda: estimators.fit(estimator, inputs, classes, **offered))  # noqa: B023
                yield Row(name, f"{count} transcripts", cost)


def commands(bench: Bench) -> Iterator[Row]:
    everything = [record.sequence for record in bench.records]
    few = bench.fasta("few.fa", bench.sequences(500))
    # Cell line 2 is among its fastest, and 500 transcripts dwarf its start-up.
    command = [str(bench.peers / "bin/cytolncpred"), "-i", str(few), "-c", "2", "-o", "theirs.csv"]
    theirs = _throughput(bench.sequences(500), timed_program(command, bench.scratch))
    for sequences in (
        bench.sequences(1),
        everything,
        list(islice(cycle(everything), 10 * len(everything))),
    ):
        fasta, size = bench.fasta("in.fa", sequences), f"{len(sequences)} transcripts"
        cost = timed_program([LNCLOC, "predict", fasta, "-o", "out.tsv"], bench.scratch)
        row = Row("lncloc predict", size, cost)
        if len(sequences) > 1:
            peer = f"cytolncpred, one line ({theirs * 1000:.0f} kb per s)"
            row = row._replace(peer=peer, ratio=_throughput(sequences, cost) / theirs)
        yield row
    for sequences in (everything[:3_000], everything):
        fasta, size = bench.fasta("in.fa", sequences), f"{len(sequences)} transcripts"
        yield Row("lncloc.predict in Python", size, timed(lncloc.predict, fasta))
        for words in (
            "predict --explain -o out.tsv",
            "encode --encoding kmers -o out.parquet",
            "encode --encoding kmers -o out.tsv",
        ):
            name, *options = words.split()
            yield Row(
                f"lncloc {words}",
                size,
                timed_program([LNCLOC, name, fasta, *options], bench.scratch),
            )
    files = [
        bench.data / "transcripts/human_ncrna.fa.gz",
        "--annotation",
        *bench.data.glob("annotation/*.bed12"),
    ]
    cost = timed_program([LNCLOC, "predict", *map(str, files), "-o", "out.tsv"], bench.scratch)
    yield Row("lncloc predict --annotation", f"{len(everything)} transcripts", cost)


def _workflow(bench: Bench, config: dict[str, object]) -> Cost:
    folder = Path(tempfile.mkdtemp(dir=bench.scratch))
    (folder / "c.yaml").write_text(yaml.safe_dump(config))
    return timed_program([*RUN, "--configfile", "c.yaml"], folder)


def demo(bench: Bench) -> Iterator[Row]:
    for study, genes in product(("demo", "demo_full"), (480, 4_800)):
        config: dict[str, object] = {"studies": [study], "simulator": {"genes": genes}}
        yield Row(f"study {study}", f"{genes} genes", _workflow(bench, config))


def studies(bench: Bench) -> Iterator[Row]:
    """The real studies in turn, from nothing. Each reuses the fits of those before it."""
    papers = HERE.parent / "config" / "papers.yaml"
    for study in yaml.safe_load(papers.read_text())["studies"]:
        options = ["--config", f"data_dir={bench.data}", f"studies=[{study}]"]
        cost = timed_program([*RUN, "publish", "--configfile", papers, *options], bench.scratch)
        yield Row(f"study {study}", "real", cost)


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


SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    section.__name__: section
    for section in (encodings, engines, models, commands, demo, studies, ours, lncsl)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="+", choices=list(SECTIONS))
    parser.add_argument("--data-dir", type=Path, default="data")
    parser.add_argument("--peers", type=Path, default=".peers", help="the peers' environment")
    parser.add_argument("--work-dir", type=Path, help="work here, and keep the files")
    arguments = parser.parse_args()
    (HERE / "results").mkdir(exist_ok=True)
    for name in arguments.sections:
        with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
            folders = arguments.data_dir, arguments.peers, arguments.work_dir or Path(scratch)
            bench = Bench(*(folder.resolve() for folder in folders))
            rows = [row._asdict() | row.cost._asdict() for row in SECTIONS[name](bench)]
        table = pd.DataFrame(rows)[["subject", "size", *Cost._fields, "peer", "ratio", "note"]]
        table = table.replace("", None).dropna(axis=1, how="all")
        table.to_csv(HERE / "results" / f"{name}.tsv", sep="\t", index=False, float_format="%.4g")
        print(table.to_string(index=False))


if __name__ == "__main__":
    main()
