# Takes: a data set. Gives: one matrix per encoding. No row depends on another, so none can leak.


rule encode:
    input:
        dataset=f"{DATASET}/dataset.parquet",
        annotation=annotation_for,
        table=lambda w: custom_encoding(w).get("table", []),
    output:
        f"{DATASET}/encodings/{{encoding}}.npz",
    log:
        "logs/{dataset}/encode/{encoding}.log",
    conda:
        lambda w: environment("language" if "language_model" in custom_encoding(w) else "core")
    threads: lambda w: custom_encoding(w).get("threads", 1)
    resources:
        mem_mb=lambda w, input, attempt: memory(
            6000 if "language_model" in custom_encoding(w) else 1000, 60
        )(w, input, attempt),
        runtime=lambda w, input, attempt: minutes(
            5, 60 if "language_model" in custom_encoding(w) else 0.2
        )(w, input, attempt),
        gpu=lambda w: CONFIG["gpus"] if "language_model" in custom_encoding(w) else 0,
    params:
        custom=custom_encoding,
        code=code("encode.py"),
    script:
        "../scripts/encode.py"
