# snakemake --profile config/profiles/slurm ...
# Needs the extra `slurm`. Add your site's account and partition under default-resources, and
# `--config gpus=1` to give each network and language-model job a GPU.
executor: slurm
jobs: 100
retries: 2 # memory and run time grow with each attempt
latency-wait: 60
keep-going: true
rerun-incomplete: true
default-resources: []
# Encodings and analyses take seconds, so several share one submission.
groups:
  encode: encodings
  analyse: analyses
group-components:
  encodings: 8
  analyses: 4
