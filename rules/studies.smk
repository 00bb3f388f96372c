# Takes: held-out predictions. Gives: results/<study>/, and its copy under results/published/.


rule score:
    input:
        dataset=lambda w: dataset_file(comparison_of(w)["dataset"]),
        rows_of=lambda w: dataset_file(comparison_of(w)["rows_of"]),
        fits=lambda w: fit_files(comparison_of(w), ".parquet"),
        details=lambda w: fit_files(comparison_of(w), ".details.parquet"),
        tools=lambda w: [path for t in comparison_of(w)["tools"] for path in paths("tools", t)],
    output:
        predictions=f"{PART}/predictions.parquet",
        metrics=f"{PART}/metrics.parquet",
        details=f"{PART}/details.parquet",
    log:
        "logs/studies/{study}/{comparison}/score.log",
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(1500, 50),
        runtime=scaled(10, 0.5),
    params:
        comparison=lambda w: {
            key: value
            for key, value in comparison_of(w).items()
            if key not in ("title", "note", "show", "published", "metric")
        },
        fit_keys=lambda w: [key for key, _ in plan.fits(CONFIG, comparison_of(w))],
        protocols=lambda w: protocols_of(comparison_of(w)),
        tools=lambda w: {tool: FILES["tools"][tool].spec for tool in comparison_of(w)["tools"]},
        code=code("score.py"),
    script:
        "../scripts/score.py"


rule analyse:
    input:
        predictions=f"{PART}/predictions.parquet",
        metrics=f"{PART}/metrics.parquet",
        details=f"{PART}/details.parquet",
        dataset=lambda w: dataset_file(comparison_of(w)["dataset"]),
        other=lambda w: dataset_file(comparison_of(w)["other"]),
        folds=lambda w: folds_file(comparison_of(w)["dataset"], comparison_of(w)["protocols"][0]),
        encodings=lambda w: encoding_files(
            comparison_of(w)["dataset"], comparison_of(w)["encodings"]
        ),
    output:
        table=report(
            "results/{study}/tables/{comparison}.{analysis}.tsv",
            category="{study}",
            subcategory="tables",
            labels={"comparison": "{comparison}", "analysis": "{analysis}"},
        ),
        png=report(
            "results/{study}/figures/{comparison}.{analysis}.png",
            category="{study}",
            subcategory="figures",
            labels={"comparison": "{comparison}", "analysis": "{analysis}"},
        ),
        pdf="results/{study}/figures/{comparison}.{analysis}.pdf",
        text=f"{PART}/{{analysis}}.json",
    log:
        "logs/studies/{study}/{comparison}/{analysis}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(1500, 20),
        runtime=scaled(15),
    params:
        comparison=comparison_of,
        protocols=lambda w: protocols_of(comparison_of(w)),
        methods=lambda w: {m: CONFIG["methods"][m] for m in comparison_of(w)["methods"]},
        code=lambda w: code("analyse.py", f"lncloc.analyses.{ANALYSES[w.analysis].module}"),
    script:
        "../scripts/analyse.py"


rule study:
    input:
        unpack(study_inputs),
    output:
        page=report("results/{study}/index.html", category="{study}", labels={"page": "findings"}),
        metrics="results/{study}/metrics.tsv",
        predictions="results/{study}/predictions.parquet",
        folds="results/{study}/folds.tsv",
        attrition="results/{study}/tables/attrition.tsv",
        config="results/{study}/config.yaml",
        versions="results/{study}/versions.tsv",
    log:
        "logs/studies/{study}/study.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(5),
    params:
        config=lambda w: plan.config_of_study(CONFIG, w.study),
        code=code("study.py"),
    script:
        "../scripts/study.py"


rule publish:
    input:
        expand("results/published/{study}/metrics.tsv", study=CONFIG["studies"]),
        # A clone already holds the published files, which alone would leave nothing to do.
        expand("results/{study}/index.html", study=CONFIG["studies"]),
    localrule: True


rule publish_study:
    input:
        metrics="results/{study}/metrics.tsv",
        files=published_files,
    output:
        "results/published/{study}/metrics.tsv",
    log:
        "logs/studies/{study}/publish.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    script:
        "../scripts/publish.py"
