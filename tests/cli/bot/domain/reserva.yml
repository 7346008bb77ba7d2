version: "3.1"

slots:
  sport:
    type: text
    mappings:
      - type: from_entity
        entity: sport
  plazas:
    type: any
    initial_value: 3
    mappings:
      - type: custom

forms:
  reserva_form:
    required_slots: [sport]

responses:
  utter_ask_sport:
    - text: ¿Qué deporte?
  utter_reservado:
    - text: |
        Reservado: {sport}.
        Gracias.
