version: "3.1"

intents:
  - saludar
  - reservar
  - cambiar
  - plazas
  - faq

entities:
  - sport
  - city:
      roles: [from, to]

responses:
  # The first thing that people see.
  utter_saludar:
    - text: "¡Hola! ¿Qué necesitas?"
      id: hola
      buttons:
        - title: Reservar
          payload: /reservar
        - title: Ver plazas
          payload: /plazas

  utter_plazas:
    - text: "Plazas libres: {plazas}"

  utter_cambiar:
    - text: Te cambio de centro.
    - text: Hecho, ya está cambiado.
    - text: Te cambio de *centro*.
      channel: slack
