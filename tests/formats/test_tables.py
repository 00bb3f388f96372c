import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lncloc.errors import InputError
from lncloc.formats.tables import numbers, read_table
from support import write

COLUMNS = ["gene id", "HeLa.S3"]


@given(
    values=st.lists(st.integers(-9000, 9000).map(lambda n: n / 1000), min_size=1, max_size=5),
    form=st.sampled_from(
        [(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", "."), (", ", ".")]
    ),
    top=st.sampled_from(["", "\ufeff", "Table S1: localization, by gene\n\n", "sep=;\n"]),
    header=st.sampled_from([COLUMNS, ["Gene_ID", "HeLa-S3"], [" GENE ID ", "hela s3"]]),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_every_way_of_saving_reads_alike(tmp_path_factory, values, form, top, header, newline):
    delimiter, point = form
    rows = [["extra", *header]] + [
        ["x", f"0{i}", str(v).replace(".", point)] for i, v in enumerate(values)
    ]
    text = top + newline.join(delimiter.join(row) for row in rows)
    table = read_table(write(tmp_path_factory.mktemp("table") / "t.csv", text), COLUMNS)
    assert table["gene id"].tolist() == [f"0{i}" for i in range(len(values))]
    assert numbers(table["HeLa.S3"], "t.csv").tolist() == values


def test_the_right_sheet_of_a_workbook(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame({"read me": ["first"]}).to_excel(book, sheet_name="notes", index=False)
        data = pd.DataFrame({"Gene ID": ["NA", "b"], "HeLa-S3": [-1.5, None]})
        data.to_excel(book, sheet_name="data", index=False, startrow=2)
    table = read_table(tmp_path / "t.xlsx", COLUMNS)
    assert table["gene id"].tolist() == ["NA", "b"]
    assert numbers(table["HeLa.S3"], "t.xlsx").fillna(99).tolist() == [-1.5, 99]


def test_a_table_without_a_header(tmp_path):
    path = write(tmp_path / "t.txt", "a\tACGT\tNucleus\nb\tGG\tExosome\n")
    table = read_table(path, ["id", "class"], header=["id", "sequence", "class"])
    assert table.to_numpy().tolist() == [["a", "Nucleus"], ["b", "Exosome"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene id,HeLa.S3\na,1,5\n", "row 2 has 3 cells"),
        ("gene id,HeLa.S3\na,1\nb,high\n", "row 3 holds 'high'"),
        ("gene id,K562\na,1\n", "no column 'HeLa.S3'; its header holds: gene id, K562"),
        ("gene id,HeLa.S3,hela-s3\na,1,2\n", "exactly one column"),
        ("gene id,HeLa.S3\n", "no rows"),
    ],
)
def test_ambiguity_is_an_error(tmp_path, text, cause):
    path = write(tmp_path / "t.csv", text)
    with pytest.raises(InputError, match=cause):
        numbers(read_table(path, COLUMNS)["HeLa.S3"], path)
