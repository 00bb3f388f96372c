"""The folders under tests/cases that hold a config, read as `lncloc run` reads them."""

import numpy as np
import pandas as pd
import pytest
import yaml

from lncloc.datasets.attrition import Attrition
from lncloc.errors import InputError
from lncloc.names import matching_target
from lncloc.specs.protocols import Fitting
from lncloc.splits.folds import assign_folds, splits
from lncloc.splits.groups import grouped
from support import ROOT, dna, held_out, read_dataset, write_fasta

CASES = ROOT / "tests" / "cases"


@pytest.fixture
def case(monkeypatch):
    def read(name, **changes):
        monkeypatch.chdir(CASES / name)
        config = yaml.safe_load((CASES / name / "lncloc.yaml").read_text())
        return read_dataset(**config["datasets"]["mine"] | changes)

    return read


def test_spaces_before_the_id(case, tmp_path):
    nuclear = {"reader": "class_fasta", "fasta": "in.fa", "class": "nucleus"}
    other = {"fasta": write_fasta(tmp_path / "c.fa", {"c": dna(99)}), "class": "cytoplasm"}
    dataset, _ = case("spaces_before_id", inputs=[nuclear, nuclear | other])
    assert dataset.transcripts["gene"].tolist() == ["Made1", "Made2", "c"]
    with pytest.raises(InputError, match="one class only"):  # all that the case's own config lacks
        case("spaces_before_id")


def test_rnalocate_headers_give_genes(case):
    transcripts = case("rnalocate_gene_ignored")[0].transcripts
    assert transcripts.groupby("gene").size().tolist() == [2] * 20
    assert transcripts["gene_known"].all()


def test_no_rnalocate_gene_crosses_folds(case):
    isoforms, _ = case("rnalocate_gene_ignored", isoforms="all")
    no_links = np.empty((0, 2), int)
    dataset = grouped(isoforms, no_links, no_links, Attrition())
    genes = dataset.transcripts["gene"].to_numpy()
    for split in splits(assign_folds(dataset, Fitting()), None):
        assert not set(genes[split.train]) & set(genes[split.test])


def test_rows_without_ids_are_numbered(case):
    dataset, _ = case("table_without_ids")
    rows = pd.read_csv("data.tsv", sep="\t", names=["class", "sequence"])
    ids = [f"data_{number + 1}" for number in rows.index]
    assert dataset.transcripts.loc[ids, "sequence"].tolist() == rows["sequence"].tolist()
    assert (dataset.table.loc[ids, "compartment"] == "cytoplasm").tolist() == list(rows["class"])


@pytest.mark.parametrize(
    ("name", "left_out"), [("multi_label", ["tx02", "tx03"]), ("one_row_per_location", ["tx00"])]
)
def test_rnas_in_several_compartments_are_left_out_and_counted(case, name, left_out):
    dataset, attrition = case(name)
    assert dataset.labels.classes == ("nucleus", "cytoplasm")
    assert not dataset.table.index.isin(left_out).any()
    assert attrition["transcripts", "dropped: in several compartments"] == 40 - len(dataset)


def test_row_names_are_ids(case):
    expected = pd.read_csv(CASES / "r_write_table" / "deseq.tsv", sep="\t")["log2FoldChange"]
    assert case("r_write_table")[0].table["cnrci"].to_dict() == expected.to_dict()


def test_an_infinite_ratio_is_dropped_and_counted(case):
    dataset, attrition = case("infinite_ratio")
    assert (len(dataset), "tx05" in dataset.table.index) == (39, False)
    assert attrition["labels", "dropped: infinite ratio"] == 1


def test_a_short_record_never_reaches_clustering(case):
    dataset, attrition = case("cdhit_short_record")
    assert min(map(len, dataset.sequences)) > 50
    assert attrition["transcripts", "dropped: shorter than min_length"] == 1


def test_plus_and_minus_are_two_targets(tmp_path):
    source = {
        "reader": "fasta_with_table",
        "fasta": write_fasta(tmp_path / "a.fa", {name: dna(60) for name in "abcd"}),
        "table": str(CASES / "tables" / "plusminus_long.csv"),
        "columns": {"transcript": "id", "target": "t", "cnrci": "cnrci"},
    }
    table = read_dataset(inputs=[source])[0].table
    assert table["DOX+"].dropna().to_dict() == {"a": 2, "c": 1}
    assert table["DOX-"].dropna().to_dict() == {"b": -3, "d": 1}


def test_lncsl_runs_on_few_genes(case):
    isoforms, _ = case("lncsl_few_genes")
    no_links = np.empty((0, 2), int)
    dataset = grouped(isoforms, no_links, no_links, Attrition())
    scores = held_out("lncsl", dataset, "cnrci")[0]["score"]
    assert len(scores) >= 10
    assert scores.between(0, 1).all()


@pytest.mark.parametrize(
    ("asked", "meant"), [("dox-", "DOX-"), ("Dox +", "DOX+"), ("DOX\u2212", "DOX-")]
)
def test_a_target_is_asked_for_with_its_sign(asked, meant):
    assert matching_target(asked, ["DOX+", "DOX-"], "the model") == meant
