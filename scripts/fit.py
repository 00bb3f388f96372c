from urllib.parse import unquote

import pandas as pd

from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Features
from lncloc.evaluation.crossvalidation import cross_validate, protocol_labels
from lncloc.job import running
from lncloc.splits.folds import splits

with running(globals()) as job:
    dataset, protocol = Dataset.load(job.input.dataset), job.params.protocol
    checked = list(splits(pd.read_parquet(job.input.folds), protocol["leak"]))
    predictions, details = cross_validate(
        job.params.method,
        protocol,
        Features.load(dataset.sequences, job.input.encodings),
        protocol_labels(dataset, protocol, unquote(job.wildcards.target)),
        dataset.groups,
        [checked[int(job.wildcards.fold)]] if job.wildcards.fold.isdigit() else checked,
        job.threads,
    )
    predictions.to_parquet(job.output.predictions)
    details.to_parquet(job.output.details)
