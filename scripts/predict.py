from lncloc.job import running
from lncloc.prediction.command import predict_file
from lncloc.prediction.predictor import Predictor

with running(globals()) as job:
    options = job.params.options
    predictor = Predictor(
        job.input.model, job.input.annotation, options["targets"], options["explain"]
    )
    print(predict_file(predictor, job.input.fasta, job.output.table, job.output.page))
