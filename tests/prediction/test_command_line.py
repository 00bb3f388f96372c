import gzip
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import psutil
import pytest

import lncloc
from lncloc import cli
from lncloc.formats import wide
from support import FORMAT_1, dna, write, write_fasta

AWKWARD = {name: dna(300, seed) for seed, name in enumerate(["007", "=1+1", "#N/A", 'a,"b', "1E5"])}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    shutil.copytree(FORMAT_1, "m")
    for name in ("a.fa", "b.fa", "sequences.txt", "bare"):
        shutil.copy("m/input.fa", name)
    shutil.copy("m/input.bed", "a.bed")
    Path("a.fa.gz").write_bytes(gzip.compress(Path("a.fa").read_bytes()))
    os.link("a.bed", "link.tsv")
    write(Path("counts.tsv"), "id\tsample\n")
    return tmp_path


def run(line):
    cli.main(line.split())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "predict --report a.fa b.fa",
        "predict --report counts.tsv b.fa",
        "predict --report sequences.txt b.fa",
        "predict -o a.fa b.fa",
        "predict -o a.fa.gz b.fa",
        "predict -o sequences.txt b.fa",
        "predict -o bare b.fa",
        "predict -o a.bed b.fa",
        "predict b.fa -o ./m/../b.fa",
        "predict b.fa --model m --annotation a.bed -o link.tsv",
        "predict b.fa --model m -o m/model.json",
        "predict b.fa --model m --report m/sequence.npz",
        "predict b.fa -o out.html --report",
        "encode --encoding kmer2 -o a.fa b.fa",
    ],
)
def test_a_slip_overwrites_nothing(folder, line):
    before = contents(folder)
    with pytest.raises(SystemExit, match="would be overwritten"):
        run(line)
    assert contents(folder) == before


@pytest.mark.parametrize(
    "output", ["out.tsv", "out", "out.predictions", "out.xlsx", "m/out.csv.gz"]
)
def test_a_run_can_be_repeated(output):
    for target in ("mean", "K562"):
        run(f"predict a.fa --model m --target {target} -o {output} --report page")
    assert "K562" in Path("page").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "--annotation a.bed --explain --target mean K562 a.fa",
        "--target mean K562 bare --annotation a.bed --explain",
        "--target mean bare --target K562 --explain --annotation a.bed",
        "--target mean K562 --explain --annotation a.bed bare",
        "--target mean K562 --annotation a.bed --explain a.fa",
        "--target mean K562 --annotation a.bed --explain --report a.fa",
        "--target mean K562 bare --explain --annotation a.bed a.bed",
    ],
)
def test_the_input_may_follow_any_option(capfd, line):
    run("predict a.fa --model m --target mean K562 --annotation a.bed --explain")
    expected = capfd.readouterr().out
    run(f"predict --model m {line}")
    assert capfd.readouterr().out == expected


def test_a_missing_input_is_named():
    with pytest.raises(SystemExit, match=r"typo\.fa"):
        run("predict --target mean typo.fa")
    with pytest.raises(SystemExit, match="name a FASTA file"):
        run("encode --encoding kmer2")


def read_back(name, like):
    if name.endswith(".parquet"):
        return pd.read_parquet(name)
    texts = dict.fromkeys(like.select_dtypes(exclude="number"), str)
    options = {"keep_default_na": False, "na_values": [""], "dtype": texts}
    if name.endswith(".xlsx"):
        ids = next(openpyxl.load_workbook(name).active.columns)
        assert {cell.data_type for cell in ids} == {"s"}
        table = pd.read_excel(name, **options)
    else:
        table = pd.read_csv(name, sep="," if "csv" in name.lower() else "\t", **options)
    return table.fillna(dict.fromkeys(texts, ""))


@pytest.mark.parametrize("name", ["o.tsv", "o.CSV", "o.csv.gz", "o.parquet", "o.xlsx"])
def test_every_format_holds_what_python_returns(name):
    records = AWKWARD | {"empty": ""}
    write_fasta(Path("in.fa"), records)
    for words, expected in (
        ("predict", lncloc.predict(records)),
        ("encode --encoding kmer2 skew", lncloc.encode(records, ["kmer2", "skew"])),
    ):
        run(f"{words} in.fa -o {name}")
        pd.testing.assert_frame_equal(read_back(name, expected), expected, check_dtype=False)


def test_parquet_is_right_across_blocks_and_row_groups(monkeypatch):
    monkeypatch.setattr(wide, "_GROUP_ROWS", 25)
    monkeypatch.setattr(wide, "_BLOCK_ROWS", 7)
    monkeypatch.setattr(wide, "_WRITES_BETWEEN_RELEASES", 1)
    expected = pd.DataFrame(np.random.default_rng(0).random((95, 3)), map(str, range(95)), [*"abc"])
    parts = (expected[start : start + 10] for start in range(0, 95, 10))
    wide.write_matrices(
        (wide.FeatureRows([*p.index], [*p], p.to_numpy()) for p in parts), "o.parquet"
    )
    pd.testing.assert_frame_equal(pd.read_parquet("o.parquet"), expected.reset_index(names="id"))


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGTERM), (os.kill, signal.SIGKILL)],
)
def test_a_signal_leaves_no_worker_behind(folder, send, number):
    before = contents(folder)
    program = [sys.executable, "-c", "from lncloc.cli import main; main()"]
    words = ["predict", "-", "--model", "m", "-o", "out.tsv", "--cores", "2"]
    sequence = dna(400)
    with subprocess.Popen([*program, *words], stdin=subprocess.PIPE, process_group=0) as process:
        # Standard input is still open, so the command cannot finish.
        process.stdin.write("".join(f">r{i}\n{sequence}\n" for i in range(5000)).encode())
        process.stdin.flush()
        while len(workers := psutil.Process(process.pid).children()) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        send(process.pid, number)
        process.stdin.close()  # Python answers a signal between two reads only after the second
        assert process.wait(60) != 0
    _, left = psutil.wait_procs(workers, timeout=3)
    assert [worker for worker in left if worker.status() != psutil.STATUS_ZOMBIE] == []
    if number == signal.SIGTERM:
        assert contents(folder) == before
