# Takes: nothing. Gives: the files that data_dir lacks, and the simulator's files.

for number, source in enumerate(SOURCES.missing.values(), start=1):

    rule:
        name:
            f"download_{number}"
        output:
            source.path,
        log:
            f"logs/download/{number}.log",
        localrule: True  # compute nodes often have no network
        conda:
            environment("core")
        threads: 1
        resources:
            mem_mb=scaled(300),
            runtime=scaled(60),
        params:
            url=source.url,
            sha256=source.sha256,
        script:
            "../scripts/download.py"


rule simulate:
    output:
        expand(
            f"{SIMULATED_FOLDER}/{{file}}",
            file=[
                "transcripts.fa",
                "cnrci.csv",
                "compartments.tsv",
                "annotation.gtf",
                "truth.tsv",
            ],
        ),
    log:
        "logs/simulate.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        settings=CONFIG["simulator"],
        code=code("simulate.py"),
    script:
        "../scripts/simulate.py"
