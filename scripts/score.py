import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.evaluation.comparison import evaluate
from lncloc.job import running

with running(globals()) as job:
    keys = job.params.fit_keys
    predictions, metrics = evaluate(
        [(key, pd.read_parquet(path)) for key, path in zip(keys, job.input.fits, strict=True)],
        job.params.comparison | {"name": job.wildcards.comparison},
        job.params.protocols,
        job.params.tools,
        Dataset.load(job.input.dataset),
        Dataset.load(job.input.rows_of) if job.input.rows_of else None,
    )
    details = (pd.read_parquet(path) for path in job.input.details)
    predictions.to_parquet(job.output.predictions)
    metrics.to_parquet(job.output.metrics)
    pd.concat(d.assign(**key) for key, d in zip(keys, details, strict=True)).to_parquet(
        job.output.details
    )
