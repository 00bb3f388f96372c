# Your own data set. Edit the lines marked EDIT, then run:
#   lncloc run --configfile lncloc.yaml
# and open results/mine/index.html. Paths are relative to the folder in which you run it.

studies: [mine]

datasets:
  mine:
    description: Where the data come from, for the report and the model card.
    inputs:
      - reader: fasta_with_table
        fasta: transcripts.fa # EDIT: spliced transcripts; plain, gzip or zip
        table: labels.csv # EDIT: CSV, TSV or xlsx
        columns:
          transcript: id # EDIT: the column of FASTA ids. For labels by gene, write `gene:` instead.
          cnrci: cnrci # EDIT: log2(cytoplasm / nucleus), or a list with one column per cell line
          # class: location     # instead of cnrci: nucleus, cytoplasm, or more compartments
          # target: cell_line   # in a long table, the column that names the cell line
        # classes: { 1: cytoplasm, 0: nucleus }   # what coded classes mean
      # Or one FASTA per class:
      # - { reader: class_fasta, fasta: nuclear.fa, class: nucleus }
      # - { reader: class_fasta, fasta: cytoplasmic.fa, class: cytoplasm }

    # GTF, GFF3 or BED12, coding genes included. The method lncloc_annotated needs it.
    # annotation: [annotation.gtf.gz]

    # One transcript stands for each gene. If isoforms have labels of their own:
    # isoforms: all

designs:
  mine:
    title: My data
    comparisons:
      methods:
        dataset: mine
        methods: [majority, kmer_lightgbm, lncloc] # also lncloc_annotated, lncsl, cytolncpred
        versus: [kmer_lightgbm]
        show: [leaderboard, curves]

# Saved to results/models/mine, for `lncloc predict --model results/models/mine`.
train:
  mine: { dataset: mine, method: lncloc }

# Written to results/predictions/candidates.tsv.
# predict:
#   candidates: { fasta: candidates.fa, model: mine }
