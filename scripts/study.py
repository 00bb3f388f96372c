from lncloc.job import running
from lncloc.reports.study import write_study

with running(globals()) as job:
    write_study(job.params.config, dict(job.input.items()), dict(job.output.items()))
