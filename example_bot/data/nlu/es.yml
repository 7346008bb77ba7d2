# Spanish examples, written by a language model for a fictional sports service.
version: "3.1"

nlu:
- intent: card_apply
  examples:
  - text: Quiero hacerme la tarjeta deportiva
    metadata: {language: es}
  - text: ¿Cómo me saco el carné de socio?
    metadata: {language: es}
  - text: me gustaría abonarme al [polideportivo](facility)
    metadata: {language: es}
  - text: acabo de mudarme al pueblo y quiero darme de alta
    metadata: {language: es}
  - text: Solicitar la tarjeta
    metadata: {language: es}
  - text: todavía no tengo tarjeta
    metadata: {language: es}
  - text: ¿Qué hay que hacer para ser abonada?
    metadata: {language: es}
  - text: hazme el abono, por favor
    metadata: {language: es}
  - text: quería pedir el carnet por primera vez
    metadata: {language: es}
  - text: no soy socio, ¿puedo hacerme ahora?
    metadata: {language: es}
  - text: Necesito un abono de estudiante
    metadata: {language: es}
  - text: hazme socio
    metadata: {language: es}

- intent: card_price
  examples:
  - text: ¿Cuánto cuesta la tarjeta?
    metadata: {language: es}
  - text: precio del abono
    metadata: {language: es}
  - text: ¿Qué cuota pagan los socios al año?
    metadata: {language: es}
  - text: tarifas del carné deportivo
    metadata: {language: es}
  - text: cuánto me saldría abonarme
    metadata: {language: es}
  - text: ¿Los jubilados pagan menos por el abono?
    metadata: {language: es}
  - text: ¿qué vale la tarjeta para un niño?
    metadata: {language: es}
  - text: Dime lo que cuesta ser socio
    metadata: {language: es}
  - text: ¿es muy caro el abono de todo el año?
    metadata: {language: es}
  - text: quería consultar las cuotas de abonado
    metadata: {language: es}

- intent: card_renew
  examples:
  - text: Quiero renovar la tarjeta
    metadata: {language: es}
  - text: se me ha caducado el abono
    metadata: {language: es}
  - text: ¿El carné se renueva solo?
    metadata: {language: es}
  - text: ¿hasta cuándo vale mi tarjeta?
    metadata: {language: es}
  - text: renovación del abono para el año que viene
    metadata: {language: es}
  - text: mi tarjeta [40718263](card_number) vence este mes, ¿qué hago?
    metadata: {language: es}
  - text: Me gustaría seguir de socio otro año
    metadata: {language: es}
  - text: ¿cuándo toca renovar?
    metadata: {language: es}
  - text: me dice el torno que el carnet está vencido
    metadata: {language: es}
  - text: prorrogar el abono
    metadata: {language: es}

- intent: card_cancel
  examples:
  - text: Quiero darme de baja del abono
    metadata: {language: es}
  - text: ya no quiero ser socio
    metadata: {language: es}
  - text: ¿Cómo anulo la tarjeta deportiva?
    metadata: {language: es}
  - text: me voy a vivir fuera y quiero dejar el abono
    metadata: {language: es}
  - text: baja de la tarjeta [55120934](card_number)
    metadata: {language: es}
  - text: no me cobréis más la cuota de socia, lo dejo
    metadata: {language: es}
  - text: Deseo cancelar mi carné
    metadata: {language: es}
  - text: ¿con cuánta antelación hay que avisar para dejar de ser abonado?
    metadata: {language: es}
  - text: borradme de socio
    metadata: {language: es}
  - text: tramitar la baja definitiva en el servicio de deportes
    metadata: {language: es}

- intent: card_lost
  examples:
  - text: He perdido la tarjeta
    metadata: {language: es}
  - text: me han robado la cartera con el carné dentro
    metadata: {language: es}
  - text: Necesito un duplicado
    metadata: {language: es}
  - text: no encuentro mi tarjeta por ningún lado
    metadata: {language: es}
  - text: se me ha roto el carnet
    metadata: {language: es}
  - text: la tarjeta no funciona en el torno
    metadata: {language: es}
  - text: ¿Podéis bloquear la tarjeta [71203945](card_number)? La he extraviado
    metadata: {language: es}
  - text: creo que me dejé el carné en el vestuario
    metadata: {language: es}
  - text: ¿cuánto tarda una copia de la tarjeta?
    metadata: {language: es}
  - text: mi hijo ha perdido su abono
    metadata: {language: es}

- intent: card_change_details
  examples:
  - text: Quiero cambiar mis datos personales
    metadata: {language: es}
  - text: me he cambiado de casa, ¿cómo actualizo la dirección?
    metadata: {language: es}
  - text: tengo un número de teléfono nuevo
    metadata: {language: es}
  - text: Mi apellido está mal escrito en la tarjeta
    metadata: {language: es}
  - text: modificar el correo electrónico
    metadata: {language: es}
  - text: ¿puedo cambiar la foto del carné?
    metadata: {language: es}
  - text: hay un error en mi fecha de nacimiento
    metadata: {language: es}
  - text: actualizar los datos de la tarjeta [30984417](card_number)
    metadata: {language: es}
  - text: las cartas me llegan al domicilio antiguo
    metadata: {language: es}
  - text: necesito corregir mi ficha de socia
    metadata: {language: es}

- intent: card_change_bank
  examples:
  - text: Quiero cambiar la cuenta bancaria
    metadata: {language: es}
  - text: he cambiado de banco
    metadata: {language: es}
  - text: ¿Cómo domicilio la cuota en otra cuenta?
    metadata: {language: es}
  - text: os paso mi IBAN nuevo
    metadata: {language: es}
  - text: que el recibo del abono se cargue en la cuenta de mi mujer
    metadata: {language: es}
  - text: modificar la domiciliación
    metadata: {language: es}
  - text: voy a cerrar la cuenta donde me cobráis
    metadata: {language: es}
  - text: actualizar datos bancarios
    metadata: {language: es}
  - text: el banco me ha devuelto el recibo de la tarjeta
    metadata: {language: es}
  - text: ¿dónde os doy el número de cuenta?
    metadata: {language: es}

- intent: card_add_beneficiary
  examples:
  - text: Quiero añadir a mi hija a la tarjeta
    metadata: {language: es}
  - text: ¿Puedo incluir a mi pareja en el abono?
    metadata: {language: es}
  - text: hemos tenido un bebé y queremos meterlo en el abono familiar
    metadata: {language: es}
  - text: alta de un beneficiario
    metadata: {language: es}
  - text: sumar a mi marido a la tarjeta [62043178](card_number)
    metadata: {language: es}
  - text: ¿qué papeles piden para agregar a un familiar?
    metadata: {language: es}
  - text: me gustaría que mis hijos estuvieran en mi carné
    metadata: {language: es}
  - text: incorporar otra persona a la unidad familiar
    metadata: {language: es}
  - text: ¿cuántos beneficiarios puedo poner?
    metadata: {language: es}
  - text: mi madre vive con nosotros, ¿puede entrar en nuestro abono?
    metadata: {language: es}

- intent: card_remove_beneficiary
  examples:
  - text: Quiero quitar a mi hijo de la tarjeta
    metadata: {language: es}
  - text: dar de baja a un beneficiario
    metadata: {language: es}
  - text: Me he separado y mi ex sigue en mi abono
    metadata: {language: es}
  - text: ¿cómo saco a una persona del abono familiar?
    metadata: {language: es}
  - text: mi hija se ha independizado, ya no tiene que figurar
    metadata: {language: es}
  - text: eliminar a mi marido de la tarjeta [18846620](card_number)
    metadata: {language: es}
  - text: ha fallecido mi padre y estaba como beneficiario
    metadata: {language: es}
  - text: que el abono se quede solo a mi nombre, sin los demás
    metadata: {language: es}
  - text: borrar a un familiar del carné
    metadata: {language: es}
  - text: uno de los niños ya no va a venir, retiradlo del abono
    metadata: {language: es}

- intent: card_student_proof
  examples:
  - text: ¿Cómo acredito que soy estudiante?
    metadata: {language: es}
  - text: tengo que entregar la matrícula de la universidad
    metadata: {language: es}
  - text: ¿Vale el carné universitario para el descuento?
    metadata: {language: es}
  - text: justificante de estudios
    metadata: {language: es}
  - text: estoy haciendo un grado superior, ¿qué papel os llevo?
    metadata: {language: es}
  - text: ¿dónde envío el certificado del instituto?
    metadata: {language: es}
  - text: me piden demostrar que sigo estudiando
    metadata: {language: es}
  - text: documentación para la tarifa de estudiante
    metadata: {language: es}
  - text: mi hija estudia fuera, ¿sirve su matrícula?
    metadata: {language: es}
  - text: plazo para presentar el certificado de estudiante
    metadata: {language: es}

- intent: card_unemployed_proof
  examples:
  - text: ¿Cómo acredito que estoy en paro?
    metadata: {language: es}
  - text: me he quedado sin trabajo, ¿tengo descuento?
    metadata: {language: es}
  - text: Quiero entregar el certificado de Lanbide
    metadata: {language: es}
  - text: justificante de desempleo
    metadata: {language: es}
  - text: ¿sirve la tarjeta de demandante de empleo?
    metadata: {language: es}
  - text: documentos para la tarifa de desempleados
    metadata: {language: es}
  - text: estoy parada, ¿qué tengo que presentar?
    metadata: {language: es}
  - text: ¿cada cuánto hay que llevar el papel del paro?
    metadata: {language: es}
  - text: me piden demostrar que no trabajo
    metadata: {language: es}
  - text: ¿os puedo mandar el informe del SEPE por correo?
    metadata: {language: es}

- intent: card_forgot_pin
  examples:
  - text: He olvidado el PIN
    metadata: {language: es}
  - text: no me acuerdo de mi clave
    metadata: {language: es}
  - text: ¿Cómo consigo un PIN nuevo?
    metadata: {language: es}
  - text: se me ha bloqueado la contraseña
    metadata: {language: es}
  - text: quiero cambiar el número secreto
    metadata: {language: es}
  - text: no sé cuál es mi pin
    metadata: {language: es}
  - text: recuperar la clave de la tarjeta [90457712](card_number)
    metadata: {language: es}
  - text: el PIN no me funciona
    metadata: {language: es}
  - text: alguien conoce mi clave
    metadata: {language: es}
  - text: perdí el papel donde apunté el PIN
    metadata: {language: es}

- intent: course_enrol
  examples:
  - text: Quiero apuntarme a [yoga](sport)
    metadata: {language: es}
  - text: inscribirme en el curso de [natación](sport)
    metadata: {language: es}
  - text: ¿Me puedes matricular en [pilates](sport)?
    metadata: {language: es}
  - text: me gustaría ir a clases de [tenis](sport)
    metadata: {language: es}
  - text: Apúntame a un cursillo
    metadata: {language: es}
  - text: quiero hacer la inscripción en un curso
    metadata: {language: es}
  - text: resérvame plaza en el curso de [spinning](sport)
    metadata: {language: es}
  - text: alta en [zumba](sport) con la tarjeta [27730154](card_number)
    metadata: {language: es}
  - text: ¿cómo me apunto a las clases de [pádel](sport)?
    metadata: {language: es}
  - text: quiero empezar a hacer [pilates](sport) los [martes](day)
    metadata: {language: es}
  - text: quiero aprender a [nadar](sport), apúntame
    metadata: {language: es}

- intent: course_leave
  examples:
  - text: Quiero dejar el curso de [yoga](sport)
    metadata: {language: es}
  - text: darme de baja de [natación](sport)
    metadata: {language: es}
  - text: ya no voy a ir más a [pilates](sport)
    metadata: {language: es}
  - text: ¿Cómo me desapunto de un cursillo?
    metadata: {language: es}
  - text: bórrame de las clases de [tenis](sport)
    metadata: {language: es}
  - text: anular mi inscripción en el curso
    metadata: {language: es}
  - text: me he lesionado y tengo que abandonar [spinning](sport)
    metadata: {language: es}
  - text: renuncio a mi plaza en [zumba](sport)
    metadata: {language: es}
  - text: baja del curso, tarjeta [83310276](card_number)
    metadata: {language: es}
  - text: cancelar la matrícula del cursillo
    metadata: {language: es}

- intent: course_change
  examples:
  - text: Quiero cambiar de grupo
    metadata: {language: es}
  - text: ¿Puedo pasarme de [yoga](sport) a [pilates](sport)?
    metadata: {language: es}
  - text: el horario de mi curso ya no me viene bien, ¿hay otro turno?
    metadata: {language: es}
  - text: cambiar mi inscripción a otro día
    metadata: {language: es}
  - text: me apunté al curso equivocado
    metadata: {language: es}
  - text: ¿me podéis mover al grupo de tarde?
    metadata: {language: es}
  - text: este nivel es muy fácil, quiero subir al siguiente
    metadata: {language: es}
  - text: modificar la matrícula de [natación](sport)
    metadata: {language: es}
  - text: prefiero ir a otra clase en lugar de la mía
    metadata: {language: es}
  - text: cambio de cursillo
    metadata: {language: es}

- intent: course_pay
  examples:
  - text: ¿Cómo se paga el curso?
    metadata: {language: es}
  - text: quiero pagar el cursillo de [natación](sport)
    metadata: {language: es}
  - text: ¿Puedo abonar las clases en efectivo?
    metadata: {language: es}
  - text: formas de pago de los cursos
    metadata: {language: es}
  - text: ¿cuándo me cobran [yoga](sport)?
    metadata: {language: es}
  - text: tengo un mes del curso sin pagar
    metadata: {language: es}
  - text: ¿se puede pagar a plazos la matrícula?
    metadata: {language: es}
  - text: ¿aceptáis Bizum para las clases?
    metadata: {language: es}
  - text: dónde hago el ingreso del cursillo
    metadata: {language: es}
  - text: aún no me ha llegado el recibo de [pilates](sport)
    metadata: {language: es}

- intent: course_catalogue
  examples:
  - text: ¿Qué cursos hay?
    metadata: {language: es}
  - text: lista de actividades dirigidas
    metadata: {language: es}
  - text: ¿Dais clases de [yoga](sport)?
    metadata: {language: es}
  - text: qué cursillos ofrecéis este año
    metadata: {language: es}
  - text: ¿tenéis algún curso de [escalada](sport)?
    metadata: {language: es}
  - text: Enséñame la oferta de cursos
    metadata: {language: es}
  - text: busco alguna actividad para ponerme en forma
    metadata: {language: es}
  - text: ¿qué deportes se pueden aprender?
    metadata: {language: es}
  - text: información sobre los cursos
    metadata: {language: es}
  - text: ¿hay cursillos en la [piscina](facility)?
    metadata: {language: es}

- intent: course_schedule
  examples:
  - text: ¿A qué hora es [yoga](sport)?
    metadata: {language: es}
  - text: horario del curso de [natación](sport)
    metadata: {language: es}
  - text: ¿Qué días hay [pilates](sport)?
    metadata: {language: es}
  - text: cuándo son las clases de [tenis](sport)
    metadata: {language: es}
  - text: ¿hay [spinning](sport) los [lunes](day)?
    metadata: {language: es}
  - text: horarios de los cursillos
    metadata: {language: es}
  - text: ¿a qué hora empieza la clase?
    metadata: {language: es}
  - text: ¿[zumba](sport) es de mañana o de tarde?
    metadata: {language: es}
  - text: ¿dónde y cuándo se da el curso?
    metadata: {language: es}
  - text: ¿cuántos días a la semana es el cursillo?
    metadata: {language: es}
  - text: ¿y cuándo es?
    metadata: {language: es}

- intent: course_price
  examples:
  - text: ¿Cuánto cuesta el curso de [yoga](sport)?
    metadata: {language: es}
  - text: precio de los cursillos
    metadata: {language: es}
  - text: ¿Qué valen las clases de [natación](sport)?
    metadata: {language: es}
  - text: tarifa mensual de [pilates](sport)
    metadata: {language: es}
  - text: cuánto se paga al mes por [spinning](sport)
    metadata: {language: es}
  - text: ¿son gratis los cursos?
    metadata: {language: es}
  - text: ¿por cuánto sale apuntarse a [zumba](sport)?
    metadata: {language: es}
  - text: quiero saber el importe del curso
    metadata: {language: es}
  - text: ¿cuál es el cursillo más barato?
    metadata: {language: es}
  - text: coste de las clases de [tenis](sport)
    metadata: {language: es}

- intent: course_places
  examples:
  - text: ¿Quedan plazas en [yoga](sport)?
    metadata: {language: es}
  - text: ¿Está lleno el curso de [natación](sport)?
    metadata: {language: es}
  - text: hay sitio en [pilates](sport)
    metadata: {language: es}
  - text: plazas libres en los cursillos
    metadata: {language: es}
  - text: ¿tenéis lista de espera?
    metadata: {language: es}
  - text: ¿cuántas vacantes quedan en [spinning](sport)?
    metadata: {language: es}
  - text: ¿en qué cursos hay hueco todavía?
    metadata: {language: es}
  - text: el grupo está completo, ¿se liberará alguna plaza?
    metadata: {language: es}
  - text: ¿cabe una persona más en [zumba](sport)?
    metadata: {language: es}
  - text: disponibilidad en las clases de [tenis](sport)
    metadata: {language: es}

- intent: course_refund
  examples:
  - text: Quiero que me devolváis el dinero del curso
    metadata: {language: es}
  - text: ¿Me reembolsan si no puedo ir a clase?
    metadata: {language: es}
  - text: se suspendió [yoga](sport), ¿devolvéis el importe?
    metadata: {language: es}
  - text: me habéis cobrado dos veces el cursillo
    metadata: {language: es}
  - text: solicitar una devolución
    metadata: {language: es}
  - text: estuve enferma todo el mes, ¿recupero lo pagado?
    metadata: {language: es}
  - text: reembolso de la matrícula de [natación](sport)
    metadata: {language: es}
  - text: si dejo el curso, ¿pierdo el dinero?
    metadata: {language: es}
  - text: ¿cuándo me ingresáis la devolución?
    metadata: {language: es}
  - text: me han pasado un recibo de [pilates](sport) que no tocaba
    metadata: {language: es}

- intent: course_enrolment_dates
  examples:
  - text: ¿Cuándo se abre el plazo de inscripción?
    metadata: {language: es}
  - text: fechas de matrícula
    metadata: {language: es}
  - text: ¿Hasta cuándo me puedo apuntar a los cursos?
    metadata: {language: es}
  - text: ¿todavía estoy a tiempo de inscribirme?
    metadata: {language: es}
  - text: último día para matricularse en [natación](sport)
    metadata: {language: es}
  - text: ¿en qué mes empieza la temporada de cursillos?
    metadata: {language: es}
  - text: ¿se puede entrar con el curso ya empezado?
    metadata: {language: es}
  - text: calendario de inscripciones
    metadata: {language: es}
  - text: ¿ya ha salido el plazo para [yoga](sport)?
    metadata: {language: es}
  - text: cuándo termina la temporada de cursos
    metadata: {language: es}

- intent: course_requirements
  examples:
  - text: ¿Qué tengo que llevar a [natación](sport)?
    metadata: {language: es}
  - text: edad mínima para [spinning](sport)
    metadata: {language: es}
  - text: ¿Hace falta experiencia para hacer [yoga](sport)?
    metadata: {language: es}
  - text: requisitos de los cursos
    metadata: {language: es}
  - text: ¿puede ir un niño de diez años a [tenis](sport)?
    metadata: {language: es}
  - text: ¿necesito esterilla para [pilates](sport)?
    metadata: {language: es}
  - text: ¿piden certificado médico para las clases?
    metadata: {language: es}
  - text: nunca he hecho deporte, ¿qué nivel se exige?
    metadata: {language: es}
  - text: qué material se necesita en el cursillo
    metadata: {language: es}
  - text: ¿hay que ser socio para ir a un curso?
    metadata: {language: es}

- intent: facility_book
  examples:
  - text: Quiero reservar una pista de [pádel](sport)
    metadata: {language: es}
  - text: reservar el [frontón](facility) [mañana](day) a las [seis de la tarde](time)
    metadata: {language: es}
  - text: ¿Hay pista de [tenis](sport) libre el [sábado](day)?
    metadata: {language: es}
  - text: me gustaría alquilar el campo de [fútbol](sport) el [viernes](day) a las [20:00](time)
    metadata: {language: es}
  - text: cógeme una pista para [hoy](day) a las [siete y media](time)
    metadata: {language: es}
  - text: Necesito el [pabellón](facility) el [14 de marzo](day)
    metadata: {language: es}
  - text: queremos jugar a [pala](sport) [pasado mañana](day)
    metadata: {language: es}
  - text: hacer una reserva
    metadata: {language: es}
  - text: pista de [pádel](sport) el [jueves](day) a las [19:30](time), tarjeta [46021587](card_number)
    metadata: {language: es}
  - text: ¿puedo coger cancha de [baloncesto](sport) el [domingo](day) a las [11](time)?
    metadata: {language: es}
  - text: quiero pillar hora en el [frontón](facility)
    metadata: {language: es}
  - text: resérvame [tenis](sport) para el [lunes](day) a las [diez de la mañana](time)
    metadata: {language: es}
  - text: quiero una pista
    metadata: {language: es}

- intent: facility_cancel
  examples:
  - text: Quiero cancelar mi reserva
    metadata: {language: es}
  - text: anular la pista de [pádel](sport) de [mañana](day)
    metadata: {language: es}
  - text: al final no podemos ir al [frontón](facility)
    metadata: {language: es}
  - text: ¿Cómo anulo una reserva?
    metadata: {language: es}
  - text: quita mi reserva del [viernes](day) a las [18:00](time)
    metadata: {language: es}
  - text: va a llover, libera la pista de [tenis](sport)
    metadata: {language: es}
  - text: cancela la reserva de la tarjeta [35578901](card_number)
    metadata: {language: es}
  - text: ya no necesito el [pabellón](facility) el [sábado](day)
    metadata: {language: es}
  - text: se ha suspendido el partido, hay que anular el campo
    metadata: {language: es}
  - text: reservé por error, bórrala
    metadata: {language: es}

- intent: facility_change
  examples:
  - text: Quiero cambiar mi reserva
    metadata: {language: es}
  - text: ¿Puedo mover la pista a otro día?
    metadata: {language: es}
  - text: retrasar una hora la reserva del [frontón](facility)
    metadata: {language: es}
  - text: me equivoqué de hora al reservar, ¿se puede modificar?
    metadata: {language: es}
  - text: pasar mi reserva del [lunes](day) a otra fecha
    metadata: {language: es}
  - text: necesito adelantar la pista de [pádel](sport)
    metadata: {language: es}
  - text: cambiar la hora de la reserva
    metadata: {language: es}
  - text: ¿cómo aplazo una reserva?
    metadata: {language: es}
  - text: modificar la pista que tengo cogida
    metadata: {language: es}
  - text: tengo el campo reservado y nos viene mejor más tarde
    metadata: {language: es}

- intent: facility_price
  examples:
  - text: ¿Cuánto cuesta alquilar una pista?
    metadata: {language: es}
  - text: precio de la hora de [frontón](facility)
    metadata: {language: es}
  - text: ¿Qué vale la pista de [pádel](sport)?
    metadata: {language: es}
  - text: tarifas de las instalaciones
    metadata: {language: es}
  - text: cuánto es la entrada a la [piscina](facility)
    metadata: {language: es}
  - text: ¿cuánto cuesta?
    metadata: {language: es}
  - text: ¿por cuánto sale reservar el campo de [fútbol](sport)?
    metadata: {language: es}
  - text: ¿hay que pagar por usar el [gimnasio](facility)?
    metadata: {language: es}
  - text: ¿cómo se paga la reserva de la pista?
    metadata: {language: es}
  - text: y eso qué precio tiene
    metadata: {language: es}

- intent: opening_hours
  examples:
  - text: ¿A qué hora abrís?
    metadata: {language: es}
  - text: horario de la [piscina](facility)
    metadata: {language: es}
  - text: ¿Hasta qué hora está abierto el [gimnasio](facility)?
    metadata: {language: es}
  - text: ¿abre el [frontón](facility) los [domingos](day)?
    metadata: {language: es}
  - text: a qué hora cierra el [polideportivo](facility)
    metadata: {language: es}
  - text: ¿Está abierta la [piscina](facility) [mañana](day)?
    metadata: {language: es}
  - text: horarios de las instalaciones
    metadata: {language: es}
  - text: ¿cerráis los festivos?
    metadata: {language: es}
  - text: ¿qué instalaciones tenéis y cuándo abren?
    metadata: {language: es}
  - text: ¿desde qué hora se puede usar la pista de [tenis](sport)?
    metadata: {language: es}

- intent: my_bookings
  examples:
  - text: ¿Qué reservas tengo?
    metadata: {language: es}
  - text: ver mis reservas
    metadata: {language: es}
  - text: ¿A qué hora tenía yo la pista?
    metadata: {language: es}
  - text: enséñame mis cursos
    metadata: {language: es}
  - text: ¿en qué estoy apuntada?
    metadata: {language: es}
  - text: consultar las reservas de la tarjeta [50662319](card_number)
    metadata: {language: es}
  - text: no recuerdo qué día reservé
    metadata: {language: es}
  - text: ¿tengo algo reservado para [mañana](day)?
    metadata: {language: es}
  - text: comprobar si mi reserva está hecha
    metadata: {language: es}
  - text: mis inscripciones
    metadata: {language: es}

- intent: inform
  examples:
  - text: "[mañana](day)"
    metadata: {language: es}
  - text: el [martes](day)
    metadata: {language: es}
  - text: a las [ocho y media](time)
    metadata: {language: es}
  - text: "[17:00](time)"
    metadata: {language: es}
  - text: el [frontón](facility)
    metadata: {language: es}
  - text: "[pádel](sport)"
    metadata: {language: es}
  - text: mejor el [jueves](day) a las [7](time)
    metadata: {language: es}
  - text: no, a las [nueve de la noche](time)
    metadata: {language: es}
  - text: mi tarjeta es la [12349876](card_number)
    metadata: {language: es}
  - text: "[77451208](card_number)"
    metadata: {language: es}
  - text: el de [pilates](sport)
    metadata: {language: es}
  - text: me llamo Lucía Romero
    metadata: {language: es}
  - text: prefiero [tenis](sport)
    metadata: {language: es}
  - text: el [22 de abril](day) por la tarde
    metadata: {language: es}
  - text: que sea el [miércoles](day)
    metadata: {language: es}
  - text: cámbialo a las [18:30](time)
    metadata: {language: es}
  - text: el PIN es 482913
    metadata: {language: es}
  - text: la tarifa general
    metadata: {language: es}

- intent: affirm
  examples:
  - text: sí
    metadata: {language: es}
  - text: vale
    metadata: {language: es}
  - text: de acuerdo
    metadata: {language: es}
  - text: Correcto
    metadata: {language: es}
  - text: sí, adelante
    metadata: {language: es}
  - text: "ok"
    metadata: {language: es}
  - text: eso es
    metadata: {language: es}
  - text: confirmo
    metadata: {language: es}
  - text: perfecto, hazlo
    metadata: {language: es}
  - text: claro que sí
    metadata: {language: es}
  - text: sí, anúlala
    metadata: {language: es}
  - text: está bien así
    metadata: {language: es}
  - text: dale
    metadata: {language: es}

- intent: deny
  examples:
  - text: "no"
    metadata: {language: es}
  - text: No, gracias
    metadata: {language: es}
  - text: no es eso
    metadata: {language: es}
  - text: está mal
    metadata: {language: es}
  - text: para nada
    metadata: {language: es}
  - text: así no
    metadata: {language: es}
  - text: no es correcto
    metadata: {language: es}
  - text: qué va
    metadata: {language: es}
  - text: nada más
    metadata: {language: es}
  - text: no, te has equivocado
    metadata: {language: es}

- intent: stop
  examples:
  - text: déjalo
    metadata: {language: es}
  - text: cancelar
    metadata: {language: es}
  - text: olvídalo
    metadata: {language: es}
  - text: ya no quiero seguir con esto
    metadata: {language: es}
  - text: mejor lo dejamos
    metadata: {language: es}
  - text: para
    metadata: {language: es}
  - text: salir
    metadata: {language: es}
  - text: da igual, lo haré otro día
    metadata: {language: es}
  - text: me lo he pensado mejor, no hagas nada
    metadata: {language: es}
  - text: no sigas
    metadata: {language: es}

- intent: greet
  examples:
  - text: hola
    metadata: {language: es}
  - text: Buenos días
    metadata: {language: es}
  - text: buenas tardes
    metadata: {language: es}
  - text: buenas
    metadata: {language: es}
  - text: hola, ¿qué tal?
    metadata: {language: es}
  - text: ¿hay alguien?
    metadata: {language: es}
  - text: Buenas noches
    metadata: {language: es}
  - text: hey
    metadata: {language: es}
  - text: saludos
    metadata: {language: es}
  - text: hola, muy buenas
    metadata: {language: es}

- intent: goodbye
  examples:
  - text: adiós
    metadata: {language: es}
  - text: hasta luego
    metadata: {language: es}
  - text: nos vemos
    metadata: {language: es}
  - text: chao
    metadata: {language: es}
  - text: Hasta la próxima
    metadata: {language: es}
  - text: me voy ya
    metadata: {language: es}
  - text: que tengas buen día
    metadata: {language: es}
  - text: eso es todo, adiós
    metadata: {language: es}
  - text: hasta pronto
    metadata: {language: es}
  - text: cerrar sesión
    metadata: {language: es}

- intent: thanks
  examples:
  - text: gracias
    metadata: {language: es}
  - text: Muchas gracias
    metadata: {language: es}
  - text: mil gracias
    metadata: {language: es}
  - text: muy amable
    metadata: {language: es}
  - text: te lo agradezco
    metadata: {language: es}
  - text: genial, gracias
    metadata: {language: es}
  - text: gracias por la ayuda
    metadata: {language: es}
  - text: me has ayudado mucho
    metadata: {language: es}
  - text: estupendo, muchas gracias
    metadata: {language: es}
  - text: se agradece
    metadata: {language: es}

- intent: help
  examples:
  - text: ayuda
    metadata: {language: es}
  - text: ¿Qué puedes hacer?
    metadata: {language: es}
  - text: ¿eres un robot?
    metadata: {language: es}
  - text: no sé cómo funciona esto
    metadata: {language: es}
  - text: menú
    metadata: {language: es}
  - text: ¿en qué me puedes ayudar?
    metadata: {language: es}
  - text: ¿con quién estoy hablando?
    metadata: {language: es}
  - text: qué opciones tengo
    metadata: {language: es}
  - text: tengo una duda
    metadata: {language: es}
  - text: ¿para qué sirve este chat?
    metadata: {language: es}

- intent: contact_staff
  examples:
  - text: Quiero hablar con una persona
    metadata: {language: es}
  - text: ¿cuál es vuestro teléfono?
    metadata: {language: es}
  - text: ¿Dónde está la oficina?
    metadata: {language: es}
  - text: pásame con alguien de recepción
    metadata: {language: es}
  - text: quiero poner una queja
    metadata: {language: es}
  - text: correo de contacto
    metadata: {language: es}
  - text: prefiero que me atienda un humano
    metadata: {language: es}
  - text: ¿a qué número puedo llamar?
    metadata: {language: es}
  - text: atención al cliente
    metadata: {language: es}
  - text: ¿en qué dirección estáis?
    metadata: {language: es}

- intent: change_language
  examples:
  - text: Háblame en [euskera](requested_language)
    metadata: {language: es}
  - text: en [castellano](requested_language), por favor
    metadata: {language: es}
  - text: ¿Podemos seguir en [vasco](requested_language)?
    metadata: {language: es}
  - text: prefiero el [español](requested_language)
    metadata: {language: es}
  - text: cambiar de idioma
    metadata: {language: es}
  - text: contéstame en [euskara](requested_language)
    metadata: {language: es}
  - text: no te entiendo, escribe en [castellano](requested_language)
    metadata: {language: es}
  - text: ¿hablas [inglés](requested_language)?
    metadata: {language: es}
  - text: quiero las respuestas en [euskera](requested_language)
    metadata: {language: es}
  - text: vuelve al [castellano](requested_language)
    metadata: {language: es}
  - text: ¿me puedes atender en [español](requested_language)?
    metadata: {language: es}

- intent: out_of_scope
  examples:
  - text: ¿Qué tiempo va a hacer?
    metadata: {language: es}
  - text: cuéntame un chiste
    metadata: {language: es}
  - text: quiero pedir una pizza
    metadata: {language: es}
  - text: ¿quién ganó la liga?
    metadata: {language: es}
  - text: necesito empadronarme
    metadata: {language: es}
  - text: ¿a qué hora pasa el autobús?
    metadata: {language: es}
  - text: pagar una multa de tráfico
    metadata: {language: es}
  - text: ¿cuál es la capital de Francia?
    metadata: {language: es}
  - text: reservar mesa en un restaurante
    metadata: {language: es}
  - text: pedir cita con el médico
    metadata: {language: es}

- synonym: padel
  examples: |
    - pádel
    - paddle

- synonym: tennis
  examples: |
    - tenis

- synonym: pelota
  examples: |
    - pala
    - frontenis

- synonym: football
  examples: |
    - fútbol
    - futbito

- synonym: basketball
  examples: |
    - baloncesto
    - basket

- synonym: swimming
  examples: |
    - natación
    - nadar

- synonym: fronton
  examples: |
    - frontón

- synonym: pool
  examples: |
    - piscina

- synonym: gym
  examples: |
    - gimnasio

- synonym: hall
  examples: |
    - pabellón

- synonym: eu
  examples: |
    - euskera
    - vasco

- synonym: es
  examples: |
    - castellano
    - español

- regex: card_number
  examples: |
    - \b\d{8}\b
