"""Time the parts, the commands and the studies, beside the peers. See docs/speed.md."""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from annotation import annotation
from bench import HERE, Bench
from commands import audit, commands, encode, expression, lookup, predict
from grouping import engines, isoforms
from measure import Cost, Row
from parts import encodings, models
from workflows import demo, lncsl, ours, studies

_PARTS = (encodings, models, engines, isoforms)
_COMMANDS = (predict, commands, encode, annotation, lookup, expression, audit)
_WORKFLOWS = (demo, studies, ours, lncsl)
SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    section.__name__: section for section in (*_PARTS, *_COMMANDS, *_WORKFLOWS)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="+", choices=list(SECTIONS))
    parser.add_argument("--data-dir", type=Path, default="data")
    parser.add_argument("--peers", type=Path, default=".peers", help="the peers' environment")
    parser.add_argument("--work-dir", type=Path, help="work here, and keep the files")
    arguments = parser.parse_args()
    (HERE / "results").mkdir(exist_ok=True)
    for name in arguments.sections:
        with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
            folders = arguments.data_dir, arguments.peers, arguments.work_dir or Path(scratch)
            bench = Bench(*(folder.resolve() for folder in folders))
            rows = [row._asdict() | row.cost._asdict() for row in SECTIONS[name](bench)]
        table = pd.DataFrame(rows)[["subject", "size", *Cost._fields, "peer", "ratio", "note"]]
        table = table.replace("", None).dropna(axis=1, how="all")
        table.to_csv(HERE / "results" / f"{name}.tsv", sep="\t", index=False, float_format="%.4g")
        print(table.to_string(index=False))


if __name__ == "__main__":
    main()
