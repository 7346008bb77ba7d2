# More accurate than the default on some bots and less on others, so check with `rasa-nluxfer compare`. It trains for
# several times as long. For English alone, add `model: sentence-transformers/all-mpnet-base-v2` under the encoder.
recipe: default.v1
language: en # the bot's first language; it does not limit the others

pipeline:
- name: rasa_nluxfer.BackTranslationAugmenter # with no translator named, it swaps entity values
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.MultilingualEncoder
- name: rasa_nluxfer.IntentClassifier
  tune_layers: 3
- name: rasa_nluxfer.SlotExtractor
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
- name: FallbackClassifier
  threshold: 0.5
  ambiguity_threshold: 0.0
