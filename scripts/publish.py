import shutil
from pathlib import Path

from lncloc.job import running

with running(globals()) as job:
    study, published = Path(job.input.metrics).parent, Path(job.output[0]).parent
    shutil.rmtree(published)
    for file in job.input:
        copy = published / Path(file).relative_to(study)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
