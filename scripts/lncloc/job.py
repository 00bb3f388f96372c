"""What every script of the workflow does around its one call into the library."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from lncloc.errors import InputError


@contextmanager
def running(script_globals: dict[str, Any]) -> Iterator[Any]:
    """Yield Snakemake's job. Output goes to its log; a user's mistake also goes to the screen."""
    job = script_globals["snakemake"]
    with open(job.log[0], "w") as log:
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield job
        except InputError as error:
            print(error, file=log)
            sys.exit(f"\nlncloc: {error}\n")
        except Exception:
            traceback.print_exc(file=log)
            raise
