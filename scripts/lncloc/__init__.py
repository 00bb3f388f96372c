"""Predict where a long non-coding RNA sits in the cell.

>>> import lncloc
>>> lncloc.predict("transcripts.fa")  # doctest: +SKIP
"""

from importlib import import_module
from typing import Any

__version__ = "0.3.0"
__all__ = ["InputError", "audit", "encode", "lookup", "predict", "profile"]


def __getattr__(name: str) -> Any:
    # Late, because the Snakefile imports this package on hosts that have no NumPy.
    if name in __all__:
        return getattr(import_module("lncloc.api"), name)
    raise AttributeError(f"module 'lncloc' has no attribute {name!r}")
