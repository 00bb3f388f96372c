"""What a leaky protocol adds to a score."""

import pandas as pd

from lncloc.analyses.evidence import METRIC_NAMES, Evidence, Result, interval
from lncloc.analyses.plots import ROW_HEIGHT, forest, reference_line
from lncloc.evaluation.scoring import VERSUS_SOUND
from lncloc.reports import style


def leak(evidence: Evidence) -> Result:
    target, keys = evidence.headline_targets[0], ["protocol", "method"]
    rows = evidence.scores(target=target).assign(label=_label)
    inflation = evidence.scores(target=target, versus=VERSUS_SOUND).assign(label=_label)
    figure, (scores, gains) = style.panels(
        2, height=1.1 + 1.6 * ROW_HEIGHT * len(rows), share_y=True
    )
    forest(scores, rows, "label")
    forest(gains, rows[["label"]].merge(inflation, how="left"), "label")
    reference_line(gains, 0)
    scores.set_xlabel(METRIC_NAMES[evidence.metric])
    gains.set_xlabel("inflation by the leak")
    gained = inflation.set_index(keys).apply(interval, axis=1, sign="+").rename("inflation")
    table = rows[[*keys, "target", "metric", "value", "low", "high"]].join(gained, on=keys)
    published = evidence.comparison["published"].items()
    claims = [
        {"method": f"{name} (as published)", "value": v.get(evidence.metric)}
        for name, v in published
    ]
    finding = " ".join(
        f"{' under '.join(row['label'].splitlines())} adds {interval(row, '+')} to "
        f"{METRIC_NAMES[evidence.metric]}."
        for _, row in inflation.iterrows()
    )
    caption = (
        "Rows named leaky are wrong on purpose, and estimate nothing but the size of the error."
    )
    return Result(pd.concat([table, pd.DataFrame(claims)]), figure, caption, finding)


def _label(rows: pd.DataFrame) -> pd.Series:
    return rows["method"] + "\n" + rows["protocol"]
