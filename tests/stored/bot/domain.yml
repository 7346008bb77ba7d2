version: "3.1"
intents: [greet, move]
entities:
- city
- language: {influence_conversation: false}
slots:
  language:
    type: text
    initial_value: es
    influence_conversation: false
    mappings: [{type: from_entity, entity: language}]
responses:
  utter_greet:
  - text: ¡Hola, {name}!
    buttons:
    - {title: Cambiar de centro, payload: /move}
