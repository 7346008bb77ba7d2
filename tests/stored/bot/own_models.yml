recipe: default.v1
assistant_id: stored
language: es
pipeline:
- name: rasa_nluxfer.BoundedTokenizer
- name: rasa_nluxfer.IntentClassifier
  model: encoder
  learning_rate: 0.003
- name: rasa_nluxfer.SlotExtractor
  model: encoder
  learning_rate: 0.003
  batch_size: 4
- name: rasa_nluxfer.LanguageDetector
  languages: [es, eu]
policies:
- name: RulePolicy
