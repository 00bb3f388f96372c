import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import lncloc
from lncloc.datasets.simulator import RETENTION_MOTIF
from lncloc.formats.fasta import Record
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.saved import load_model, save_model
from support import FORMAT_1, ROOT, command, dna, workflow, write


@pytest.fixture(scope="module")
def trained_on_vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    shutil.copytree(ROOT / "tests/cases/vector_column_order", folder, dirs_exist_ok=True)
    workflow(folder, "--configfile", "lncloc.yaml")
    return folder


def predict(folder, *words):
    return command("predict", "new.fa", "--model", "results/models/mine", *words, cwd=folder)


def test_a_pickle_opens_only_when_trusted(trained_on_vectors):
    (line,) = predict(trained_on_vectors).stderr.decode().splitlines()
    assert "--trust-pickle" in line


def test_swapping_the_columns_of_a_vector_table_changes_no_call(trained_on_vectors):
    folder = trained_on_vectors
    before = predict(folder, "--trust-pickle").stdout
    assert b"\tnucleus\t" in before
    assert b"\tcytoplasm\t" in before
    shutil.copy(folder / "vectors_swapped.tsv", folder / "vectors.tsv")
    assert predict(folder, "--trust-pickle").stdout == before


@pytest.mark.parametrize("name", ["vectors.tsv", "results/models/mine/training_ids.txt"])
def test_a_models_tables_are_not_overwritten(trained_on_vectors, name):
    done = predict(trained_on_vectors, "--trust-pickle", "-o", name)
    assert b"would be overwritten" in done.stderr


def test_a_language_models_own_code_needs_trust_too(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    header = json.loads((folder / "model.json").read_text())
    header["custom_encodings"] = {"e": {"language_model": {"model": ".", "allow_model_code": True}}}
    write(folder / "model.json", json.dumps(header))
    with pytest.raises(lncloc.InputError, match="runs code"):
        Predictor(folder)


def test_a_model_trained_without_tails_ignores_the_shortest_one(tmp_path):
    description, method = load_model(FORMAT_1)
    save_model(tmp_path, replace(description, trims_trailing_a=True), method)
    body = dna(500) + "CA"
    plain, tailed = (lncloc.predict({"r": body + tail}, model=tmp_path) for tail in ("", "AAAAA"))
    pd.testing.assert_frame_equal(plain, tailed, check_exact=True)
    assert Predictor(FORMAT_1).trimmed(Record("r", body, "")).sequence == body


@pytest.mark.parametrize(("trained_on", "is_noted"), [("ENST01", True), ("ENSMUST01", False)])
def test_another_species_is_one_that_the_model_did_not_learn_from(tmp_path, trained_on, is_noted):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    write(folder / "training_ids.txt", trained_on)
    note = lncloc.predict({"ENSMUST02": dna(500)}, model=folder)["note"][0]
    assert ("another species" in note) == is_noted


def test_a_base_rate_is_no_call(monkeypatch):
    predictor = Predictor(FORMAT_1, targets=["HepG2", "K562"])
    record = Record("r", "".join(dna(60, i) + RETENTION_MOTIF for i in range(12)), "")
    assert predictor.table([record])["call"].tolist() == ["nucleus", "nucleus"]
    monkeypatch.setattr(predictor.method, "uninformed", lambda _: {"K562": np.array([True])})
    table = predictor.table([record])
    assert table["call"].tolist() == ["nucleus", "uncertain"]
    assert ["base rate" in note for note in table["note"]] == [False, True]
