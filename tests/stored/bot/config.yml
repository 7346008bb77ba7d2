# The bot that the stored files were made from, written by a language model.
recipe: default.v1
assistant_id: stored
language: es
pipeline:
- name: rasa_nluxfer.BackTranslationAugmenter
  translator: stored
  translate_to: [eu]
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.MultilingualEncoder
  model: encoder
- name: rasa_nluxfer.IntentClassifier
  tune_layers: 1
  epochs: 2
- name: rasa_nluxfer.SlotExtractor
  epochs: 80
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
  languages: [es, eu]
policies:
- name: RulePolicy
