from pathlib import Path

from lncloc.datasets.simulator import simulate
from lncloc.job import running

with running(globals()) as job:
    simulate(Path(job.output[0]).parent, **job.params.settings)
