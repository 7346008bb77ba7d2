# The lowest latency and the smallest model. It knows the same languages as the default, but carries less over from
# one to another, so give each language examples of its own.
recipe: default.v1
language: en # the bot's first language; it does not limit the others

pipeline:
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.MultilingualEncoder
  layers: 3
  small_table: true
- name: rasa_nluxfer.IntentClassifier
- name: rasa_nluxfer.SlotExtractor
  exemplars: false
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
- name: FallbackClassifier
  threshold: 0.5
  ambiguity_threshold: 0.0
