recipe: default.v1
assistant_id: lainoaga-kirolak
language: es

pipeline:
- name: WhitespaceTokenizer
- name: rasa_nluxfer.MultilingualEncoder
- name: rasa_nluxfer.IntentClassifier
- name: rasa_nluxfer.SlotExtractor
- name: EntitySynonymMapper
- name: rasa_nluxfer.LanguageDetector
  languages: [es, eu]
  request_intent: change_language
- name: FallbackClassifier
  threshold: 0.4

policies:
- name: RulePolicy
