# The built-in config. A file given with --configfile is laid over it: mappings are united and
# lists replaced. README.md in this folder explains every key.

studies: [demo]

datasets:
  # Ordinary files through the ordinary readers: a pattern for your own data.
  simulated:
    description: Simulated genes with planted motifs. Nothing here says anything about biology.
    inputs:
      - reader: fasta_with_table
        fasta: results/simulated/transcripts.fa
        table: results/simulated/cnrci.csv
        columns: { gene: gene, cnrci: [A549, H1.hESC, HepG2, K562] }
    annotation: [results/simulated/annotation.gtf]
    evidence:
      cohort:
        kind: expression
        matrix: results/simulated/expression.tsv
        reference: { table: results/simulated/coding_cnrci.tsv }
      assay: { kind: assay, tables: [results/simulated/assay.tsv], columns: [cytosol, nucleus] }
  simulated_isoforms: { extends: simulated, isoforms: all }
  simulated_compartments:
    extends: simulated
    inputs:
      - reader: fasta_with_table
        fasta: results/simulated/transcripts.fa
        table: results/simulated/compartments.tsv
        columns: { gene: gene, class: compartment }

protocols:
  standard: {}
  published_split: { split: external }
  holdout: { split: holdout }
  # The papers call the more probable class.
  at_half: { tuned_calls: false }
  holdout_at_half: { extends: at_half, split: holdout }
  external_at_half: { extends: at_half, split: external }
  band_minus2_to_0: { extends: at_half, threshold: -1, band: [-2, 0] }
  benchmark: { extends: at_half, repeats: 2, balance: true, test_ratio: 1 }
  holdout_balanced: { extends: holdout_at_half, balance: true, test_ratio: 1 }
  holdout_1_to_12: { extends: holdout_balanced, test_ratio: 12 }
  # Refused outside the audit of leaks.
  leaky_gene_split: { extends: at_half, leak: gene_split }
  leaky_transcript_split: { extends: at_half, leak: transcript_split }
  leaky_selection: { extends: at_half, leak: selection }

methods:
  majority: { encodings: [kmer3], learner: { name: majority }, tuned_calls: false, at_chance: true, jobs: one }

  # Our own
  lncloc:
    kind: joint
    jobs: one
    words: [kmer3, kmer4, kmer5, gapped_dinucleotides]
    traits: [composition, ends, orf, motifs]
    annotation_traits: []
    word_variance: 0.014
    trait_variance: 0.0007
    variance_scales: [0.33, 1, 3, 9]
  lncloc_annotated: { extends: lncloc, annotation_traits: [exons, context] }
  # With a data set's `evidence`
  lncloc_expression:
    extends: lncloc_annotated
    kind: evidence
    tiers: [annotation, expression]
    evidence_variance: 0.02
    profile_variance: 0.02
    variance_scales: [0.6]
  lncloc_assays: { extends: lncloc_expression, tiers: [annotation, expression, assays] }
  lncloc_measured: { extends: lncloc_expression, tiers: [annotation, expression, assays, other lines] }
  # Without one family of features
  lncloc_without_words: { extends: lncloc, words: [] }
  lncloc_without_ends: { extends: lncloc, traits: [composition, orf, motifs] }
  lncloc_without_orf_and_motifs: { extends: lncloc, traits: [composition, ends] }
  lncloc_words_only: { extends: lncloc, traits: [] }
  lncloc_with_exons: { extends: lncloc, annotation_traits: [exons] }
  lncloc_with_context: { extends: lncloc, annotation_traits: [context] }

  # The middle-exclusion paper: default learners on 3- to 5-mers
  kmer_lightgbm: { encodings: [kmers], learner: { name: lightgbm } }
  kmer_random_forest: { encodings: [kmers], learner: { name: random_forest } }
  kmer_gradient_boosting: # the histogram form of scikit-learn's default, which is 50 times slower
    encodings: [kmers]
    learner: { name: gradient_boosting, max_depth: 3, max_bins: 32 }
  kmer_svm: { encodings: [kmers], learner: { name: svm } }
  kmer_mlp:
    encodings: [kmers]
    learner: { name: mlp, layers: [128, 64, 64], activation: logistic }

  # Simple controls, which several published methods fail to beat
  kmer_ridge:
    encodings: [kmers]
    grid:
      learner:
        - { name: root_ridge, alpha: 1000 }
        - { name: root_ridge, alpha: 10000 }
        - { name: root_ridge, alpha: 100000 }
  kmer3_logistic: { encodings: [kmer3], learner: { name: logistic } }

  # The audit of leaks
  f_test_svm:
    encodings: [kmers, cksaap, tpc]
    selector: { name: f_test, k: 250 }
    learner: { name: svm }
  many_models:
    variants: true
    grid:
      encodings: [[kmer3], [kmer4], [ctd30], [psednc], [dacc], [tac]]
      learner:
        - { name: logistic, C: 0.01 }
        - { name: naive_bayes }
        - { name: knn, n_neighbors: 75 }
        - { name: extra_trees, n_estimators: 30, min_samples_leaf: 10 }

  # LncSL
  lncsl:
    jobs: per_fold
    variants: true
    encodings: [lncsl]
    selector: { name: vote }
    learner:
      name: stack
      pool: # a list is a grid to search
        logistic: { C: [0.003, 0.03] }
        knn: { n_neighbors: [15, 45] }
        svm: { C: [0.3, 1] }
        decision_tree: { max_depth: [3, 5], max_features: 0.3 }
        random_forest: { n_estimators: 100, max_samples: 0.4, min_samples_leaf: [3, 15] }
        extra_trees: { n_estimators: 100, min_samples_leaf: [3, 15] }
        adaboost: { n_estimators: 100, max_features: sqrt, learning_rate: [0.3, 1] }
        gradient_boosting: { learning_rate: 0.05, max_bins: 32, max_depth: [2, 4] }
        xgboost:
          { n_estimators: 400, learning_rate: 0.04, max_bin: 32, colsample_bytree: 0.2, max_depth: [3, 5] }
        lightgbm:
          { n_estimators: 400, learning_rate: 0.04, max_bin: 32, colsample_bytree: 0.2, num_leaves: [7, 23] }
        catboost: { n_estimators: 400, learning_rate: 0.05, border_count: 32, rsm: 0.2, depth: [4, 6] }
  lncsl_authors: # their settings: many CPU hours a fold
    extends: lncsl
    threads: 8
    selector:
      rfe_share: 0
      l1_c: 1
      information_bins: 0
      information_above: 0.01
      boruta_rounds: 100
      rows_per_tree: null
    learner:
      folds: 5
      early_stopping: false
      pool:
        gradient_boosting: { max_iter: 3000, learning_rate: 0.01, max_depth: 8, max_bins: 255 }
        xgboost: { n_estimators: 3000, learning_rate: 0.01, max_depth: 8, max_bin: 256, colsample_bytree: 1 }
        lightgbm:
          { n_estimators: 5000, learning_rate: 0.01, max_depth: 8, num_leaves: 31, max_bin: 255, colsample_bytree: 1 }
        catboost: { n_estimators: 3000, learning_rate: 0.01, depth: 8, border_count: 254, rsm: 1 }
  lncsl_small: # every step, with forests and boosters sized for a few hundred genes
    extends: lncsl
    jobs: one
    selector: { trees: 30, boruta_rounds: 10 }
    learner:
      pool:
        random_forest: { n_estimators: 30 }
        extra_trees: { n_estimators: 30 }
        adaboost: { n_estimators: 30 }
        gradient_boosting: { max_iter: 30, learning_rate: 0.15 }
        xgboost: { n_estimators: 60, learning_rate: 0.15 }
        lightgbm: { n_estimators: 60, learning_rate: 0.15 }
        catboost: { n_estimators: 60, learning_rate: 0.15 }

  # LncSL's ablations, under one CatBoost
  nucleotide:
    encodings: [lncsl_nucleotide]
    learner: { name: catboost, n_estimators: 300, learning_rate: 0.03, depth: 5, border_count: 32, rsm: 0.1 }
  only_skew: { extends: nucleotide, encodings: [skew], learner: { rsm: 1 } }
  only_ctd: { extends: only_skew, encodings: [ctd30] }
  only_psednc: { extends: only_skew, encodings: [psednc] }
  only_pseknc3: { extends: nucleotide, encodings: [pseknc3] }
  only_pseknc4: { extends: nucleotide, encodings: [pseknc4] }
  only_pseknc5: { extends: nucleotide, encodings: [pseknc5] }
  only_kmer4: { extends: nucleotide, encodings: [kmer4] }
  plus_aac: { extends: nucleotide, encodings: [lncsl_nucleotide, aac] }
  plus_gaac: { extends: nucleotide, encodings: [lncsl_nucleotide, gaac] }
  plus_cksaap: { extends: nucleotide, encodings: [lncsl_nucleotide, cksaap] }
  plus_ctdt: { extends: nucleotide, encodings: [lncsl_nucleotide, ctdt] }
  plus_tpc: { extends: nucleotide, encodings: [lncsl_nucleotide, tpc] }
  plus_geary: { extends: nucleotide, encodings: [lncsl_nucleotide, peptide_geary] }
  plus_coupling: { extends: nucleotide, encodings: [lncsl_nucleotide, sequence_order_coupling] }
  plus_zscale: { extends: nucleotide, encodings: [lncsl_nucleotide, zscale] }
  all_12099: { extends: nucleotide, encodings: [lncsl] }
  all_12099_voted: { extends: all_12099, selector: { name: vote } }

  # CytoLNCpred
  cytolncpred_full_grid:
    variants: true
    grid:
      encodings:
        - [dinucleotide_percent]
        - [revcomp_dinucleotide_percent]
        - [repeat_index]
        - [entropy, entropy_per_base]
        - [distance_distribution]
        - [psednc]
        - [pseknc3_lambda1]
        - [cytolncpred_composition]
        - [tac]
        - [tcc]
        - [tacc]
        - [dacc]
        - [nmbac]
        - [moran]
        - [geary]
        - [pc_psednc]
        - [pc_psetnc]
        - [sc_psednc]
        - [sc_psetnc]
      learner:
        - { name: logistic, C: 0.1 }
        - { name: naive_bayes }
        - { name: qda }
        - { name: knn, n_neighbors: 25 }
        - { name: svm }
        - { name: gaussian_process }
        - { name: mlp }
        - { name: decision_tree, max_depth: 4, max_features: sqrt }
        - { name: random_forest, n_estimators: 50, max_samples: 0.5, min_samples_leaf: 5 }
        - { name: adaboost, max_features: sqrt }
        - { name: gradient_boosting, max_iter: 40, max_depth: 3, max_bins: 16 }
        - { name: xgboost, n_estimators: 50, learning_rate: 0.08, max_depth: 3, max_bin: 16, colsample_bytree: 0.3 }
    screen: { learner: { name: logistic, C: 0.01 }, keep: 2 }
  cytolncpred: { extends: cytolncpred_full_grid, variants: false }
  mrmr:
    variants: true
    encodings: [cytolncpred]
    learner: { name: svm }
    grid:
      selector: # largest first, so that one ranking serves all
        - { name: mrmr, k: 2000 }
        - { name: mrmr, k: 1500 }
        - { name: mrmr, k: 1000 }
        - { name: mrmr, k: 500 }
        - { name: mrmr, k: 100 }
        - { name: mrmr, k: 50 }
        - { name: mrmr, k: 10 }
  cytolncpred_small:
    extends: cytolncpred_full_grid
    jobs: one
    grid: { encodings: [[pseknc3_lambda1], [dacc], [moran]] }
  mrmr_small:
    extends: mrmr
    jobs: one
    encodings: [pseknc3_lambda1, dacc, moran]
    grid: { selector: [{ name: mrmr, k: 50 }, { name: mrmr, k: 10 }] }

  # PreSubLncR
  presublncr:
    encodings: [sequence]
    learner: { name: presublncr, k: 3, learning_rate: 0.01, class_weight: balanced, epochs: 100, patience: 20 }
  presublncr_small: { extends: presublncr, learner: { epochs: 10 } }
  presublncr_k1: { extends: presublncr, learner: { k: 1 } }
  presublncr_k2: { extends: presublncr, learner: { k: 2 } }
  presublncr_k4: { extends: presublncr, learner: { k: 4 } }
  presublncr_k5: { extends: presublncr, learner: { k: 5 } }
  presublncr_k6: { extends: presublncr, learner: { k: 6 } }
  presublncr_cnn_attention: { extends: presublncr, learner: { bilstm: false } }
  presublncr_cnn: { extends: presublncr_cnn_attention, learner: { attention: false } }

  # Compact reimplementations from published descriptions; not the tools themselves
  like_tacos:
    encodings: [kmer2, kmer3, kmer4, gapped_bases, ctd30, psednc, pc_psednc, pc_psetnc, sc_psednc, sc_psetnc]
    learner:
      name: stack_by_encoding
      base: { name: adaboost, n_estimators: 40, max_features: sqrt, learning_rate: 0.5 }
      final: { name: extra_trees, min_samples_leaf: 20 }
  like_locate_r:
    encodings: [kmer1, kmer2, kmers, gapped_bases, gapped_dinucleotides]
    selector: { name: f_test, k: 655 }
    learner: { name: svm }
  # docs/papers.md says which of these sizes are their authors'.
  like_deeplncloc:
    encodings: [sequence]
    learner:
      { name: text_cnn, k: 3, dimensions: 64, segments: 64, filters: 128, batch_size: 16, learning_rate: 0.001, epochs: 100, patience: 10 }
  like_lnclocator2:
    encodings: [sequence]
    learner:
      { name: word_bilstm, k: 6, dimensions: 16, filters: 16, regress: true, batch_size: 32, learning_rate: 0.003, epochs: 100, patience: 10 }
  like_graphlncloc:
    encodings: [sequence]
    learner:
      { name: de_bruijn_gcn, k: 4, dimensions: 128, filters: 64, batch_size: 8, learning_rate: 0.001, epochs: 1000, patience: 20 }
  like_deeplncloc_small: { extends: like_deeplncloc, learner: { segments: 16, filters: 16, epochs: 10 } }
  like_lnclocator2_small: { extends: like_lnclocator2, learner: { k: 4, epochs: 5 } }
  like_graphlncloc_small: { extends: like_graphlncloc, learner: { dimensions: 16, filters: 16, epochs: 10 } }

atlases:
  demo_atlas:
    dataset: simulated
    fasta: [results/simulated/transcripts.fa]
    credits: [Simulated genes with planted motifs.]

designs:
  demo:
    title: A first run, on simulated genes
    comparisons:
      mean:
        title: Predicting the mean over cell lines
        dataset: simulated
        targets: [mean]
        methods: [majority, kmer_lightgbm, lncsl, lncloc, lncloc_annotated]
        versus: [kmer_lightgbm]
        show: [leaderboard, band_sweep, curves, votes, members]

  demo_full:
    title: A small version of every study, on simulated genes
    comparisons:
      lines:
        title: Every cell line
        dataset: simulated
        methods: [majority, lncloc, lncloc_annotated]
        versus: [lncloc]
        encodings: [pseknc3_lambda1, dacc]
        unspliced: simulated_isoforms
        show:
          [per_target, calibration, line_correlations, ceiling, top_features, variable_features, switching_genes, gene_lists, unspliced]
      evidence:
        title: Accuracy against evidence
        dataset: simulated
        methods: [lncloc_annotated, lncloc_expression, lncloc_assays, lncloc_measured]
        encodings: [cohort]
        show: [tiers, honesty_by_level, calls]
      assay:
        title: Against an assay that the methods have not seen
        dataset: simulated
        targets: [mean]
        methods: [lncloc_annotated, lncloc_expression]
        encodings: [assay]
        show: [assay_agreement]
      exclusion:
        title: Middle exclusion
        dataset: simulated
        protocols: [band_minus2_to_0]
        targets: [mean]
        methods: [kmer_svm, kmer_mlp, lncloc]
        exclusions: [none, train, test, both, middle]
        show: [exclusion]
      benchmark:
        title: Balanced by down-sampling
        dataset: simulated
        protocols: [benchmark]
        targets: [H1.hESC]
        methods: [kmer_svm]
      leaks:
        title: Leaky protocols
        dataset: simulated_isoforms
        protocols: [at_half, leaky_transcript_split, leaky_selection]
        targets: [mean]
        methods: [f_test_svm]
        show: [leak]
      ablation:
        title: Encodings and the vote
        dataset: simulated
        protocols: [holdout_balanced, holdout_1_to_12]
        targets: [mean]
        methods: [nucleotide, only_kmer4, plus_zscale, all_12099_voted]
        versus: [nucleotide]
        encodings: [lncsl, zscale]
        show: [differences, importance, cost]
      cytolncpred:
        title: Descriptor families, classifiers and mRMR
        dataset: simulated
        protocols: [holdout_at_half]
        methods: [cytolncpred_small, mrmr_small]
        variants: best_on_test
        show: [leak, winners]
      compartments:
        title: Three compartments
        dataset: simulated_compartments
        protocols: [holdout_at_half]
        methods: [majority, presublncr_small, like_tacos, like_locate_r, like_deeplncloc_small, like_lnclocator2_small, like_graphlncloc_small, lncsl_small, lncloc]
        versus: [majority]
        metric: f1
        show: [leaderboard, confusion]
