# Takes: a data set, its folds and encodings. Gives: held-out predictions, shared by all studies.


rule fit:
    input:
        dataset=f"{DATASET}/dataset.parquet",
        folds=lambda w: folds_file(w.dataset, w.training),
        encodings=lambda w: encoding_files(w.dataset, plan.encodings_of(method_of(w))),
    output:
        predictions=f"{FIT}.parquet",
        details=f"{FIT}.details.parquet",
    log:
        "logs/{dataset}/fit/{training}/{method}/{target}/{fold}.log",
    benchmark:
        f"{FIT}.cost.tsv"
    conda:
        lambda w: environment(plan.extra_of(method_of(w)))
    threads: lambda w: method_of(w)["threads"]
    resources:
        mem_mb=scaled(2000, 50),
        runtime=scaled(30, 2),
        gpu=lambda w: CONFIG["gpus"] if plan.extra_of(method_of(w)) else 0,
    params:
        method=lambda w: method_settings(method_of(w)),
        protocol=lambda w: plan.training_protocol(CONFIG, w.training),
        code=lambda w: code("fit.py", *plan.modules_of(method_of(w))),
    script:
        "../scripts/fit.py"
