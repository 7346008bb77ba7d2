# The recommended pipeline. It trains on any Rasa project, in any languages that the encoder knows.
recipe: default.v1
language: en # the bot's first language; it does not limit the others

pipeline:
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.MultilingualEncoder
- name: rasa_nluxfer.IntentClassifier
- name: rasa_nluxfer.SlotExtractor
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
- name: FallbackClassifier
  threshold: 0.5
  ambiguity_threshold: 0.0
