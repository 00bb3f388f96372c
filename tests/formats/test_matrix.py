import gzip

import numpy as np
import pandas as pd
import pytest
import rdata

from lncloc.errors import InputError
from lncloc.formats import matrix
from lncloc.formats.matrix import read_matrix


@pytest.fixture(params=[5, 300], ids=["short", "long"])
def counts(request):
    values = np.random.default_rng(0).gamma(1, 300, (request.param, 3)).round(2)
    genes = pd.Index([f"ENSG{n:011}.2" for n in range(len(values))], name="gene_id")
    return pd.DataFrame(values, genes, ["liver 1", "liver 2", "heart"])


def feature_counts(table, path):
    places = pd.DataFrame({"Chr": "1", "Start": 5, "End": "9;20", "Strand": "+"}, table.index)
    text = places.assign(Length=700).join(table).rename_axis("Geneid").to_csv(sep="\t")
    path.write_text('# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "x.gtf"\n' + text)


def gct(table, path):
    body = pd.DataFrame({"Description": "A1BG"}, table.index).join(table).rename_axis("Name")
    path.write_bytes(gzip.compress(f"#1.2\n{len(table)}\t3\n{body.to_csv(sep=chr(9))}".encode()))


def htseq(table, path):
    path.write_text(table.to_csv(sep="\t") + "__no_feature\t9\t9\t9\nTotal\t9\t9\t9\nThe end\n")


WRITERS = {
    "plain.tsv": lambda table, path: table.to_csv(path, sep="\t"),
    "quoted.csv": lambda table, path: table.to_csv(path, quoting=1),
    "numbered.csv": lambda table, path: table.reset_index().to_csv(path, quoting=2),
    "r.txt": lambda table, path: table.to_csv(path, sep=" ", index_label=False, quoting=2),
    "german.csv": lambda table, path: table.to_csv(path, sep=";", decimal=","),
    "unicode.txt": lambda table, path: table.to_csv(path, sep="\t", encoding="utf-16"),
    "entrez.csv": lambda table, path: table.assign(entrez_id=7, name="a, b").to_csv(path),
    "ids_last.csv": lambda table, path: table.assign(id=table.index).to_csv(path, index=False),
    "book.xlsx": lambda table, path: table.to_excel(path),
    "frame.rds": lambda table, path: rdata.write_rds(
        path, table.set_axis(table.index.astype(object))
    ),
    "counts.txt": feature_counts,
    "gtex.gct.gz": gct,
    "htseq.tsv": htseq,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_form_gives_the_same_matrix(name, counts, tmp_path):
    WRITERS[name](counts, tmp_path / name)
    found = read_matrix(tmp_path / name)
    assert (found.ids, found.samples) == (list(counts.index), list(counts.columns))
    np.testing.assert_allclose(found.values, counts, rtol=1e-6)
    assert (found.lengths is not None) == (name == "counts.txt")


def test_a_missing_cell_is_nan(counts, tmp_path):
    counts.iloc[-1, 1] = np.nan
    counts.to_csv(tmp_path / "m.csv", na_rep="NA")
    assert np.argwhere(np.isnan(read_matrix(tmp_path / "m.csv").values)).tolist() == [
        [len(counts) - 1, 1]
    ]


@pytest.mark.parametrize(
    ("cell", "message"),
    [("lots", "row {row} holds 'lots'"), ("1,234", "thousands"), ("inf", "is infinite")],
)
def test_a_bad_cell_is_named(cell, message, counts, tmp_path):
    counts = counts.astype(object)
    counts.iloc[-1, 0] = cell
    counts.to_csv(tmp_path / "m.tsv", sep="\t")
    with pytest.raises(InputError, match=message.format(row=len(counts) + 1)):
        read_matrix(tmp_path / "m.tsv")


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_a_sample_with_spaces_in_its_counts_is_not_taken_for_annotation(space, tmp_path):
    (tmp_path / "m.tsv").write_text(f"gene\ta\tb\nx\t7\t1{space}200\ny\t950\t30{space}000\n")
    with pytest.raises(InputError, match=r"row 2 holds .* not a plain number"):
        read_matrix(tmp_path / "m.tsv")


def test_what_is_no_matrix_or_too_large_is_refused(counts, tmp_path, monkeypatch):
    (tmp_path / "words.csv").write_text("gene,class\na,nucleus\nb,cytoplasm\n")
    with pytest.raises(InputError, match="no named column of numbers"):
        read_matrix(tmp_path / "words.csv")
    (tmp_path / "points.tsv").write_text("gene\ta\tb\nx\t7\t1.200\ny\t950\t3\n")
    with pytest.raises(InputError, match="thousands"):
        read_matrix(tmp_path / "points.tsv")
    (tmp_path / "text.rda").write_text("gene,a\n")
    with pytest.raises(InputError, match="not a file of R data"):
        read_matrix(tmp_path / "text.rda")
    counts.to_csv(tmp_path / "m.csv")
    monkeypatch.setattr(matrix, "MAX_CELLS", 10)
    with pytest.raises(InputError, match="over 10 values"):
        read_matrix(tmp_path / "m.csv")
