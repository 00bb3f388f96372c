from lncloc.datasets.dataset import Dataset
from lncloc.job import running
from lncloc.splits.folds import assign_folds

with running(globals()) as job:
    assign_folds(Dataset.load(job.input[0]), job.params.settings).to_parquet(job.output[0])
