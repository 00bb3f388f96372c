# Takes: source files. Gives: each data set with its groups and attrition table, and its folds.


rule read_dataset:
    input:
        lambda w: paths("datasets", w.dataset),
    output:
        isoforms=f"{DATASET}/isoforms.parquet",
        attrition=f"{DATASET}/read.parquet",
    log:
        "logs/{dataset}/read.log",
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(1500, 40),
        runtime=scaled(10, 0.2),
    params:
        spec=lambda w: {
            key: value
            for key, value in FILES["datasets"][w.dataset].spec.items()
            if key not in ("groups", "redundancy", "description")
        },
        checksums=lambda w: {
            s.path: s.sha256 for s in FILES["datasets"][w.dataset].sources if s.sha256
        },
        code=code("read_dataset.py"),
    script:
        "../scripts/read_dataset.py"


rule cluster:
    input:
        f"{DATASET}/isoforms.parquet",
    output:
        f"{DATASET}/links_for_{{purpose}}.npy",
    log:
        "logs/{dataset}/cluster_for_{purpose}.log",
    conda:
        lambda w: environment(clustering(w)["engine"].replace("builtin", "core"))
    threads: 1
    resources:
        mem_mb=scaled(1000, 250),
        runtime=scaled(10, 10),
    params:
        settings=clustering,
        code=code("cluster.py"),
    script:
        "../scripts/cluster.py"


rule group:
    input:
        isoforms=f"{DATASET}/isoforms.parquet",
        attrition=f"{DATASET}/read.parquet",
        links=f"{DATASET}/links_for_groups.npy",
        redundancy=branch(
            lambda w: CONFIG["datasets"][w.dataset]["redundancy"],
            then=f"{DATASET}/links_for_redundancy.npy",
        ),
    output:
        dataset=f"{DATASET}/dataset.parquet",
        attrition=f"{DATASET}/attrition.tsv",
    log:
        "logs/{dataset}/group.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(500, 20),
        runtime=scaled(5),
    params:
        code=code("group.py"),
    script:
        "../scripts/group.py"


rule assign_folds:
    input:
        f"{DATASET}/dataset.parquet",
    output:
        f"{DATASET}/folds/{{scheme}}.parquet",
    log:
        "logs/{dataset}/folds/{scheme}.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(500, 20),
        runtime=scaled(5),
    params:
        settings=lambda w: plan.fold_settings(CONFIG, w.scheme),
        code=code("assign_folds.py"),
    script:
        "../scripts/assign_folds.py"
