"""The commands, for Python."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from lncloc.atlas.lookup import lookup_table
from lncloc.atlas.store import Atlas
from lncloc.errors import InputError
from lncloc.formats.fasta import Record, clean_sequence, read_fasta, read_unique
from lncloc.formats.files import PathLike
from lncloc.prediction.export import feature_tables
from lncloc.prediction.predictor import Predictor
from lncloc.prediction.profile import profile as profile_of
from lncloc.prediction.summary import Tally, check_expressed, summary

__all__ = ["InputError", "audit", "encode", "lookup", "predict", "profile"]

Transcripts = PathLike | Mapping[str, str]


def predict(
    transcripts: Transcripts | None = None,
    annotation: PathLike | Sequence[PathLike] = (),
    targets: str | Sequence[str] = (),
    model: PathLike | None = None,
    explain: bool = False,
    *,
    genome: PathLike | None = None,
    expression: PathLike | None = None,
    atlas: bool = True,
    trust_pickle: bool = False,
) -> pd.DataFrame:
    """One row per transcript and target, in input order. `attrs["summary"]` sums it up in words.

    `transcripts` is the path of a FASTA file, or a mapping from ids to sequences. In its place,
    `genome` is a FASTA file from which to splice the annotation's non-coding transcripts.
    `expression` is the path of an RNA-seq matrix of all genes or transcripts by samples.

    `model` is the folder of a saved model. By default the shipped one is used, and a recognised
    gene gets its estimate from the atlas unless `atlas` is false. A pickled model can run any code,
    so it opens only with `trust_pickle`.
    """
    predictor = Predictor(
        model,
        _listed(annotation),
        _texts(targets),
        explain,
        atlas=atlas,
        trust_pickle=trust_pickle,
        expression=expression,
        genome_fasta=genome,
    )
    records = predictor.checked(None if transcripts is None else _records(transcripts))
    parts = list(predictor.tables(records))
    table = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    tally = Tally.of(table, len(predictor.targets))
    check_expressed(tally, predictor)
    frame = pd.DataFrame(table)
    frame.attrs["summary"] = summary(tally, predictor)
    return frame


def lookup(names: str | Iterable[str], targets: str | Sequence[str] = ()) -> pd.DataFrame:
    """What the atlas says of human lncRNAs: one row per name and target, in input order.

    A name is a symbol, a former symbol, an alias, or an Ensembl id of a gene or transcript.
    """
    return pd.DataFrame(lookup_table(Atlas(), _texts(names), _texts(targets)))


def profile(
    transcripts: Transcripts,
    annotation: PathLike | Sequence[PathLike] = (),
    targets: str | Sequence[str] = (),
    model: PathLike | None = None,
    *,
    trust_pickle: bool = False,
) -> pd.DataFrame:
    """Where the model's signal lies: one row per transcript, target and stretch of sequence."""
    names = _texts(targets)
    predictor = Predictor(model, _listed(annotation), names, atlas=False, trust_pickle=trust_pickle)
    parts = [pd.DataFrame(profile_of(predictor, r).table()) for r in _records(transcripts)]
    return pd.concat(parts, ignore_index=True)


def encode(
    transcripts: Transcripts,
    encodings: str | Sequence[str],
    annotation: PathLike | Sequence[PathLike] = (),
) -> pd.DataFrame:
    """`id`, and one column per feature."""
    names = _texts(encodings)
    tables = feature_tables(_records(transcripts), names, _listed(annotation))
    parts = [pd.DataFrame(values, pd.Index(ids, name="id"), names) for ids, names, values in tables]
    return pd.concat(parts).reset_index()


def audit(train: Transcripts, test: Transcripts) -> tuple[pd.DataFrame, str]:
    """The related pairs of a test and a training transcript, and a summary in words."""
    from lncloc.auditing import command  # it loads the libraries that compare sequences

    found = command.audit(_records(train, read_fasta), _records(test, read_fasta))
    return pd.DataFrame(found.pairs), found.summary


def _listed(value: PathLike | Sequence[PathLike]) -> list[PathLike]:
    return [value] if isinstance(value, str | os.PathLike) else list(value)


def _texts(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(map(str, value))


def _records(
    transcripts: Transcripts, read: Callable[[PathLike], Iterable[Record]] = read_unique
) -> Iterable[Record]:
    if isinstance(transcripts, str | os.PathLike):
        return read(transcripts)
    if not len(transcripts):
        raise InputError("there are no transcripts to read")
    return (Record(str(k), clean_sequence(str(v), str(k)), str(k)) for k, v in transcripts.items())
