"""From layers of YAML to one validated `Config`. Nothing after this sees a raw mapping."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from lncloc.errors import InputError
from lncloc.names import SIMULATED, target_name
from lncloc.planning.paths import RESERVED
from lncloc.specs.config import Config

Raw = dict[str, Any]
Entry = TypeVar("Entry")
Targeted = TypeVar("Targeted", bound=Any)

VALIDATOR = TypeAdapter(Config)

_INHERITING = ("datasets", "protocols", "methods")
_NAMED = (*_INHERITING, "encodings", "tools", "designs", "atlases", "train", "predict")
_NAME = re.compile(r"[A-Za-z0-9_-]+")


def load(folder: Path, overlay: Raw) -> Config:
    """The built-in config with the user's laid over it, and every default and `extends` applied."""
    raw = _completed(_merged(yaml.safe_load((folder / "config.yaml").read_text()), overlay))
    try:
        config = VALIDATOR.validate_python(raw)
    except ValidationError as error:
        raise InputError(_explained(error.errors(), raw)) from None
    designs = {
        name: replace(design, comparisons=_with_target_names(design.comparisons))
        for name, design in config.designs.items()
    }
    return replace(config, datasets=_with_target_names(config.datasets), designs=designs)


def choose(catalogue: Mapping[str, Entry], name: str, what: str) -> Entry:
    if name not in catalogue:
        raise InputError(f"config: there is no {what} {name!r}{_hint(name, catalogue)}")
    return catalogue[name]


def _merged(base: Raw, overlay: Raw) -> Raw:
    """Unite mappings and replace everything else, as Snakemake does."""
    result = deepcopy(base)
    for key, value in overlay.items():
        old = result.get(key)
        # Another learner takes other parameters, so it inherits none.
        if isinstance(value, dict) and isinstance(old, dict) and not _renames(old, value):
            result[key] = _merged(old, value)
        else:
            result[key] = deepcopy(value)
    return result


def _renames(old: Raw, new: Raw) -> bool:
    return "name" in new and new["name"] != old.get("name")


def _completed(raw: Raw) -> Raw:
    """Apply `defaults`, `extends`, and what a config may leave unsaid."""
    defaults = _entries(raw.pop("defaults", {}), "defaults")
    if isinstance(raw["studies"], str):
        raw["studies"] = [raw["studies"]]
    sections = {section: _entries(raw.get(section, {}), section) for section in _NAMED}
    for section in _INHERITING:
        raw[section] = {
            name: _merged(defaults.get(section, {}), _inherited(sections[section], name, section))
            for name in sections[section]
        }
    for method in raw["methods"].values():
        method.setdefault("kind", "command" if "command" in method else "pipeline")
    for name, dataset in raw["datasets"].items():
        if name.startswith(SIMULATED):
            dataset["simulated"] = True
    for name, design in sections["designs"].items():
        if name in RESERVED:
            raise InputError(f"config: the study name {name} is taken by a folder of results/")
        comparisons = _entries(design.get("comparisons"), f"designs.{name}.comparisons")
        for key, comparison in comparisons.items():
            comparisons[key] = _merged(defaults.get("comparisons", {}), comparison)
    return raw


def _entries(section: object, where: str) -> dict[str, Raw]:
    misshapen = "must hold `name: settings` entries; check the indentation"
    if not isinstance(section, dict):
        raise InputError(f"config: {where} {misshapen}")
    for name, entry in section.items():
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise InputError(
                f"config: in {where}, {name!r} cannot be a name: use only letters, digits, _ and "
                "-, and quote one that is a number"
            )
        if not isinstance(entry, dict):
            raise InputError(f"config: {where}.{name} {misshapen}")
    return section


def _inherited(entries: dict[str, Raw], name: str, section: str, *heirs: str) -> Raw:
    own = dict(choose(entries, name, f"entry of {section}"))
    if name in heirs:
        raise InputError(f"config: {section}.{name} extends itself")
    parent = own.pop("extends", None)
    if parent is None:
        return own
    return _merged(_inherited(entries, str(parent), section, *heirs, name), own)


def _with_target_names(specs: Mapping[str, Targeted]) -> dict[str, Targeted]:
    return {
        name: replace(spec, targets=tuple(map(target_name, spec.targets)))
        for name, spec in specs.items()
    }


def _hint(name: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(name).lower(), list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(known)}"


def _explained(errors: list[ErrorDetails], raw: Raw) -> str:
    """One line for one mistake. A misspelt key comes first, as it may be why another is missing."""
    error = min(errors, key=lambda found: found["type"] != "unexpected_keyword_argument")
    *parents, key = error["loc"]
    if error["type"] == "unexpected_keyword_argument":
        hint = _hint(key, _keys_at(parents))
        return f"config: unknown key {key!r} in {_place(parents, raw)}{hint}"
    if error["type"] == "missing":
        return f"config: in {_place(parents, raw)}, {key!r} is required"
    cause = {
        "tuple_type": "give a list, such as [first, second]",
        "dataclass_type": "give `key: value` entries; check the indentation",
    }.get(error["type"], error["msg"].removeprefix("Value error, "))
    return f"config: in {_place(error['loc'], raw)}, {cause[0].lower()}{cause[1:]}"


def _place(location: Iterable[str | int], raw: Any) -> str:
    """The path in the user's file. Pydantic's own also names the members of unions."""
    path = []
    for step in location:
        children = dict(enumerate(raw)) if isinstance(raw, list) else raw
        if isinstance(children, dict) and step in children:
            path.append(str(step))
            raw = children[step]
    return ".".join(path) or "the top level"


def _keys_at(location: Iterable[str | int]) -> list[str]:
    schema = VALIDATOR.json_schema()

    def opened(node: Raw) -> Raw:
        node = node.get("anyOf", [node])[0]  # an optional spec
        return schema["$defs"][node["$ref"].split("/")[-1]] if "$ref" in node else node

    node = schema
    for step in location:
        if "discriminator" in node:
            node = {"$ref": node["discriminator"]["mapping"][step]}
        elif "properties" in node:
            node = node["properties"][step]
        else:
            node = node.get("items") or node["additionalProperties"]
        node = opened(node)
    return list(node["properties"])
