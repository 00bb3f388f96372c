import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

import lncloc
from lncloc.datasets.simulator import EXPORT_MOTIF, RETENTION_MOTIF
from lncloc.encodings.features import encode
from lncloc.formats.annotation import Structure
from lncloc.formats.fasta import Record
from lncloc.models.linear import Basis, LinearModel
from lncloc.prediction.driver_names import plain_names
from lncloc.prediction.drivers import Drivers
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.profile import Profile
from support import FORMAT_1, command, dna, write_fasta

RNA = dna(900)


def test_contributions_add_up_to_the_prediction():
    predictor = Predictor()
    features = predictor.features([Record("a", RNA, "")])
    model = predictor.method.models["sequence"]
    parts = Drivers(model, features).contributions("mean", np.zeros(1, int)).values
    predicted = model.predict(features)["mean"].cnrci[0, 0]
    assert parts.sum() + model.cnrci[0, 1] == pytest.approx(predicted, abs=1e-4)


def test_every_trait_has_a_plain_name():
    blocks = encode(["composition", "ends", "orf", "motifs", "exons", "context"], [RNA]).blocks
    for trait in (column for block in blocks.values() for column in block.columns):
        low, high = plain_names(trait)
        assert low != high
        assert not re.search(r"[_;|\[]", low + high)


def test_names_say_which_way_a_trait_differs():
    predictor = Predictor()
    features = predictor.features([Record("a", "CG" * 60 + dna(20_000), "")])
    found = Drivers(predictor.method.models["sequence"], features)
    names = set(found.contributions("mean", np.zeros(1, int)).names[0])
    assert {"long transcript", "CpG-rich 5' end", "A-poor 5' end"} <= names


def test_drivers_name_the_words_of_a_planted_motif():
    planted = "".join(dna(60, i) + RETENTION_MOTIF for i in range(12))
    text = lncloc.predict({"a": planted}, model=FORMAT_1, explain=True)["drivers"][0]
    words, value = re.match(r"short words \((.*?)\) ([-+.\d]+);", text).groups()
    assert float(value) < 0
    assert words.startswith("many")
    for amount, word in map(str.split, words.split(", ")):
        assert word in {"many": RETENTION_MOTIF, "few": EXPORT_MOTIF}[amount]


def test_the_profile_finds_planted_motifs():
    sequence = dna(200, 1) + EXPORT_MOTIF * 3 + dna(300, 2) + RETENTION_MOTIF * 3 + dna(150, 3)
    table = lncloc.profile({"a": sequence}, targets="mean", model=FORMAT_1)
    assert 176 <= table["start"][table["effect"].idxmax()] <= 225
    assert 501 <= table["start"][table["effect"].idxmin()] <= 549
    assert table["start"].tolist() == [1, *(table["end"][:-1] + 1)]
    assert table["end"].iloc[-1] == len(sequence)


@pytest.mark.parametrize(
    ("strand", "exons", "loci"),
    [
        ("+", ["1", "1 to 2", "2"], ["7:101-110", "7:111-205", "7:206-225"]),
        ("-", ["1", "1", "1 to 2"], ["7:216-225", "7:206-215", "7:101-205"]),
    ],
)
def test_windows_are_placed_on_the_genome(strand, exons, loci):
    structure = Structure("7", strand, [(100, 115), (200, 225)])
    edges, motifs = np.array([0, 10, 20, 40]), {"A tracts": np.array([10])}
    table = Profile("a", ["mean"], edges, np.zeros((1, 3)), "", motifs, structure, False).table()
    assert table["exons"].tolist() == exons
    assert table["locus"].tolist() == loci
    assert table["motifs"].tolist() == ["", "A tracts", ""]


def test_report_and_pictures_keep_ids_as_text(tmp_path):
    name = "<i>$a_$</i>/.."
    fasta = write_fasta(tmp_path / "a.fa", {name: RNA, "b": "AC"})
    done = command("predict", fasta, "-o", tmp_path / "out.tsv", "--report", "--explain", name)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "out.html").read_text()
    assert name not in page
    assert "data:image/png" in page
    (picture,) = tmp_path.glob("out.*.png")
    assert set(pd.read_csv(picture.with_suffix(".tsv"), sep="\t")["id"]) == {name}


@pytest.mark.parametrize(
    ("words", "traits"), [(["kmer2"], ["orf"]), (["kmer2"], []), ([], ["orf"])]
)
def test_among_more_classes_they_add_up_to_the_logit_of_the_likeliest(words, traits):
    features = encode(["kmer2", "orf"], [dna(300, seed) for seed in range(5)])
    basis, random = Basis.fit(features, words, traits), np.random.default_rng(0)
    weights, logits = random.normal(size=(basis.scale.shape[1], 3)), random.normal(size=(1, 3, 4))
    model = LinearModel(basis, ["place"], weights / 10, logits, np.ones((1, 3)), np.empty(0))
    found = Drivers(model, features)
    sums = [found.contributions("place", np.full(5, code)).values.sum(axis=1) for code in range(3)]
    expected = model.predict(features)["place"].probabilities
    assert softmax(np.transpose(sums) + logits[0, :, -1], axis=1) == pytest.approx(expected, 1e-4)
