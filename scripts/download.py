from lncloc.formats.download import download
from lncloc.job import running

with running(globals()) as job:
    download(job.params.url, job.output[0], job.params.sha256)
