# For `rasa test`. It runs no action, so these check understanding and rules, not the replies.
version: "3.1"

stories:
- story: es, book a court and ask its price on the way
  steps:
  - {user: "hola, buenas tardes", intent: greet}
  - action: action_answer
  - {user: "me gustaría reservar una pista", intent: facility_book}
  - action: booking_form
  - active_loop: booking_form
  - {user: "¿cuánto cuesta el alquiler de la pista?", intent: facility_price}
  - action: action_show_prices
  - action: booking_form
  - {user: "el [viernes](day)", intent: inform}
  - action: booking_form
  - {user: "sí, por favor", intent: affirm}
  - action: booking_form
  - active_loop: null
  - {user: "muchísimas gracias", intent: thanks}
  - action: utter_thanks

- story: eu, book a court and change language on the way
  steps:
  - {user: "kaixo, arratsalde on", intent: greet}
  - action: action_answer
  - {user: "pista bat erreserbatu nahi nuke [bihar](day)", intent: facility_book}
  - action: booking_form
  - active_loop: booking_form
  - user: 'hitz egin [gaztelania]{"entity": "requested_language", "value": "es"}z, mesedez'
    intent: change_language
  - action: action_change_language
  - action: utter_language_in_use
  - action: booking_form
  - {user: "sí, por favor", intent: affirm}
  - action: booking_form
  - active_loop: null

- story: es, start to enrol and give up
  steps:
  - {user: "quiero inscribirme en [pilates](sport)", intent: course_enrol}
  - action: enrolment_form
  - active_loop: enrolment_form
  - {user: "déjalo estar", intent: stop}
  - action: action_give_up
  - active_loop: null

- story: eu, enrol with no card
  steps:
  - {user: "[pilates](sport) ikastaroan izena eman nahi dut", intent: course_enrol}
  - action: enrolment_form
  - active_loop: enrolment_form
  - {user: "oraindik ez dut txartelik", intent: card_apply}
  - action: card_form
  - active_loop: card_form
  - {user: "bai, mesedez", intent: affirm}
  - action: card_form
  - active_loop: null

- story: es, cancel a booking and leave
  steps:
  - {user: "necesito anular mi reserva", intent: facility_cancel}
  - action: cancellation_form
  - active_loop: cancellation_form
  - {user: "mi tarjeta es la [64029175](card_number)", intent: inform}
  - action: cancellation_form
  - active_loop: null
  - {user: "venga, adiós", intent: goodbye}
  - action: action_say_goodbye

- story: eu, leave a course
  steps:
  - {user: "ikastaroa utzi nahi nuke", intent: course_leave}
  - action: leaving_form
  - active_loop: leaving_form
  - {user: "bai, mesedez", intent: affirm}
  - action: leaving_form
  - active_loop: null

- story: es, questions
  steps:
  - {user: "se me ha perdido la tarjeta", intent: card_lost}
  - action: action_answer
  - {user: "¿qué cursos tenéis?", intent: course_catalogue}
  - action: action_show_courses

- story: eu, questions
  steps:
  - {user: "zenbat kostatzen da urteko txartela?", intent: card_price}
  - action: action_show_fares
  - {user: "zer ordutan ixten duzue?", intent: opening_hours}
  - action: action_show_hours
