"""The same genes give the same context in any file, and a wrong context is not used."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lncloc.encodings.features import encode
from lncloc.encodings.genome import OTHER_ASSEMBLY, TOO_SPARSE, Genome
from lncloc.encodings.make_landmarks import make_landmarks
from lncloc.formats.annotation import landmarks, read_annotation
from lncloc.prediction.density import trained_density
from lncloc.prediction.predictor import Predictor
from support import SHARED, needs_shared

CASES = Path(__file__).parents[1] / "cases"
DATA = SHARED / "data"
START, END, NAME, THICK_START, THICK_END = 1, 2, 3, 6, 7


def context(genome, ids):
    loci = [genome.locus(name) for name in ids]
    return encode(["exons", "context"], ["ACGT"] * len(ids), loci).matrix(["exons", "context"])


def case(folder, *names, density=None):
    return Genome(read_annotation(CASES / folder / name for name in names), density)


@pytest.mark.parametrize("merged", ["merged_all.gtf", "merged_expressed.gtf"])
@pytest.mark.parametrize("step", [1, -1])
def test_an_assemblers_gtf_hides_no_coding_gene(merged, step):
    genome = case("assembler_gtf_hides_coding", *[merged, "reference.gtf"][::step])
    plain = case("same_id_two_loci", "once.gtf")  # the same genes, in one file
    found = context(genome, ["MSTRG.1.1", "MSTRG.2.1"])
    assert np.isfinite(found).all()
    assert (found == context(plain, ["NR_999001.1", "NR_999002.1"])).all()


def test_isoforms_count_once_whatever_their_gene_id():
    named, ucsc = (case("ucsc_gtf_isoforms", f) for f in ("gene_ids.gtf", "table_browser.gtf"))
    assert (context(named, ["lncA", "lncB"]) == context(ucsc, ["lncA", "lncB"])).all()


def test_an_id_at_two_loci_has_no_one_context():
    once, twice = (case("same_id_two_loci", name) for name in ("once.gtf", "twice.gtf"))
    assert twice.obstacle("NR_999001.1") == "annotated at 2 loci"
    assert (context(once, ["NR_999002.1"]) == context(twice, ["NR_999002.1"])).all()


def test_three_genes_are_too_few_for_the_shipped_model():
    predictor = Predictor()
    density = trained_density(predictor.method, predictor.description.simulated)
    assert 50 < density < 150  # man has about 65 coding genes in 10 Mb, and more near lncRNAs
    genome = case("same_id_two_loci", "once.gtf", density=density)
    assert genome.obstacle("NR_999001.1") == TOO_SPARSE
    assert "too few coding genes" in genome.notes[0]


def test_a_genome_that_is_not_human_is_used(simulation):
    genome = Genome(read_annotation([simulation / "annotation.gtf"]), trained_density=50)
    assert genome.locus("SIMULATED_T00000_1")
    assert not genome.notes


@pytest.fixture(scope="module")
def real():
    """GENCODE's lncRNAs and mRNAs on GRCh38, as BED tables."""
    paths = (DATA / f"annotation/Whole_genome_major_{kind}.bed12" for kind in ("lncRNA", "mRNA"))
    return [pd.read_table(path, header=None) for path in paths]


@pytest.fixture
def genome_of(tmp_path):
    def made(*tables):
        for number, table in enumerate(tables):
            table.to_csv(tmp_path / f"{number}.bed", sep="\t", header=False, index=False)
        return Genome(read_annotation(tmp_path / f"{n}.bed" for n in range(len(tables))), 90)

    return made


def moved(table, distance):
    table = table.copy()
    for column in (START, END, THICK_START, THICK_END):
        table[column] += distance
    return table


def on_grch37(*tables):
    """Each transcript moved as its gene's start moved."""
    genes = pd.read_table(DATA / "genes/ensembl90_transcripts.txt.gz", dtype={"chr": str})
    old = pd.read_table(DATA / "assays/apex_rip_cytosol.diff.gz")
    starts = old["locus"].str.extract(r":(\d+)")[0].astype(int).set_axis(old["gene_id"].str[:15])
    shifts = (
        genes["gene"].str[:15].map(starts) - genes.groupby("gene")["start"].transform("min") + 1
    )
    shifts.index = genes["transcript"].str[:15]
    for table in tables:
        own = table[NAME].str[:15].map(shifts).dropna().astype(int)
        yield moved(table.loc[own.index], own).loc[lambda t: t[START] >= 0]


def obstacles(genome, table):
    return {genome.obstacle(name) for name in table[NAME][::20]}


@needs_shared
def test_lncrnas_drawn_thick_have_their_usual_context(real, genome_of):
    lncrnas, mrnas = real
    thick = lncrnas.copy()
    thick[THICK_START] = thick[START]
    ids = lncrnas[NAME][::10].tolist()
    expected = context(genome_of(lncrnas, mrnas), ids)
    assert np.isfinite(expected).all()
    assert (context(genome_of(thick, mrnas), ids) == expected).all()


@needs_shared
def test_assemblies_must_agree(real, genome_of):
    lncrnas, mrnas = (table[table[0] == "chr2"] for table in real)
    old_lncrnas, old_mrnas = on_grch37(lncrnas, mrnas)
    for tables in (
        [lncrnas, old_mrnas],
        [lncrnas[:1], old_mrnas],
        [pd.concat([lncrnas, old_mrnas])],
        [old_lncrnas, mrnas],
        [lncrnas, mrnas, old_mrnas],
    ):
        genome = genome_of(*tables)
        assert obstacles(genome, tables[0][:500]) == {OTHER_ASSEMBLY}
        assert "GRCh37" in genome.notes[0]
    assert obstacles(genome_of(old_lncrnas, old_mrnas), old_lncrnas) == {None}


@needs_shared
def test_unknown_transcripts_are_judged_by_how_they_meet_the_genes(real, genome_of):
    lncrnas, mrnas = real
    novel = moved(lncrnas[::30], 3)  # on no landmark
    assert obstacles(genome_of(novel, mrnas), novel) == {None}
    assert obstacles(genome_of(moved(novel, 700_000), mrnas), novel) == {OTHER_ASSEMBLY}


@needs_shared
def test_missing_coding_genes_are_noticed_where_they_are_missing(real, genome_of):
    lncrnas, mrnas = real
    genome = genome_of(lncrnas, mrnas[(mrnas[0] != "chr1") | (mrnas[START] < 100e6)])
    on_1 = lncrnas[0] == "chr1"
    assert obstacles(genome, lncrnas[~on_1 | (lncrnas[START] < 85e6)]) == {None}
    assert obstacles(genome, lncrnas[on_1 & (lncrnas[START] > 100e6)]) == {TOO_SPARSE}
    assert obstacles(genome_of(lncrnas, mrnas[::5]), lncrnas) == {TOO_SPARSE}


@needs_shared
def test_the_shipped_landmarks_can_be_made_again():
    for name, sites in make_landmarks(DATA).items():
        np.testing.assert_array_equal(landmarks.sites_of(name), sites)
