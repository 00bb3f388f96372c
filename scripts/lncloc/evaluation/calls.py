"""How often each class is called, and how often rightly."""

import pandas as pd

from lncloc.names import CONFIDENT, CYTOPLASM, NUCLEUS


def confidently_called(rows: pd.DataFrame) -> dict[str, pd.Series]:
    return {CYTOPLASM: rows["score"] >= CONFIDENT, NUCLEUS: rows["score"] <= 1 - CONFIDENT}


def calls_by_class(rows: pd.DataFrame) -> pd.DataFrame:
    """Of held-out predictions with `score` and `class`. The base rate is the class's own share."""
    return pd.DataFrame(
        {
            "call": name,
            "share": mask.mean(),
            "right": (rows["class"][mask] == name).mean(),
            "base_rate": (rows["class"] == name).mean(),
        }
        for name, mask in confidently_called(rows).items()
    )
