import numpy as np
import pandas as pd
import pytest

from lncloc.errors import InputError
from lncloc.evidence.sources import Sources
from lncloc.specs.evidence import Assay, Expression, GeneTable, Isoforms, Reference
from support import write

GENES = Sources(["ENSG01", "ENSG02", "ENSG03", "ENSG04"], ["t1", "t2", "t3", "t4"])


def table(source):
    block = GENES.block(source)
    return pd.DataFrame(block.values, columns=block.columns)


def test_the_score_never_learns_from_the_data_sets_own_genes(genes, sources, tmp_path):
    names = genes.transcripts["gene"].tolist()
    reference = pd.read_table(sources["cohort"].reference.table)
    own = pd.DataFrame({"gene": names, "cnrci": 0.0})
    pd.concat([reference, own]).to_csv(tmp_path / "with_own.csv", index=False)
    leaky = Expression(
        matrix=sources["cohort"].matrix, reference=Reference(table=tmp_path / "with_own.csv")
    )
    reader = Sources(names, names)
    ours, theirs = (reader.block(source).values for source in (leaky, sources["cohort"]))
    np.testing.assert_allclose(ours, theirs, atol=1e-4)
    assert pd.Series(ours[:, 0]).corr(genes.table["mean"].reset_index(drop=True)) > 0.5


def test_an_assays_zero_does_not_matter_and_an_unseen_gene_is_missing(tmp_path):
    found = []
    for zero in (0, 5):
        rows = [("ENSG01.4", 1 + zero, -1), ("ENSG02", zero - 1, 2), ("t3", zero + 0.5, "NA")]
        pd.DataFrame([*rows, ("ENSG04", 0, 0)], columns=["gene", "c", "n"]).to_csv(tmp_path / "a")
        found.append(table(Assay(tables=(tmp_path / "a",), columns=("c", "n"))))
    pd.testing.assert_frame_equal(*found)
    np.testing.assert_allclose(found[0]["cytoplasm_minus_nucleus"], [2, -3, 0, np.nan])


def test_a_weakly_expressed_genes_enrichment_counts_for_less(tmp_path):
    rows = "ENSG01,100,400\nENSG02,0.2,0.8\nENSG03,0,0\n" + "".join(
        f"x{n},2e5,2e5\n" for n in range(5)
    )
    path = write(tmp_path / "a.csv", "gene,before,after\n" + rows)
    assay = Assay(tables=(path,), columns=("after",), input="before")
    strong, weak, unseen, _ = table(assay).iloc[:, 0]
    assert np.isnan(unseen)
    assert strong == pytest.approx(2, abs=0.02)
    assert 0 < weak < 0.6


def test_a_gene_table_gives_ranks_and_categories_and_a_gap_is_the_average(tmp_path):
    path = write(tmp_path / "t.csv", "gene,n,tail\nENSG01,1,Yes\nENSG02,900,no\nENSG03,5,NA\n")
    found = table(GeneTable(table=path, columns=("n", "tail")))
    np.testing.assert_allclose(found["n"], [1 / 3, 1, 2 / 3, np.nan])
    np.testing.assert_allclose(found["tail_yes"], [1, 0, 0.5, np.nan])


def test_isoforms_are_counted_and_only_coding_neighbours_speak(tmp_path):
    rows = [
        "gene,chr,strand,start,end,gene_type,transcript_type",
        "ENSG01.3,1,1,100,1099,antisense_RNA,antisense_RNA",
        "ENSG01.3,1,1,100,199,antisense_RNA,retained_intron",
        "ENSG02.1,1,1,900,950,lincRNA,lincRNA",
        "near,1,-1,500,5000,protein_coding,protein_coding",
        "elsewhere,2,1,500,5000,protein_coding,protein_coding",
    ]
    known = write(tmp_path / "known.csv", "gene,cnrci\nnear,2.4\nelsewhere,-2.4\nENSG02,9\n")
    path = write(tmp_path / "t.csv", "\n".join(rows))
    gene = table(Isoforms(table=path, reference=Reference(table=known))).iloc[0]
    assert np.expm1(gene[["log_isoforms", "log_gene_span"]]).round().tolist() == [2, 999]
    assert gene[["share_retaining_introns", "antisense", "lincRNA"]].tolist() == [0.5, 1, 0]
    assert gene["cnrci_on_other_strand"] == pytest.approx(1)  # 2.4 / 1.6 for one line, then / 1.5
    assert gene["cnrci_on_same_strand"] == 0


def test_a_source_of_other_genes_is_refused(tmp_path):
    path = write(tmp_path / "t.csv", "gene,n\nMalat1,1\n")
    with pytest.raises(InputError, match=r"like 'Malat1'.*like 'ENSG01'"):
        table(GeneTable(table=path, columns=("n",)))
