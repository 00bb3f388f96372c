"""The `lncloc` command. Each subcommand imports what it needs, so that small jobs start fast."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lncloc import __version__
from lncloc.errors import InputError

_PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it two folders up.
WORKFLOW = _PACKAGE / "workflow" if (_PACKAGE / "workflow").is_dir() else _PACKAGE.parents[1]


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["run"]:
        _run(words[1:])
    arguments = _parser().parse_args(words)
    try:
        arguments.command(arguments)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"lncloc: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lncloc", description="Predict where a long non-coding RNA sits in the cell."
    )
    parser.add_argument("--version", action="version", version=f"lncloc {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    files = argparse.ArgumentParser(add_help=False)
    files.add_argument("fasta", help="spliced transcripts, plain or gzip; - for standard input")
    files.add_argument("-o", "--output", default="-", help="default: standard output")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    files.add_argument(
        "--annotation", metavar="FILE", help="GTF, GFF3 or BED12, with the coding genes", **several
    )

    predict = commands.add_parser("predict", parents=[files], help="score a FASTA file")
    predict.add_argument(
        "--target", metavar="NAME", help="mean or a cell line; default: all", **several
    )
    predict.add_argument(
        "--model",
        metavar="DIR",
        help="a saved model; one with a model.pickle runs code, so it needs a source you trust",
    )
    predict.add_argument(
        "--explain",
        nargs="*",
        metavar="ID",
        help="add the features that drove each call; for each ID, draw where the signal lies",
    )
    predict.add_argument(
        "--report",
        nargs="?",
        const="",
        metavar="HTML",
        help="also write a page; default: beside the output",
    )
    predict.add_argument(
        "--cores",
        type=int,
        default=min(4, os.cpu_count() or 1),
        metavar="N",
        help="default: %(default)s",
    )
    predict.set_defaults(command=_predict)

    encode = commands.add_parser("encode", parents=[files], help="write features as TSV or Parquet")
    encode.add_argument(
        "--encoding", required=True, metavar="NAME", help="such as kmer4, lncsl", **several
    )
    encode.set_defaults(command=_encode)

    init = commands.add_parser("init", help="write a commented config for your own data")
    init.add_argument("config", nargs="?", default="lncloc.yaml", help="default: lncloc.yaml")
    init.set_defaults(command=_init)
    commands.add_parser("run", help="run the workflow here; takes Snakemake's arguments")
    return parser


def _predict(arguments: argparse.Namespace) -> None:
    from lncloc.prediction.command import predict_file
    from lncloc.prediction.predictor import Predictor

    output, report = arguments.output, arguments.report
    if report == "":
        report = str(Path("lncloc" if output == "-" else output).with_suffix(".html"))
    _refuse_overwriting([arguments.fasta, *arguments.annotation], [output, report])
    explain = arguments.explain is not None
    predictor = Predictor(arguments.model, arguments.annotation, arguments.target, explain)
    summary = predict_file(
        predictor, arguments.fasta, output, report, arguments.explain or (), arguments.cores
    )
    print(summary, file=sys.stderr)


def _encode(arguments: argparse.Namespace) -> None:
    from lncloc.formats.fasta import read_unique
    from lncloc.prediction.command import with_progress
    from lncloc.prediction.export import feature_tables, write_features

    _refuse_overwriting([arguments.fasta, *arguments.annotation], [arguments.output])
    records = with_progress(read_unique(arguments.fasta))
    write_features(
        feature_tables(records, arguments.encoding, arguments.annotation), arguments.output
    )


def _init(arguments: argparse.Namespace) -> None:
    if Path(arguments.config).exists():
        raise InputError(f"{arguments.config} already exists; name another file")
    Path(arguments.config).write_text((WORKFLOW / "config" / "own_data.yaml").read_text())
    print(f"Edit {arguments.config}, then: lncloc run --configfile {arguments.config}")


def _run(words: list[str]) -> None:
    """Become Snakemake. `config/...` names the workflow's own file where there is none here."""
    shipped = [
        w
        for w in words
        if w.startswith("config/") and not Path(w).exists() and (WORKFLOW / w).exists()
    ]
    words = [str(WORKFLOW / word) if word in shipped else word for word in words]
    chosen = any(word.startswith(("-c", "--cores", "-j", "--jobs", "--profile")) for word in words)
    command = [sys.executable, "-m", "snakemake", *([] if chosen else ["--cores", "all"])]
    os.execv(sys.executable, [*command, "--snakefile", str(WORKFLOW / "Snakefile"), *words])


def _refuse_overwriting(inputs: list[str], outputs: list[str | None]) -> None:
    taken = {Path(name).resolve() for name in inputs if name != "-"}
    for name in outputs:
        if name and name != "-":
            if Path(name).resolve() in taken:
                raise InputError(f"{name} is named twice, and would be overwritten")
            taken.add(Path(name).resolve())
