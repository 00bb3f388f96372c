"""The best features by ANOVA F."""

from sklearn.feature_selection import SelectKBest

from lncloc.selection.scores import f_scores


def f_test(k: int = 250) -> SelectKBest:
    return SelectKBest(f_scores, k=k)
