"""Merging, validating and resolving the config."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError

from lncloc.errors import InputError
from lncloc.names import target_name

Config = dict[str, Any]

_INHERITING = ("datasets", "protocols", "methods")


def load(folder: Path, overlay: Mapping[str, Any]) -> Config:
    """The built-in config with the user's laid over it, and every default and `extends` applied."""
    built_in, schema = (
        yaml.safe_load((folder / name).read_text()) for name in ("config.yaml", "schema.yaml")
    )
    config = merged(built_in, overlay)
    if isinstance(config["studies"], str):
        config["studies"] = [config["studies"]]
    defaults = config.pop("defaults")
    for section in _INHERITING:
        _expect_mapping(config[section], section)
        config[section] = {
            name: merged(defaults[section], _inherited(config[section], name, section, ()))
            for name in config[section]
        }
    for name, design in _entries(config["designs"], "designs"):
        for key, comparison in _entries(design.get("comparisons"), f"designs.{name}.comparisons"):
            design["comparisons"][key] = merged(defaults["comparisons"], comparison)
    errors = Draft202012Validator(schema).iter_errors(config)
    error = min(errors, key=lambda found: list(map(str, found.absolute_path)), default=None)
    if error:
        raise InputError(_explained(error))
    for entry in (*config["datasets"].values(), *comparisons(config["designs"].values())):
        entry["targets"] = [target_name(target) for target in entry["targets"]]
    return config


def merged(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> Config:
    """Unite mappings and replace everything else, as Snakemake does."""
    result = deepcopy(dict(base))
    for key, value in overlay.items():
        old = result.get(key)
        # Another learner takes other parameters, so it inherits none.
        unite = isinstance(value, Mapping) and isinstance(old, Mapping)
        if unite and "name" in value and value["name"] != result[key].get("name"):
            unite = False
        result[key] = merged(result[key], value) if unite else deepcopy(value)
    return result


def comparisons(designs: Any) -> Iterator[Config]:
    for design in designs:
        yield from design["comparisons"].values()


def choose(catalogue: Mapping[str, Any], name: str, what: str) -> Any:
    if name not in catalogue:
        raise InputError(f"config: there is no {what} {name!r}{_hint(name, list(catalogue))}")
    return catalogue[name]


def _hint(name: object, known: list[str]) -> str:
    close = get_close_matches(str(name).lower(), known, n=1)
    return f"; did you mean {close[0]!r}?" if close else f"; choose from {', '.join(known)}"


def _expect_mapping(value: object, where: str) -> None:
    if not isinstance(value, Mapping):
        raise InputError(
            f"config: {where} must hold `name: settings` entries; check the indentation"
        )


def _entries(section: Any, where: str) -> list[tuple[str, Config]]:
    _expect_mapping(section, where)
    for name, entry in section.items():
        _expect_mapping(entry, f"{where}.{name}")
    return list(section.items())


def _inherited(catalogue: Config, name: str, section: str, heirs: tuple[str, ...]) -> Config:
    entry = choose(catalogue, name, f"entry of {section}")
    _expect_mapping(entry, f"{section}.{name}")
    if name in heirs:
        raise InputError(f"config: {section}.{name} extends itself")
    own = {key: value for key, value in entry.items() if key != "extends"}
    if "extends" not in entry:
        return own
    return merged(_inherited(catalogue, entry["extends"], section, (*heirs, name)), own)


def _explained(error: ValidationError) -> str:
    where = ".".join(map(str, error.absolute_path)) or "the top level"
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        known = list(schema["properties"])
        unknown = next(key for key in error.instance if key not in known)
        return f"config: unknown key {unknown!r} in {where}{_hint(unknown, known)}"
    cause = schema.get("explanation", error.message[-200:])
    if error.validator == "type" and re.fullmatch(r"'([-\d.]+|true|false)'", repr(error.instance)):
        cause += "; write it without quotes in a config file (--config makes nested values text)"
    return f"config: in {where}, {cause}"
