"""A saved model is a folder: `model.json`, and either plain arrays or a pickle.

lncloc's own models are arrays, which cannot run code. Every other method is a pickle, which can.
"""

import json
import pickle
import zipfile
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from lncloc import __version__
from lncloc.errors import InputError
from lncloc.formats.files import PathLike
from lncloc.models.joint import ANNOTATED_MODEL, SEQUENCE_MODEL, JointMethod
from lncloc.models.linear import Basis, LinearModel
from lncloc.models.method import Method, Settings

FORMAT = 1
SHIPPED = Path(__file__).parent / "shipped"

_BASIS_ARRAYS = ("trait_scale", "scale")
_MODEL_ARRAYS = ("weights", "logits", "typical", "cnrci")


@dataclass(frozen=True)
class Description:
    method: str
    dataset: str
    about: str
    spec: dict[str, Any]
    encodings: list[str]
    custom_encodings: dict[str, Any]
    targets: list[str]
    classes: list[str]
    lengths: list[int]
    """Of the shortest and longest training transcript."""

    held_out: list[dict[str, Any]]
    """The headline rows of the model card."""


def save_model(folder: PathLike, description: Description, method: Method) -> None:
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    header = {"format": FORMAT, "lncloc": __version__} | asdict(description)
    (folder / "model.json").write_text(json.dumps(header, indent=2) + "\n")
    if not isinstance(method, JointMethod):
        (folder / "model.pickle").write_bytes(pickle.dumps(method))
        return
    for name, model in method.models.items():
        arrays = {array: getattr(model.basis, array) for array in _BASIS_ARRAYS}
        arrays |= {array: getattr(model, array) for array in _MODEL_ARRAYS}
        np.savez(folder / f"{name}.npz", **arrays)


def load_model(folder: PathLike) -> tuple[Description, Method]:
    try:
        return _load(Path(folder))
    except InputError:
        raise
    except ModuleNotFoundError as error:
        raise InputError(f"the model in {folder} needs {error.name}; install its extra") from error
    except (
        OSError,
        ValueError,
        KeyError,
        EOFError,
        zipfile.BadZipFile,
        pickle.UnpicklingError,
    ) as error:
        raise InputError(f"{folder} is not a complete saved model: {error}") from error


def _load(folder: Path) -> tuple[Description, Method]:
    header = json.loads((folder / "model.json").read_text())
    if header["format"] > FORMAT:
        raise InputError(f"{folder} was saved by lncloc {header['lncloc']}; upgrade to open it")
    description = Description(**{field.name: header[field.name] for field in fields(Description)})
    spec = description.spec
    if spec["kind"] != "joint":
        return description, pickle.loads((folder / "model.pickle").read_bytes())
    traits = {SEQUENCE_MODEL: spec["traits"]}
    if spec["annotation_traits"]:
        traits[ANNOTATED_MODEL] = spec["traits"] + spec["annotation_traits"]
    method = JointMethod(spec, Settings())
    method.models = {}
    for name, encodings in traits.items():
        with np.load(folder / f"{name}.npz", allow_pickle=False) as arrays:
            basis = Basis(spec["words"], encodings, *(arrays[array] for array in _BASIS_ARRAYS))
            parts = (arrays[array] for array in _MODEL_ARRAYS)
            method.models[name] = LinearModel(basis, description.targets, *parts)
    return description, method
