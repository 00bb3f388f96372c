"""From the config to what must run. Needs nothing that Snakemake does not bring along."""
