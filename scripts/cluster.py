import numpy as np

from lncloc.datasets.dataset import Dataset
from lncloc.job import running
from lncloc.splits.engines import ENGINES

with running(globals()) as job:
    transcripts = Dataset.load(job.input[0]).transcripts
    rows = np.flatnonzero((transcripts["excluded"] == "") | (job.wildcards.purpose == "groups"))
    engine, sequences = ENGINES[job.params.settings["engine"]], transcripts["sequence"].iloc[rows]
    np.save(
        job.output[0], rows[engine(list(sequences), job.params.settings["identity"], job.threads)]
    )
