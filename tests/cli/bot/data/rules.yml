version: "3.1"

rules:
  - rule: saludar
    steps: [{intent: saludar}, {action: utter_saludar}]
  - rule: cambiar
    steps: [{intent: cambiar}, {action: utter_cambiar}]
  - rule: plazas
    steps: [{intent: plazas}, {action: utter_plazas}]
  - rule: faq
    steps: [{intent: faq}, {action: utter_faq}]
  - rule: empezar reserva
    steps: [{intent: reservar}, {action: reserva_form}, {active_loop: reserva_form}]
  - rule: terminar reserva
    condition: [{active_loop: reserva_form}]
    steps:
      - action: reserva_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_reservado
