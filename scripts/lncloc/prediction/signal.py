"""Where along a transcript the signal lies."""

from io import BytesIO
from itertools import pairwise

import numpy as np

from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from lncloc.names import SIMULATED
from lncloc.prediction.predictor import Predictor, refusal
from lncloc.reports import style

MAX_DRAWN_LENGTH = 250_000
_MOST_WINDOWS = 50
_NARROWEST = 25
_REPLACEMENTS = 8


def signal(predictor: Predictor, record: Record) -> tuple[np.ndarray, np.ndarray, str]:
    """Window edges, and how far each window lifts the score above other stretches in its place.

    The replacements come from the same transcript, so length and overall composition stay put.
    """
    sequence, target = record.sequence, predictor.targets[0]
    if reason := refusal(sequence):
        raise InputError(f"{record.id} cannot be drawn; it is {reason}")
    if len(sequence) > MAX_DRAWN_LENGTH:
        raise InputError(f"{record.id} is over {MAX_DRAWN_LENGTH:,} nt, the limit for a picture")
    windows = min(_MOST_WINDOWS, len(sequence) // _NARROWEST)
    edges = np.linspace(0, len(sequence), windows + 1).astype(int)
    variants = [record]
    for start, end in pairwise(edges):
        for source in np.linspace(0, len(sequence) - (end - start), _REPLACEMENTS).astype(int):
            patched = sequence[:start] + sequence[source : source + end - start] + sequence[end:]
            variants.append(record._replace(sequence=patched))
    prediction = predictor.method.predict(predictor.features(variants))[target]
    classes = predictor.description.classes
    shown = 1 if len(classes) == 2 else prediction.probabilities[0].argmax()
    scores, unit = prediction.probabilities[:, shown], f"probability of {classes[shown]}"
    if prediction.cnrci is not None:
        scores, unit = prediction.cnrci[:, 0], "CNRCI"
    return edges, scores[0] - scores[1:].reshape(windows, -1).mean(axis=1), unit


def picture(predictor: Predictor, record: Record) -> bytes:
    edges, effects, unit = signal(predictor, record)
    figure, (axes,) = style.panels(height=2.4)
    sides = ("towards cytoplasm", "towards nucleus") if unit == "CNRCI" else ("raises", "lowers")
    for values, colour, label in zip(
        (effects.clip(min=0), effects.clip(max=0)),
        (style.CYTOPLASM_COLOUR, style.NUCLEUS_COLOUR),
        sides,
        strict=True,
    ):
        axes.stairs(values, edges, fill=True, color=colour, label=label)
    axes.axhline(0, color=style.BLACK, linewidth=0.6)
    axes.set_title(f"{record.id[:60]} ({predictor.targets[0]})", loc="left")
    axes.set(
        xlabel="position from the 5' end (nt)", ylabel=f"effect on {unit}", xlim=(0, edges[-1])
    )
    style.legend_above(figure, axes)
    if predictor.description.dataset.startswith(SIMULATED):
        style.mark_simulated(figure)
    png = BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()
