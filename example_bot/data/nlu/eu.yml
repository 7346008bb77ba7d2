# Basque examples, written by a language model for a fictional sports service.
version: "3.1"

nlu:
- intent: card_apply
  examples:
  - text: Kirol txartela atera nahi dut
    metadata: {language: eu}
  - text: Nola egin naiteke bazkide?
    metadata: {language: eu}
  - text: ez dut txartelik
    metadata: {language: eu}
  - text: "[kiroldegi](facility)ko abonatu izan nahi nuke"
    metadata: {language: eu}
  - text: Txartela eskatzera nator
    metadata: {language: eu}
  - text: herrian berria naiz eta alta eman nahi dut
    metadata: {language: eu}
  - text: zer egin behar da abonua lortzeko?
    metadata: {language: eu}
  - text: egidazu bazkide txartela, mesedez
    metadata: {language: eu}
  - text: oraindik ez naiz bazkidea, baina izan nahi dut
    metadata: {language: eu}
  - text: lehen aldiz eskatu behar dut txartela
    metadata: {language: eu}
  - text: '[Erretiratu](fare)entzako txartela egin nahi dut'
    metadata: {language: eu}
  - text: txartel bat alabarentzat
    metadata: {language: eu}
  - text: egin txartela [Itziar Etxaniz Lasa](person)ren izenean
    metadata: {language: eu}
  - text: '[Ander Mujika](person) naiz eta txartela nahi dut'
    metadata: {language: eu}
  - text: egin txartela
    metadata: {language: eu}
  - text: ez daukat
    metadata: {language: eu}
  - text: bazkidetu nahi dut
    metadata: {language: eu}
  - text: bazkide berriaren alta
    metadata: {language: eu}

- intent: card_price
  examples:
  - text: Zenbat balio du txartelak?
    metadata: {language: eu}
  - text: abonuaren prezioa
    metadata: {language: eu}
  - text: Zenbatekoa da urteko kuota?
    metadata: {language: eu}
  - text: bazkide izatea garestia da?
    metadata: {language: eu}
  - text: haurrek zenbat ordaintzen dute txartelagatik?
    metadata: {language: eu}
  - text: kirol txartelaren tarifak ikusi nahi ditut
    metadata: {language: eu}
  - text: zenbat kostatuko litzaidake abonatzea?
    metadata: {language: eu}
  - text: Urte osoko abonua zenbatean dago?
    metadata: {language: eu}
  - text: adinekoentzat merkeagoa al da txartela?
    metadata: {language: eu}
  - text: esadazu bazkideen kuotak zein diren
    metadata: {language: eu}

- intent: card_renew
  examples:
  - text: Txartela berritu behar dut
    metadata: {language: eu}
  - text: abonua iraungi zait
    metadata: {language: eu}
  - text: Noiz arte balio du nire txartelak?
    metadata: {language: eu}
  - text: berez berritzen da abonua?
    metadata: {language: eu}
  - text: beste urtebetez jarraitu nahi dut bazkide
    metadata: {language: eu}
  - text: "[29481760](card_number) txartela laster iraungiko da"
    metadata: {language: eu}
  - text: noiz egin behar da berritzea?
    metadata: {language: eu}
  - text: txartela kadukatuta daukat
    metadata: {language: eu}
  - text: datorren urterako luzatu nahi nuke abonua
    metadata: {language: eu}
  - text: Nola berritzen da bazkidetza?
    metadata: {language: eu}

- intent: card_cancel
  examples:
  - text: Bazkide izateari utzi nahi diot
    metadata: {language: eu}
  - text: abonuan baja eman nahi dut
    metadata: {language: eu}
  - text: Nola ezeztatzen da kirol txartela?
    metadata: {language: eu}
  - text: kanpora noa bizitzera eta ez dut txartela gehiago behar
    metadata: {language: eu}
  - text: eman baja [61937402](card_number) txartelari
    metadata: {language: eu}
  - text: ez kobratu kuota gehiago, abonua utziko dut
    metadata: {language: eu}
  - text: bazkidetza bertan behera utzi
    metadata: {language: eu}
  - text: noiz abisatu behar da txartelaren baja emateko?
    metadata: {language: eu}
  - text: kendu nazazue bazkideen zerrendatik
    metadata: {language: eu}
  - text: ez dut abonatuta jarraitu nahi
    metadata: {language: eu}

- intent: card_lost
  examples:
  - text: Txartela galdu dut
    metadata: {language: eu}
  - text: diru-zorroa lapurtu didate, txartela barruan zela
    metadata: {language: eu}
  - text: Kopia bat behar dut
    metadata: {language: eu}
  - text: ez dut txartela inon aurkitzen
    metadata: {language: eu}
  - text: txartela hautsi egin zait
    metadata: {language: eu}
  - text: sarrerako makinak ez dit txartela irakurtzen
    metadata: {language: eu}
  - text: blokeatu [84120573](card_number) txartela, galdu egin zait eta
    metadata: {language: eu}
  - text: alabak [igerileku](facility)an galdu du txartela
    metadata: {language: eu}
  - text: Nola eskatzen da txartelaren bikoiztua?
    metadata: {language: eu}
  - text: txartela ostu didate
    metadata: {language: eu}

- intent: card_change_details
  examples:
  - text: Nire datuak aldatu nahi ditut
    metadata: {language: eu}
  - text: etxez aldatu naiz eta helbide berria eman nahi dizuet
    metadata: {language: eu}
  - text: telefono zenbakia eguneratu
    metadata: {language: eu}
  - text: Abizena gaizki dago txartelean
    metadata: {language: eu}
  - text: beste helbide elektroniko bat daukat orain
    metadata: {language: eu}
  - text: txarteleko argazkia alda daiteke?
    metadata: {language: eu}
  - text: jaioteguna oker jarri didazue
    metadata: {language: eu}
  - text: "[37705128](card_number) txartelaren datu pertsonalak zuzendu"
    metadata: {language: eu}
  - text: non eguneratzen dira harremanetarako datuak?
    metadata: {language: eu}
  - text: nire fitxan akats bat dago
    metadata: {language: eu}

- intent: card_change_bank
  examples:
  - text: Kontu korrontea aldatu nahi dut
    metadata: {language: eu}
  - text: bankuz aldatu naiz
    metadata: {language: eu}
  - text: Ordainagiriak beste kontu batera pasatu
    metadata: {language: eu}
  - text: IBAN berria eman behar dizuet
    metadata: {language: eu}
  - text: nola aldatzen da helbideratzea?
    metadata: {language: eu}
  - text: kuota senarraren kontutik kobratzea nahi dut
    metadata: {language: eu}
  - text: bankuko datuak eguneratu nahi nituzke
    metadata: {language: eu}
  - text: lehengo kontua itxi dut, non kobratuko didazue?
    metadata: {language: eu}
  - text: bankuak atzera bota du abonuaren ordainagiria
    metadata: {language: eu}
  - text: kontu zenbakia oker dago
    metadata: {language: eu}

- intent: card_add_beneficiary
  examples:
  - text: Semea txartelean sartu nahi dut
    metadata: {language: eu}
  - text: Bikotekidea gehi dezaket nire abonuan?
    metadata: {language: eu}
  - text: onuradun berri bati alta eman
    metadata: {language: eu}
  - text: haurra izan dugu eta familia abonuan sartu nahi dugu
    metadata: {language: eu}
  - text: gehitu emaztea [72094316](card_number) txartelera
    metadata: {language: eu}
  - text: zer agiri behar dira senide bat gehitzeko?
    metadata: {language: eu}
  - text: bikiak ere nire txartelean egotea nahi nuke
    metadata: {language: eu}
  - text: etxeko beste kide bat erantsi
    metadata: {language: eu}
  - text: amona gurekin bizi da, gure abonuan sar daiteke?
    metadata: {language: eu}
  - text: zenbat onuradun jar ditzaket?
    metadata: {language: eu}

- intent: card_remove_beneficiary
  examples:
  - text: Alaba txarteletik kendu nahi dut
    metadata: {language: eu}
  - text: onuradun bati baja eman
    metadata: {language: eu}
  - text: Banandu egin gara eta bikotekide ohia abonutik atera nahi dut
    metadata: {language: eu}
  - text: nola kentzen da norbait familia abonutik?
    metadata: {language: eu}
  - text: semea etxetik joan da, ez du gure txartelean egon behar
    metadata: {language: eu}
  - text: ezabatu senarra [15528047](card_number) txarteletik
    metadata: {language: eu}
  - text: ama hil da eta onuradun gisa ageri da oraindik
    metadata: {language: eu}
  - text: ni bakarrik geratu nahi dut abonuan
    metadata: {language: eu}
  - text: senide bat zerrendatik ezabatu
    metadata: {language: eu}
  - text: txikiena ez da gehiago etorriko, kendu abonutik
    metadata: {language: eu}

- intent: card_student_proof
  examples:
  - text: Nola egiaztatu ikaslea naizela?
    metadata: {language: eu}
  - text: unibertsitateko matrikula aurkeztu behar dut
    metadata: {language: eu}
  - text: Ikasle txartelak balio du deskonturako?
    metadata: {language: eu}
  - text: ikasketen ziurtagiria nora bidali behar da?
    metadata: {language: eu}
  - text: lanbide heziketan nabil ikasten, zer paper eraman behar dut?
    metadata: {language: eu}
  - text: ikasle tarifarako agiriak
    metadata: {language: eu}
  - text: oraindik ikasten ari naizela frogatzeko eskatu didazue
    metadata: {language: eu}
  - text: institutuko egiaztagiria daukat
    metadata: {language: eu}
  - text: semea Bilbon ari da ikasten, haren matrikulak balio du?
    metadata: {language: eu}
  - text: noiz arte entrega daiteke ikasle agiria?
    metadata: {language: eu}

- intent: card_unemployed_proof
  examples:
  - text: Langabezian nago, nola egiaztatu?
    metadata: {language: eu}
  - text: lanik gabe geratu naiz, deskonturik badut?
    metadata: {language: eu}
  - text: Lanbideko ziurtagiria ekarri behar dut?
    metadata: {language: eu}
  - text: langabeen tarifarako agiriak
    metadata: {language: eu}
  - text: lan-eskatzaile txartelak balio du?
    metadata: {language: eu}
  - text: paroan nago, zer aurkeztu behar dut?
    metadata: {language: eu}
  - text: zenbatean behin berritu behar da langabezia agiria?
    metadata: {language: eu}
  - text: lanik ez dudala frogatu behar omen dut
    metadata: {language: eu}
  - text: langabezia egiaztagiria postaz bidal dezaket?
    metadata: {language: eu}
  - text: kaleratu egin naute eta hobaria eskatu nahi dut
    metadata: {language: eu}

- intent: card_forgot_pin
  examples:
  - text: PINa ahaztu zait
    metadata: {language: eu}
  - text: ez dut pasahitza gogoratzen
    metadata: {language: eu}
  - text: Nola lortu PIN berri bat?
    metadata: {language: eu}
  - text: gakoa blokeatu zait
    metadata: {language: eu}
  - text: zenbaki sekretua aldatu nahi dut
    metadata: {language: eu}
  - text: ez dakit zein den nire PINa
    metadata: {language: eu}
  - text: "[58203671](card_number) txartelaren pasahitza berreskuratu"
    metadata: {language: eu}
  - text: PINak ez dit funtzionatzen
    metadata: {language: eu}
  - text: norbaitek nire gakoa daki
    metadata: {language: eu}
  - text: pin kodea galdu dut
    metadata: {language: eu}

- intent: course_enrol
  examples:
  - text: "[Yoga](sport)n izena eman nahi dut"
    metadata: {language: eu}
  - text: "[igeriketa](sport) ikastaroan apuntatu nahi nuke"
    metadata: {language: eu}
  - text: Matrikulatu nazazu [pilates](sport)en
    metadata: {language: eu}
  - text: ikastaro batean izena eman
    metadata: {language: eu}
  - text: "[tenis](sport) eskoletara joan nahi dut"
    metadata: {language: eu}
  - text: nola apuntatzen da [zumba](sport)ra?
    metadata: {language: eu}
  - text: gorde niretzat plaza bat [spinning](sport) ikastaroan
    metadata: {language: eu}
  - text: "[padel](sport) ikastaroan sartu nahi dut, nire txartela [93017254](card_number) da"
    metadata: {language: eu}
  - text: "[astearte](day)etako [pilates](sport) taldean hasi nahi dut"
    metadata: {language: eu}
  - text: izen-ematea egin nahi dut
    metadata: {language: eu}
  - text: "[igeri](sport) egiten ikasi nahi dut, apuntatu nazazu"
    metadata: {language: eu}
  - text: apuntatu nazazu
    metadata: {language: eu}
  - text: eman izena
    metadata: {language: eu}
  - text: sartu nazazu [pilates](sport)en eta [igeriketa](sport)n
    metadata: {language: eu}
  - text: '[zumba](sport)n hasi nahi dut'
    metadata: {language: eu}
  - text: bigarrenean eman izena
    metadata: {language: eu}
  - text: 'apuntatu [pilates](sport)en, [yoga]{"entity": "sport", "role": "aside"} egina daukat eta'
    metadata: {language: eu}
  - text: alaba [igeriketa](sport)n apuntatu
    metadata: {language: eu}

- intent: course_leave
  examples:
  - text: "[Yoga](sport) ikastaroa utzi nahi dut"
    metadata: {language: eu}
  - text: "[igeriketa](sport)n baja eman"
    metadata: {language: eu}
  - text: ez naiz gehiago [pilates](sport)era joango
    metadata: {language: eu}
  - text: Nola ematen da baja ikastaro batean?
    metadata: {language: eu}
  - text: kendu nazazu [tenis](sport) eskoletatik
    metadata: {language: eu}
  - text: ikastaroko izen-ematea ezeztatu
    metadata: {language: eu}
  - text: min hartu dut eta [spinning](sport)a utzi behar dut
    metadata: {language: eu}
  - text: "[zumba](sport)ko plazari uko egin nahi diot"
    metadata: {language: eu}
  - text: ikastarotik desapuntatu, txartela [20468835](card_number)
    metadata: {language: eu}
  - text: klaseetara joateari utziko diot
    metadata: {language: eu}
  - text: eman baja
    metadata: {language: eu}
  - text: desapuntatu nazazu
    metadata: {language: eu}
  - text: borratu nazazu
    metadata: {language: eu}
  - text: atera nazazu [zumba](sport)tik eta [yoga](sport)tik
    metadata: {language: eu}
  - text: '[pilates](sport)a utziko dut'
    metadata: {language: eu}
  - text: kendu nazazu [igeriketa](sport)tik
    metadata: {language: eu}
  - text: '[spinning](sport)a laga nahi dut'
    metadata: {language: eu}

- intent: course_change
  examples:
  - text: Taldez aldatu nahi dut
    metadata: {language: eu}
  - text: "[Pilates](sport)etik [yoga](sport)ra pasa naiteke?"
    metadata: {language: eu}
  - text: ikastaroko ordua ez zait ondo etortzen, beste txandarik bada?
    metadata: {language: eu}
  - text: izen-ematea beste egun batera aldatu
    metadata: {language: eu}
  - text: okerreko ikastaroan eman dut izena
    metadata: {language: eu}
  - text: goizeko taldera mugitu nahi nuke
    metadata: {language: eu}
  - text: maila hau zailegia da, beste batera aldatu nahi dut
    metadata: {language: eu}
  - text: "[igeriketa](sport)ko matrikula aldatu"
    metadata: {language: eu}
  - text: nire ikastaroaren ordez beste bat egin dezaket?
    metadata: {language: eu}
  - text: txanda aldaketa eskatu nahi dut
    metadata: {language: eu}

- intent: course_pay
  examples:
  - text: Nola ordaintzen da ikastaroa?
    metadata: {language: eu}
  - text: "[igeriketa](sport) ikastaroa ordaindu nahi dut"
    metadata: {language: eu}
  - text: Eskudirutan ordain ditzaket klaseak?
    metadata: {language: eu}
  - text: ikastaroak ordaintzeko moduak
    metadata: {language: eu}
  - text: noiz kobratuko didazue [yoga](sport)?
    metadata: {language: eu}
  - text: hilabete bat zor dut ikastaroan
    metadata: {language: eu}
  - text: matrikula epeka ordaindu daiteke?
    metadata: {language: eu}
  - text: Bizum bidez pagatu dezaket ikastaroa?
    metadata: {language: eu}
  - text: non egin behar dut ikastaroaren ordainketa?
    metadata: {language: eu}
  - text: "[pilates](sport)eko ordainagiria ez zait iritsi"
    metadata: {language: eu}

- intent: course_catalogue
  examples:
  - text: Zer ikastaro daude?
    metadata: {language: eu}
  - text: jarduera gidatuen zerrenda
    metadata: {language: eu}
  - text: "[Yoga](sport) klaserik ematen duzue?"
    metadata: {language: eu}
  - text: aurtengo eskaintza ikusi nahi dut
    metadata: {language: eu}
  - text: ba al dago [surf](sport) ikastarorik?
    metadata: {language: eu}
  - text: Erakutsi ikastaro guztiak
    metadata: {language: eu}
  - text: sasoian jartzeko zerbaiten bila nabil
    metadata: {language: eu}
  - text: zein kirol ikas daitezke?
    metadata: {language: eu}
  - text: ikastaroei buruzko informazioa
    metadata: {language: eu}
  - text: "[igerileku](facility)an zer ikastaro eskaintzen dituzue?"
    metadata: {language: eu}

- intent: course_schedule
  examples:
  - text: Zer ordutan da [yoga](sport)?
    metadata: {language: eu}
  - text: "[igeriketa](sport) ikastaroaren ordutegia"
    metadata: {language: eu}
  - text: Zein egunetan dago [pilates](sport)a?
    metadata: {language: eu}
  - text: noiz dira [tenis](sport) eskolak?
    metadata: {language: eu}
  - text: "[asteazken](day)etan [spinning](sport)ik badago?"
    metadata: {language: eu}
  - text: ikastaroen ordutegiak
    metadata: {language: eu}
  - text: klasea zer ordutan hasten da?
    metadata: {language: eu}
  - text: "[zumba](sport) goizez ala arratsaldez da?"
    metadata: {language: eu}
  - text: non eta noiz ematen da ikastaroa?
    metadata: {language: eu}
  - text: astean zenbat saio ditu ikastaroak?
    metadata: {language: eu}
  - text: eta noiz da?
    metadata: {language: eu}
  - text: noiz egiten duzue [pilates](sport)a?
    metadata: {language: eu}
  - text: zein egunetan ematen da [yoga](sport)?
    metadata: {language: eu}

- intent: course_price
  examples:
  - text: Zenbat balio du [yoga](sport) ikastaroak?
    metadata: {language: eu}
  - text: ikastaroen prezioak
    metadata: {language: eu}
  - text: Zenbat kostatzen dira [igeriketa](sport) klaseak?
    metadata: {language: eu}
  - text: "[pilates](sport)aren hileko tarifa"
    metadata: {language: eu}
  - text: hilean zenbat ordaindu behar da [spinning](sport)ean?
    metadata: {language: eu}
  - text: doakoak dira ikastaroak?
    metadata: {language: eu}
  - text: "[zumba](sport)n apuntatzea zenbat da?"
    metadata: {language: eu}
  - text: ikastaroaren zenbatekoa jakin nahi dut
    metadata: {language: eu}
  - text: zein da ikastarorik merkeena?
    metadata: {language: eu}
  - text: "[tenis](sport) eskolak garestiak dira?"
    metadata: {language: eu}

- intent: course_places
  examples:
  - text: Lekurik geratzen da [yoga](sport)n?
    metadata: {language: eu}
  - text: Beteta dago [igeriketa](sport) ikastaroa?
    metadata: {language: eu}
  - text: "[pilates](sport)en tokirik bai?"
    metadata: {language: eu}
  - text: ikastaroetako plaza libreak
    metadata: {language: eu}
  - text: itxaron zerrendarik baduzue?
    metadata: {language: eu}
  - text: zenbat plaza daude libre [spinning](sport)ean?
    metadata: {language: eu}
  - text: zein ikastarotan dago lekua oraindik?
    metadata: {language: eu}
  - text: taldea beteta badago, plazaren bat askatuko da?
    metadata: {language: eu}
  - text: beste bat sartzen da [zumba](sport) taldean?
    metadata: {language: eu}
  - text: "[tenis](sport) eskoletan hutsunerik dago?"
    metadata: {language: eu}

- intent: course_refund
  examples:
  - text: Ikastaroko dirua itzultzea nahi dut
    metadata: {language: eu}
  - text: Klasera joan ezin banaiz, dirua bueltatuko didazue?
    metadata: {language: eu}
  - text: "[yoga](sport) bertan behera geratu zen, ordaindutakoa itzuliko duzue?"
    metadata: {language: eu}
  - text: bi aldiz kobratu didazue ikastaroa
    metadata: {language: eu}
  - text: itzulketa eskatu nahi dut
    metadata: {language: eu}
  - text: gaixorik egon naiz, dirua berreskura dezaket?
    metadata: {language: eu}
  - text: "[igeriketa](sport)ko matrikularen diru-itzulketa"
    metadata: {language: eu}
  - text: ikastaroa uzten badut, dirua galduko dut?
    metadata: {language: eu}
  - text: noiz jasoko dut itzulitako dirua?
    metadata: {language: eu}
  - text: "[pilates](sport)eko ordainagiria oker kobratu didazue"
    metadata: {language: eu}

- intent: course_enrolment_dates
  examples:
  - text: Noiz irekitzen da izena emateko epea?
    metadata: {language: eu}
  - text: matrikulazio datak
    metadata: {language: eu}
  - text: Noiz arte eman daiteke izena ikastaroetan?
    metadata: {language: eu}
  - text: garaiz nabil oraindik apuntatzeko?
    metadata: {language: eu}
  - text: "[igeriketa](sport)n matrikulatzeko azken eguna"
    metadata: {language: eu}
  - text: zein hilabetetan hasten da ikastaroen denboraldia?
    metadata: {language: eu}
  - text: ikastaroa hasita dagoela sar naiteke?
    metadata: {language: eu}
  - text: izen-emateen egutegia
    metadata: {language: eu}
  - text: "[yoga](sport)rako epea zabalik dago?"
    metadata: {language: eu}
  - text: noiz amaitzen da ikasturtea?
    metadata: {language: eu}

- intent: course_requirements
  examples:
  - text: Zer eraman behar dut [igeriketa](sport)ra?
    metadata: {language: eu}
  - text: "[spinning](sport)a egiteko gutxieneko adina"
    metadata: {language: eu}
  - text: Esperientziarik behar da [yoga](sport)rako?
    metadata: {language: eu}
  - text: ikastaroetarako baldintzak
    metadata: {language: eu}
  - text: zortzi urteko ume bat joan daiteke [tenis](sport)era?
    metadata: {language: eu}
  - text: "[pilates](sport)erako koltxoneta behar dut?"
    metadata: {language: eu}
  - text: mediku agiria eskatzen duzue klaseetarako?
    metadata: {language: eu}
  - text: hasiberria naiz, zer maila behar da?
    metadata: {language: eu}
  - text: zer material behar da ikastaroan?
    metadata: {language: eu}
  - text: bazkide izan behar da ikastaroa egiteko?
    metadata: {language: eu}

- intent: facility_book
  examples:
  - text: "[Padel](sport) pista bat erreserbatu nahi dut"
    metadata: {language: eu}
  - text: "[frontoi](facility)a hartu nahi dut [bihar](day) [arratsaldeko 7](time)etan"
    metadata: {language: eu}
  - text: "[Larunbat](day)ean [tenis](sport) pistarik libre dago?"
    metadata: {language: eu}
  - text: "[futbol](sport) zelaia alokatu nahi genuke [ostegun](day)ean [20:00](time)etan"
    metadata: {language: eu}
  - text: gorde pista bat [gaur](day)ko, [sei eta erdi](time)etan
    metadata: {language: eu}
  - text: "[Pabiloi](facility)a behar dugu [maiatzaren 12](day)an"
    metadata: {language: eu}
  - text: "[etzi](day) [pilota](sport)n jokatu nahi dugu"
    metadata: {language: eu}
  - text: erreserba bat egin
    metadata: {language: eu}
  - text: "[asteazken](day)ean [19:30](time)ean [padel](sport)a, txartela [68842190](card_number)"
    metadata: {language: eu}
  - text: "[igande](day)an [goizeko hamar](time)retan [saskibaloi](sport) kantxa har dezaket?"
    metadata: {language: eu}
  - text: "[pilotaleku](facility)an ordua hartu nahi nuke"
    metadata: {language: eu}
  - text: erreserbatu [tenis](sport)eko pista [astelehen](day)erako, [bost](time)etan
    metadata: {language: eu}
  - text: libre al dago [frontoi](facility)a [etzi](day)?
    metadata: {language: eu}
  - text: pista bat nahi dut
    metadata: {language: eu}
  - text: erreserbatu
    metadata: {language: eu}
  - text: erreserba egin nahi nuen
    metadata: {language: eu}
  - text: erreserbatu nahiko nuke
    metadata: {language: eu}
  - text: erreserbatu ezazu
    metadata: {language: eu}
  - text: egin erreserba
    metadata: {language: eu}
  - text: jarri beste bat [igande](day)rako
    metadata: {language: eu}
  - text: hartu beste bat [asteazken](day)ean [sei](time)etan
    metadata: {language: eu}
  - text: '[tenis](sport)a nahi dut [bihar](day) [18:00](time)etan'
    metadata: {language: eu}
  - text: '[frontoi](facility)a [astearte](day)rako [17:00](time)etan'
    metadata: {language: eu}
  - text: '[pabiloi](facility)a hartu nahiko nuke'
    metadata: {language: eu}
  - text: erreserbatu [tenis](sport)a eta [padel](sport)a [larunbat](day)erako
    metadata: {language: eu}
  - text: '[pabiloi](facility)a [astelehen](day)ean [16:00](time)etan eta [17:00](time)etan'
    metadata: {language: eu}
  - text: '[padel](sport)a nahi dut [astearte](day)an eta [ostegun](day)ean'
    metadata: {language: eu}
  - text: '[tenis](sport) pista [ostegun](day)ean, [pilota]{"entity": "sport", "role": "aside"} nik jarriko dut'
    metadata: {language: eu}
  - text: '[frontoi](facility)a [zortzi](time)etan, [zazpi]{"entity": "time", "role": "aside"}etan umeak jaso behar ditut eta'
    metadata: {language: eu}
  - text: 'erreserbatu [padel](sport)a [17:30](time)ean, [20:00]{"entity": "time", "role": "aside"}etan lanera sartzen naiz'
    metadata: {language: eu}
  - text: '[pabiloi](facility)a behar dut [ostiral](day)ean, [larunbat]{"entity": "day", "role": "aside"}ean partida dugu eta'
    metadata: {language: eu}
  - text: '[frontoi](facility)a nahi dut [igeriketa]{"entity": "sport", "role": "aside"} klasearen ondoren'
    metadata: {language: eu}
  - text: '[padel](sport) pista bat [astearte](day)rako, [pala]{"entity": "sport", "role": "aside"} badaukat'
    metadata: {language: eu}
  - text: '[astelehen]{"entity": "day", "role": "aside"}ean lana dudanez, erreserbatu [asteazken](day)ean'
    metadata: {language: eu}
  - text: 'pista [ostegun](day)ean nahi dut, ez [ostiral]{"entity": "day", "role": "old"}ean'
    metadata: {language: eu}
  - text: '[areto futbol](sport)erako kantxa [gaur](day)'
    metadata: {language: eu}
  - text: egidazu beste bat [bihar](day)ko
    metadata: {language: eu}
  - text: eta berri bat [ostiral](day)ean
    metadata: {language: eu}
  - text: emadazu beste pista bat [astearte](day)an
    metadata: {language: eu}
  - text: '[padel](sport)a nahi dut [larunbat](day) goizean'
    metadata: {language: eu}
  - text: '[tenis](sport)a [ostiral](day)ean [20:30](time)ean, [20:00]{"entity": "time", "role": "aside"}etan bukatzen dut txanda eta'
    metadata: {language: eu}
  - text: '[frontoi](facility)a nahi dut [12:00](time)etan, [14:00]{"entity": "time", "role": "aside"}etan bazkaria daukat'
    metadata: {language: eu}
  - text: 'pista [zazpi](time)etarako, [sei]{"entity": "time", "role": "aside"}ak arte ez naiz lanetik iristen'
    metadata: {language: eu}
  - text: 'erreserbatu [10:00](time)etan, [9:00]{"entity": "time", "role": "aside"}etan umea eskolan uzten baitut'
    metadata: {language: eu}
  - text: lekurik badago [ostegun](day)ean [19:00](time)etan?
    metadata: {language: eu}
  - text: '[padel](sport)a [astelehen](day)ean [17:00](time)etan, nire [pala]{"entity": "sport", "role": "aside"} ekarriko dut'
    metadata: {language: eu}
  - text: erreserbatu nahi dut
    metadata: {language: eu}
  - text: erreserbatu behar dut
    metadata: {language: eu}
  - text: erreserba dezaket?
    metadata: {language: eu}
  - text: erreserba bat egin nahi dut
    metadata: {language: eu}
  - text: erreserbatzera nator
    metadata: {language: eu}
  - text: erreserbatzeko
    metadata: {language: eu}
  - text: erreserbatu [padel](sport)a
    metadata: {language: eu}
  - text: pista erreserbatu
    metadata: {language: eu}
  - text: erreserba berria
    metadata: {language: eu}

- intent: facility_cancel
  examples:
  - text: Erreserba ezeztatu nahi dut
    metadata: {language: eu}
  - text: "[bihar](day)ko [padel](sport) pista bertan behera utzi"
    metadata: {language: eu}
  - text: azkenean ezin gara [frontoi](facility)ra joan
    metadata: {language: eu}
  - text: Nola baliogabetzen da erreserba bat?
    metadata: {language: eu}
  - text: kendu [ostiral](day)eko [18:00](time)etako erreserba
    metadata: {language: eu}
  - text: euria dator, askatu [tenis](sport) pista
    metadata: {language: eu}
  - text: "[41376605](card_number) txartelaren erreserba anulatu"
    metadata: {language: eu}
  - text: ez dugu [pabiloi](facility)a beharko [igande](day)an
    metadata: {language: eu}
  - text: partida atzeratu da eta zelaiko erreserba kendu behar dut
    metadata: {language: eu}
  - text: nahi gabe erreserbatu dut, ezabatu
    metadata: {language: eu}
  - text: nire erreserba bertan behera utzi nahi nuke
    metadata: {language: eu}
  - text: ezeztatu
    metadata: {language: eu}
  - text: ezeztatu ezazu
    metadata: {language: eu}
  - text: anulatu
    metadata: {language: eu}
  - text: kendu ezazu
    metadata: {language: eu}
  - text: ezabatu hori
    metadata: {language: eu}
  - text: ezeztatu lehenengoa
    metadata: {language: eu}
  - text: nire erreserba guztiak kendu
    metadata: {language: eu}
  - text: anulatu [tenis](sport)a eta [pabiloi](facility)a
    metadata: {language: eu}
  - text: kendu [astearte](day)koa eta [ostegun](day)ekoa
    metadata: {language: eu}
  - text: 'ezeztatu [astelehen](day)ekoa, [larunbat]{"entity": "day", "role": "old"}ekoa ez'
    metadata: {language: eu}
  - text: erreserba hori kendu
    metadata: {language: eu}
  - text: ezabatu [tenis](sport)a
    metadata: {language: eu}
  - text: kendu [pabiloi](facility)a
    metadata: {language: eu}
  - text: borratu [astelehen](day)eko [padel](sport)a
    metadata: {language: eu}
  - text: anulatu [igande](day)koa
    metadata: {language: eu}
  - text: ezeztatu [frontoi](facility)a
    metadata: {language: eu}
  - text: '[tenis](sport)a daukat [astelehen](day)ean, ezeztatu'
    metadata: {language: eu}
  - text: '[pabiloi](facility)a hartu nuen [bihar](day)ko, kendu ezazu'
    metadata: {language: eu}

- intent: facility_change
  examples:
  - text: Erreserba aldatu nahi dut
    metadata: {language: eu}
  - text: Pista beste egun batera pasa dezaket?
    metadata: {language: eu}
  - text: "[frontoi](facility)ko erreserba ordubete atzeratu"
    metadata: {language: eu}
  - text: ordu okerra jarri dut erreserban, zuzendu daiteke?
    metadata: {language: eu}
  - text: "[padel](sport) pista lehenago hartu nahi genuke, aldatuko duzu?"
    metadata: {language: eu}
  - text: erreserbaren ordua aldatzerik badago?
    metadata: {language: eu}
  - text: nola aurreratzen da erreserba bat?
    metadata: {language: eu}
  - text: hartuta daukadan pista egunez aldatu
    metadata: {language: eu}
  - text: zelaia erreserbatuta dugu, baina beranduago nahi dugu
    metadata: {language: eu}
  - text: '[larunbat]{"entity": "day", "role": "old"}eko erreserba beste data batera mugitu'
    metadata: {language: eu}
  - text: 'aldatu [astearte]{"entity": "day", "role": "old"}ko [padel](sport)a [ostegun](day)era'
    metadata: {language: eu}
  - text: 'pasa [larunbat]{"entity": "day", "role": "old"}eko pista [11:00](time)etara'
    metadata: {language: eu}
  - text: mugitu nire erreserba [igande](day)ra
    metadata: {language: eu}
  - text: 'eraman [tenis](sport)a [17:00]{"entity": "time", "role": "old"}etatik [19:00](time)etara'
    metadata: {language: eu}
  - text: '[bihar]{"entity": "day", "role": "old"}ko erreserba [zortzi](time)etan jarri'
    metadata: {language: eu}
  - text: '[asteazken]{"entity": "day", "role": "old"}eko [pabiloi](facility)a [astelehen](day)era aldatu nahi dut, [18:30](time)era'
    metadata: {language: eu}
  - text: '[frontoi](facility)a [sei](time)etara mugitu daiteke?'
    metadata: {language: eu}
  - text: pasa ezazu [ostiral](day)era
    metadata: {language: eu}
  - text: aldatu ezazu
    metadata: {language: eu}
  - text: mugitu
    metadata: {language: eu}
  - text: 'atzeratu ordu erdi [ostegun]{"entity": "day", "role": "old"}eko [tenis](sport)a'
    metadata: {language: eu}
  - text: 'pista [ostiral]{"entity": "day", "role": "old"}ean daukat eta [larunbat](day)ean nahi dut'
    metadata: {language: eu}
  - text: 'aldatu [tenis]{"entity": "sport", "role": "old"}eko erreserba [padel](sport)era'
    metadata: {language: eu}
  - text: 'mugitu [astelehen]{"entity": "day", "role": "old"}eko [tenis](sport)a [17:00](time)etara'
    metadata: {language: eu}
  - text: pista ordubete mugitu
    metadata: {language: eu}
  - text: 'pasa [gaur]{"entity": "day", "role": "old"}ko [padel](sport)a [bihar](day)ko'
    metadata: {language: eu}
  - text: 'aldatu [larunbat]{"entity": "day", "role": "old"}eko [frontoi](facility)a [12:00](time)etara'
    metadata: {language: eu}
  - text: atzeratu [pabiloi](facility)a [21:00](time)etara
    metadata: {language: eu}
  - text: 'aurreratu [astearte]{"entity": "day", "role": "old"}koa [16:00](time)etara'
    metadata: {language: eu}
  - text: hobe [astearte](day)ra pasatzea
    metadata: {language: eu}
  - text: mugitu ezazu [astelehen](day)era
    metadata: {language: eu}
  - text: erreserba bat aldatu behar dut
    metadata: {language: eu}
  - text: nire erreserba mugitu nahi nuke
    metadata: {language: eu}

- intent: facility_price
  examples:
  - text: Zenbat balio du pista alokatzeak?
    metadata: {language: eu}
  - text: "[frontoi](facility)aren orduko prezioa"
    metadata: {language: eu}
  - text: Zenbat da [padel](sport) pista?
    metadata: {language: eu}
  - text: instalazioen tarifak
    metadata: {language: eu}
  - text: "[igerileku](facility)ko sarrera zenbat kostatzen da?"
    metadata: {language: eu}
  - text: zenbat balio du?
    metadata: {language: eu}
  - text: "[futbol](sport) zelaia hartzea garestia da?"
    metadata: {language: eu}
  - text: "[gimnasio](facility)a erabiltzeko ordaindu behar da?"
    metadata: {language: eu}
  - text: pistaren erreserba nola ordaintzen da?
    metadata: {language: eu}
  - text: eta horren prezioa zein da?
    metadata: {language: eu}
  - text: eta zenbat kostatzen da?
    metadata: {language: eu}
  - text: zenbat da?
    metadata: {language: eu}

- intent: opening_hours
  examples:
  - text: Zer ordutan irekitzen duzue?
    metadata: {language: eu}
  - text: "[igerileku](facility)ko ordutegia zein da?"
    metadata: {language: eu}
  - text: Noiz arte dago zabalik [gimnasio](facility)a?
    metadata: {language: eu}
  - text: "[igande](day)etan [frontoi](facility)a irekita dago?"
    metadata: {language: eu}
  - text: "[kiroldegi](facility)a zer ordutan ixten da?"
    metadata: {language: eu}
  - text: "[Bihar](day) zabalik egongo da [igerileku](facility)a?"
    metadata: {language: eu}
  - text: instalazioen ordutegiak
    metadata: {language: eu}
  - text: jaiegunetan itxita zaudete?
    metadata: {language: eu}
  - text: zer instalazio dituzue eta noiz daude irekita?
    metadata: {language: eu}
  - text: "[kiroldegi](facility)aren ordutegia behar dut"
    metadata: {language: eu}
  - text: zein da zuen ordutegia?
    metadata: {language: eu}
  - text: ordutegia
    metadata: {language: eu}
  - text: '[larunbat](day)ean irekitzen duzue?'
    metadata: {language: eu}
  - text: '[ostiral](day)ean zabalik dago?'
    metadata: {language: eu}
  - text: eta [bihar](day) noiz ixten duzue?
    metadata: {language: eu}
  - text: zer ordutan zaudete?
    metadata: {language: eu}
  - text: zer ordutan zabaltzen da [kiroldegi](facility)a?
    metadata: {language: eu}
  - text: noiz dago irekita [kiroldegi](facility)a?
    metadata: {language: eu}
  - text: '[polikiroldegi](facility)ko ordutegia'
    metadata: {language: eu}

- intent: my_bookings
  examples:
  - text: Zer erreserba ditut?
    metadata: {language: eu}
  - text: nire erreserbak ikusi
    metadata: {language: eu}
  - text: Zer ordutan neukan pista?
    metadata: {language: eu}
  - text: erakutsi nire ikastaroak
    metadata: {language: eu}
  - text: zertan nago apuntatuta?
    metadata: {language: eu}
  - text: "[76650921](card_number) txartelaren erreserbak kontsultatu"
    metadata: {language: eu}
  - text: ez dut gogoratzen zein egunetarako erreserbatu nuen
    metadata: {language: eu}
  - text: "[bihar](day)ko ezer erreserbatuta daukat?"
    metadata: {language: eu}
  - text: nire erreserba eginda dagoen begiratu
    metadata: {language: eu}
  - text: nire izen-emateak
    metadata: {language: eu}
  - text: zer pista hartu ditut?
    metadata: {language: eu}
  - text: zer dauzkat erreserbatuta?
    metadata: {language: eu}

- intent: inform
  examples:
  - text: "[bihar](day)"
    metadata: {language: eu}
  - text: "[ostiral](day)ean"
    metadata: {language: eu}
  - text: "[zortzi eta erdi](time)etan"
    metadata: {language: eu}
  - text: "[16:00](time)etan"
    metadata: {language: eu}
  - text: "[frontoi](facility)a"
    metadata: {language: eu}
  - text: "[padel](sport)a"
    metadata: {language: eu}
  - text: hobeto [ostegun](day)ean [sei](time)etan
    metadata: {language: eu}
  - text: ez, [gaueko 9](time)etan
    metadata: {language: eu}
  - text: nire txartela [23458761](card_number) da
    metadata: {language: eu}
  - text: "[80316642](card_number)"
    metadata: {language: eu}
  - text: "[yoga](sport)koa"
    metadata: {language: eu}
  - text: nahiago dut [tenis](sport)a
    metadata: {language: eu}
  - text: "[ekainaren 3](day)an, goizez"
    metadata: {language: eu}
  - text: "[etzi](day) izan dadila"
    metadata: {language: eu}
  - text: aldatu [17:30](time)era
    metadata: {language: eu}
  - text: PINa 705318 da
    metadata: {language: eu}
  - text: '[Miren Agirre](person) naiz'
    metadata: {language: eu}
  - text: tarifa [orokor](fare)ra
    metadata: {language: eu}
  - text: '[Koldo Urrutia Bengoa](person)'
    metadata: {language: eu}
  - text: '[maialen otegi arrieta](person)'
    metadata: {language: eu}
  - text: ni [Eneko Zubiri](person) naiz
    metadata: {language: eu}
  - text: '[Oihana Garmendia](person)ren izenean'
    metadata: {language: eu}
  - text: nire izena [joxe mari lopez de luzuriaga](person) da
    metadata: {language: eu}
  - text: '[Amaia Goñi](person)'
    metadata: {language: eu}
  - text: '[Unax Elorza](person) du izena'
    metadata: {language: eu}
  - text: ilobarentzat da, [Peio Arana Sagasti](person)
    metadata: {language: eu}
  - text: '[LEIRE ALDAI OLANO](person)'
    metadata: {language: eu}
  - text: '[nahia irigoien](person) deitzen naiz'
    metadata: {language: eu}
  - text: '[xabier aranburu](person)'
    metadata: {language: eu}
  - text: bilobarentzat da
    metadata: {language: eu}
  - text: nire gizonarentzat
    metadata: {language: eu}
  - text: nire izenean
    metadata: {language: eu}
  - text: beste pertsona batentzat nahi dut
    metadata: {language: eu}
  - text: niretzat
    metadata: {language: eu}
  - text: '[ikasle](fare)a naiz'
    metadata: {language: eu}
  - text: '[langabezia](fare)n nago'
    metadata: {language: eu}
  - text: '[jubilatu](fare)ta nago'
    metadata: {language: eu}
  - text: '[haur](fare)rena'
    metadata: {language: eu}
  - text: 'ez nago [erretiratu]{"entity": "fare", "role": "old"}ta'
    metadata: {language: eu}
  - text: 'jada ez naiz [ikasle]{"entity": "fare", "role": "old"}a'
    metadata: {language: eu}
  - text: 'ez nago [langabezia]{"entity": "fare", "role": "old"}n, [pentsiodun](fare)a naiz'
    metadata: {language: eu}
  - text: '[ikasle]{"entity": "fare", "role": "old"}a ez, [arrunt](fare)a'
    metadata: {language: eu}
  - text: 'ez da [adingabe]{"entity": "fare", "role": "old"}a'
    metadata: {language: eu}
  - text: '[astearte]{"entity": "day", "role": "old"}an ez, [asteazken](day)ean'
    metadata: {language: eu}
  - text: '[larunbat](day)ean, ez [igande]{"entity": "day", "role": "old"}an'
    metadata: {language: eu}
  - text: '[20:00](time)etan, [19:00]{"entity": "time", "role": "old"}etan beharrean'
    metadata: {language: eu}
  - text: '[astelehen]{"entity": "day", "role": "old"}aren ordez, [ostiral](day)ean'
    metadata: {language: eu}
  - text: 'nahiago [bost](time)etan [lau]{"entity": "time", "role": "old"}retan baino'
    metadata: {language: eu}
  - text: '[hamar]{"entity": "time", "role": "old"}retan baino hobeto [hamaik](time)etan'
    metadata: {language: eu}
  - text: 'ez [zortzi]{"entity": "time", "role": "old"}etan, [bederatzi](time)etan baizik'
    metadata: {language: eu}
  - text: '[tenis]{"entity": "sport", "role": "old"}a ez, [padel](sport)a'
    metadata: {language: eu}
  - text: '[yoga]{"entity": "sport", "role": "old"}ren ordez [pilates](sport)a'
    metadata: {language: eu}
  - text: 'ez da [frontoi]{"entity": "facility", "role": "old"}a, [pabiloi](facility)a da'
    metadata: {language: eu}
  - text: '[ostegun]{"entity": "day", "role": "old"}ean ezin dut'
    metadata: {language: eu}
  - text: '[bederatzi]{"entity": "time", "role": "old"}etan ez datorkit ondo'
    metadata: {language: eu}
  - text: '[ostiral]{"entity": "day", "role": "old"}ean ezinezkoa, jarri [astelehen](day)ean'
    metadata: {language: eu}
  - text: '[18:00]{"entity": "time", "role": "old"}etan ez naiz iritsiko, [18:30](time)ean'
    metadata: {language: eu}
  - text: '[zumba](sport) esan dut, ez [spinning]{"entity": "sport", "role": "old"}'
    metadata: {language: eu}
  - text: '[16:00](time)etan, [18:00]{"entity": "time", "role": "aside"}etan medikua daukat eta'
    metadata: {language: eu}
  - text: '[hiru]{"entity": "time", "role": "aside"}retan ateratzen naiz, jarri [lau](time)retan'
    metadata: {language: eu}
  - text: ordu erdi beranduago
    metadata: {language: eu}
  - text: bi ordu lehenago
    metadata: {language: eu}
  - text: pixka bat goizago
    metadata: {language: eu}
  - text: lehena
    metadata: {language: eu}
  - text: azkena
    metadata: {language: eu}
  - text: hirugarren aukera
    metadata: {language: eu}
  - text: biak
    metadata: {language: eu}
  - text: bestea
    metadata: {language: eu}
  - text: ordua
    metadata: {language: eu}
  - text: beste egun bat
    metadata: {language: eu}
  - text: '[zazpi](time)etan izan daiteke?'
    metadata: {language: eu}
  - text: eta [larunbat](day)ean?
    metadata: {language: eu}
  - text: '[asteazken](day)ekoa'
    metadata: {language: eu}
  - text: '[adingabe](fare)a naiz'
    metadata: {language: eu}
  - text: '[heldu](fare)ena'
    metadata: {language: eu}
  - text: '[ume](fare)a da, hamabi urte ditu'
    metadata: {language: eu}
  - text: txikiarentzat da
    metadata: {language: eu}
  - text: '[21:00](time)etan, denda [20:00]{"entity": "time", "role": "aside"}etan ixten dut eta'
    metadata: {language: eu}
  - text: '[17:00]{"entity": "time", "role": "aside"}ak arte lanean nago, beraz [18:00](time)etan'
    metadata: {language: eu}
  - text: '[16:30]{"entity": "time", "role": "aside"}ean iristen naiz, jarri [17:00](time)etan'
    metadata: {language: eu}
  - text: '[zortzi](time)etan, lanetik [zazpi]{"entity": "time", "role": "aside"}etan irteten naizelako'
    metadata: {language: eu}
  - text: '[19:00]{"entity": "time", "role": "aside"}etan amaitzen dut, orduan [19:30](time)ean'
    metadata: {language: eu}
  - text: '[11:00](time)etan, [13:00]{"entity": "time", "role": "aside"}etan hasten naiz lanean'
    metadata: {language: eu}
  - text: '[ostiral](day)ean, [ostegun]{"entity": "day", "role": "aside"}ean kanpoan nago eta'
    metadata: {language: eu}
  - text: '[padel](sport)a, [tenis]{"entity": "sport", "role": "old"}aren ordez'
    metadata: {language: eu}
  - text: 'ez [astelehen]{"entity": "day", "role": "old"}ean, [ostiral](day)ean baizik'
    metadata: {language: eu}
  - text: '[igande](day)an, [larunbat]{"entity": "day", "role": "old"}ean beharrean'
    metadata: {language: eu}
  - text: '[Ane Sarasola](person)'
    metadata: {language: eu}
  - text: '[Jon Egia](person)'
    metadata: {language: eu}
  - text: '[irati mendia](person)'
    metadata: {language: eu}
  - text: '[Beñat Iraola Aizpuru](person)'
    metadata: {language: eu}
  - text: '[Maddi Zelaia](person) naiz'
    metadata: {language: eu}
  - text: '[bost]{"entity": "time", "role": "aside"}etan bukatzen dut, beraz [sei](time)etan'
    metadata: {language: eu}
  - text: txartelaren zenbakia [31907764](card_number) da
    metadata: {language: eu}
  - text: '[47280315](card_number) txartela'
    metadata: {language: eu}

- intent: affirm
  examples:
  - text: bai
    metadata: {language: eu}
  - text: ados
    metadata: {language: eu}
  - text: ederki
    metadata: {language: eu}
  - text: Zuzen
    metadata: {language: eu}
  - text: bai, aurrera
    metadata: {language: eu}
  - text: hori da
    metadata: {language: eu}
  - text: konforme
    metadata: {language: eu}
  - text: baieztatzen dut
    metadata: {language: eu}
  - text: primeran, egin ezazu
    metadata: {language: eu}
  - text: noski baietz
    metadata: {language: eu}
  - text: ondo dago horrela
    metadata: {language: eu}
  - text: bale
    metadata: {language: eu}
  - text: horrela ondo datorkit
    metadata: {language: eu}
  - text: dena zuzen
    metadata: {language: eu}
  - text: egizu
    metadata: {language: eu}
  - text: segi aurrera
    metadata: {language: eu}
  - text: ezin hobeto
    metadata: {language: eu}
  - text: bai, nahi dut
    metadata: {language: eu}
  - text: ba bai
    metadata: {language: eu}
  - text: beno, bai
    metadata: {language: eu}
  - text: oso ondo
    metadata: {language: eu}
  - text: ongi da
    metadata: {language: eu}
  - text: ederto
    metadata: {language: eu}
  - text: baieztatu
    metadata: {language: eu}
  - text: onartzen dut
    metadata: {language: eu}
  - text: bai, ziur
    metadata: {language: eu}
  - text: horixe bera
    metadata: {language: eu}
  - text: jakina
    metadata: {language: eu}
  - text: zuzena da
    metadata: {language: eu}
  - text: ados nago
    metadata: {language: eu}
  - text: aurrera horrekin
    metadata: {language: eu}
  - text: bikain
    metadata: {language: eu}
  - text: tira, goazen
    metadata: {language: eu}
  - text: baietz, tira
    metadata: {language: eu}
  - text: bai jauna
    metadata: {language: eu}
  - text: bai, hartu
    metadata: {language: eu}
  - text: hala da
    metadata: {language: eu}
  - text: zoragarri
    metadata: {language: eu}

- intent: deny
  examples:
  - text: ez
    metadata: {language: eu}
  - text: Ez, eskerrik asko
    metadata: {language: eu}
  - text: ez da hori
    metadata: {language: eu}
  - text: gaizki dago
    metadata: {language: eu}
  - text: inola ere ez
    metadata: {language: eu}
  - text: horrela ez
    metadata: {language: eu}
  - text: ez da zuzena
    metadata: {language: eu}
  - text: ezetz
    metadata: {language: eu}
  - text: besterik ez
    metadata: {language: eu}
  - text: ez, oker zaude
    metadata: {language: eu}
  - text: bakar bat ere ez
    metadata: {language: eu}
  - text: horietako bat ere ez
    metadata: {language: eu}
  - text: hori ez
    metadata: {language: eu}
  - text: ez dut horrelakorik nahi
    metadata: {language: eu}
  - text: ez ezeztatu
    metadata: {language: eu}
  - text: ez nazazu apuntatu
    metadata: {language: eu}

- intent: hesitate
  examples:
  - text: pentsatu behar dut
    metadata: {language: eu}
  - text: itxaron segundo bat
    metadata: {language: eu}
  - text: gero esango dizut
    metadata: {language: eu}
  - text: lagunei galdetuko diet
    metadata: {language: eu}
  - text: ez nago seguru
    metadata: {language: eu}
  - text: begiratuko dut
    metadata: {language: eu}
  - text: agenda begiratu behar dut
    metadata: {language: eu}
  - text: geroago baieztatuko dizut
    metadata: {language: eu}
  - text: beharbada
    metadata: {language: eu}
  - text: aurrena etxean komentatuko dut
    metadata: {language: eu}
  - text: buelta bat emango diot
    metadata: {language: eu}
  - text: bihar erantzungo dizut
    metadata: {language: eu}
  - text: uste dut baietz, ea
    metadata: {language: eu}
  - text: zera, ikusiko dut
    metadata: {language: eu}
  - text: ulertzen dut
    metadata: {language: eu}

- intent: stop
  examples:
  - text: utzi
    metadata: {language: eu}
  - text: utz ezazu
    metadata: {language: eu}
  - text: ahaztu
    metadata: {language: eu}
  - text: ez dut honekin jarraitu nahi
    metadata: {language: eu}
  - text: hobe bere horretan uztea
    metadata: {language: eu}
  - text: gelditu
    metadata: {language: eu}
  - text: irten
    metadata: {language: eu}
  - text: berdin dio, beste egun batean egingo dut
    metadata: {language: eu}
  - text: iritziz aldatu dut, ez egin ezer
    metadata: {language: eu}
  - text: ez jarraitu
    metadata: {language: eu}
  - text: utzi dagoen bezala
    metadata: {language: eu}
  - text: ez ukitu ezer
    metadata: {language: eu}
  - text: ba gorde egingo dut
    metadata: {language: eu}
  - text: orduan mantendu egingo dut
    metadata: {language: eu}
  - text: nahiago dut ikastaroan segitu
    metadata: {language: eu}
  - text: kasu horretan ez naiz borratuko
    metadata: {language: eu}
  - text: gera dadila zegoen moduan
    metadata: {language: eu}
  - text: jada ez zait interesatzen
    metadata: {language: eu}
  - text: nire plazarekin geratuko naiz
    metadata: {language: eu}
  - text: garestiegia da, paso
    metadata: {language: eu}
  - text: ahaztu ezazu
    metadata: {language: eu}
  - text: laga
    metadata: {language: eu}
  - text: berdin da
    metadata: {language: eu}

- intent: greet
  examples:
  - text: kaixo
    metadata: {language: eu}
  - text: Egun on
    metadata: {language: eu}
  - text: arratsalde on
    metadata: {language: eu}
  - text: aupa
    metadata: {language: eu}
  - text: kaixo, zer moduz?
    metadata: {language: eu}
  - text: inor bai?
    metadata: {language: eu}
  - text: Gabon
    metadata: {language: eu}
  - text: epa
    metadata: {language: eu}
  - text: eguerdi on
    metadata: {language: eu}
  - text: kaixo, lagun
    metadata: {language: eu}
  - text: mesedez
    metadata: {language: eu}
  - text: faborez
    metadata: {language: eu}
  - text: barkatu
    metadata: {language: eu}

- intent: goodbye
  examples:
  - text: agur
    metadata: {language: eu}
  - text: gero arte
    metadata: {language: eu}
  - text: ikusi arte
    metadata: {language: eu}
  - text: aio
    metadata: {language: eu}
  - text: Hurrengora arte
    metadata: {language: eu}
  - text: banoa
    metadata: {language: eu}
  - text: ondo izan
    metadata: {language: eu}
  - text: hori da dena, agur
    metadata: {language: eu}
  - text: laster arte
    metadata: {language: eu}
  - text: saioa itxi
    metadata: {language: eu}
  - text: larunbatera arte
    metadata: {language: eu}
  - text: bihar ikusiko gara
    metadata: {language: eu}
  - text: tira, bihar arte
    metadata: {language: eu}
  - text: ostegunera arte
    metadata: {language: eu}
  - text: beste bat arte
    metadata: {language: eu}

- intent: thanks
  examples:
  - text: eskerrik asko
    metadata: {language: eu}
  - text: Mila esker
    metadata: {language: eu}
  - text: esker mila
    metadata: {language: eu}
  - text: oso jatorra zara
    metadata: {language: eu}
  - text: eskertzen dizut
    metadata: {language: eu}
  - text: bikain, eskerrik asko
    metadata: {language: eu}
  - text: eskerrik asko laguntzagatik
    metadata: {language: eu}
  - text: asko lagundu didazu
    metadata: {language: eu}
  - text: milesker
    metadata: {language: eu}
  - text: eskerrak zuri
    metadata: {language: eu}

- intent: help
  examples:
  - text: laguntza
    metadata: {language: eu}
  - text: Zer egin dezakezu?
    metadata: {language: eu}
  - text: robota zara?
    metadata: {language: eu}
  - text: ez dakit hau nola dabilen
    metadata: {language: eu}
  - text: menua
    metadata: {language: eu}
  - text: zertan lagun diezadakezu?
    metadata: {language: eu}
  - text: norekin ari naiz hizketan?
    metadata: {language: eu}
  - text: zer aukera ditut?
    metadata: {language: eu}
  - text: zalantza bat daukat
    metadata: {language: eu}
  - text: zertarako da txat hau?
    metadata: {language: eu}

- intent: contact_staff
  examples:
  - text: Pertsona batekin hitz egin nahi dut
    metadata: {language: eu}
  - text: zein da zuen telefonoa?
    metadata: {language: eu}
  - text: Non dago bulegoa?
    metadata: {language: eu}
  - text: jarri harrerako norbaitekin
    metadata: {language: eu}
  - text: kexa bat jarri nahi dut
    metadata: {language: eu}
  - text: harremanetarako helbide elektronikoa
    metadata: {language: eu}
  - text: nahiago dut langile batek artatzea
    metadata: {language: eu}
  - text: nora deitu dezaket?
    metadata: {language: eu}
  - text: bezeroarentzako arreta
    metadata: {language: eu}
  - text: zein kaletan zaudete?
    metadata: {language: eu}
  - text: dutxetako ura hotza dago
    metadata: {language: eu}

- intent: change_language
  examples:
  - text: Hitz egin [euskara](requested_language)z
    metadata: {language: eu}
  - text: "[gaztelania](requested_language)z, mesedez"
    metadata: {language: eu}
  - text: "[Erdara](requested_language)z jarrai dezakegu?"
    metadata: {language: eu}
  - text: nahiago dut [euskara](requested_language)
    metadata: {language: eu}
  - text: hizkuntza aldatu
    metadata: {language: eu}
  - text: erantzun [gaztelera](requested_language)z
    metadata: {language: eu}
  - text: ez dizut ulertzen, idatzi [euskera](requested_language)z
    metadata: {language: eu}
  - text: "[frantses](requested_language)ez badakizu?"
    metadata: {language: eu}
  - text: erantzunak [gaztelania](requested_language)z nahi ditut
    metadata: {language: eu}
  - text: itzuli [euskara](requested_language)ra
    metadata: {language: eu}
  - text: "[euskara](requested_language)z, mesedez"
    metadata: {language: eu}

- intent: lost_property
  examples:
  - text: jaka dutxetan ahaztu dut
    metadata: {language: eu}
  - text: norbaitek nire armairua ireki du eta mugikorra falta zait
    metadata: {language: eu}
  - text: galdutako gauzak
    metadata: {language: eu}
  - text: bizikleta lapurtu didate
    metadata: {language: eu}
  - text: giltzak galdu ditut harmailetan
    metadata: {language: eu}
  - text: betaurreko batzuk aurkitu dituzue?
    metadata: {language: eu}
  - text: kirol poltsa kendu didate
    metadata: {language: eu}
  - text: erlojua galdu zait
    metadata: {language: eu}
  - text: zapatilak ostu zizkiguten jokatzen ari ginela
    metadata: {language: eu}
  - text: eskuoihala aldagelan utzi nuen
    metadata: {language: eu}

- intent: other_hours
  examples:
  - text: udaletxeko ordutegia
    metadata: {language: eu}
  - text: noiz irekitzen da osasun zentroa?
    metadata: {language: eu}
  - text: zer ordutan ixten da museoa?
    metadata: {language: eu}
  - text: farmazia zabalik dago?
    metadata: {language: eu}
  - text: noiz arte dago zabalik liburutegia?
    metadata: {language: eu}
  - text: zer ordutan irekitzen da supermerkatua?
    metadata: {language: eu}
  - text: posta bulegoaren ordutegia
    metadata: {language: eu}
  - text: kultur etxea arratsaldez irekita dago?
    metadata: {language: eu}
  - text: bankua zer ordutan zabaltzen dute?
    metadata: {language: eu}
  - text: noiz ixten da ludoteka?
    metadata: {language: eu}

- intent: other_papers
  examples:
  - text: pasaportea berritu
    metadata: {language: eu}
  - text: gidabaimena iraungi zait
    metadata: {language: eu}
  - text: autobuseko txartela galdu dut
    metadata: {language: eu}
  - text: osasun txartela nahi dut
    metadata: {language: eu}
  - text: nortasun agirirako hitzordua
    metadata: {language: eu}
  - text: NANa iraungita daukat
    metadata: {language: eu}
  - text: non berritzen da bizileku baimena?
    metadata: {language: eu}
  - text: liburutegiko txartela egin nahi dut
    metadata: {language: eu}
  - text: aparkatzeko txartela berritu behar dut
    metadata: {language: eu}
  - text: NANa atera
    metadata: {language: eu}

- intent: out_of_scope
  examples:
  - text: Euria egingo du?
    metadata: {language: eu}
  - text: kontatu txiste bat
    metadata: {language: eu}
  - text: taxi bat behar dut
    metadata: {language: eu}
  - text: nork irabazi zuen estropada?
    metadata: {language: eu}
  - text: errolda agiria behar dut
    metadata: {language: eu}
  - text: noiz pasatzen da trena?
    metadata: {language: eu}
  - text: isun bat ordaindu nahi dut
    metadata: {language: eu}
  - text: zenbat biztanle ditu Japoniak?
    metadata: {language: eu}
  - text: hotel bat erreserbatu nahi dut
    metadata: {language: eu}
  - text: liburutegiko liburu bat itzuli behar dut
    metadata: {language: eu}
  - text: zenbat balio du zinemak?
    metadata: {language: eu}
  - text: semea haurreskolan apuntatu
    metadata: {language: eu}
  - text: dentistarekin dudan hitzordua ezeztatu
    metadata: {language: eu}

- synonym: tennis
  examples: |
    - tenisa

- synonym: pelota
  examples: |
    - pilota
    - esku-pilota

- synonym: football
  examples: |
    - futbol

- synonym: basketball
  examples: |
    - saskibaloi

- synonym: swimming
  examples: |
    - igeriketa
    - igeri

- synonym: fronton
  examples: |
    - frontoi
    - pilotaleku

- synonym: pool
  examples: |
    - igerileku
    - igeritoki

- synonym: hall
  examples: |
    - pabiloi

- synonym: eu
  examples: |
    - euskara

- synonym: es
  examples: |
    - gaztelania
    - gaztelera
    - erdara
