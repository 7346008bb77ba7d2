# A small bot with one of everything, written by a language model.
recipe: default.v1
assistant_id: piscinas
language: es

pipeline:
  - name: WhitespaceTokenizer
  # Only DIET reads this one.
  - name: LexicalSyntacticFeaturizer
    alias: lexical
  - name: CountVectorsFeaturizer
    alias: words  # shared with the selector
  - name: DIETClassifier
    epochs: 100
  - name: EntitySynonymMapper
  - name: ResponseSelector
    featurizers: [words]
    epochs: 40
  # Tuned on real traffic.
  - name: FallbackClassifier
    threshold: 0.1
    ambiguity_threshold: 0.01

policies:
  - name: RulePolicy
