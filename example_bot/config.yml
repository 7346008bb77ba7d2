recipe: default.v1
assistant_id: lainoaga-kirolak
language: es

pipeline:
# Both read translations.jsonl, so the bot trains the same with no translator installed.
- name: rasa_nluxfer.ExampleSelector
  source_language: es
  target_language: eu
  budget: 24
- name: rasa_nluxfer.BackTranslationAugmenter
  translator: apertium
  translate_to: [es]
  pivots: {es: [ca]}
  swaps: 1
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.MultilingualEncoder
- name: rasa_nluxfer.IntentClassifier
- name: rasa_nluxfer.SlotExtractor
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
  languages: [es, eu]
  request_intent: change_language
- name: FallbackClassifier
  threshold: 0.5

policies:
- name: RulePolicy
