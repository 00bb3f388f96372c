"""Timing a function or a program."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu_s: float
    wall_s: float | None = None
    peak_mb: float | None = None


class Row(NamedTuple):
    subject: str
    size: str
    cost: Cost
    peer: str = ""
    ratio: float | None = None
    """How many times faster we are than the peer."""

    note: str = ""


def timed(function: Callable[..., object], *arguments: object) -> Cost:
    started = time.process_time()
    function(*arguments)
    return Cost(time.process_time() - started)


def timed_program(command: Sequence[str | Path], folder: Path) -> Cost:
    """CPU time includes child processes; the peak is that of the largest."""
    started = time.perf_counter()
    # GNU time forks from a small process; a child of this one would inherit our peak.
    measured = ["/usr/bin/time", "-f", "\\n%U %S %M", *map(str, command)]
    done = subprocess.run(measured, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr[-2000:]}")
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Cost(user + system, time.perf_counter() - started, kilobytes / 1024)
