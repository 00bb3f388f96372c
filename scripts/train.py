from pathlib import Path

import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Features
from lncloc.job import running
from lncloc.prediction.training import train_and_save

with running(globals()) as job:
    dataset, described = Dataset.load(job.input.dataset), job.params.described
    fits = {described["method"]: job.input.fits, "sequence_only": job.input.sequence_fits}
    train_and_save(
        Path(job.output[0]),
        described,
        job.params.protocol,
        dataset,
        Features.load(dataset.sequences, job.input.encodings),
        {name: pd.concat(map(pd.read_parquet, paths)) for name, paths in fits.items() if paths},
        job.threads,
    )
