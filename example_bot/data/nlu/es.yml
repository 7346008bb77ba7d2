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
  - text: hazme socio
    metadata: {language: es}
  - text: Necesito un abono de [estudiante](fare)
    metadata: {language: es}
  - text: una tarjeta para mi hija
    metadata: {language: es}
  - text: hazme la tarjeta a nombre de [Teresa Blanco Rey](person)
    metadata: {language: es}
  - text: soy [Andrés Molina](person) y quiero el carné
    metadata: {language: es}
  - text: haz la tarjeta
    metadata: {language: es}
  - text: no tengo
    metadata: {language: es}
  - text: quiero hacerme socia
    metadata: {language: es}
  - text: alta de socio nuevo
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
  - text: apúntame
    metadata: {language: es}
  - text: inscríbeme
    metadata: {language: es}
  - text: méteme en [pilates](sport) y en [natación](sport)
    metadata: {language: es}
  - text: quiero entrar en [zumba](sport)
    metadata: {language: es}
  - text: apúntame al segundo
    metadata: {language: es}
  - text: 'apúntame a [pilates](sport), que [yoga]{"entity": "sport", "role": "aside"} ya hice'
    metadata: {language: es}
  - text: apunta a mi hija a [natación](sport)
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
  - text: dame de baja
    metadata: {language: es}
  - text: desapúntame
    metadata: {language: es}
  - text: bórrame
    metadata: {language: es}
  - text: sácame de [zumba](sport) y de [yoga](sport)
    metadata: {language: es}
  - text: dejo [pilates](sport)
    metadata: {language: es}
  - text: quítame de [natación](sport)
    metadata: {language: es}
  - text: quiero dejar [spinning](sport)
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
  - text: ¿cuándo hacéis [pilates](sport)?
    metadata: {language: es}
  - text: qué día dais [yoga](sport)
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
  - text: reservar
    metadata: {language: es}
  - text: quería hacer una reserva
    metadata: {language: es}
  - text: me gustaría reservar
    metadata: {language: es}
  - text: resérvala
    metadata: {language: es}
  - text: resérvamelo
    metadata: {language: es}
  - text: haz la reserva
    metadata: {language: es}
  - text: ponme otra el [domingo](day)
    metadata: {language: es}
  - text: cógeme otra para el [miércoles](day) a las [seis](time)
    metadata: {language: es}
  - text: quiero [tenis](sport) [mañana](day) a las [18:00](time)
    metadata: {language: es}
  - text: '[frontón](facility) para el [martes](day) a las [17:00](time)'
    metadata: {language: es}
  - text: reserva [tenis](sport) y [pádel](sport) para el [sábado](day)
    metadata: {language: es}
  - text: el [pabellón](facility) el [lunes](day) a las [16:00](time) y a las [17:00](time)
    metadata: {language: es}
  - text: quiero [pádel](sport) el [martes](day) y el [jueves](day)
    metadata: {language: es}
  - text: 'pista de [tenis](sport) el [jueves](day), yo pongo la [pelota]{"entity": "sport", "role": "aside"}'
    metadata: {language: es}
  - text: 'el [frontón](facility) a las [ocho](time), porque a las [siete]{"entity": "time", "role": "aside"} recojo a los niños'
    metadata: {language: es}
  - text: 'reserva [pádel](sport) a las [17:30](time), que entro a currar a las [20:00]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'necesito el [pabellón](facility) el [viernes](day), el [sábado]{"entity": "day", "role": "aside"} tenemos partido'
    metadata: {language: es}
  - text: 'quiero el [frontón](facility) después de mi clase de [natación]{"entity": "sport", "role": "aside"}'
    metadata: {language: es}
  - text: 'una pista de [pádel](sport) para el [martes](day), ya tengo [pala]{"entity": "sport", "role": "aside"}'
    metadata: {language: es}
  - text: 'como el [lunes]{"entity": "day", "role": "aside"} trabajo, resérvame el [miércoles](day)'
    metadata: {language: es}
  - text: 'quiero pista el [jueves](day), no el [viernes]{"entity": "day", "role": "old"}'
    metadata: {language: es}
  - text: cancha de [fútbol sala](sport) para [hoy](day)
    metadata: {language: es}
  - text: hazme otra para [mañana](day)
    metadata: {language: es}
  - text: y una nueva el [viernes](day)
    metadata: {language: es}
  - text: dame otra pista el [martes](day)
    metadata: {language: es}
  - text: quiero [pádel](sport) el [sábado](day) por la mañana
    metadata: {language: es}
  - text: '[tenis](sport) el [viernes](day) a las [20:30](time) que acabo el turno a las [20:00]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'quiero el [frontón](facility) a las [12:00](time), que tengo una comida a las [14:00]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'pista para las [siete](time), no llego del trabajo hasta las [seis]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'resérvame a las [10:00](time) porque a las [9:00]{"entity": "time", "role": "aside"} dejo al niño en el cole'
    metadata: {language: es}
  - text: ¿hay hueco el [jueves](day) a las [19:00](time)?
    metadata: {language: es}
  - text: '[pádel](sport) el [lunes](day) a las [17:00](time), traigo mi [pala]{"entity": "sport", "role": "aside"}'
    metadata: {language: es}
  - text: necesito reservar
    metadata: {language: es}
  - text: deseo reservar
    metadata: {language: es}
  - text: ¿puedo reservar?
    metadata: {language: es}
  - text: quiero hacer una reserva
    metadata: {language: es}
  - text: venía a reservar
    metadata: {language: es}
  - text: para reservar
    metadata: {language: es}
  - text: quiero reservar algo
    metadata: {language: es}
  - text: reserva [pádel](sport)
    metadata: {language: es}
  - text: reservar pista
    metadata: {language: es}
  - text: nueva reserva
    metadata: {language: es}
  - text: quiero reservar ya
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
  - text: cancelar
    metadata: {language: es}
  - text: anúlala
    metadata: {language: es}
  - text: cancélala
    metadata: {language: es}
  - text: quítala
    metadata: {language: es}
  - text: bórrala
    metadata: {language: es}
  - text: anula la primera
    metadata: {language: es}
  - text: cancela todas mis reservas
    metadata: {language: es}
  - text: anula el [tenis](sport) y el [pabellón](facility)
    metadata: {language: es}
  - text: quita la del [martes](day) y la del [jueves](day)
    metadata: {language: es}
  - text: 'cancela la del [lunes](day), la del [sábado]{"entity": "day", "role": "old"} no'
    metadata: {language: es}
  - text: elimina esa reserva
    metadata: {language: es}
  - text: borra el [tenis](sport)
    metadata: {language: es}
  - text: quítame el [pabellón](facility)
    metadata: {language: es}
  - text: elimina el [pádel](sport) del [lunes](day)
    metadata: {language: es}
  - text: anula lo del [domingo](day)
    metadata: {language: es}
  - text: cancela el [frontón](facility)
    metadata: {language: es}
  - text: tengo [tenis](sport) el [lunes](day), cancélalo
    metadata: {language: es}
  - text: reservé el [pabellón](facility) para [mañana](day), quítalo
    metadata: {language: es}
  - text: anúlalo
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
  - text: 'pasar mi reserva del [lunes]{"entity": "day", "role": "old"} a otra fecha'
    metadata: {language: es}
  - text: 'cambia el [pádel](sport) del [martes]{"entity": "day", "role": "old"} al [jueves](day)'
    metadata: {language: es}
  - text: 'pasa la pista del [sábado]{"entity": "day", "role": "old"} a las [11:00](time)'
    metadata: {language: es}
  - text: mueve mi reserva al [domingo](day)
    metadata: {language: es}
  - text: 'traslada el [tenis](sport) de las [17:00]{"entity": "time", "role": "old"} a las [19:00](time)'
    metadata: {language: es}
  - text: 'la reserva de [mañana]{"entity": "day", "role": "old"}, ponla a las [ocho](time)'
    metadata: {language: es}
  - text: 'quiero cambiar el [pabellón](facility) del [miércoles]{"entity": "day", "role": "old"} para el [lunes](day) a las [18:30](time)'
    metadata: {language: es}
  - text: ¿se puede mover el [frontón](facility) a las [seis](time)?
    metadata: {language: es}
  - text: pásala al [viernes](day)
    metadata: {language: es}
  - text: cámbiala
    metadata: {language: es}
  - text: muévela
    metadata: {language: es}
  - text: 'atrasa media hora el [tenis](sport) del [jueves]{"entity": "day", "role": "old"}'
    metadata: {language: es}
  - text: 'tengo pista el [viernes]{"entity": "day", "role": "old"} y la quiero el [sábado](day)'
    metadata: {language: es}
  - text: 'cambia mi reserva de [tenis]{"entity": "sport", "role": "old"} por una de [pádel](sport)'
    metadata: {language: es}
  - text: 'muéveme el [tenis](sport) del [lunes]{"entity": "day", "role": "old"} a las [17:00](time)'
    metadata: {language: es}
  - text: corre la pista una hora
    metadata: {language: es}
  - text: 'pásame el [pádel](sport) de [hoy]{"entity": "day", "role": "old"} a [mañana](day)'
    metadata: {language: es}
  - text: 'cámbiame el [frontón](facility) del [sábado]{"entity": "day", "role": "old"} a las [12:00](time)'
    metadata: {language: es}
  - text: retrasa el [pabellón](facility) a las [21:00](time)
    metadata: {language: es}
  - text: 'adelántame la del [martes]{"entity": "day", "role": "old"} a las [16:00](time)'
    metadata: {language: es}
  - text: mejor pásala al [martes](day)
    metadata: {language: es}
  - text: muévelo al [lunes](day)
    metadata: {language: es}
  - text: necesito cambiar una reserva
    metadata: {language: es}
  - text: quiero mover mi reserva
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
  - text: ¿y qué vale?
    metadata: {language: es}
  - text: ¿cuánto es?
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
  - text: ¿cuál es vuestro horario?
    metadata: {language: es}
  - text: horario
    metadata: {language: es}
  - text: ¿abrís el [sábado](day)?
    metadata: {language: es}
  - text: ¿el [viernes](day) está abierto?
    metadata: {language: es}
  - text: ¿y [mañana](day) a qué hora cerráis?
    metadata: {language: es}
  - text: ¿en qué horario estáis?
    metadata: {language: es}
  - text: ¿a qué hora abren el [polideportivo](facility)?
    metadata: {language: es}
  - text: ¿cuándo abre el [poli](facility)?
    metadata: {language: es}
  - text: horario del [polideportivo](facility)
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
  - text: ¿qué pistas he cogido?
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
  - text: me llamo [Lucía Romero](person)
    metadata: {language: es}
  - text: la tarifa [general](fare)
    metadata: {language: es}
  - text: '[Carlos Vega Prieto](person)'
    metadata: {language: es}
  - text: '[marta gil navarro](person)'
    metadata: {language: es}
  - text: soy [Inés del Río](person)
    metadata: {language: es}
  - text: a nombre de [Óscar Peña Luna](person)
    metadata: {language: es}
  - text: mi nombre es [josé luis de la torre](person)
    metadata: {language: es}
  - text: '[Fátima El Amrani](person)'
    metadata: {language: es}
  - text: se llama [Hugo Serrano](person)
    metadata: {language: es}
  - text: es para mi sobrino, [Mikel Arce Soto](person)
    metadata: {language: es}
  - text: '[DAVID CANO RUIZ](person)'
    metadata: {language: es}
  - text: ponla a nombre de [laura ibáñez](person), por favor
    metadata: {language: es}
  - text: '[Ion Popescu](person)'
    metadata: {language: es}
  - text: '[ana belén rubio martín](person)'
    metadata: {language: es}
  - text: es para mi nieta
    metadata: {language: es}
  - text: para mi marido
    metadata: {language: es}
  - text: a mi nombre
    metadata: {language: es}
  - text: la quiero para otra persona
    metadata: {language: es}
  - text: para mí
    metadata: {language: es}
  - text: soy [estudiante](fare)
    metadata: {language: es}
  - text: estoy en [paro](fare)
    metadata: {language: es}
  - text: ya estoy [jubilado](fare)
    metadata: {language: es}
  - text: la [infantil](fare)
    metadata: {language: es}
  - text: 'no estoy [jubilada]{"entity": "fare", "role": "old"}'
    metadata: {language: es}
  - text: 'ya no soy [estudiante]{"entity": "fare", "role": "old"}'
    metadata: {language: es}
  - text: 'no estoy en [paro]{"entity": "fare", "role": "old"}, soy [pensionista](fare)'
    metadata: {language: es}
  - text: '[estudiante]{"entity": "fare", "role": "old"} no, la [normal](fare)'
    metadata: {language: es}
  - text: 'no es [menor]{"entity": "fare", "role": "old"}'
    metadata: {language: es}
  - text: 'el [martes]{"entity": "day", "role": "old"} no, el [miércoles](day)'
    metadata: {language: es}
  - text: 'el [sábado](day), no el [domingo]{"entity": "day", "role": "old"}'
    metadata: {language: es}
  - text: 'a las [20:00](time) en vez de a las [19:00]{"entity": "time", "role": "old"}'
    metadata: {language: es}
  - text: 'en lugar del [lunes]{"entity": "day", "role": "old"}, el [viernes](day)'
    metadata: {language: es}
  - text: 'mejor a las [cinco](time) que a las [cuatro]{"entity": "time", "role": "old"}'
    metadata: {language: es}
  - text: 'no a las [diez]{"entity": "time", "role": "old"} sino a las [once](time)'
    metadata: {language: es}
  - text: '[tenis]{"entity": "sport", "role": "old"} no, [pádel](sport)'
    metadata: {language: es}
  - text: '[pilates](sport) en vez de [yoga]{"entity": "sport", "role": "old"}'
    metadata: {language: es}
  - text: 'no es el [frontón]{"entity": "facility", "role": "old"}, es el [pabellón](facility)'
    metadata: {language: es}
  - text: 'el [jueves]{"entity": "day", "role": "old"} no puedo'
    metadata: {language: es}
  - text: 'a las [nueve]{"entity": "time", "role": "old"} no me viene bien'
    metadata: {language: es}
  - text: 'el [viernes]{"entity": "day", "role": "old"} imposible, ponlo el [lunes](day)'
    metadata: {language: es}
  - text: 'a las [18:00]{"entity": "time", "role": "old"} no llego, a las [18:30](time)'
    metadata: {language: es}
  - text: 'cambia las [seis]{"entity": "time", "role": "old"} por las [siete](time)'
    metadata: {language: es}
  - text: 'dije [zumba](sport), no [spinning]{"entity": "sport", "role": "old"}'
    metadata: {language: es}
  - text: 'a las [16:00](time), que a las [18:00]{"entity": "time", "role": "aside"} tengo médico'
    metadata: {language: es}
  - text: 'salgo a las [tres]{"entity": "time", "role": "aside"}, ponme a las [cuatro](time)'
    metadata: {language: es}
  - text: media hora más tarde
    metadata: {language: es}
  - text: dos horas antes
    metadata: {language: es}
  - text: un poco más temprano
    metadata: {language: es}
  - text: la primera
    metadata: {language: es}
  - text: el último
    metadata: {language: es}
  - text: la tercera opción
    metadata: {language: es}
  - text: las dos
    metadata: {language: es}
  - text: la otra
    metadata: {language: es}
  - text: la hora
    metadata: {language: es}
  - text: otro día
    metadata: {language: es}
  - text: ¿puede ser a las [siete](time)?
    metadata: {language: es}
  - text: ¿y el [sábado](day)?
    metadata: {language: es}
  - text: la del [miércoles](day)
    metadata: {language: es}
  - text: soy [menor](fare)
    metadata: {language: es}
  - text: la de [adulto](fare)
    metadata: {language: es}
  - text: es [menor](fare), tiene doce años
    metadata: {language: es}
  - text: es para el pequeño
    metadata: {language: es}
  - text: 'a las [21:00](time) que cierro la tienda a las [20:00]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'trabajo hasta las [17:00]{"entity": "time", "role": "aside"}, así que a las [18:00](time)'
    metadata: {language: es}
  - text: 'llego a las [16:30]{"entity": "time", "role": "aside"}, ponla a las [17:00](time)'
    metadata: {language: es}
  - text: 'a las [ocho](time) que salgo del curro a las [siete]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'acabo a las [19:00]{"entity": "time", "role": "aside"}, entonces a las [19:30](time)'
    metadata: {language: es}
  - text: 'a las [11:00](time), que entro a trabajar a las [13:00]{"entity": "time", "role": "aside"}'
    metadata: {language: es}
  - text: 'el [viernes](day), que el [jueves]{"entity": "day", "role": "aside"} estoy de viaje'
    metadata: {language: es}
  - text: '[pádel](sport) en vez de [tenis]{"entity": "sport", "role": "old"}'
    metadata: {language: es}
  - text: 'el [frontón](facility) en lugar del [pabellón]{"entity": "facility", "role": "old"}'
    metadata: {language: es}
  - text: 'el [domingo](day) en vez del [sábado]{"entity": "day", "role": "old"}'
    metadata: {language: es}
  - text: soy [Li Chen](person)
    metadata: {language: es}
  - text: '[Eva Sáez](person)'
    metadata: {language: es}
  - text: '[Juan Bravo](person)'
    metadata: {language: es}
  - text: '[luis moreno](person)'
    metadata: {language: es}
  - text: '[Rocío Prado Manso](person)'
    metadata: {language: es}
  - text: soy [Karim Benali](person)
    metadata: {language: es}
  - text: '[pablo rey](person)'
    metadata: {language: es}
  - text: 'termino a las [cinco]{"entity": "time", "role": "aside"}, así que a las [seis](time)'
    metadata: {language: es}
  - text: el número de mi tarjeta es [58102347](card_number)
    metadata: {language: es}
  - text: tarjeta [60417725](card_number)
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
  - text: está bien así
    metadata: {language: es}
  - text: dale
    metadata: {language: es}
  - text: así me va bien
    metadata: {language: es}
  - text: todo correcto
    metadata: {language: es}
  - text: hazla
    metadata: {language: es}
  - text: tira para adelante
    metadata: {language: es}
  - text: me viene perfecto
    metadata: {language: es}
  - text: sí que quiero
    metadata: {language: es}
  - text: pues sí
    metadata: {language: es}
  - text: venga, va
    metadata: {language: es}
  - text: bueno, sí
    metadata: {language: es}
  - text: okey
    metadata: {language: es}
  - text: genial
    metadata: {language: es}
  - text: estupendo
    metadata: {language: es}
  - text: por supuesto
    metadata: {language: es}
  - text: me parece muy bien
    metadata: {language: es}
  - text: confirmar
    metadata: {language: es}
  - text: confirmado
    metadata: {language: es}
  - text: acepto
    metadata: {language: es}
  - text: sí, seguro
    metadata: {language: es}
  - text: sin problema
    metadata: {language: es}
  - text: exacto
    metadata: {language: es}
  - text: sí señora
    metadata: {language: es}
  - text: esa misma
    metadata: {language: es}
  - text: desde luego que sí
    metadata: {language: es}
  - text: sip
    metadata: {language: es}
  - text: adelante con ello
    metadata: {language: es}
  - text: me vale
    metadata: {language: es}
  - text: hecho
    metadata: {language: es}
  - text: okay, listo
    metadata: {language: es}
  - text: que sí, señor, adelante con todo
    metadata: {language: es}
  - text: a por ella
    metadata: {language: es}
  - text: vale, con eso me apaño
    metadata: {language: es}
  - text: sí, así es
    metadata: {language: es}
  - text: fenomenal
    metadata: {language: es}
  - text: muy bien, sí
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
  - text: ninguna
    metadata: {language: es}
  - text: ninguno de esos
    metadata: {language: es}
  - text: esa no
    metadata: {language: es}
  - text: no quiero nada de eso
    metadata: {language: es}
  - text: no la anules
    metadata: {language: es}
  - text: no me apuntes
    metadata: {language: es}

- intent: hesitate
  examples:
  - text: tengo que pensármelo
    metadata: {language: es}
  - text: espera un segundo
    metadata: {language: es}
  - text: luego te digo
    metadata: {language: es}
  - text: lo consulto con mis amigos
    metadata: {language: es}
  - text: no estoy segura
    metadata: {language: es}
  - text: ya lo miraré
    metadata: {language: es}
  - text: déjame mirar la agenda
    metadata: {language: es}
  - text: te lo confirmo más tarde
    metadata: {language: es}
  - text: a lo mejor
    metadata: {language: es}
  - text: primero pregunto en casa
    metadata: {language: es}
  - text: lo voy a meditar
    metadata: {language: es}
  - text: mañana te contesto
    metadata: {language: es}
  - text: creo que sí, a ver
    metadata: {language: es}
  - text: mmm, déjame ver
    metadata: {language: es}
  - text: ya lo haré luego
    metadata: {language: es}
  - text: supongo
    metadata: {language: es}
  - text: entiendo
    metadata: {language: es}

- intent: stop
  examples:
  - text: déjalo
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
  - text: déjalo como está
    metadata: {language: es}
  - text: no toques nada
    metadata: {language: es}
  - text: pues me la quedo
    metadata: {language: es}
  - text: entonces la mantengo
    metadata: {language: es}
  - text: prefiero seguir en el curso
    metadata: {language: es}
  - text: en ese caso no me borro
    metadata: {language: es}
  - text: que se quede como estaba
    metadata: {language: es}
  - text: ya no me interesa
    metadata: {language: es}
  - text: me quedo con mi plaza
    metadata: {language: es}
  - text: uy, qué caro, paso
    metadata: {language: es}
  - text: continúo apuntada entonces
    metadata: {language: es}
  - text: mejor déjalo
    metadata: {language: es}
  - text: déjalo así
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
  - text: por favor
    metadata: {language: es}
  - text: porfa
    metadata: {language: es}
  - text: perdona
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
  - text: hasta el sábado
    metadata: {language: es}
  - text: nos vemos mañana
    metadata: {language: es}
  - text: venga, hasta mañana
    metadata: {language: es}
  - text: nos vemos el jueves
    metadata: {language: es}
  - text: hasta otra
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
  - text: las duchas salen frías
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

- intent: lost_property
  examples:
  - text: me he dejado una chaqueta en las duchas
    metadata: {language: es}
  - text: alguien me ha abierto la taquilla y me falta el móvil
    metadata: {language: es}
  - text: objetos perdidos
    metadata: {language: es}
  - text: me han robado la bici
    metadata: {language: es}
  - text: he perdido las llaves en la grada
    metadata: {language: es}
  - text: ¿habéis encontrado unas gafas?
    metadata: {language: es}
  - text: me han quitado la bolsa de deporte
    metadata: {language: es}
  - text: se me ha perdido el reloj
    metadata: {language: es}
  - text: nos robaron las zapatillas mientras jugábamos
    metadata: {language: es}
  - text: olvidé la toalla en el vestuario
    metadata: {language: es}

- intent: other_hours
  examples:
  - text: horario del ayuntamiento
    metadata: {language: es}
  - text: ¿cuándo abre el centro de salud?
    metadata: {language: es}
  - text: ¿a qué hora cierra el museo?
    metadata: {language: es}
  - text: ¿está abierta la farmacia?
    metadata: {language: es}
  - text: ¿hasta cuándo está abierta la biblioteca?
    metadata: {language: es}
  - text: ¿a qué hora abre el supermercado?
    metadata: {language: es}
  - text: horario de correos
    metadata: {language: es}
  - text: ¿abre la casa de cultura por la tarde?
    metadata: {language: es}
  - text: ¿a qué hora abren el banco?
    metadata: {language: es}
  - text: ¿cuándo cierra la ludoteca?
    metadata: {language: es}

- intent: other_papers
  examples:
  - text: renovar el pasaporte
    metadata: {language: es}
  - text: se me ha caducado el carné de conducir
    metadata: {language: es}
  - text: he perdido la tarjeta del autobús
    metadata: {language: es}
  - text: quiero la tarjeta sanitaria
    metadata: {language: es}
  - text: cita para el documento de identidad
    metadata: {language: es}
  - text: tengo el DNI caducado
    metadata: {language: es}
  - text: ¿dónde se renueva el permiso de residencia?
    metadata: {language: es}
  - text: hacerme el carné de la biblioteca
    metadata: {language: es}
  - text: necesito renovar la tarjeta de aparcamiento
    metadata: {language: es}
  - text: sacarme el DNI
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
  - text: ¿cuánto cuesta el cine?
    metadata: {language: es}
  - text: apuntar a mi hijo a la guardería
    metadata: {language: es}
  - text: anular mi cita del dentista
    metadata: {language: es}
  - text: sacar un libro de la biblioteca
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
