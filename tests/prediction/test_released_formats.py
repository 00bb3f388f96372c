"""Never regenerate these folders: they stand for the models that users have stored."""

from pathlib import Path

import pandas as pd
import pytest

import lncloc

HERE = Path(__file__).parent
FASTA, BED = HERE / "format_1/input.fa", HERE / "format_1/input.bed"


def assert_as_when_saved(table, folder, **tolerance):
    expected = pd.read_csv(folder / "expected.tsv", sep="\t")
    expected = expected.fillna(dict.fromkeys(["call", "note", "model"], ""))
    pd.testing.assert_frame_equal(table[expected.columns], expected, check_dtype=False, **tolerance)


@pytest.mark.parametrize("folder", [HERE / "format_1", HERE / "format_2/arrays"], ids=["1", "2"])
def test_arrays_give_the_predictions_they_gave_when_saved(folder):
    assert_as_when_saved(lncloc.predict(FASTA, BED, model=folder), folder, atol=0.002)


@pytest.mark.parametrize(
    "name",
    [f"format_1_pickles/{name}" for name in ("svm", "grid", "stack", "mlp", "tacos")]
    + [f"format_2/{name}" for name in ("svm", "grid", "stack", "mlp")],
)
def test_a_pickle_gives_the_predictions_it_gave_when_saved(name):
    assert_as_when_saved(lncloc.predict(FASTA, model=HERE / name, trust_pickle=True), HERE / name)


def test_a_trusted_pickle_has_a_profile():
    folder = HERE / "format_2/svm"
    with pytest.raises(lncloc.InputError, match="trust_pickle"):
        lncloc.profile(FASTA, model=folder)
    profile = lncloc.profile(FASTA, model=folder, trust_pickle=True)
    assert set(profile["unit"]) == {"probability of cytoplasm (simulated)"}
    assert profile["effect"].abs().max() > 0
