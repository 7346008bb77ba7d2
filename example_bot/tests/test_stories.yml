# For `rasa test`. It runs no action, so these check understanding, not the replies.
version: "3.1"

stories:
- story: es, book a court and ask its price on the way
  steps:
  - {user: "hola, buenas tardes", intent: greet}
  - action: action_respond
  - {user: "me gustaría reservar una pista", intent: facility_book}
  - action: action_respond
  - {user: "¿cuánto cuesta el alquiler de la pista?", intent: facility_price}
  - action: action_respond
  - {user: "el [viernes](day)", intent: inform}
  - action: action_respond
  - {user: "sí, por favor", intent: affirm}
  - action: action_respond
  - {user: "muchísimas gracias", intent: thanks}
  - action: action_respond

- story: eu, book a court and change language on the way
  steps:
  - {user: "kaixo, arratsalde on", intent: greet}
  - action: action_respond
  - {user: "pista bat erreserbatu nahi nuke [bihar](day)", intent: facility_book}
  - action: action_respond
  - user: 'hitz egin [gaztelania]{"entity": "requested_language", "value": "es"}z, mesedez'
    intent: change_language
  - action: action_change_language
  - action: action_respond
  - {user: "sí, por favor", intent: affirm}
  - action: action_respond

- story: es, start to enrol and give up
  steps:
  - {user: "quiero inscribirme en [pilates](sport)", intent: course_enrol}
  - action: action_respond
  - {user: "olvídalo todo", intent: stop}
  - action: action_respond

- story: eu, enrol with no card
  steps:
  - {user: "[pilates](sport) ikastaroan izena eman nahi dut", intent: course_enrol}
  - action: action_respond
  - {user: "oraindik ez dut txartelik", intent: card_apply}
  - action: action_respond
  - {user: "bai, mesedez", intent: affirm}
  - action: action_respond

- story: es, cancel a booking and leave
  steps:
  - {user: "necesito anular mi reserva", intent: facility_cancel}
  - action: action_respond
  - {user: "mi tarjeta es la [64029175](card_number)", intent: inform}
  - action: action_respond
  - {user: "adiós, hasta otro día", intent: goodbye}
  - action: action_respond

- story: eu, leave a course
  steps:
  - {user: "ikastaroa utzi nahi nuke", intent: course_leave}
  - action: action_respond
  - {user: "bai, mesedez", intent: affirm}
  - action: action_respond

- story: es, questions
  steps:
  - {user: "se me ha perdido la tarjeta", intent: card_lost}
  - action: action_respond
  - {user: "¿qué cursos tenéis?", intent: course_catalogue}
  - action: action_respond

- story: eu, questions
  steps:
  - {user: "zenbat kostatzen da urteko txartela?", intent: card_price}
  - action: action_respond
  - {user: "zer ordutan ixten duzue?", intent: opening_hours}
  - action: action_respond
