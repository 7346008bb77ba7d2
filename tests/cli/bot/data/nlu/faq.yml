version: "3.1"

nlu:
  - intent: faq/horario
    examples: |
      - ¿a qué hora abrís?
      - cuál es el horario
      - hasta qué hora está abierto
  - intent: faq/precio
    examples: |
      - ¿cuánto cuesta la entrada?
      - dime los precios
      - qué vale el abono anual

responses:
  utter_faq/horario:
    - text: Abrimos de 8 a 22.
  utter_faq/precio:
    - text: La entrada cuesta 5 euros.
