import gzip
import io
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lncloc
from lncloc.names import CELL_LINES
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.saved import SHIPPED
from support import FORMAT_1, ROOT, SHARED, command, dna, needs_shared, write, write_fasta

RNA = dna(900)


def read(output):
    texts = ["id", "call", "note", "model", "gene", "symbol", "evidence"]
    table = pd.read_csv(io.BytesIO(output), sep="\t", dtype=dict.fromkeys(texts, str))
    return table.fillna(dict.fromkeys(texts, ""))


def test_every_record_keeps_its_rows_in_order():
    table = lncloc.predict(
        {"z": RNA, "short": "ACGT", "gaps": "N" * 300 + RNA[:99], "long": dna(300_000), "none": ""}
    )
    assert list(table)[:6] == ["id", "target", "cnrci", "p_cytoplasm", "call", "note"]
    assert table["target"].tolist() == ["mean", *CELL_LINES] * 5
    rows = table.query("target == 'mean'")
    assert rows["cnrci"].notna().tolist() == [True, False, False, True, False]
    for note, words in zip(
        rows["note"], ["^$", "too short", "mostly N", "training range", "no sequence"], strict=True
    ):
        assert pd.Series([note]).str.contains(words).all()
    assert set(table.query("id == 'long'")["call"]) == {"uncertain"}
    scored = table.query("id == 'z'")
    assert scored["cnrci"].between(scored["cnrci_low"], scored["cnrci_high"]).all()
    assert ((scored["call"] == "uncertain") == scored["p_cytoplasm"].between(0.3005, 0.6995)).all()


def test_the_command_equals_python_however_the_file_is_saved(tmp_path):
    expected = lncloc.predict({"007": RNA, "b": dna(400, 1)}, targets=["hela-s3", "mean"])
    text = f"\ufeff\r\n>007 x\r\n{RNA.lower().replace('t', 'u')}\r\n\r\n>b\r\n{dna(400, 1)}"
    done = command(
        "predict", "-", "--target", "HeLa.S3", "mean", stdin=gzip.compress(text.encode())
    )
    pd.testing.assert_frame_equal(read(done.stdout), expected, check_dtype=False)


def test_the_table_reads_back_with_quotes_and_gaps(tmp_path):
    records = {'"a"b': RNA, "short": "ACGT"}
    written = read(command("predict", write_fasta(tmp_path / "a.fa", records)).stdout)
    pd.testing.assert_frame_equal(written, lncloc.predict(records), check_dtype=False)


def test_several_cores_give_the_same_file(tmp_path):
    fasta = write_fasta(tmp_path / "a.fa", {f"r{i}": dna(60, i) for i in range(2500)})
    one, two = (command("predict", fasta, "--target", "mean", "--cores", n).stdout for n in (1, 2))
    assert one == two
    assert read(two)["id"].tolist() == [f"r{i}" for i in range(2500)]


def test_a_late_error_is_one_line_and_spares_the_old_output(tmp_path):
    records = "".join(f">r{i % 1200}\n{RNA[: 60 + i // 1200]}\n" for i in range(1201))
    fasta, output = write(tmp_path / "a.fa", records), write(tmp_path / "out.tsv", "old")
    done = command("predict", fasta, "-o", output)
    assert done.returncode == 1
    assert "record 1201 has the duplicate id 'r0'" in done.stderr.decode().splitlines()[-1]
    assert b"Traceback" not in done.stderr
    assert sorted(p.name for p in tmp_path.iterdir()) == ["a.fa", "out.tsv"]
    assert Path(output).read_text() == "old"


def test_a_placeholder_keeps_its_rows_and_an_exact_repeat_is_scored_once():
    cases = ROOT / "tests" / "cases"
    table = lncloc.predict(cases / "biomart_sequence_unavailable/in.fa", targets="mean")
    assert table["cnrci"].notna().tolist() == [True, False, True]
    assert table["note"][1] == "not scored: the record has no sequence"
    done = command("predict", cases / "exact_repeat_refused/in.fa", "--target", "mean")
    assert read(done.stdout)["id"].tolist() == ["txA", "txB"]
    assert done.stderr.decode().startswith("lncloc: warning: ")


def test_each_row_names_its_model(simulation):
    fasta = simulation / "transcripts.fa"
    plain, placed = (
        lncloc.predict(fasta, a, "mean", atlas=False) for a in ((), simulation / "annotation.gtf")
    )
    absent = placed["note"].str.contains("not in the annotation")
    assert 0 < absent.sum() < len(placed) / 10
    assert placed["model"].tolist() == np.where(absent, "sequence", "annotated").tolist()
    np.testing.assert_allclose(placed["cnrci"][absent], plain["cnrci"][absent], atol=0.0011)


def test_a_newer_or_broken_model_is_refused(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    (folder / "sequence.npz").write_bytes(b"PK\x03\x04 cut")
    with pytest.raises(lncloc.InputError, match="not a complete saved model"):
        Predictor(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99, "lncloc": "9.0"}))
    with pytest.raises(lncloc.InputError, match="upgrade"):
        Predictor(folder)


def test_the_shipped_models_are_small_plain_arrays():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10e6
    assert {path.suffix for path in SHIPPED.iterdir()} == {".json", ".npz", ".md", ".txt"}


@needs_shared
def test_the_shipped_model_ranks_mrnas_that_it_never_saw():
    from sklearn.metrics import roc_auc_score

    mrnas = pd.read_csv(SHARED / "data/rnalight/mRNA_sublocation_TestSet.tsv", sep="\t")
    table = lncloc.predict(
        dict(zip(mrnas.iloc[:, 0], mrnas["cdna"], strict=True)), targets="mean", atlas=False
    ).dropna(subset="cnrci")
    mrnas = mrnas.loc[table.index]
    assert roc_auc_score(mrnas["tag"] == 0, table["p_cytoplasm"]) > 0.6
