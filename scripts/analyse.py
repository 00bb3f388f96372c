from lncloc.analyses.evidence import Evidence, run
from lncloc.job import running

with running(globals()) as job:
    settings = job.params.comparison, job.params.protocols, job.params.methods
    run(
        job.wildcards.analysis,
        Evidence(*settings, dict(job.input.items())),
        dict(job.output.items()),
    )
