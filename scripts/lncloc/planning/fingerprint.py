"""A hash of the code that a job runs. Snakemake sees a job's script, but not what it imports."""

import ast
import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@cache
def fingerprint(*entries: str) -> str:
    """Hash scripts and `lncloc` modules with all they import, ignoring comments and layout."""
    pending = [Path(entry) if entry.endswith(".py") else _file(entry) for entry in entries]
    hashes: dict[Path, str] = {}
    while pending:
        file = pending.pop()
        if file not in hashes:
            hashes[file], imports = _parsed(file)
            pending += imports
    return hashlib.sha256("".join(sorted(hashes.values())).encode()).hexdigest()[:16]


def _file(module: str) -> Path:
    return _PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _parsed(file: Path) -> tuple[str, list[Path]]:
    tree = ast.parse(file.read_bytes())
    imports = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("lncloc"):
            names = [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
            imports += [_file(name) for name in names if _file(name).is_file()]
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""  # a docstring
    # A module's tables and templates lie in a folder beside it.
    folder = {"properties.py": "constants", "pages.py": "templates"}.get(file.name)
    data = (
        [path.read_text("utf-8") for path in sorted((file.parent / folder).iterdir())]
        if folder
        else []
    )
    return hashlib.sha256("".join([ast.dump(tree), *data]).encode()).hexdigest(), imports
