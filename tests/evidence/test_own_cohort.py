from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from lncloc.atlas.genes import Genes, Names, Naming
from lncloc.datasets.simulated_evidence import simulate_counts
from lncloc.errors import InputError
from lncloc.evidence.anchors import Anchors
from lncloc.evidence.own_cohort import Estimate, OwnCohort
from lncloc.formats.fasta import Record

RANDOM = np.random.default_rng(1)
KNOWN = [f"ENSG{number:011}" for number in range(1400)]
CODING, LNCRNAS = KNOWN[:1000], KNOWN[1000:]
SYMBOLS = {gene: f"SYM{number}" for number, gene in enumerate(KNOWN)}
NEW = [f"PB.{number}" for number in range(400)]
TRUTH = pd.Series(RANDOM.normal(0, 1.2, len(KNOWN) + len(NEW)), KNOWN + NEW)
COUNTS = simulate_counts(TRUTH, RANDOM)
RECORDS = [Record(f"{gene}.1", "", f"{gene}.1") for gene in NEW]


@pytest.fixture(scope="module")
def atlas():
    """Its estimates know nothing, so each lncRNA's whole CNRCI is a surprise."""
    names = [("PB7", Naming.ALIAS, 0)]
    for row, gene in enumerate(KNOWN):
        transcripts = [f"ENST{2 * row + isoform:011}" for isoform in (0, 1)]
        names += [(name, Naming.ID, row) for name in (gene, *transcripts)]
        names.append((SYMBOLS[gene], Naming.SYMBOL, row))
    ones = np.ones(len(LNCRNAS))
    coding = np.array(CODING), TRUTH[CODING].to_numpy()
    return SimpleNamespace(
        genes=Genes(np.array(KNOWN), np.array([*SYMBOLS.values()]), np.array([]), np.array([])),
        names=Names.of(names),
        anchors=Anchors(
            *coding, np.array(LNCRNAS), 0 * ones.astype(int), ones, TRUTH[LNCRNAS].values
        ),
    )


@pytest.fixture
def read(atlas, tmp_path):
    def cohort(table):
        table.to_csv(tmp_path / "matrix.tsv", sep="\t", index_label="gene")
        return OwnCohort.read(tmp_path / "matrix.tsv", atlas)

    return cohort


def updated(cohort, evidence="sequence"):
    zeros = np.zeros((len(NEW), 1))
    before = Estimate(zeros, zeros - 1.54, zeros + 1.54, expit(zeros))
    after, changed = cohort.update(
        cohort.scores(RECORDS), before, np.full(zeros.shape, evidence, object)
    )
    return Estimate(*(each[:, 0] for each in after)), changed


def gain(cohort):
    return 1 - ((updated(cohort)[0].cnrci - TRUTH[NEW]) ** 2).mean() / (TRUTH[NEW] ** 2).mean()


def test_a_telling_cohort_improves_new_genes_and_stays_calibrated(read):
    cohort = read(COUNTS)
    estimate, changed = updated(cohort)
    assert changed.all()
    assert gain(cohort) > 0.3
    assert 0.74 < TRUTH[NEW].between(estimate.low, estimate.high).mean() < 0.86
    stated = np.maximum(estimate.p_cytoplasm, 1 - estimate.p_cytoplasm).mean()
    right = ((estimate.p_cytoplasm > 0.5) == (TRUTH[NEW] > 0)).mean()
    assert right == pytest.approx(stated, abs=0.05)
    assert f"correlation of {cohort.correlation:.2f}" in str(cohort)
    assert not updated(cohort, "measured, sequence")[1].any()


def test_it_still_helps_without_known_lncrnas(read):
    cohort = read(COUNTS.drop(LNCRNAS))
    assert gain(cohort) > 0.2
    assert "cautious" in str(cohort)


@pytest.mark.parametrize("scrambled", [KNOWN + NEW, LNCRNAS + NEW], ids=["all", "lncRNAs"])
def test_a_useless_cohort_does_no_harm(scrambled, read):
    counts = COUNTS.copy()
    counts.loc[scrambled] = np.random.default_rng(0).permutation(counts.loc[scrambled])
    assert gain(read(counts)) > -0.02


def by_transcript(counts):
    known = counts.loc[KNOWN]
    halves = pd.concat([known // 3, known - known // 3]).sort_index(kind="stable")
    return pd.concat(
        [halves.set_axis([f"ENST{n:011}.2" for n in range(len(halves))]), counts.loc[NEW]]
    )


@pytest.mark.parametrize(
    "form",
    [
        lambda counts: counts / counts.sum() * 1e6,
        lambda counts: counts.rename(SYMBOLS),
        lambda counts: counts.rename(lambda gene: f"{gene}|{SYMBOLS.get(gene, '')}"),
        by_transcript,
    ],
    ids=["per million", "symbols", "joined names", "transcripts"],
)
def test_every_naming_and_unit_gives_the_same_scores(form, read):
    expected = read(COUNTS).scores(RECORDS)
    np.testing.assert_allclose(read(form(COUNTS)).scores(RECORDS), expected, atol=1e-3)


def test_a_failed_sample_is_left_out_and_a_silent_gene_gets_no_score(read):
    counts = COUNTS.assign(failed=0)
    counts.loc[NEW[0]] = 0
    with pytest.warns(UserWarning, match="failed"):
        scores = read(counts).scores(RECORDS)
    assert np.isnan(scores[0])
    np.testing.assert_allclose(scores[1:], read(COUNTS).scores(RECORDS)[1:], atol=1e-3)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (COUNTS.iloc[:, :3], "3 usable samples"),
        (COUNTS.iloc[900:], "100 known, expressed coding genes"),
        (np.log2(COUNTS + 1), "log-transformed"),
    ],
)
def test_what_cannot_calibrate_is_refused_with_the_reason(table, message, read):
    with pytest.raises(InputError, match=message):
        read(table)
