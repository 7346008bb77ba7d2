# The service is fictional, and a language model wrote every text here.
version: "3.1"

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false

intents:
- card_apply
- card_price
- card_renew
- card_cancel
- card_lost
- card_change_details
- card_change_bank
- card_add_beneficiary
- card_remove_beneficiary
- card_student_proof
- card_unemployed_proof
- card_forgot_pin
- course_enrol
- course_leave
- course_change
- course_pay
- course_catalogue
- course_schedule
- course_price
- course_places
- course_refund
- course_enrolment_dates
- course_requirements
- facility_book
- facility_cancel
- facility_change
- facility_price
- opening_hours
- my_bookings
- inform
- affirm
- deny
- hesitate
- stop
- greet
- goodbye
- thanks
- help
- contact_staff
- change_language
- lost_property
- other_hours # out of scope, but worded like our own questions
- other_papers
- out_of_scope

# Actions read the entities. None of them steers a rule.
entities:
# The role `old` marks what is replaced or turned down, and `aside` what is only mentioned.
- sport: {roles: [old, aside], influence_conversation: false}
- facility: {roles: [old], influence_conversation: false}
- day: {roles: [old, aside], influence_conversation: false}
- time: {roles: [old, aside], influence_conversation: false}
- fare: {roles: [old], influence_conversation: false}
- person: {influence_conversation: false}
- card_number: {influence_conversation: false}
- requested_language: {influence_conversation: false}
- language: {influence_conversation: false} # added by LanguageDetector
- choice: {influence_conversation: false} # sent by buttons

slots:
  language:
    type: text
    initial_value: es
    influence_conversation: false
    mappings:
    - {type: from_entity, entity: language}
  # Any client can send any entity, so only actions fill the slots below.
  requested_language:
    type: any
    mappings: [{type: custom}]
  requests: # the one in hand with its details so far, then those that wait
    type: any
    mappings: [{type: custom}]
  requested_slot: # the detail that the bot has asked for
    type: any
    mappings: [{type: custom}]
  shown: # the card and the request of the last summary
    type: any
    mappings: [{type: custom}]
  topic: # what the last reply answered, listed and offered
    type: any
    mappings: [{type: custom}]
  card_number:
    type: any
    mappings: [{type: custom}]
  session: # a random token, given for the right PIN and checked in the database at each use
    type: any
    mappings: [{type: custom}]

actions:
- action_change_language
- action_respond

# Spanish is the default; Basque depends on the slot `language`.
# In Basque, inserted names and dates stand where they need no ending.
responses:
  # Small talk
  utter_greet:
  - text: "¡Hola! Soy el asistente de {service}. Escríbeme en castellano o en euskera. ¿En qué te ayudo?"
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
    - {title: "Ver los cursos", payload: /course_catalogue}
    - {title: "Pedir la tarjeta", payload: /card_apply}
  - text: "Kaixo! {service} zerbitzuko laguntzailea naiz. Idatzi euskaraz edo gaztelaniaz. Zertan lagun diezazuket?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
    - {title: "Txartela eskatu", payload: /card_apply}
  utter_help:
  - text: "Soy un asistente automático. Puedo reservar y anular instalaciones, apuntarte a cursos, hacerte la tarjeta deportiva y resolver dudas."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
    - {title: "Mis reservas y cursos", payload: /my_bookings}
    - {title: "Ver los cursos", payload: /course_catalogue}
    - {title: "Pedir la tarjeta", payload: /card_apply}
    - {title: "Horarios de apertura", payload: /opening_hours}
    - {title: "Hablar con una persona", payload: /contact_staff}
  - text: "Laguntzaile automatikoa naiz. Instalazioak erreserbatu, erreserbak ezeztatu, ikastaroetan izena eman, kirol txartela egin eta zalantzak argitu ditzaket."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
    - {title: "Txartela eskatu", payload: /card_apply}
    - {title: "Irekiera-ordutegiak", payload: /opening_hours}
    - {title: "Pertsona batekin hitz egin", payload: /contact_staff}
  utter_goodbye:
  - text: "¡Hasta pronto!"
  - text: "Laster arte!"
    condition: [{type: slot, name: language, value: eu}]
  utter_thanks:
  - text: "¡De nada!"
  - text: "Ez horregatik!"
    condition: [{type: slot, name: language, value: eu}]
  utter_anything_else:
  - text: "No he cambiado nada. Si necesitas algo más, dímelo."
  - text: "Ez dut ezer aldatu. Beste ezer behar baduzu, esadazu."
    condition: [{type: slot, name: language, value: eu}]
  utter_out_of_scope:
  - text: "Solo puedo ayudarte con el servicio de deportes: instalaciones, cursos y tarjeta."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
    - {title: "Ver los cursos", payload: /course_catalogue}
    - {title: "Hablar con una persona", payload: /contact_staff}
  - text: "Kirol zerbitzuko gaietan bakarrik lagun diezazuket: instalazioak, ikastaroak eta txartela."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
    - {title: "Pertsona batekin hitz egin", payload: /contact_staff}
  utter_contact_staff:
  - text: "Llámanos al {phone}, escribe a {email} o ven a recepción: {address}."
  - text: "Deitu {phone} telefonora, idatzi {email} helbidera edo etorri harrerara: {address}."
    condition: [{type: slot, name: language, value: eu}]
  utter_lost_property:
  - text: "Los objetos perdidos y los robos no los llevo yo. Pregunta en recepción ({address}) o llama al {phone}."
  - text: "Galdutako gauzak eta lapurretak ez ditut nik kudeatzen. Galdetu harreran ({address}) edo deitu {phone} telefonora."
    condition: [{type: slot, name: language, value: eu}]
  utter_language_in_use:
  - text: "Seguimos en castellano."
  - text: "Euskaraz jarraituko dugu."
    condition: [{type: slot, name: language, value: eu}]
  utter_languages:
  - text: "Hablo castellano y euskera."
    buttons:
    - {title: "Castellano", payload: '/change_language{{"requested_language":"es"}}'}
    - {title: "Euskara", payload: '/change_language{{"requested_language":"eu"}}'}
  - text: "Euskaraz eta gaztelaniaz dakit."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Castellano", payload: '/change_language{{"requested_language":"es"}}'}
    - {title: "Euskara", payload: '/change_language{{"requested_language":"eu"}}'}
  utter_restart:
  - text: "Empezamos de nuevo."
  - text: "Berriro hasiko gara."
    condition: [{type: slot, name: language, value: eu}]
  utter_back:
  - text: "He olvidado tu último mensaje. Lo que ya confirmaste sigue en pie."
  - text: "Zure azken mezua ahaztu dut. Baieztatuta zeneukana ez da aldatu."
    condition: [{type: slot, name: language, value: eu}]
  utter_default:
  - text: "No te he entendido. ¿Puedes decirlo de otra manera?"
  - text: "Ez dizut ulertu. Beste era batera esango didazu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_guesses:
  - text: "No sé si te he entendido. ¿Es alguna de estas cosas? Si no, dímelo de otra manera."
  - text: "Ez dakit ondo ulertu dizudan. Hauetako bat da? Bestela, esadazu beste era batera."
    condition: [{type: slot, name: language, value: eu}]

  # Never sent whole: actions take the titles of guesses and of waiting requests from here
  utter_topics:
  - text: "Puedo ayudarte con todo esto:"
    buttons:
    - {title: "Pedir la tarjeta", payload: /card_apply}
    - {title: "Precio de la tarjeta", payload: /card_price}
    - {title: "Renovar la tarjeta", payload: /card_renew}
    - {title: "Dar de baja la tarjeta", payload: /card_cancel}
    - {title: "Tarjeta perdida o rota", payload: /card_lost}
    - {title: "Cambiar mis datos", payload: /card_change_details}
    - {title: "Cambiar la cuenta bancaria", payload: /card_change_bank}
    - {title: "Añadir un beneficiario", payload: /card_add_beneficiary}
    - {title: "Quitar un beneficiario", payload: /card_remove_beneficiary}
    - {title: "Acreditar que estudio", payload: /card_student_proof}
    - {title: "Acreditar que estoy en paro", payload: /card_unemployed_proof}
    - {title: "He olvidado el PIN", payload: /card_forgot_pin}
    - {title: "Apuntarme a un curso", payload: /course_enrol}
    - {title: "Dejar un curso", payload: /course_leave}
    - {title: "Cambiar de curso", payload: /course_change}
    - {title: "Pagar un curso", payload: /course_pay}
    - {title: "Ver los cursos", payload: /course_catalogue}
    - {title: "Horarios de los cursos", payload: /course_schedule}
    - {title: "Precios de los cursos", payload: /course_price}
    - {title: "Plazas libres", payload: /course_places}
    - {title: "Pedir una devolución", payload: /course_refund}
    - {title: "Plazo de inscripción", payload: /course_enrolment_dates}
    - {title: "Requisitos de los cursos", payload: /course_requirements}
    - {title: "Reservar una instalación", payload: /facility_book}
    - {title: "Anular una reserva", payload: /facility_cancel}
    - {title: "Cambiar una reserva", payload: /facility_change}
    - {title: "Precios de las instalaciones", payload: /facility_price}
    - {title: "Horarios de apertura", payload: /opening_hours}
    - {title: "Mis reservas y cursos", payload: /my_bookings}
    - {title: "Hablar con una persona", payload: /contact_staff}
  - text: "Gai hauetan guztietan lagun diezazuket:"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartela eskatu", payload: /card_apply}
    - {title: "Txartelaren prezioa", payload: /card_price}
    - {title: "Txartela berritu", payload: /card_renew}
    - {title: "Txartelari baja eman", payload: /card_cancel}
    - {title: "Txartel galdua edo hautsia", payload: /card_lost}
    - {title: "Nire datuak aldatu", payload: /card_change_details}
    - {title: "Banku-kontua aldatu", payload: /card_change_bank}
    - {title: "Onuradun bat gehitu", payload: /card_add_beneficiary}
    - {title: "Onuradun bat kendu", payload: /card_remove_beneficiary}
    - {title: "Ikaslea naizela egiaztatu", payload: /card_student_proof}
    - {title: "Langabezian nagoela egiaztatu", payload: /card_unemployed_proof}
    - {title: "PINa ahaztu zait", payload: /card_forgot_pin}
    - {title: "Ikastaro batean izena eman", payload: /course_enrol}
    - {title: "Ikastaro bat utzi", payload: /course_leave}
    - {title: "Ikastaroz aldatu", payload: /course_change}
    - {title: "Ikastaro bat ordaindu", payload: /course_pay}
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
    - {title: "Ikastaroen ordutegiak", payload: /course_schedule}
    - {title: "Ikastaroen prezioak", payload: /course_price}
    - {title: "Plaza libreak", payload: /course_places}
    - {title: "Dirua itzultzeko eskatu", payload: /course_refund}
    - {title: "Izena emateko epea", payload: /course_enrolment_dates}
    - {title: "Ikastaroetarako baldintzak", payload: /course_requirements}
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
    - {title: "Erreserba bat ezeztatu", payload: /facility_cancel}
    - {title: "Erreserba bat aldatu", payload: /facility_change}
    - {title: "Instalazioen prezioak", payload: /facility_price}
    - {title: "Irekiera-ordutegiak", payload: /opening_hours}
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}
    - {title: "Pertsona batekin hitz egin", payload: /contact_staff}

  # The card
  utter_fare_line:
  - text: "• {fare}: {price} al año"
  - text: "• {fare}: {price} urtean"
    condition: [{type: slot, name: language, value: eu}]
  utter_card_price:
  - text: "Con la tarjeta puedes reservar instalaciones y apuntarte a los cursos."
    buttons:
    - {title: "Pedir la tarjeta", payload: /card_apply}
  - text: "Txartelarekin instalazioak erreserba ditzakezu, eta ikastaroetan izena eman."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartela eskatu", payload: /card_apply}
  utter_card_renew:
  - text: "La tarjeta se renueva sola cada año y la cuota se carga en tu cuenta. Si el torno la da por caducada, pasa por recepción ({address}) o llama al {phone}."
    buttons:
    - {title: "Precio de la tarjeta", payload: /card_price}
  - text: "Txartela berez berritzen da urtero, eta kuota zure kontuan kobratzen da. Sarrerako makinak iraungita dagoela badio, etorri harrerara ({address}) edo deitu {phone} telefonora."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartelaren prezioa", payload: /card_price}
  utter_card_cancel:
  - text: "Para darte de baja, escribe a {email} con tu nombre y tu número de tarjeta antes de la renovación. Podrás usarla hasta que acabe el año pagado."
  - text: "Baja emateko, idatzi {email} helbidera txartela berritu aurretik, zure izena eta txartel-zenbakia adierazita. Ordaindutako urtea amaitu arte erabili ahal izango duzu."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_lost:
  - text: "Llama cuanto antes al {phone} para bloquearla. En recepción ({address}) te hacen un duplicado al momento; trae tu DNI."
  - text: "Deitu lehenbailehen {phone} telefonora, txartela blokeatzeko. Harreran ({address}) unean bertan egingo dizute kopia; ekarri NANa."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_change_details:
  - text: "Envía los datos nuevos y tu número de tarjeta a {email}. Para cambiar el nombre o la foto, ven a recepción con tu DNI: {address}."
  - text: "Bidali datu berriak eta txartel-zenbakia {email} helbidera. Izena edo argazkia aldatzeko, etorri harrerara NANarekin: {address}."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_change_bank:
  - text: "Trae a recepción ({address}) tu DNI y un documento del banco con el IBAN nuevo, y firma allí la domiciliación. No escribas tu cuenta en este chat."
  - text: "Ekarri harrerara ({address}) NANa eta IBAN berria ageri den banku-agiri bat, eta sinatu bertan helbideratzea. Ez idatzi kontu-zenbakia txat honetan."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_add_beneficiary:
  - text: "Puedes añadir a quien viva contigo. Trae a recepción ({address}) su DNI o el libro de familia, y el certificado de empadronamiento."
    buttons:
    - {title: "Precio de la tarjeta", payload: /card_price}
  - text: "Zurekin bizi den edonor gehi dezakezu. Ekarri harrerara ({address}) haren NANa edo familia-liburua, eta errolda-agiria."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartelaren prezioa", payload: /card_price}
  utter_card_remove_beneficiary:
  - text: "Lo tiene que pedir quien sea titular: escribe a {email} con el número de tarjeta y el nombre de la persona. Su cuota ya no se cobrará en la próxima renovación."
  - text: "Titularrak eskatu behar du: idatzi {email} helbidera, txartel-zenbakia eta pertsona horren izena adierazita. Hurrengo berritzean ez da haren kuota kobratuko."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_student_proof:
  - text: "Envía la matrícula de este curso o un certificado de tu centro a {email}, con tu número de tarjeta. Hay que presentarlo cada año."
    buttons:
    - {title: "Precio de la tarjeta", payload: /card_price}
  - text: "Bidali ikasturte honetako matrikula edo ikastetxearen ziurtagiria {email} helbidera, txartel-zenbakiarekin batera. Urtero aurkeztu behar da."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartelaren prezioa", payload: /card_price}
  utter_card_unemployed_proof:
  - text: "Envía un certificado reciente de Lanbide o del SEPE a {email}, con tu número de tarjeta. Hay que presentarlo en cada renovación."
    buttons:
    - {title: "Precio de la tarjeta", payload: /card_price}
  - text: "Bidali Lanbideren edo SEPEren ziurtagiri eguneratua {email} helbidera, txartel-zenbakiarekin batera. Txartela berritzen den bakoitzean aurkeztu behar da."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Txartelaren prezioa", payload: /card_price}
  utter_card_forgot_pin:
  - text: "Por seguridad, el PIN nuevo solo se da en persona. Ven a recepción con tu DNI: {address}."
  - text: "Segurtasunagatik, PIN berria aurrez aurre bakarrik ematen da. Etorri harrerara NANarekin: {address}."
    condition: [{type: slot, name: language, value: eu}]

  # Courses
  utter_course_line:
  - text: "• {course}: {days}, {time}. {price} al mes. Plazas libres: {places}."
  - text: "• {course}: {days}, {time}. {price} hilean. Plaza libreak: {places}."
    condition: [{type: slot, name: language, value: eu}]
  utter_full_course_line:
  - text: "• {course}: {days}, {time}. {price} al mes. Completo."
  - text: "• {course}: {days}, {time}. {price} hilean. Beteta."
    condition: [{type: slot, name: language, value: eu}]
  utter_requirement_line:
  - text: "• {course}: desde los {age} años. {bring}"
  - text: "• {course}: {age} urtetik aurrera. {bring}"
    condition: [{type: slot, name: language, value: eu}]
  utter_course_next_step:
  - text: "Para apuntarte solo necesitas la tarjeta deportiva."
    buttons:
    - {title: "Apuntarme a un curso", payload: /course_enrol}
  - text: "Izena emateko, kirol txartela besterik ez duzu behar."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Ikastaro batean izena eman", payload: /course_enrol}
  utter_course_change:
  - text: "Apúntate primero al curso nuevo y deja después el anterior; así no te quedas sin plaza. El cambio es gratis."
    buttons:
    - {title: "Plazas libres", payload: /course_places}
    - {title: "Apuntarme a un curso", payload: /course_enrol}
    - {title: "Dejar un curso", payload: /course_leave}
  - text: "Eman izena lehenik ikastaro berrian, eta utzi gero aurrekoa; horrela ez zara plazarik gabe geratuko. Aldaketa doakoa da."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Plaza libreak", payload: /course_places}
    - {title: "Ikastaro batean izena eman", payload: /course_enrol}
    - {title: "Ikastaro bat utzi", payload: /course_leave}
  utter_course_pay:
  - text: "Los cursos se pagan por meses, en la primera semana: por domiciliación, o con tarjeta o efectivo en recepción ({address})."
    buttons:
    - {title: "Precios de los cursos", payload: /course_price}
  - text: "Ikastaroak hilero ordaintzen dira, lehen astean: banku-helbideratze bidez, edo harreran ({address}), txartelarekin nahiz eskudirutan."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Ikastaroen prezioak", payload: /course_price}
  utter_course_refund:
  - text: "Devolvemos los cobros por error, las clases que suspendemos y las que pierdas por baja médica. Pídelo en {email}, con tu número de tarjeta y el justificante."
  - text: "Dirua itzultzen dugu oker kobratu badizugu, saioak bertan behera utzi baditugu edo gaixo-baja izan baduzu. Eskatu {email} helbidean, txartel-zenbakia eta egiaztagiria bidalita."
    condition: [{type: slot, name: language, value: eu}]
  utter_course_enrolment_dates:
  - text: "La inscripción está abierta todo el año, mientras queden plazas. Puedes empezar en la siguiente clase."
    buttons:
    - {title: "Plazas libres", payload: /course_places}
    - {title: "Apuntarme a un curso", payload: /course_enrol}
  - text: "Urte osoan eman daiteke izena, plazak dauden bitartean. Hurrengo saioan bertan has zaitezke."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Plaza libreak", payload: /course_places}
    - {title: "Ikastaro batean izena eman", payload: /course_enrol}

  # Facilities
  utter_hours_line:
  - text: "• {facility}: {hours}"
  - text: "• {facility}: {hours}"
    condition: [{type: slot, name: language, value: eu}]
  utter_closed_line:
  - text: "• {facility}: cerrado"
  - text: "• {facility}: itxita"
    condition: [{type: slot, name: language, value: eu}]
  utter_hours_on_day:
  - text: "Horario del {day}:"
  - text: "Egun honetako ordutegia ({day}):"
    condition: [{type: slot, name: language, value: eu}]
  utter_opening_hours:
  - text: "Próximos cierres por festivo: {holidays}."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
  - text: "Hurrengo jaiegunak (itxita): {holidays}."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
  utter_booking_price_line:
  - text: "• {facility}: {price} por {minutes} minutos"
  - text: "• {facility}: {price} ({minutes} minutu)"
    condition: [{type: slot, name: language, value: eu}]
  utter_entry_price_line:
  - text: "• {facility}: {price} la entrada, sin reserva"
  - text: "• {facility}: {price} sarrera, erreserbarik gabe"
    condition: [{type: slot, name: language, value: eu}]
  utter_facility_price:
  - text: "Se paga en recepción al llegar."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
  - text: "Harreran ordaintzen da, iristean."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
  utter_not_offered:
  - text: "Eso no lo tenemos."
  - text: "Horrelakorik ez daukagu."
    condition: [{type: slot, name: language, value: eu}]

  # Every form
  utter_not_understood:
  - text: "No te he entendido. Si prefieres no seguir, escribe «déjalo»."
  - text: "Ez dizut ulertu. Jarraitu nahi ez baduzu, idatzi «utzi»."
    condition: [{type: slot, name: language, value: eu}]
  utter_nothing_done_yet:
  - text: "Aún no he hecho nada. Responde sí o no, o dime qué cambio."
  - text: "Oraindik ez dut ezer egin. Erantzun bai ala ez, edo esan zer aldatu behar dudan."
    condition: [{type: slot, name: language, value: eu}]
  utter_take_your_time:
  - text: "Sin prisa. Aún no he hecho nada, y no lo haré sin tu sí."
  - text: "Lasai. Oraindik ez dut ezer egin, eta ez dut egingo zure baiezkorik gabe."
    condition: [{type: slot, name: language, value: eu}]
  utter_changed:
  - text: "Tomo nota del cambio: {details}."
  - text: "Aldaketa kontuan hartu dut: {details}."
    condition: [{type: slot, name: language, value: eu}]
  utter_queued:
  - text: "Queda para después: {request}."
  - text: "Gerorako geratzen da: {request}."
    condition: [{type: slot, name: language, value: eu}]
  utter_left_undone:
  - text: "Dejo esto sin hacer: {request}."
  - text: "Hau egin gabe utzi dut: {request}."
    condition: [{type: slot, name: language, value: eu}]
  utter_one_by_one:
  - text: "Lo hago de una en una. Cuando acabemos con esta, pídeme la siguiente."
  - text: "Banan-banan egiten dut. Honekin amaitutakoan, eskatu hurrengoa."
    condition: [{type: slot, name: language, value: eu}]
  utter_nothing_to_confirm:
  - text: "No tengo nada pendiente de confirmar, así que no he hecho nada con este mensaje. Si falta algo, pídemelo de nuevo."
    buttons:
    - {title: "Mis reservas y cursos", payload: /my_bookings}
  - text: "Ez daukat ezer baieztatzeko zain; beraz, mezu honekin ez dut ezer egin. Zerbait falta bada, eskatu berriro."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}
  utter_what_to_change:
  - text: "Aún no he hecho nada. ¿Qué quieres cambiar?"
    buttons:
    - {title: "Dejarlo", payload: /stop}
  - text: "Oraindik ez dut ezer egin. Zer aldatu nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Utzi", payload: /stop}
  utter_given_up:
  - text: "Lo dejamos. No he cambiado nada."
  - text: "Hau bere horretan utziko dugu. Ez dut ezer aldatu."
    condition: [{type: slot, name: language, value: eu}]
  utter_nothing_to_stop:
  - text: "No hay ningún trámite a medias. ¿Buscas algo de esto?"
    buttons:
    - {title: "Anular una reserva", payload: /facility_cancel}
    - {title: "Dejar un curso", payload: /course_leave}
    - {title: "Dar de baja la tarjeta", payload: /card_cancel}
  - text: "Ez dago izapiderik erdizka. Hauetakoren bat nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Erreserba bat ezeztatu", payload: /facility_cancel}
    - {title: "Ikastaro bat utzi", payload: /course_leave}
    - {title: "Txartelari baja eman", payload: /card_cancel}

  # Signing in
  utter_which_card:
  - text: "¿Cuál es el número de tu tarjeta? Tiene 8 cifras."
    buttons:
    - {title: "No tengo tarjeta", payload: /card_apply}
  - text: "Zein da zure txartelaren zenbakia? 8 digitu ditu."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Ez dut txartelik", payload: /card_apply}
  utter_card_needed:
  - text: "Para esto hace falta la tarjeta deportiva. Si no la tienes, te la hago ahora mismo."
  - text: "Horretarako kirol txartela behar da. Ez baduzu, oraintxe bertan egingo dizut."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_pin:
  - text: "Escribe el PIN de tu tarjeta. Tiene 6 cifras."
    buttons:
    - {title: "He olvidado el PIN", payload: /card_forgot_pin}
  - text: "Idatzi zure txartelaren PINa. 6 digitu ditu."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "PINa ahaztu zait", payload: /card_forgot_pin}
  utter_wrong_pin:
  - text: "La tarjeta {card} y ese PIN no coinciden. Si el número de tarjeta está mal, escríbelo de nuevo."
  - text: "{card} txartela eta PIN hori ez datoz bat. Txartel-zenbakia oker badago, idatzi berriro."
    condition: [{type: slot, name: language, value: eu}]
  utter_card_locked:
  - text: "Demasiados intentos con esta tarjeta. Prueba dentro de una hora o llama al {phone}."
  - text: "Saiakera gehiegi egin dira txartel honekin. Saiatu ordubete barru, edo deitu {phone} telefonora."
    condition: [{type: slot, name: language, value: eu}]

  # Booking
  utter_which_facility:
  - text: "¿Qué instalación quieres reservar?"
  - text: "Zein instalazio erreserbatu nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_which_day:
  - text: "¿Para qué día?"
  - text: "Zein egunetarako?"
    condition: [{type: slot, name: language, value: eu}]
  utter_which_time:
  - text: "{facility}, {day}. ¿A qué hora? Estas están libres:"
  - text: "{facility}: {day}. Zer ordutan? Hauek daude libre:"
    condition: [{type: slot, name: language, value: eu}]
  utter_no_booking_needed:
  - text: "{facility}: no se reserva, puedes venir directamente."
  - text: "{facility}: ez da erreserbatzen, zuzenean etor zaitezke."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_of_day:
  - text: "Has nombrado más de un día, y no sé cuál quieres."
  - text: "Egun bat baino gehiago aipatu duzu, eta ez dakit zein nahi duzun."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_of_times:
  - text: "Has nombrado más de una hora, y no sé cuál quieres."
  - text: "Ordu bat baino gehiago aipatu duzu, eta ez dakit zein nahi duzun."
    condition: [{type: slot, name: language, value: eu}]
  utter_no_such_day:
  - text: "Esa fecha no existe."
  - text: "Data hori ez da existitzen."
    condition: [{type: slot, name: language, value: eu}]
  utter_no_such_time:
  - text: "Esa hora no existe."
  - text: "Ordu hori ez da existitzen."
    condition: [{type: slot, name: language, value: eu}]
  utter_day_past:
  - text: "Ese día ya ha pasado: {day}."
  - text: "Egun hori igaro da: {day}."
    condition: [{type: slot, name: language, value: eu}]
  utter_day_too_far:
  - text: "Solo se puede reservar hasta el {day}."
  - text: "Egun honetara arte bakarrik erreserba daiteke: {day}."
    condition: [{type: slot, name: language, value: eu}]
  utter_day_closed:
  - text: "Ese día está cerrado: {day}."
  - text: "Egun horretan itxita dago: {day}."
    condition: [{type: slot, name: language, value: eu}]
  utter_day_full:
  - text: "Ese día ya no quedan horas libres: {day}."
  - text: "Egun horretan ez da ordu librerik geratzen: {day}."
    condition: [{type: slot, name: language, value: eu}]
  utter_time_past:
  - text: "Esa hora ya ha pasado."
  - text: "Ordu hori igaro da."
    condition: [{type: slot, name: language, value: eu}]
  utter_time_closed:
  - text: "A esa hora no puede ser. El horario de ese día es {hours}, y la reserva dura {minutes} minutos."
  - text: "Ordu horretan ezin da. Egun horretako ordutegia {hours} da, eta erreserbak {minutes} minutu irauten du."
    condition: [{type: slot, name: language, value: eu}]
  utter_time_off_grid:
  - text: "Las reservas empiezan en punto o a y media."
  - text: "Erreserbak orduan puntuan edo erdietan hasten dira."
    condition: [{type: slot, name: language, value: eu}]
  utter_time_taken:
  - text: "Esa hora ya está reservada."
  - text: "Ordu hori hartuta dago."
    condition: [{type: slot, name: language, value: eu}]
  utter_one_at_a_time:
  - text: "Cada reserva es de una pista y {minutes} minutos. Hago ahora una; pídeme después la otra."
  - text: "Erreserba bakoitza pista batena da, eta {minutes} minutukoa. Orain bat egingo dut; eskatu gero bestea."
    condition: [{type: slot, name: language, value: eu}]
  utter_too_many_bookings:
  - text: "Ya tienes el máximo de reservas pendientes: {limit}. Anula una para hacer otra."
    buttons:
    - {title: "Anular una reserva", payload: /facility_cancel}
  - text: "Ezin duzu erreserba gehiago izan aldi berean (gehienez {limit}). Ezeztatu bat, beste bat egiteko."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Erreserba bat ezeztatu", payload: /facility_cancel}
  utter_has_one_that_day:
  - text: "Ya tienes esta otra, que se mantiene: {old}. Si querías moverla, dime «déjalo» y pídeme el cambio."
  - text: "Beste hau ere baduzu, eta bere horretan geratuko da: {old}. Mugitu nahi bazenuen, idatzi «utzi» eta eskatu aldaketa."
    condition: [{type: slot, name: language, value: eu}]
  utter_confirm_booking:
  - text: "{facility}: {day}, {time}. Precio: {price}. A nombre de {holder}. ¿Hago la reserva?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "{facility}: {day}, {time}. Prezioa: {price}. Titularra: {holder}. Erreserba egingo dut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_booked:
  - text: "Reserva hecha. {facility} n.º {court}: {day}, {time}. Se paga en recepción al llegar."
    buttons:
    - {title: "Mis reservas y cursos", payload: /my_bookings}
  - text: "Erreserba eginda. {facility} ({court}. zk.): {day}, {time}. Harreran ordaintzen da, iristean."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}

  # Seeing, cancelling and moving bookings
  utter_booking_line:
  - text: "• {facility} n.º {court}: {day}, {time}"
  - text: "• {facility} ({court}. zk.): {day}, {time}"
    condition: [{type: slot, name: language, value: eu}]
  utter_enrolment_line:
  - text: "• Curso de {course}: {days}, {time}"
  - text: "• {course} (ikastaroa): {days}, {time}"
    condition: [{type: slot, name: language, value: eu}]
  utter_my_bookings:
  - text: "Esto es lo que tienes. ¿Quieres quitar algo?"
    buttons:
    - {title: "Anular una reserva", payload: /facility_cancel}
    - {title: "Dejar un curso", payload: /course_leave}
  - text: "Hori da daukazuna. Zerbait kendu nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Erreserba bat ezeztatu", payload: /facility_cancel}
    - {title: "Ikastaro bat utzi", payload: /course_leave}
  utter_nothing_booked:
  - text: "No tienes reservas ni cursos."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
    - {title: "Ver los cursos", payload: /course_catalogue}
  - text: "Ez duzu ez erreserbarik ez ikastarorik."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
  utter_nothing_booked_yet:
  - text: "Todavía no tienes reservas ni cursos."
  - text: "Oraindik ez duzu ez erreserbarik ez ikastarorik."
    condition: [{type: slot, name: language, value: eu}]
  utter_no_bookings:
  - text: "No tienes ninguna reserva pendiente."
    buttons:
    - {title: "Reservar una instalación", payload: /facility_book}
  - text: "Ez duzu erreserbarik."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Instalazio bat erreserbatu", payload: /facility_book}
  utter_no_such_booking:
  - text: "No tienes ninguna reserva así."
  - text: "Ez duzu horrelako erreserbarik."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_booking:
  - text: "¿Qué reserva quieres anular?"
  - text: "Zein erreserba ezeztatu nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_confirm_cancellation:
  - text: "{facility}: {day}, {time}. ¿Anulo esta reserva?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "{facility}: {day}, {time}. Erreserba hau ezeztatuko dut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_cancelled:
  - text: "Reserva anulada. {facility}: {day}, {time}."
  - text: "Erreserba ezeztatuta. {facility}: {day}, {time}."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_to_move:
  - text: "¿Qué reserva quieres cambiar?"
  - text: "Zein erreserba aldatu nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_move_to_when:
  - text: "{facility}: {day}, {time}. ¿A qué día u hora la paso?"
  - text: "{facility}: {day}, {time}. Zein egun edo ordutara pasako dut?"
    condition: [{type: slot, name: language, value: eu}]
  utter_confirm_move:
  - text: "Ahora: {old}. Quedaría así. {facility}: {day}, {time}. Precio: {price}. ¿Cambio la reserva?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "Orain: {old}. Honela geratuko litzateke. {facility}: {day}, {time}. Prezioa: {price}. Erreserba aldatuko dut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_moved:
  - text: "Reserva cambiada. {facility} n.º {court}: {day}, {time}."
    buttons:
    - {title: "Mis reservas y cursos", payload: /my_bookings}
  - text: "Erreserba aldatuta. {facility} ({court}. zk.): {day}, {time}."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}

  # Enrolling and leaving
  utter_which_course:
  - text: "¿A qué curso quieres apuntarte?"
  - text: "Zein ikastarotan eman nahi duzu izena?"
    condition: [{type: slot, name: language, value: eu}]
  utter_course_full:
  - text: "Lo siento, este curso está completo: {course}."
  - text: "Sentitzen dut, ikastaro hau beteta dago: {course}."
    condition: [{type: slot, name: language, value: eu}]
  utter_all_courses_full:
  - text: "Ahora mismo no quedan plazas en ningún curso. Llama al {phone} para saber cuándo habrá."
  - text: "Une honetan ez dago plazarik ikastaro bakar batean ere. Deitu {phone} telefonora, noiz egongo diren jakiteko."
    condition: [{type: slot, name: language, value: eu}]
  utter_already_enrolled:
  - text: "Ya tienes plaza en este curso: {course}."
    buttons:
    - {title: "Mis reservas y cursos", payload: /my_bookings}
  - text: "Baduzu plaza ikastaro honetan: {course}."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Nire erreserbak eta ikastaroak", payload: /my_bookings}
  utter_confirm_enrolment:
  - text: "{course}: {days}, {time}. {price} al mes, desde los {age} años. A nombre de {holder}. ¿Te apunto?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "{course}: {days}, {time}. {price} hilean, {age} urtetik aurrera. Titularra: {holder}. Izena emango dut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_enrolled:
  - text: "Inscripción hecha. {course}: {days}, {time}. {bring}"
    buttons:
    - {title: "Pagar un curso", payload: /course_pay}
  - text: "Izena emanda. {course}: {days}, {time}. {bring}"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Ikastaro bat ordaindu", payload: /course_pay}
  utter_no_enrolments:
  - text: "No estás en ningún curso."
    buttons:
    - {title: "Ver los cursos", payload: /course_catalogue}
  - text: "Ez zaude inongo ikastarotan."
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Ikastaroak ikusi", payload: /course_catalogue}
  utter_not_enrolled:
  - text: "No estás en ese curso."
  - text: "Ez zaude ikastaro horretan."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_enrolment:
  - text: "¿Qué curso quieres dejar?"
  - text: "Zein ikastaro utzi nahi duzu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_confirm_leaving:
  - text: "{course}: {days}, {time}. Perderás la plaza. A nombre de {holder}. ¿Te doy de baja?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "{course}: {days}, {time}. Plaza galduko duzu. Titularra: {holder}. Baja emango dizut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_left:
  - text: "Baja hecha: {course}. El mes que viene ya no se cobrará."
  - text: "Baja emanda: {course}. Datorren hilean ez da kobratuko."
    condition: [{type: slot, name: language, value: eu}]

  # Applying for a card
  utter_which_name:
  - text: "¿A nombre de quién hago la tarjeta? Escribe el nombre y los apellidos."
  - text: "Noren izenean egingo dut txartela? Idatzi izen-abizenak."
    condition: [{type: slot, name: language, value: eu}]
  utter_which_fare:
  - text: "¿Qué tarifa te corresponde?"
  - text: "Zein tarifa dagokizu?"
    condition: [{type: slot, name: language, value: eu}]
  utter_confirm_card:
  - text: "Titular: {holder}. Tarifa: {fare}, {price} al año. ¿Hago la tarjeta?"
    buttons:
    - {title: "Sí", payload: /affirm}
    - {title: "No", payload: /deny}
  - text: "Titularra: {holder}. Tarifa: {fare}, {price} urtean. Txartela egingo dut?"
    condition: [{type: slot, name: language, value: eu}]
    buttons:
    - {title: "Bai", payload: /affirm}
    - {title: "Ez", payload: /deny}
  utter_card_issued:
  - text: "Tarjeta hecha. Número: {card}. PIN: {pin}. Apúntalos ahora: un PIN perdido solo se repone en persona. Ya puedes usarla aquí; recógela y págala en recepción ({address}), con tu DNI y el justificante si tu tarifa es reducida."
  - text: "Txartela eginda. Zenbakia: {card}. PINa: {pin}. Apuntatu orain: galdutako PINa aurrez aurre bakarrik berritzen da. Hemen erabil dezakezu jada; jaso eta ordaindu harreran ({address}). Ekarri NANa, eta, tarifa murriztua baduzu, egiaztagiria."
    condition: [{type: slot, name: language, value: eu}]
