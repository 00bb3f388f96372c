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
        lambda w: environment("language" if is_embedding(w) else "core")
    threads: lambda w: custom_encoding(w).get("threads", 1)
    resources:
        mem_mb=scaled_for_encoding(scaled(1000, 60), scaled(6000, 60)),
        runtime=scaled_for_encoding(scaled(5, 0.2), scaled(30, 60)),
        gpu=lambda w: CONFIG["gpus"] if is_embedding(w) else 0,
    params:
        custom=custom_encoding,
        code=lambda w: code("encode.py", *([LANGUAGE_MODULE] if is_embedding(w) else [])),
    script:
        "../scripts/encode.py"
