import numpy as np
import pandas as pd

from lncloc.datasets.attrition import Attrition
from lncloc.datasets.dataset import Dataset
from lncloc.formats.tables import write_tsv
from lncloc.job import running
from lncloc.splits.groups import grouped

with running(globals()) as job:
    redundancy = np.load(job.input.redundancy) if job.input.redundancy else np.empty((0, 2), int)
    attrition = Attrition()
    dataset = grouped(
        Dataset.load(job.input.isoforms), np.load(job.input.links), redundancy, attrition
    )
    dataset.save(job.output.dataset)
    steps = pd.concat([pd.read_parquet(job.input.attrition), attrition.table()])
    write_tsv(steps.sort_values("unit", ascending=False, kind="stable"), job.output.attrition)
