from lncloc.datasets.dataset import Dataset
from lncloc.encodings.features import Block
from lncloc.evidence.sources import Sources
from lncloc.job import running
from lncloc.specs.tasks import EvidenceTask

with running(globals(), EvidenceTask) as (task, job):
    dataset = Dataset.load(task.dataset)
    if task.source:
        sources = Sources(dataset.transcripts["gene"].tolist(), dataset.transcripts.index.tolist())
        block = sources.block(task.source)
    else:
        dataset.labels.require_cnrci("the tier `other lines`")
        block = Block(list(dataset.lines), dataset.lines.to_numpy(float))
    block.save(job.output[0])
