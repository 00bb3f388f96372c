import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from lncloc.models import estimators
from support import CONFIG, dna

torch = pytest.importorskip("torch")
pytest.importorskip("gensim")

NETWORKS = [
    "presublncr",
    "presublncr_cnn",
    "like_deeplncloc",
    "like_lnclocator2",
    "like_graphlncloc",
]
CLASSES = np.arange(400) % 2
SEQUENCES = np.array(
    [
        dna(60, i) + ("ACGCGTAA" * 4 if c else dna(32, 999 + i)) + dna(60, 5000 + i)
        for i, c in enumerate(CLASSES)
    ],
    object,
)


def scores(method, classes):
    spec = CONFIG["methods"][method]["learner"] | {"segments": 8, "epochs": 15, "batch_size": 32}
    network = estimators.build(spec, seed=0, threads=1)
    estimators.fit(network, SEQUENCES[:200], classes[:200], cnrci=2.0 * classes[:200] - 1)
    return network.predict_proba(SEQUENCES[200:])[:, 1]


@pytest.mark.parametrize("method", NETWORKS)
def test_learns_a_planted_motif_and_nothing_from_noise(method):
    assert roc_auc_score(CLASSES[200:], scores(method, CLASSES)) > 0.9
    noise = np.random.default_rng(0).permutation(CLASSES)
    assert roc_auc_score(noise[200:], scores(method, noise)) == pytest.approx(0.5, abs=0.12)


def test_the_same_seed_gives_the_same_network():
    np.testing.assert_array_equal(scores("presublncr", CLASSES), scores("presublncr", CLASSES))


def test_focal_loss():
    from lncloc.neural.training import focal_loss

    loss = focal_loss(torch.tensor([[0.25, 0.75]]).log(), torch.tensor([1]))
    assert float(loss) == pytest.approx(-(0.25**2) * np.log(0.75))
