import shutil

import numpy as np
import pandas as pd
import pytest
from Bio.Seq import reverse_complement

from lncloc.formats.fasta import read_fasta
from lncloc.splits.engines import ENGINES, parse_meshclust
from lncloc.splits.groups import gene_groups, redundant
from lncloc.splits.similarity import similar_pairs
from support import SHARED, dna, needs_shared

needs_cdhit = pytest.mark.skipif(not shutil.which("cd-hit-est"), reason="needs cd-hit-est")


def mutated(sequence, share, seed=0):
    letters = np.array(list(sequence))
    sites = np.random.default_rng(seed).permutation(len(letters))[: int(share * len(letters))]
    letters[sites] = [{"A": "C", "C": "G", "G": "T", "T": "A"}[base] for base in letters[sites]]
    return "".join(letters)


@pytest.mark.parametrize("engine", ["builtin", pytest.param("cdhit", marks=needs_cdhit)])
def test_copies_and_fragments_join_but_strangers_and_antisense_do_not(engine):
    source, repeat = dna(1500, 1), dna(300, 2)
    related = [source, mutated(source, 0.12), source[400:900]]
    apart = [
        mutated(source, 0.4, 1),
        reverse_complement(source),
        dna(900, 3) + repeat,
        repeat + dna(800, 4),
    ]
    sequences = related + apart
    groups = gene_groups(pd.Series(range(7)), ENGINES[engine](sequences, 0.8, 1))
    assert groups.tolist() == [0, 0, 0, 1, 2, 3, 4]


def test_the_threshold_is_respected():
    pair = [dna(2000), mutated(dna(2000), 0.15)]
    assert [len(ENGINES["builtin"](pair, identity, 1)) for identity in (0.8, 0.9)] == [1, 0]


@pytest.mark.parametrize("engine", ["builtin", pytest.param("cdhit", marks=needs_cdhit)])
def test_bases_that_only_the_longer_has_cost_no_identity(engine):
    short = dna(400)
    long = mutated(short, 0.18)
    long = long[:130] + dna(6, 1) + long[130:260] + dna(7, 2) + long[260:]
    assert len(ENGINES[engine]([short, long], 0.8, 1)) == 1


@needs_cdhit
def test_a_record_too_short_for_cdhit_stays_alone():
    sequences = ["ACGT", dna(10, 1), dna(11, 2), dna(300), dna(300)[:250]]
    assert ENGINES["cdhit"](sequences, 0.9, 1).tolist() == [[4, 3]]


@pytest.mark.parametrize("sequences", [[], ["ACGT"], ["", "A", "N" * 300], [dna(300), dna(300, 1)]])
def test_nothing_in_common_gives_no_pair(sequences):
    assert similar_pairs(sequences, 0.8).shape == (0, 2)


@pytest.mark.parametrize("start", [0, 61_234, 149_000])
def test_a_diverged_fragment_is_found_anywhere_in_a_very_long_transcript(start):
    long = dna(150_000)
    fragment = mutated(long[start : start + 1000], 0.15)
    assert similar_pairs([long, fragment], 0.8).tolist() == [[1, 0]]


def test_a_large_family_is_not_mistaken_for_a_repeat():
    source = dna(1000)
    family = [mutated(source, 0.01, seed) + "A" for seed in range(1, 60)]
    assert len(similar_pairs([mutated(source, 0.16), *family], 0.8)) == 60 * 59 // 2


@needs_shared
def test_meshclust_output():
    folder = SHARED / "reference" / "meshclust"
    clusters = parse_meshclust((folder / "output.txt").read_text())
    assert sorted(n for c in clusters for n in c) == sorted(
        r.id for r in read_fasta(folder / "input.fa")
    )
    assert all(len({name.split("_")[0] for name in cluster}) == 1 for cluster in clusters)
    assert len(clusters[0]) == 3


def test_groups_are_connected_components_but_redundancy_is_greedy():
    chain = np.array([[0, 1], [1, 2]])
    assert gene_groups(pd.Series(["a", "b", "c", "c", "d"]), chain).tolist() == [0, 0, 0, 0, 1]
    assert redundant(np.array([30, 20, 10]), chain).tolist() == [False, True, False]


def test_groups_are_the_simulated_families(isoforms, simulation):
    truth = pd.read_csv(simulation / "truth.tsv", sep="\t")
    found = isoforms.transcripts.merge(truth)
    assert found["family"].nunique() < found["gene"].nunique()
    assert (
        len(found.groupby(["family", "group"]))
        == found["family"].nunique()
        == found["group"].nunique()
    )
