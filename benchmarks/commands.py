"""The commands, timed as programs."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

import lncloc
from bench import Bench, megabases
from lncloc.atlas.store import Atlas
from measure import Cost, Row, timed, timed_program


def predict(bench: Bench) -> Iterator[Row]:
    """With recognition, which is the default, and without it."""
    everything = [record.sequence for record in bench.records]
    sample = bench.sequences(500)
    # Cell line 2 is among its fastest, and 500 transcripts dwarf its start-up.
    options = ["-i", str(bench.fasta("few.fa", sample)), "-c", "2", "-o", "theirs.csv"]
    theirs = _throughput(
        sample, timed_program([bench.peers / "bin/cytolncpred", *options], bench.scratch)
    )
    peer = f"cytolncpred, one line ({theirs * 1000:.0f} kb per s)"
    for sequences in (sample[:1], everything, 10 * everything):
        fasta, size = bench.fasta("in.fa", sequences), f"{len(sequences)} transcripts"
        for words in ("predict", "predict --no-atlas"):
            cost = bench.lncloc(*words.split(), fasta, "-o", "out.tsv")
            row = Row(f"lncloc {words}", size, cost)
            if len(sequences) > 1:
                row = row._replace(peer=peer, ratio=_throughput(sequences, cost) / theirs)
            yield row


def commands(bench: Bench) -> Iterator[Row]:
    """The other options of `predict`."""
    everything = [record.sequence for record in bench.records]
    for sequences in (everything[:3_000], everything):
        fasta, size = bench.fasta("in.fa", sequences), f"{len(sequences)} transcripts"
        yield Row("lncloc.predict in Python", size, timed(lncloc.predict, fasta))
        cost = bench.lncloc("predict", fasta, "--explain", "-o", "out.tsv")
        yield Row("lncloc predict --explain", size, cost)
    fasta = bench.data / "transcripts/human_ncrna.fa.gz"
    annotation = bench.data.glob("annotation/*.bed12")
    cost = bench.lncloc("predict", fasta, "--annotation", *annotation, "-o", "out.tsv")
    yield Row("lncloc predict --annotation", f"{len(everything)} transcripts", cost)


def encode(bench: Bench) -> Iterator[Row]:
    everything = [record.sequence for record in bench.records]
    for sequences in (everything, 10 * everything):
        fasta, size = bench.fasta("in.fa", sequences), f"{len(sequences)} transcripts"
        for encoding, output in product(("kmers", "lncsl"), ("out.tsv", "out.parquet")):
            cost = bench.lncloc("encode", fasta, "--encoding", encoding, "-o", output)
            yield Row(f"lncloc encode --encoding {encoding} -o {output}", size, cost)


def lookup(bench: Bench) -> Iterator[Row]:
    yield Row("lncloc lookup", "1 name", bench.lncloc("lookup", "NEAT1"))
    atlas = Atlas()
    names = [atlas.genes.label(row) for row in range(atlas.size)]
    for listed in (names[:100], names):
        (bench.scratch / "names.txt").write_text("\n".join(listed))
        for output in ("-o out.tsv", "-o out.tsv --report out.html"):
            cost = bench.lncloc("lookup", "--file", "names.txt", *output.split())
            yield Row(f"lncloc lookup {output}", f"{len(listed)} names", cost)


def expression(bench: Bench) -> Iterator[Row]:
    """Made-up counts of the atlas's genes, for transcripts that are recognised."""
    fasta = bench.fasta("in.fa", [record.sequence for record in bench.isoforms[:1_000]])
    genes = [gene for gene in Atlas().genes.ids.tolist() if gene]
    genes += [f"novel{number}" for number in range(60_000 - len(genes))]
    random = np.random.default_rng(0)
    levels = random.lognormal(3, 2, (len(genes), 1))
    for samples in (100, 1_000):
        counts = random.poisson(levels * random.gamma(4, 1 / 4, (len(genes), samples)))
        matrix = pd.DataFrame(counts, pd.Index(genes, name="gene")).add_prefix("sample")
        matrix.to_csv(bench.scratch / "counts.tsv", sep="\t")
        cost = bench.lncloc("predict", fasta, "--expression", "counts.tsv", "-o", "out.tsv")
        yield Row("lncloc predict --expression", f"{len(genes)} genes by {samples} samples", cost)


def audit(bench: Bench) -> Iterator[Row]:
    """Isoforms split at random, so that many pairs are related."""
    order = np.random.default_rng(0).permutation(len(bench.isoforms))
    shuffled = [bench.isoforms[row].sequence for row in order.tolist()]
    for sequences in (shuffled[:1_000], shuffled):
        tested = len(sequences) // 5
        files = (
            bench.fasta("train.fa", sequences[tested:]),
            bench.fasta("test.fa", sequences[:tested]),
        )
        cost = bench.lncloc("audit", *files, "-o", "pairs.tsv")
        yield Row("lncloc audit", f"{len(sequences) - tested} and {tested} transcripts", cost)


def _throughput(sequences: list[str], cost: Cost) -> float:
    return megabases(sequences) / (cost.wall_s or cost.cpu_s)
