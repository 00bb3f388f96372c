"""The sample sheet of a fractionation experiment. Loads no pandas, since planning reads it."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from lncloc.errors import InputError
from lncloc.formats.cells import MISSING
from lncloc.formats.rows import column_position, open_rows, require_column
from lncloc.names import CYTOPLASM, NUCLEUS, class_meanings, class_name, simplified, target_name
from lncloc.specs.base import File
from lncloc.specs.datasets import Fractions, Reading

_SPELLINGS = {
    CYTOPLASM: re.compile(r"(c|cyt|cyto|cytoplasm(ic)?|cytosol(ic)?)(_fraction|_rna|_extract)?"),
    NUCLEUS: re.compile(r"(n|nu|nuc|nucl|nucleus|nuclear|nuclei)(_fraction|_rna|_extract)?"),
}
_FILES_IN_FOLDER = ("quant.sf", "quant.sf.gz", "abundance.tsv", "abundance.tsv.gz")


class Sample(NamedTuple):
    name: str
    fraction: str
    target: str
    file: Path | None

    @property
    def is_aside(self) -> bool:
        return self.fraction not in (CYTOPLASM, NUCLEUS)


def read_samples(spec: Fractions) -> list[Sample]:
    path = spec.samples
    meanings = class_meanings(spec.classes)
    samples = []
    with open_rows(path, ["sample", "fraction", "target", "file"]) as (names, body, _):
        needed = ["sample", "fraction", *([] if spec.counts else ["file"])]
        positions = {name: require_column(path, names, name) for name in needed}
        if (position := column_position(path, names, "target")) is not None:
            positions["target"] = position
        for number, row in body:
            cells = {name: row[position].strip() for name, position in positions.items()}
            blank = [name for name, cell in cells.items() if cell.lower() in MISSING - {"none"}]
            if len(blank) == len(cells) or cells["fraction"] == names[positions["fraction"]]:
                continue
            if blank:
                raise InputError(f"{path}: row {number} gives no {blank[0]}")
            fraction = class_name(cells["fraction"])
            samples.append(
                Sample(
                    cells["sample"],
                    _fraction(meanings.get(fraction, fraction)),
                    target_name(cells.get("target") or spec.target or "cnrci"),
                    None if spec.counts else _located(cells["file"], path, number),
                )
            )
    spellings: dict[str, str] = {}
    samples = [
        s._replace(target=spellings.setdefault(simplified(s.target), s.target)) for s in samples
    ]
    _check(samples, path)
    return samples


def listed_files(spec: Reading) -> tuple[File, ...]:
    """The files that sample sheets name. A sheet that is still to be downloaded names none."""
    sources = [each for each in (*spec.inputs, *spec.test_inputs) if isinstance(each, Fractions)]
    sources = [each for each in sources if not each.counts and Path(each.samples).is_file()]
    try:
        return tuple(File(sample.file) for each in sources for sample in read_samples(each))
    except ModuleNotFoundError as error:
        raise InputError(
            f"planning reads the sample sheet, so install {error.name} beside Snakemake"
        ) from error


def _fraction(name: str) -> str:
    return next((known for known, forms in _SPELLINGS.items() if forms.fullmatch(name)), name)


def _located(name: str, sheet: str, number: int) -> Path:
    """Beside the sheet or in the working folder. A folder stands for the tool's file in it."""
    given = Path(name.replace("\\", "/")).expanduser()
    for place in (Path(sheet).parent / given, given):
        for file in (place, *(place / inner for inner in _FILES_IN_FOLDER)):
            if file.is_file():
                return file
    raise InputError(f"{sheet}: row {number} names the file {name}, which does not exist")


def _check(samples: list[Sample], path: str) -> None:
    if not samples:
        raise InputError(f"{path} has no rows under its header")
    for listed in ([s.name for s in samples], [s.file.resolve() for s in samples if s.file]):
        for name, times in Counter(listed).items():
            if times > 1:
                raise InputError(f"{path} lists {name} twice; give each sample one row")
    for target in dict.fromkeys(sample.target for sample in samples):
        fractions = sorted({sample.fraction for sample in samples if sample.target == target})
        for needed in (CYTOPLASM, NUCLEUS):
            if needed not in fractions:
                raise InputError(
                    f"{path}: target {target!r} has no sample of the {needed}, only of "
                    f"{', '.join(fractions)}; say which stands for it, as in "
                    f"`classes: {{nucleoplasm: nucleus}}`"
                )
