from lncloc.datasets.assembly import assemble
from lncloc.datasets.attrition import Attrition
from lncloc.formats.download import verify
from lncloc.job import running

with running(globals()) as job:
    for path, sha256 in job.params.checksums.items():
        verify(path, sha256)
    attrition = Attrition()
    assemble(job.params.spec, attrition).save(job.output.isoforms)
    attrition.table().to_parquet(job.output.attrition)
