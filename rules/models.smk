# Takes: a data set and a method, or a FASTA file. Gives: results/models/ and results/predictions/.


rule train:
    input:
        dataset=lambda w: dataset_file(training_of(w)["dataset"]),
        encodings=lambda w: encoding_files(
            training_of(w)["dataset"], plan.encodings_of(trained_method(w))
        ),
        fits=lambda w: held_out_files(w, training_of(w)["method"]),
        sequence_fits=lambda w: held_out_files(
            w, plan.without_annotation(CONFIG, training_of(w)["method"])
        ),
    output:
        directory("results/models/{model}"),
    log:
        "logs/train/{model}.log",
    conda:
        lambda w: environment(plan.extra_of(trained_method(w)))
    threads: lambda w: trained_method(w)["threads"]
    resources:
        mem_mb=scaled(2000, 50),
        runtime=scaled(60, 4),
        gpu=lambda w: CONFIG["gpus"] if plan.extra_of(trained_method(w)) else 0,
    params:
        described=model_description,
        protocol=plan.training_protocol(CONFIG, "standard"),
        code=lambda w: code("train.py", *plan.modules_of(trained_method(w))),
    script:
        "../scripts/train.py"


rule release:
    input:
        "results/models/release",
    localrule: True


rule predict:
    input:
        fasta=lambda w: FILES["predict"][w.name].spec["fasta"],
        annotation=lambda w: FILES["predict"][w.name].spec.get("annotation", []),
        model=model_for,
    output:
        table="results/predictions/{name}.tsv",
        page="results/predictions/{name}.html",
    log:
        "logs/predict/{name}.log",
    conda:
        environment_for_model
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(15, 0.2),
    params:
        options=lambda w: {"targets": [], "explain": False} | CONFIG["predict"][w.name],
        code=code("predict.py"),
    script:
        "../scripts/predict.py"
