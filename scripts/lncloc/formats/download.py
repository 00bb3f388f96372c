"""Fetching a source file, whole or not at all."""

import hashlib
import shutil
from http.client import HTTPException
from urllib.request import urlopen

from lncloc.errors import InputError
from lncloc.formats.files import PathLike, written_atomically

_TIMEOUT_SECONDS = 60


def download(url: str, path: PathLike, sha256: str | None = None) -> None:
    try:
        with written_atomically(path) as scratch:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, scratch.open("wb") as file:
                shutil.copyfileobj(response, file)
                if int(response.headers.get("Content-Length", file.tell())) != file.tell():
                    raise OSError("the transfer was cut short")
            if sha256 and checksum(scratch) != sha256.lower():
                raise OSError("its SHA-256 is not the one in the config")
    except (OSError, HTTPException) as error:
        raise InputError(
            f"could not download {url} ({error}); fetch it yourself and save it as {path}"
        ) from error


def verify(path: PathLike, sha256: str) -> None:
    if checksum(path) != sha256.lower():
        raise InputError(f"{path} does not have the SHA-256 that the config gives; replace it")


def checksum(path: PathLike) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
