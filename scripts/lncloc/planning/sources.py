"""Where each file that the config names lies, and where to get it if it is not there."""

import hashlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlparse

from lncloc.errors import InputError

SIMULATED_FOLDER = "results/simulated"

_FILE_KEYS = ("fasta", "table", "sequences", "annotation", "keep_ids")
_NESTED_KEYS = ("inputs", "test_inputs")


class Source(NamedTuple):
    path: str
    url: str | None = None
    sha256: str | None = None


class Resolved(NamedTuple):
    spec: dict[str, Any]
    """A config entry, with real paths."""

    sources: list[Source]


class Sources:
    def __init__(self, config: Mapping[str, Any], workflow_folder: Path) -> None:
        self._catalogue = config["sources"]
        self._data_dir = Path(config["data_dir"]).expanduser()
        self._workflow_folder = workflow_folder
        self.missing: dict[str, Source] = {}
        """What has to be downloaded. A file that is already there is never a job's output."""

    def locate(self, name: str) -> Source:
        """A name is an entry of `sources`, a URL, or a path."""
        if name.startswith(f"{SIMULATED_FOLDER}/"):
            return Source(name)
        if name in self._catalogue:
            source = Source(str(self._data_dir / name), **self._catalogue[name])
        elif urlparse(name).scheme in ("http", "https", "ftp"):
            folder = hashlib.sha256(name.encode()).hexdigest()[:8]
            file = PurePosixPath(unquote(urlparse(name).path)).name
            source = Source(str(self._data_dir / "downloads" / folder / file), name)
        else:
            places = (Path(name).expanduser(), self._data_dir / name, self._workflow_folder / name)
            source = Source(str(next((place for place in places if place.is_file()), name)))
        if not Path(source.path).is_file():
            if not source.url:
                raise InputError(f"config: the file {source.path} does not exist")
            self.missing[source.path] = source
        return source

    def resolve_used(
        self, config: Mapping[str, Any], used: Mapping[str, set[str]]
    ) -> dict[str, dict[str, Resolved]]:
        """By section and name, the entries in use. The others' files need not exist."""
        return {
            section: {name: self.resolved(config[section][name]) for name in sorted(names)}
            for section, names in used.items()
        }

    def resolved(self, spec: Mapping[str, Any]) -> Resolved:
        result, found = dict(spec), []
        for key in _NESTED_KEYS:
            if key in spec:
                parts = [self.resolved(part) for part in spec[key]]
                result[key] = [part for part, _ in parts]
                found += [source for _, sources in parts for source in sources]
        for key in _FILE_KEYS:
            names = spec.get(key) or []
            sources = [self.locate(name) for name in ([names] if isinstance(names, str) else names)]
            if sources:
                paths = [source.path for source in sources]
                result[key] = paths[0] if isinstance(names, str) else paths
            found += sources
        return Resolved(result, found)
