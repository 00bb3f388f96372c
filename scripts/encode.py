from lncloc.datasets.dataset import Dataset
from lncloc.encodings.custom import custom_encoder
from lncloc.encodings.features import encode
from lncloc.encodings.genome import Genome
from lncloc.formats.annotation import read_annotation
from lncloc.formats.fasta import Record
from lncloc.job import running

with running(globals()) as job:
    name, table = job.wildcards.encoding, Dataset.load(job.input.dataset).transcripts
    if job.params.custom:
        records = list(map(Record, table.index, table["sequence"], table["header"]))
        block = custom_encoder(job.params.custom, job.threads)(records)
    else:
        genome = Genome(read_annotation(job.input.annotation)) if job.input.annotation else None
        loci = [genome.locus(identifier) for identifier in table.index] if genome else []
        block = encode([name], list(table["sequence"]), loci).blocks[name]
    block.save(job.output[0])
