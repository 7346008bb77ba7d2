# Spanish test messages, written by a language model. Never train on them.
version: "3.1"

nlu:
- intent: card_apply
  examples:
  - text: Quisiera sacarme el abono municipal
    metadata: {language: es}
  - text: ¿dónde se pide la tarjeta de deportes?
    metadata: {language: es}
  - text: me quiero hacer socia
    metadata: {language: es}

- intent: card_price
  examples:
  - text: ¿A cuánto sale el carné anual?
    metadata: {language: es}
  - text: qué precio tiene hacerse socia
    metadata: {language: es}
  - text: ¿cuánto paga un adulto por la tarjeta?
    metadata: {language: es}

- intent: card_renew
  examples:
  - text: Tengo el carné caducado desde diciembre
    metadata: {language: es}
  - text: ¿cómo renuevo mi abono?
    metadata: {language: es}
  - text: quiero ampliar la tarjeta un año más
    metadata: {language: es}

- intent: card_cancel
  examples:
  - text: Me quiero quitar de abonada
    metadata: {language: es}
  - text: ¿cómo doy de baja el carnet?
    metadata: {language: es}
  - text: no voy a usar más la tarjeta, cancélala
    metadata: {language: es}

- intent: card_lost
  examples:
  - text: Se me ha extraviado el carné
    metadata: {language: es}
  - text: me quitaron la tarjeta ayer en el autobús
    metadata: {language: es}
  - text: tengo la tarjeta partida, ¿me hacéis otra?
    metadata: {language: es}

- intent: card_change_details
  examples:
  - text: Cambio de domicilio
    metadata: {language: es}
  - text: quiero poner otro móvil de contacto
    metadata: {language: es}
  - text: habéis puesto mal mi nombre en el carnet
    metadata: {language: es}

- intent: card_change_bank
  examples:
  - text: Tengo otro número de cuenta para los recibos
    metadata: {language: es}
  - text: quiero que me cobréis por otro banco
    metadata: {language: es}
  - text: cambiar el IBAN del abono
    metadata: {language: es}

- intent: card_add_beneficiary
  examples:
  - text: Necesito meter a mi hijo pequeño en mi abono
    metadata: {language: es}
  - text: agregar una beneficiaria más
    metadata: {language: es}
  - text: ¿se puede poner a mi novia en mi tarjeta?
    metadata: {language: es}

- intent: card_remove_beneficiary
  examples:
  - text: Hay que sacar a mi mujer de mi abono
    metadata: {language: es}
  - text: eliminar una beneficiaria
    metadata: {language: es}
  - text: mi hijo mayor ya no debe estar en la tarjeta familiar
    metadata: {language: es}

- intent: card_student_proof
  examples:
  - text: ¿Qué documento prueba que estoy estudiando?
    metadata: {language: es}
  - text: quiero mandaros el resguardo de la matrícula de la uni
    metadata: {language: es}
  - text: soy universitario, ¿cómo lo justifico?
    metadata: {language: es}

- intent: card_unemployed_proof
  examples:
  - text: Estoy desempleado, ¿qué papeles necesitáis?
    metadata: {language: es}
  - text: dónde presento el certificado del paro
    metadata: {language: es}
  - text: me han despedido y quiero pedir la cuota reducida
    metadata: {language: es}

- intent: card_forgot_pin
  examples:
  - text: No recuerdo la contraseña de la tarjeta
    metadata: {language: es}
  - text: ¿me podéis restablecer el PIN?
    metadata: {language: es}
  - text: se me olvidó el código secreto
    metadata: {language: es}

- intent: course_enrol
  examples:
  - text: Me quiero inscribir en [pilates](sport)
    metadata: {language: es}
  - text: méteme en el grupo de [yoga](sport)
    metadata: {language: es}
  - text: quisiera matricularme en un cursillo de [natación](sport)
    metadata: {language: es}

- intent: course_leave
  examples:
  - text: Desapúntame de [yoga](sport)
    metadata: {language: es}
  - text: no quiero seguir en el curso de [natación](sport)
    metadata: {language: es}
  - text: quiero causar baja en las clases
    metadata: {language: es}

- intent: course_change
  examples:
  - text: Quisiera cambiarme a otro turno de [pilates](sport)
    metadata: {language: es}
  - text: ¿puedo sustituir mi curso por otro?
    metadata: {language: es}
  - text: pasar a mi hija al grupo de los [jueves](day)
    metadata: {language: es}

- intent: course_pay
  examples:
  - text: ¿Puedo pagar el cursillo con tarjeta de crédito?
    metadata: {language: es}
  - text: me falta abonar la mensualidad de [yoga](sport)
    metadata: {language: es}
  - text: ¿hasta qué día hay para pagar el curso?
    metadata: {language: es}

- intent: course_catalogue
  examples:
  - text: ¿Qué actividades tenéis?
    metadata: {language: es}
  - text: quería ver el catálogo de cursillos
    metadata: {language: es}
  - text: ¿existe algún curso de [kárate](sport)?
    metadata: {language: es}

- intent: course_schedule
  examples:
  - text: Dime el horario de [pilates](sport)
    metadata: {language: es}
  - text: ¿qué días se imparten las clases de [yoga](sport)?
    metadata: {language: es}
  - text: a qué hora acaba el cursillo
    metadata: {language: es}

- intent: course_price
  examples:
  - text: ¿Qué precio tiene [pilates](sport)?
    metadata: {language: es}
  - text: cuánto cobráis por los cursos
    metadata: {language: es}
  - text: ¿es caro el cursillo de [natación](sport)?
    metadata: {language: es}

- intent: course_places
  examples:
  - text: ¿Queda algún hueco en [pilates](sport)?
    metadata: {language: es}
  - text: ¿se han agotado las plazas del curso?
    metadata: {language: es}
  - text: cuántas plazas hay libres en [natación](sport)
    metadata: {language: es}

- intent: course_refund
  examples:
  - text: ¿Puedo recuperar el dinero del cursillo?
    metadata: {language: es}
  - text: pido el reembolso de las clases que no se dieron
    metadata: {language: es}
  - text: me cobrasteis de más en el curso
    metadata: {language: es}

- intent: course_enrolment_dates
  examples:
  - text: ¿Sigue abierto el plazo de matrícula?
    metadata: {language: es}
  - text: qué día empiezan las inscripciones
    metadata: {language: es}
  - text: fecha límite para apuntarse a [pilates](sport)
    metadata: {language: es}

- intent: course_requirements
  examples:
  - text: ¿A partir de qué edad se puede ir a [yoga](sport)?
    metadata: {language: es}
  - text: ¿tengo que traer raqueta a clase?
    metadata: {language: es}
  - text: qué condiciones hay que cumplir para el cursillo
    metadata: {language: es}

- intent: facility_book
  examples:
  - text: ¿Me guardas una pista de [tenis](sport) para el [miércoles](day) a las [cinco](time)?
    metadata: {language: es}
  - text: quería alquilar el [frontón](facility) [hoy](day)
    metadata: {language: es}
  - text: vamos a echar un partido de [pádel](sport) el [martes](day) a las [18:30](time), ¿hay pista?
    metadata: {language: es}

- intent: facility_cancel
  examples:
  - text: Anúlame la reserva del [frontón](facility)
    metadata: {language: es}
  - text: no vamos a usar la pista del [jueves](day)
    metadata: {language: es}
  - text: deseo cancelar la pista que cogí
    metadata: {language: es}

- intent: facility_change
  examples:
  - text: Quisiera cambiar de día la reserva
    metadata: {language: es}
  - text: ¿se puede atrasar mi pista de [tenis](sport)?
    metadata: {language: es}
  - text: mover la reserva a otra hora
    metadata: {language: es}

- intent: facility_price
  examples:
  - text: ¿Cuánto vale una hora de pista de [tenis](sport)?
    metadata: {language: es}
  - text: precio del alquiler del [pabellón](facility)
    metadata: {language: es}
  - text: qué cobráis por entrar al [gimnasio](facility)
    metadata: {language: es}

- intent: opening_hours
  examples:
  - text: ¿Qué horario tiene el [pabellón](facility)?
    metadata: {language: es}
  - text: ¿estáis abiertos el [sábado](day)?
    metadata: {language: es}
  - text: hora de cierre de la [piscina](facility)
    metadata: {language: es}

- intent: my_bookings
  examples:
  - text: Muéstrame lo que tengo reservado
    metadata: {language: es}
  - text: ¿cuándo es mi próxima reserva?
    metadata: {language: es}
  - text: ¿a qué cursos estoy inscrito?
    metadata: {language: es}

- intent: inform
  examples:
  - text: el [domingo](day) a las [doce](time)
    metadata: {language: es}
  - text: mejor en el [pabellón](facility)
    metadata: {language: es}
  - text: es la [64029175](card_number)
    metadata: {language: es}

- intent: affirm
  examples:
  - text: sí, por favor
    metadata: {language: es}
  - text: venga, vale
    metadata: {language: es}
  - text: efectivamente
    metadata: {language: es}

- intent: deny
  examples:
  - text: no, no
    metadata: {language: es}
  - text: eso no está bien
    metadata: {language: es}
  - text: negativo
    metadata: {language: es}

- intent: stop
  examples:
  - text: déjalo estar
    metadata: {language: es}
  - text: olvida todo esto
    metadata: {language: es}
  - text: paso, ya lo haré luego
    metadata: {language: es}

- intent: greet
  examples:
  - text: holaa
    metadata: {language: es}
  - text: buen día
    metadata: {language: es}
  - text: hola, buenas tardes
    metadata: {language: es}

- intent: goodbye
  examples:
  - text: hasta más ver
    metadata: {language: es}
  - text: venga, adiós
    metadata: {language: es}
  - text: me despido
    metadata: {language: es}

- intent: thanks
  examples:
  - text: muchísimas gracias
    metadata: {language: es}
  - text: gracias por todo
    metadata: {language: es}
  - text: qué amable eres
    metadata: {language: es}

- intent: help
  examples:
  - text: ¿qué sabes hacer?
    metadata: {language: es}
  - text: necesito ayuda
    metadata: {language: es}
  - text: ¿eres una máquina?
    metadata: {language: es}

- intent: contact_staff
  examples:
  - text: ¿Me puede atender un empleado?
    metadata: {language: es}
  - text: dame un teléfono para llamaros
    metadata: {language: es}
  - text: quiero presentar una reclamación
    metadata: {language: es}

- intent: change_language
  examples:
  - text: Pásate al [euskera](requested_language)
    metadata: {language: es}
  - text: ¿te importa hablar en [castellano](requested_language)?
    metadata: {language: es}
  - text: quiero otro idioma
    metadata: {language: es}

- intent: hesitate
  examples:
  - text: me lo tengo que pensar
    metadata: {language: es}
  - text: un momentito
    metadata: {language: es}
  - text: luego lo decido
    metadata: {language: es}

- intent: lost_property
  examples:
  - text: me he olvidado el paraguas en la entrada
    metadata: {language: es}
  - text: me falta la cartera de la taquilla
    metadata: {language: es}
  - text: ¿ha aparecido una sudadera azul?
    metadata: {language: es}

- intent: other_hours
  examples:
  - text: ¿a qué hora cierra el mercado?
    metadata: {language: es}
  - text: horario de la oficina de turismo
    metadata: {language: es}
  - text: ¿cuándo abre el ambulatorio?
    metadata: {language: es}

- intent: other_papers
  examples:
  - text: renovar el bono del tren
    metadata: {language: es}
  - text: mi pasaporte ha caducado
    metadata: {language: es}
  - text: pedir el permiso de conducir
    metadata: {language: es}

- intent: out_of_scope
  examples:
  - text: recomiéndame una película
    metadata: {language: es}
  - text: ¿dónde pago el impuesto de basuras?
    metadata: {language: es}
  - text: quiero comprar un billete de tren
    metadata: {language: es}
