import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from lncloc.selection import mrmr
from lncloc.selection.scores import binned_mutual_information
from lncloc.selection.vote import Vote


def planted(classes=2):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(300, 60)), np.arange(300) % classes
    X[:, :3] += 1.5 * y[:, None]
    X[:, -1] = 0
    return X, y


SMALL = {"f_test_keeps": 5, "rfe_keeps": 5, "information_keeps": 5, "trees": 30}


@pytest.mark.parametrize("classes", [2, 3])
def test_every_selector_finds_the_planted_features(classes):
    vote = Vote(**SMALL).fit(*planted(classes))
    assert len(vote.ballots_) == 7
    assert vote.votes_[:3].tolist() == [7, 7, 7]
    assert vote.get_support().sum() < 10
    assert vote.votes_[-1] == 0


def test_the_authors_variants_of_the_selectors_work_too():
    authors = {"rfe_share": 0, "information_bins": 0, "information_above": 0.01, "l1_c": 1}
    X, y = planted()
    vote = Vote(**SMALL | authors | {"boruta_rounds": 10}).fit(X[:, :12], y)
    assert vote.ballots_["rfe"].sum() == 5
    assert vote.votes_[:3].tolist() == [7, 7, 7]


def test_a_vote_that_nothing_wins_keeps_the_best():
    vote = Vote(votes_needed=8, **SMALL).fit(*planted())
    assert vote.get_support(indices=True).tolist() == [0, 1, 2]


def test_binned_information_matches_scikit_learn():
    X, y = planted(3)
    expected = [mutual_info_score(y, pd.qcut(X[:, j], 8, labels=False)) for j in range(6)]
    np.testing.assert_allclose(binned_mutual_information(X[:, :6], y, 8), expected)


def test_mrmr_matches_the_library_and_ranks_once(monkeypatch):
    X, y = planted()
    X = X[:, :20]
    filters = list(warnings.filters)
    ranking = mrmr.MRMR(10).fit(X, y).ranking_
    assert warnings.filters == filters
    from mrmr import mrmr_classif

    assert ranking == mrmr_classif(pd.DataFrame(X), pd.Series(y), 10, n_jobs=1, show_progress=False)
    monkeypatch.delattr(mrmr, "rank")
    assert mrmr.MRMR(4).fit(X, y).ranking_ == ranking[:4]
    assert mrmr.MRMR(2000).fit(X, y).get_support().all()
