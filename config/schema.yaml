# The config after defaults and `extends` are applied. `explanation` replaces a generic message.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  studies: { $ref: "#/$defs/words" }
  data_dir: { type: string }
  gpus: { type: integer, minimum: 0 }
  simulator:
    type: object
    additionalProperties: false
    properties: { genes: { type: integer, minimum: 1 }, seed: { type: integer, minimum: 0 } }
  sources:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      properties: { url: { type: string }, sha256: { type: string, pattern: "^[0-9a-fA-F]{64}$" } }
  datasets: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/dataset" } }
  protocols: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/protocol" } }
  methods: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/method" } }
  encodings: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/encoding" } }
  tools: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/tool" } }
  designs:
    $ref: "#/$defs/catalogue"
    propertyNames:
      not: { enum: [datasets, fits, models, predictions, published, simulated] }
      explanation: that name is taken by a folder of results/
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        title: { type: string }
        headlines: { $ref: "#/$defs/words" }
        comparisons:
          { $ref: "#/$defs/catalogue", minProperties: 1, additionalProperties: { $ref: "#/$defs/comparison" } }
  train: { $ref: "#/$defs/catalogue", additionalProperties: { $ref: "#/$defs/training" } }
  release: { $ref: "#/$defs/training" }
  predict:
    $ref: "#/$defs/catalogue"
    additionalProperties:
      type: object
      additionalProperties: false
      required: [fasta]
      properties:
        fasta: { type: string }
        model: { type: string }
        annotation: { $ref: "#/$defs/words" }
        targets: { $ref: "#/$defs/words" }
        explain: { type: boolean }

$defs:
  catalogue:
    type: object
    propertyNames:
      type: string
      pattern: "^[A-Za-z0-9_-]+$"
      explanation: names may hold only letters, digits, _ and -; quote one that is a number
  words:
    type: array
    items: { type: string }
    explanation: give a list, such as [first, second]
  band: { type: [array, "null"], items: { type: number }, minItems: 2, maxItems: 2 }
  classes: { type: object, additionalProperties: { type: string } }
  estimator: { type: [object, "null"], required: [name], properties: { name: { type: string } } }
  training:
    type: object
    additionalProperties: false
    required: [dataset, method]
    properties: { dataset: { type: string }, method: { type: string } }
  clustering:
    type: [object, "null"]
    additionalProperties: false
    required: [engine, identity]
    properties:
      engine: { enum: [builtin, cdhit, meshclust] }
      identity: { type: number, minimum: 0.7, maximum: 1 }

  input:
    type: object
    additionalProperties: false
    required: [reader]
    properties:
      reader: { enum: [lncatlas, fasta_with_table, class_fasta, labelled_headers, sequence_table] }
      fasta: { type: string }
      table: { type: string }
      sequences: { type: string }
      header: { $ref: "#/$defs/words" }
      class: { type: string }
      classes: { $ref: "#/$defs/classes" }
      target: { type: string }
      pattern: { type: string }
      member_pattern: { type: string }
      gene_column: { type: string }
      coding_type: { type: string }
      columns:
        type: object
        additionalProperties: false
        properties:
          transcript: { type: string }
          gene: { type: string }
          target: { type: string }
          sequence: { type: string }
          cnrci: { type: [string, array], items: { type: string } }
          class: { type: [string, array], items: { type: string } }
        allOf:
          - not: { properties: { transcript: false, gene: false } }
            explanation: name the column of ids under `transcript` or `gene`
    allOf:
      - if: { properties: { reader: { const: lncatlas } } }
        then:
          required: [table]
          if: { required: [sequences] }
          then: { required: [columns] }
          else: { required: [fasta] }
      - if: { properties: { reader: { const: fasta_with_table } } }
        then: { required: [fasta, table, columns] }
      - if: { properties: { reader: { const: class_fasta } } }
        then: { required: [fasta, class] }
      - if: { properties: { reader: { const: labelled_headers } } }
        then: { required: [fasta, pattern] }
      - if: { properties: { reader: { const: sequence_table } } }
        then: { required: [table, columns], properties: { columns: { required: [sequence] } } }
      - if: { properties: { reader: { enum: [fasta_with_table, sequence_table] }, class: false } }
        then:
          properties:
            columns:
              not: { properties: { cnrci: false, class: false } }
              explanation: name the column of labels under `cnrci` or `class`

  dataset:
    type: object
    additionalProperties: false
    required: [inputs]
    properties:
      description: { type: string }
      inputs: { type: array, minItems: 1, items: { $ref: "#/$defs/input" } }
      test_inputs: { type: array, items: { $ref: "#/$defs/input" } }
      annotation: { $ref: "#/$defs/words" }
      keep_ids: { type: [string, "null"] }
      targets: { $ref: "#/$defs/words" }
      mean_without: { $ref: "#/$defs/words" }
      isoforms: { enum: [representative, all] }
      min_length: { type: integer, minimum: 20 }
      max_length: { type: integer, maximum: 10000000 }
      exclude_middle: { $ref: "#/$defs/band" }
      groups: { $ref: "#/$defs/clustering", type: object }
      redundancy: { $ref: "#/$defs/clustering" }

  protocol:
    type: object
    additionalProperties: false
    properties:
      split: { enum: [kfold, holdout, external] }
      folds: { type: integer, minimum: 2 }
      repeats: { type: integer, minimum: 1 }
      seed: { type: integer, minimum: 0 }
      threshold: { type: number }
      band: { $ref: "#/$defs/band", type: array }
      balance: { type: boolean }
      test_ratio: { type: [number, "null"], exclusiveMinimum: 0 }
      tuned_calls: { type: boolean }
      leak: { enum: [null, gene_split, transcript_split, selection] }

  method:
    type: object
    additionalProperties: false
    properties:
      kind: { enum: [pipeline, joint] }
      jobs: { enum: [one, per_target, per_fold] }
      threads: { type: integer, minimum: 1 }
      tuned_calls: { type: boolean }
      variants: { type: boolean }
      encodings: { $ref: "#/$defs/words" }
      selector: { $ref: "#/$defs/estimator" }
      learner: { $ref: "#/$defs/estimator" }
      grid:
        type: object
        additionalProperties: false
        properties:
          encodings: { type: array, minItems: 1, items: { $ref: "#/$defs/words" } }
          selector: { type: array, minItems: 1, items: { $ref: "#/$defs/estimator" } }
          learner: { type: array, minItems: 1, items: { $ref: "#/$defs/estimator" } }
      screen:
        type: [object, "null"]
        additionalProperties: false
        required: [learner, keep]
        properties: { learner: { $ref: "#/$defs/estimator" }, keep: { type: integer, minimum: 1 } }
      words: { $ref: "#/$defs/words" }
      traits: { $ref: "#/$defs/words" }
      annotation_traits: { type: array, items: { enum: [exons, context] } }
      word_variance: { type: number, exclusiveMinimum: 0 }
      trait_variance: { type: number, exclusiveMinimum: 0 }
      variance_scales: { type: array, minItems: 1, items: { type: number, exclusiveMinimum: 0 } }
    if: { properties: { kind: { const: joint } } }
    then: { required: [words, traits, annotation_traits, word_variance, trait_variance, variance_scales] }
    else:
      allOf:
        - if: { properties: { grid: { properties: { encodings: false } } } }
          then: { required: [encodings] }
        - if: { properties: { grid: { properties: { learner: false } } } }
          then: { required: [learner] }

  encoding:
    type: object
    additionalProperties: false
    minProperties: 1
    properties:
      table: { type: string }
      header_patterns: { type: object, additionalProperties: { type: string } }
      threads: { type: integer, minimum: 1 }
      language_model:
        type: object
        additionalProperties: false
        properties:
          model: { type: string }
          allow_model_code: { type: boolean }
          window: { type: integer, minimum: 8 }

  tool:
    type: object
    additionalProperties: false
    required: [table, columns]
    properties:
      table: { type: string }
      classes: { $ref: "#/$defs/classes" }
      threshold: { type: number }
      score_favours: { enum: [cytoplasm, nucleus] }
      columns:
        type: object
        additionalProperties: false
        required: [id]
        properties:
          { id: { type: string }, target: { type: string }, score: { type: string }, call: { type: string } }
        allOf:
          - not: { properties: { score: false, call: false } }
            explanation: name a column under `score` or `call`

  comparison:
    type: object
    additionalProperties: false
    required: [dataset, methods]
    properties:
      title: { type: string }
      note: { type: string }
      dataset: { type: string }
      protocols: { $ref: "#/$defs/words", minItems: 1 }
      targets: { $ref: "#/$defs/words" }
      methods: { $ref: "#/$defs/words", minItems: 1 }
      versus: { $ref: "#/$defs/words" }
      exclusions:
        { type: array, contains: { const: none }, items: { enum: [none, train, test, both, middle] } }
      without_refit: { $ref: "#/$defs/words" }
      variants: { enum: [null, each, best_on_test] }
      tools: { $ref: "#/$defs/words" }
      rows_of: { type: [string, "null"] }
      other: { type: [string, "null"] }
      encodings: { $ref: "#/$defs/words" }
      metric: { enum: [auroc, average_precision, accuracy, balanced_accuracy, mcc, f1] }
      show: { $ref: "#/$defs/words" }
      published:
        type: object
        additionalProperties: { type: object, additionalProperties: { type: number } }
