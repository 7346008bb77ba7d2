# Everything that differs from town to town. Restart the bot after an edit; it needs no training.
# Lainoaga is fictional.
format: 1

service: Lainoaga Kirolak
phone: 943 000 000
email: kirolak@lainoaga.example
address: Portu kalea 1
timezone: Europe/Madrid

# Everything is closed on these days, written as month-day.
holidays: [01-01, 01-06, 05-01, 07-25, 12-25]

booking_minutes: 60
booking_days_ahead: 14
bookings_per_card: 3

# `words` are the sports and names by which people ask for a thing, in any language.
# Case, accents, plurals and Basque endings do not matter.
# Bookings are stored under a facility's key and enrolments under a course's, so keep the keys.
facilities:
  padel:
    name: {es: Pista de pádel, eu: Padel pista}
    words: [pádel, paddle]
    courts: 2
    price: 12
    hours:
      mon-fri: 08:00-22:00
      sat: 09:00-21:00
      sun: 09:00-14:00
  tennis:
    name: {es: Pista de tenis, eu: Tenis pista}
    words: [tenis]
    courts: 2
    price: 9
    hours:
      mon-fri: 08:00-22:00
      sat: 09:00-21:00
      sun: 09:00-14:00
  fronton:
    name: {es: Frontón, eu: Frontoia}
    words: [frontón, frontoi, pilotaleku, pelota, pilota, pala, frontenis]
    courts: 1
    price: 8
    hours:
      mon-fri: 08:00-22:00
      sat: 09:00-21:00
      sun: 09:00-14:00
  football:
    name: {es: Campo de fútbol, eu: Futbol zelaia}
    words: [fútbol, campo, zelai]
    courts: 1
    price: 40
    hours:
      mon-fri: 16:00-22:00
      sat: 09:00-21:00
  hall:
    name: {es: Pabellón, eu: Pabiloia}
    words: [pabellón, pabiloi, baloncesto, basket, saskibaloi, balonmano, eskubaloi, fútbol sala, futbito, areto futbol]
    courts: 1
    price: 25
    hours:
      mon-fri: 08:00-22:00
      sat: 09:00-21:00
  # With no `courts`, a facility is not booked, and its price is for one entry.
  pool:
    name: {es: Piscina, eu: Igerilekua}
    words: [piscina, igerileku, igeritoki, natación, nadar, igeri, igeriketa]
    price: 4.5
    hours:
      mon-fri: 07:00-21:30
      sat-sun: 09:00-14:00
  gym:
    name: {es: Gimnasio, eu: Gimnasioa}
    words: [gimnasio, pesas]
    price: 5
    hours:
      mon-fri: 07:00-22:00
      sat-sun: 09:00-14:00

# `places` is how many the bot may give out; `price` is for a month.
courses:
  swimming:
    name: {es: Natación, eu: Igeriketa}
    words: [natación, nadar, piscina, igeriketa, igeri, igerileku]
    days: [mon, wed]
    time: 18:00-18:45
    places: 10
    price: 28
    minimum_age: 6
    bring: {es: "Trae bañador, gorro y chanclas.", eu: "Ekarri bainujantzia, txanoa eta txankletak."}
  yoga:
    name: {es: Yoga, eu: Yoga}
    words: [yoga]
    days: [tue, thu]
    time: 19:00-20:00
    places: 14
    price: 24
    minimum_age: 16
    bring: {es: Trae una esterilla., eu: Ekarri koltxoneta bat.}
  pilates:
    name: {es: Pilates, eu: Pilates}
    words: [pilates]
    days: [tue, thu]
    time: 10:00-11:00
    places: 12
    price: 24
    minimum_age: 16
    bring: {es: Trae una toalla., eu: Ekarri eskuoihal bat.}
  spinning:
    name: {es: Spinning, eu: Spinning}
    words: [spinning, ciclo indoor]
    days: [mon, fri]
    time: 20:00-20:45
    places: 0
    price: 26
    minimum_age: 16
    bring: {es: Trae agua y una toalla., eu: Ekarri ura eta eskuoihal bat.}
  zumba:
    name: {es: Zumba, eu: Zumba}
    words: [zumba]
    days: [wed]
    time: 19:00-20:00
    places: 20
    price: 15
    minimum_age: 14
    bring: {es: Trae zapatillas limpias., eu: Ekarri zapatila garbiak.}
  tennis:
    name: {es: Tenis, eu: Tenisa}
    words: [tenis]
    days: [sat]
    time: 10:00-11:30
    places: 6
    price: 32
    minimum_age: 8
    bring: {es: Te prestamos la raqueta., eu: Erraketa guk utziko dizugu.}

# The card's price for a year.
fares:
  general:
    name: {es: General, eu: Orokorra}
    words: [general, normal, adulto, adulta, mayor de edad, mayor de 18, orokor, arrunt, heldu, adinez nagusi]
    price: 180
  child:
    name: {es: Menores de 18, eu: 18 urtetik beherakoak}
    words: [menor, infantil, niño, niña, haur, ume, adingabe, 18 urtetik behera]
    price: 70
  student:
    name: {es: Estudiantes, eu: Ikasleak}
    words: [estudiante, ikasle]
    price: 110
  unemployed:
    name: {es: Personas en paro, eu: Langabeak}
    words: [paro, parado, parada, desempleo, desempleado, desempleada, langabe, langabezia]
    price: 60
  senior:
    name: {es: Mayores de 65, eu: 65 urtetik gorakoak}
    words: [mayor de 65, mayores, jubilado, jubilada, pensionista, adineko, erretiratu, jubilatu, pentsiodun, 65 urtetik gora]
    price: 75
