# Model-written conversations with the example bot, held out until their first score, which docs/example-bot.md gives.
# benchmarks/residents.py describes the format.
es:
- {says: "Buenas, ¿me guardas el tenis para el jueves a las cinco y media? | sí señor", ends: tennis thu 17:30}
- {has: pilates, says: "me quiero borrar de pilates | ah vale, pues sigo yendo", ends: pilates}
- {says: "necesito sacarme el carnet | Rosa Iturbe Gil | general | de acuerdo, lo hablo con mi marido", ends: ""}
- {says: "pista de padel el miercoles a las 18h | sí, gracias, hasta el miércoles", ends: padel wed 18:00}
- {has: tennis thu 18:00, says: "¿me pasas el tenis del jueves al viernes? | sí", ends: tennis fri 18:00}
- {has: padel tue 19:00, says: "quita el pádel del martes y ponme frontón el jueves a las 17:00 | sí | sí", ends: fronton thu 17:00}
- {has: "padel tue 19:00, hall sat 11:00", says: "cancélame el pabellón y el pádel | sí | sí", ends: ""}
- {has: tennis wed 10:00, says: "quiero el frontón el viernes a las 16:00 | no no, anula eso | sí", ends: tennis wed 10:00}
- {says: "resérvame el pabellón el sábado a las 12:00 | antes dime qué tengo reservado | vale, adelante con ella", ends: hall sat 12:00}
- {says: "quiero tenis el martes a las 20:00, que hasta las 19:00 tengo clase | confirmado", ends: tennis tue 20:00}
- {says: "alquilar frontón el jueves a las 18:00 | media hora antes mejor | eso es", ends: fronton thu 17:30}
- {says: "quiero pádel el viernes a las 17:00 | ¿los sábados hasta cuándo tenéis abierto? | sí", ends: padel fri 17:00}
- {says: "quiero el abono | es para mi madre | Pilar Sanz Ortiz | está jubilada | sí", ends: card Pilar Sanz Ortiz senior}
- {says: "me apuntas a pilatex? | sí", ends: pilates}
- {has: "padel tue 19:00, fronton thu 18:00", says: "qué pistas tengo cogidas | borra la segunda | sí", ends: padel tue 19:00}
- {says: "cuándo dais zumba | ¿y el precio? | venga, apúntame | sí", ends: zumba}
- {says: "inscríbeme en yoga y en zumba | sí | sí", ends: "yoga, zumba"}
- {has: football sat 10:00, says: "anular el fútbol del sábado | sí, bueno, no, espera", ends: football sat 10:00}
eu:
- {says: "Arratsalde on, tenis pista gordeko didazu ostegunerako bost eta erdietan? | bai noski", ends: tennis thu 17:30}
- {has: pilates, says: "pilatesetik baja hartu nahi dut | a bale, orduan jarraituko dut", ends: pilates}
- {says: "bazkide txartela behar dut | Arantza Iturbe Gil | orokorra | ados, senarrarekin hitz egingo dut lehenengo", ends: ""}
- {says: "padel pista asteazkenean 18:00etan | bai, mila esker, asteazkenera arte", ends: padel wed 18:00}
- {has: tennis thu 18:00, says: "osteguneko tenisa ostiralera pasako didazu? | bai", ends: tennis fri 18:00}
- {has: padel tue 19:00, says: "kendu astearteko padela eta hartu frontoia ostegunean 17:00etan | bai | bai", ends: fronton thu 17:00}
- {has: "padel tue 19:00, hall sat 11:00", says: "pabiloia eta padela ezeztatu nahi ditut | bai | bai", ends: ""}
- {has: tennis wed 10:00, says: "frontoia nahi dut ostiralean 16:00etan | ez ez, ezeztatu hori | bai", ends: tennis wed 10:00}
- {says: "pabiloia erreserbatu larunbatean 12:00etan | esan lehenengo zer daukadan hartuta | ados, aurrera ba", ends: hall sat 12:00}
- {says: "tenisa nahi dut asteartean 20:00etan, 19:00ak arte klasea daukat eta | baietz ba", ends: tennis tue 20:00}
- {says: "frontoia alokatu ostegunean 18:00etan | ordu erdi lehenago hobeto | horixe", ends: fronton thu 17:30}
- {says: "padela nahi dut ostiralean 17:00etan | larunbatetan noiz arte duzue irekita? | bai", ends: padel fri 17:00}
- {says: "abonua egin nahi dut | amarentzat da | Pilar Sanz Ortiz | erretiratua da | bai", ends: card Pilar Sanz Ortiz senior}
- {says: "iogan apuntatuko nauzu? | bai", ends: yoga}
- {has: "padel tue 19:00, fronton thu 18:00", says: "zein pista dauzkat hartuta | kendu bigarrena | bai", ends: padel tue 19:00}
- {says: "noiz ematen duzue zumba | eta prezioa? | ba apuntatu nazazu | bai", ends: zumba}
- {says: "yogan eta zumban eman nahi dut izena | bai | bai", ends: "yoga, zumba"}
- {has: football sat 10:00, says: "larunbateko futbola ezeztatu | bai, beno, ez, itxaron", ends: football sat 10:00}
