from lncloc.datasets.dataset import Dataset, as_records
from lncloc.encodings.custom import custom_encoder
from lncloc.encodings.features import encode
from lncloc.encodings.genome import Genome
from lncloc.formats.annotation import read_annotation
from lncloc.job import running
from lncloc.specs.tasks import EncodeTask

with running(globals(), EncodeTask) as (task, job):
    dataset = Dataset.load(task.dataset)
    if task.custom:
        records = as_records(dataset.transcripts.assign(sequence=dataset.bodies))
        block = custom_encoder(task.custom, job.threads)(records)
    else:
        loci = []
        if task.annotation:
            genome = Genome(read_annotation(task.annotation))
            loci = [genome.locus(name) for name in dataset.transcripts.index]
            print(*genome.notes, sep="\n")
        block = encode([task.encoding], dataset.bodies, loci).blocks[task.encoding]
    block.save(job.output[0])
