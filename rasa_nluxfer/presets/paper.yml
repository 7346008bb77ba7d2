# The papers' models: two separate full fine-tunings of mBERT. See docs/fine-tuning.md.
recipe: default.v1
language: en # the bot's first language; it does not limit the others

pipeline:
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.IntentClassifier # a linear layer on [CLS]
  model: &encoder google-bert/bert-base-multilingual-cased
  learning_rate: 2.0e-5
  batch_size: 16
- name: rasa_nluxfer.SlotExtractor # a CRF on the token vectors
  model: *encoder
  learning_rate: 2.0e-5
  batch_size: 16
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
- name: FallbackClassifier
  threshold: 0.5
  ambiguity_threshold: 0.0
