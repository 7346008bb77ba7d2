# Basque test messages, written by a language model. Never train on them.
version: "3.1"

nlu:
- intent: card_apply
  examples:
  - text: Bazkide egin nahi nuke
    metadata: {language: eu}
  - text: non eskatzen da kirol txartela?
    metadata: {language: eu}
  - text: abonua ateratzeko asmoa dut
    metadata: {language: eu}

- intent: card_price
  examples:
  - text: Zenbat kostatzen da urteko txartela?
    metadata: {language: eu}
  - text: zein da bazkide egitearen prezioa?
    metadata: {language: eu}
  - text: heldu batek zenbat ordaintzen du abonua?
    metadata: {language: eu}

- intent: card_renew
  examples:
  - text: Nire txartela iraungita dago
    metadata: {language: eu}
  - text: abonua berritzeko zer egin behar dut?
    metadata: {language: eu}
  - text: txartelaren epea luzatu nahi dut
    metadata: {language: eu}

- intent: card_cancel
  examples:
  - text: Txartelari baja eman nahi diot
    metadata: {language: eu}
  - text: nola utz dezaket abonua?
    metadata: {language: eu}
  - text: ez dut bazkide izaten segitu nahi
    metadata: {language: eu}

- intent: card_lost
  examples:
  - text: Ez dakit non utzi dudan txartela
    metadata: {language: eu}
  - text: txartela apurtuta daukat, beste bat behar dut
    metadata: {language: eu}
  - text: kirol txartela lapurtu didate
    metadata: {language: eu}

- intent: card_change_details
  examples:
  - text: Helbidea aldatu behar dut
    metadata: {language: eu}
  - text: mugikor berria dut, nola jakinarazi?
    metadata: {language: eu}
  - text: izena gaizki idatzita daukat txartelean
    metadata: {language: eu}

- intent: card_change_bank
  examples:
  - text: Beste banku batean helbideratu nahi dut kuota
    metadata: {language: eu}
  - text: kontu zenbaki berria daukat
    metadata: {language: eu}
  - text: abonuaren IBANa aldatu
    metadata: {language: eu}

- intent: card_add_beneficiary
  examples:
  - text: Alaba nire abonuan gehitu nahi nuke
    metadata: {language: eu}
  - text: beste onuradun bat sartu
    metadata: {language: eu}
  - text: senarra jar dezaket nire txartelean?
    metadata: {language: eu}

- intent: card_remove_beneficiary
  examples:
  - text: Emaztea nire abonutik atera behar dut
    metadata: {language: eu}
  - text: onuradun bat ezabatu nahi dut
    metadata: {language: eu}
  - text: seme zaharrena familiako txarteletik kendu
    metadata: {language: eu}

- intent: card_student_proof
  examples:
  - text: Zer agiri behar dut ikaslea naizela erakusteko?
    metadata: {language: eu}
  - text: unibertsitateko ziurtagiria bidali nahi dizuet
    metadata: {language: eu}
  - text: ikasten ari naiz, nola justifikatu?
    metadata: {language: eu}

- intent: card_unemployed_proof
  examples:
  - text: Langabea naiz, zer paper behar dituzue?
    metadata: {language: eu}
  - text: non entregatzen da langabeziaren ziurtagiria?
    metadata: {language: eu}
  - text: lana galdu dut eta kuota murriztua nahi dut
    metadata: {language: eu}

- intent: card_forgot_pin
  examples:
  - text: Pasahitza ahaztu dut
    metadata: {language: eu}
  - text: PINa berrezar dezakezue?
    metadata: {language: eu}
  - text: ez naiz kode sekretuaz akordatzen
    metadata: {language: eu}

- intent: course_enrol
  examples:
  - text: "[Pilates](sport) ikastaroan izena eman nahi nuke"
    metadata: {language: eu}
  - text: apuntatu nazazu [yoga](sport)ra
    metadata: {language: eu}
  - text: "[igeriketa](sport)n matrikulatu nahi dut"
    metadata: {language: eu}

- intent: course_leave
  examples:
  - text: "[Pilates](sport)etik baja eman nahi dut"
    metadata: {language: eu}
  - text: ez dut [igeriketa](sport) ikastaroan jarraitu nahi
    metadata: {language: eu}
  - text: ikastaroa uztea erabaki dut
    metadata: {language: eu}

- intent: course_change
  examples:
  - text: "[Yoga](sport)ko beste talde batera aldatu nahi nuke"
    metadata: {language: eu}
  - text: ikastaroz alda naiteke?
    metadata: {language: eu}
  - text: semea [ostegun](day)etako taldera pasatu
    metadata: {language: eu}

- intent: course_pay
  examples:
  - text: Kreditu txartelarekin ordain daiteke ikastaroa?
    metadata: {language: eu}
  - text: "[yoga](sport)ko hilekoa ordaintzea falta zait"
    metadata: {language: eu}
  - text: noiz arte dago ikastaroa ordaintzeko?
    metadata: {language: eu}

- intent: course_catalogue
  examples:
  - text: Zein jarduera dituzue?
    metadata: {language: eu}
  - text: ikastaroen katalogoa ikusi nahi nuke
    metadata: {language: eu}
  - text: "[judo](sport) ikastarorik baduzue?"
    metadata: {language: eu}

- intent: course_schedule
  examples:
  - text: Esadazu [pilates](sport) ikastaroaren ordutegia
    metadata: {language: eu}
  - text: zein egunetan izaten dira [yoga](sport) klaseak?
    metadata: {language: eu}
  - text: noiz bukatzen da saioa?
    metadata: {language: eu}

- intent: course_price
  examples:
  - text: Zer prezio du [pilates](sport) ikastaroak?
    metadata: {language: eu}
  - text: zenbat kobratzen duzue ikastaroengatik?
    metadata: {language: eu}
  - text: garestia da [igeriketa](sport) ikastaroa?
    metadata: {language: eu}

- intent: course_places
  examples:
  - text: Ba al dago plazarik [pilates](sport)en?
    metadata: {language: eu}
  - text: ikastaroko plazak agortu dira?
    metadata: {language: eu}
  - text: zenbat leku geratzen dira [igeriketa](sport)n?
    metadata: {language: eu}

- intent: course_refund
  examples:
  - text: Ikastaroaren dirua berreskuratu nahi nuke
    metadata: {language: eu}
  - text: eman ez ziren klaseen dirua itzuli
    metadata: {language: eu}
  - text: gehiegi kobratu didazue ikastaroan
    metadata: {language: eu}

- intent: course_enrolment_dates
  examples:
  - text: Matrikula epea irekita dago oraindik?
    metadata: {language: eu}
  - text: zein egunetan hasten dira izen-emateak?
    metadata: {language: eu}
  - text: "[pilates](sport)en apuntatzeko epemuga"
    metadata: {language: eu}

- intent: course_requirements
  examples:
  - text: Zenbat urterekin has daiteke [yoga](sport)n?
    metadata: {language: eu}
  - text: erraketa ekarri behar dut klasera?
    metadata: {language: eu}
  - text: zer baldintza bete behar dira ikastarorako?
    metadata: {language: eu}

- intent: facility_book
  examples:
  - text: "[Tenis](sport) pista gordeko didazu [ostiral](day)ean [zazpi](time)etan?"
    metadata: {language: eu}
  - text: "[frontoi](facility)a alokatu nahi nuke [gaur](day)"
    metadata: {language: eu}
  - text: "[astearte](day)an [18:30](time)ean [padel](sport)ean aritzeko pista nahi dugu"
    metadata: {language: eu}

- intent: facility_cancel
  examples:
  - text: "[Frontoi](facility)ko erreserba ezeztatu"
    metadata: {language: eu}
  - text: ez dugu [ostegun](day)eko pista erabiliko
    metadata: {language: eu}
  - text: hartutako pista baliogabetu nahi dut
    metadata: {language: eu}

- intent: facility_change
  examples:
  - text: Erreserba beste egun baterako aldatu nahi nuke
    metadata: {language: eu}
  - text: nire [tenis](sport) pista atzeratu daiteke?
    metadata: {language: eu}
  - text: erreserba orduz aldatu
    metadata: {language: eu}

- intent: facility_price
  examples:
  - text: Zenbat kostatzen da [tenis](sport) pista ordubetez?
    metadata: {language: eu}
  - text: "[pabiloi](facility)a alokatzearen prezioa"
    metadata: {language: eu}
  - text: zenbat kobratzen duzue [gimnasio](facility)an sartzeagatik?
    metadata: {language: eu}

- intent: opening_hours
  examples:
  - text: Zer ordutegi du [pabiloi](facility)ak?
    metadata: {language: eu}
  - text: "[larunbat](day)ean zabalik zaudete?"
    metadata: {language: eu}
  - text: noiz ixten duzue [igerileku](facility)a?
    metadata: {language: eu}

- intent: my_bookings
  examples:
  - text: Erakutsi erreserbatuta daukadana
    metadata: {language: eu}
  - text: noiz da nire hurrengo erreserba?
    metadata: {language: eu}
  - text: zein ikastarotan nago izena emanda?
    metadata: {language: eu}

- intent: inform
  examples:
  - text: "[igande](day)an [hamabi](time)etan"
    metadata: {language: eu}
  - text: hobe [pabiloi](facility)an
    metadata: {language: eu}
  - text: "[51937468](card_number) da"
    metadata: {language: eu}

- intent: affirm
  examples:
  - text: bai, mesedez
    metadata: {language: eu}
  - text: bale, ados
    metadata: {language: eu}
  - text: halaxe da
    metadata: {language: eu}

- intent: deny
  examples:
  - text: ez, ez
    metadata: {language: eu}
  - text: hori ez dago ondo
    metadata: {language: eu}
  - text: ezta pentsatu ere
    metadata: {language: eu}

- intent: stop
  examples:
  - text: utzi bakean
    metadata: {language: eu}
  - text: ahaztu hau guztia
    metadata: {language: eu}
  - text: berdin da, gero egingo dut
    metadata: {language: eu}

- intent: greet
  examples:
  - text: iepa
    metadata: {language: eu}
  - text: egun on guztioi
    metadata: {language: eu}
  - text: kaixo, arratsalde on
    metadata: {language: eu}

- intent: goodbye
  examples:
  - text: hurren arte
    metadata: {language: eu}
  - text: tira, agur
    metadata: {language: eu}
  - text: ondo segi
    metadata: {language: eu}

- intent: thanks
  examples:
  - text: mila mila esker
    metadata: {language: eu}
  - text: eskerrik asko denagatik
    metadata: {language: eu}
  - text: benetan eskertzen dut
    metadata: {language: eu}

- intent: help
  examples:
  - text: zer dakizu egiten?
    metadata: {language: eu}
  - text: laguntza behar dut
    metadata: {language: eu}
  - text: makina bat zara?
    metadata: {language: eu}

- intent: contact_staff
  examples:
  - text: Langileren batekin egon naiteke?
    metadata: {language: eu}
  - text: emadazu telefono bat zuei deitzeko
    metadata: {language: eu}
  - text: erreklamazio bat aurkeztu nahi dut
    metadata: {language: eu}

- intent: change_language
  examples:
  - text: Pasa [gaztelania](requested_language)ra
    metadata: {language: eu}
  - text: "[euskara](requested_language)z egingo didazu?"
    metadata: {language: eu}
  - text: beste hizkuntza bat nahi dut
    metadata: {language: eu}

- intent: hesitate
  examples:
  - text: pentsatzen ari naiz
    metadata: {language: eu}
  - text: une bat, mesedez
    metadata: {language: eu}
  - text: gero erabakiko dut
    metadata: {language: eu}

- intent: lost_property
  examples:
  - text: aterkia sarreran ahaztu dut
    metadata: {language: eu}
  - text: diru-zorroa falta zait armairutik
    metadata: {language: eu}
  - text: jertse urdin bat agertu da?
    metadata: {language: eu}

- intent: other_hours
  examples:
  - text: zer ordutan ixten da azoka?
    metadata: {language: eu}
  - text: turismo bulegoaren ordutegia
    metadata: {language: eu}
  - text: noiz zabaltzen da anbulatorioa?
    metadata: {language: eu}

- intent: other_papers
  examples:
  - text: treneko bonua berritu
    metadata: {language: eu}
  - text: nire pasaportea iraungi da
    metadata: {language: eu}
  - text: gidabaimena eskatu
    metadata: {language: eu}

- intent: out_of_scope
  examples:
  - text: gomendatu abesti bat
    metadata: {language: eu}
  - text: non ordaintzen da uraren zerga?
    metadata: {language: eu}
  - text: hegazkin bidaia bat erosi nahi dut
    metadata: {language: eu}
