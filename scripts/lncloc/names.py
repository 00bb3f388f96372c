"""The field's names, and the spellings under which users write them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import normalize

from lncloc.errors import InputError

CYTOPLASM = "cytoplasm"
NUCLEUS = "nucleus"
MEAN = "mean"
ALL_LINES = "cell_lines"
ESTIMATE = ("cnrci", "cnrci_low", "cnrci_high", "p_cytoplasm")
"""The columns that give an estimate, in every table."""

SIMULATED = "simulated"
"""Data sets whose names start with this are marked as simulated on every output."""

CONFIDENT = 0.7
"""The calibrated probability below which a call is `uncertain`."""

UNCERTAIN = "uncertain"
LONG_RNA = 200
"""The length in nt from which a non-coding RNA counts as long."""

STEM_CELLS = "H1.hESC"
CELL_LINES = (
    "A549",
    "GM12878",
    STEM_CELLS,
    "HeLa.S3",
    "HepG2",
    "HT1080",
    "HUVEC",
    "IMR.90",
    "K562",
    "MCF.7",
    "NCI.H460",
    "NHEK",
    "SK.MEL.5",
    "SK.N.DZ",
    "SK.N.SH",
)

ENSEMBL_VERSION = re.compile(r"^(ENS[A-Z]*[GT]\d+)\.\d+(_\d+)?")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-"))
_HYPHEN = re.compile(r"(?<=[^\W_])(-| - )(?=[^\W_])")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ _.,:/]+(?=\d)")
_MEANINGFUL = re.compile(r"[^\W_]|[-+<>]|(?<=\d)\.(?=\d)")


def simplified(name: str) -> str:
    """Drop case, spacing and punctuation, so that `HeLa-S3` equals `hela.s3`.

    Signs and breaks in a number stay: `DOX+` is not `DOX-`, and `1.5h` is not `15h`.
    """
    text = _HYPHEN.sub(" ", normalize("NFKC", name).casefold().translate(_DASHES))
    return "".join(_MEANINGFUL.findall(_BETWEEN_DIGITS.sub(".", text)))


_TARGETS = {simplified(name): name for name in (MEAN, *CELL_LINES)}
_CLASSES = {"cytoplasmic": CYTOPLASM, "cyto": CYTOPLASM, "nuclear": NUCLEUS, "nuc": NUCLEUS}


def target_name(name: str) -> str:
    """Spell lncATLAS's cell lines as lncATLAS does, and leave other names alone."""
    return _TARGETS.get(simplified(name), name.strip())


def matching_target(name: str, targets: Sequence[str], owner: str) -> str:
    """The one of a model's or an atlas's targets that a user means."""
    for target in targets:
        if simplified(target) == simplified(name):
            return target
    raise InputError(f"{owner} has no target {name!r}; choose from {', '.join(targets)}")


def class_name(name: str) -> str:
    spelled = "_".join(re.findall(r"[-+]?\w+", normalize("NFKC", name).casefold()))
    return _CLASSES.get(spelled, spelled)


def class_meanings(codes: Mapping[Any, str]) -> dict[str, str]:
    """A config's `classes`, with both sides in one spelling."""
    return {class_name(str(code)): class_name(name) for code, name in codes.items()}


def unversioned(identifier: str) -> str:
    """Strip the version from an Ensembl id. In any other id a dot may matter."""
    return ENSEMBL_VERSION.sub(r"\1", identifier)
