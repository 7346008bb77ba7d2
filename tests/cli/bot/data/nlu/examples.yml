version: "3.1"

nlu:
  # Greetings
  - intent: saludar
    examples: |
      - hola
      - buenos días
      - muy buenas tardes a todos

  - intent: reservar
    examples: |
      - quiero reservar una pista de [tenis](sport)
      - resérvame una calle de [natación](sport)
      - pista de [pádel](sport) o de [tenis](sport) para hoy
      - quiero hacer una reserva

  - intent: cambiar
    examples: |
      - cámbiame de [Tolosa]{"entity": "city", "role": "from"} a [San Sebastián]{"entity": "city", "role": "to"}
      - quiero cambiar de centro
      - me paso al centro de [Getxo]{"entity": "city", "role": "to"}

  - intent: plazas
    examples: |
      - ¿quedan plazas en la piscina de [Getxo](city)?
      - cuántas plazas libres hay
      - ¿hay sitio todavía?

  - synonym: swimming
    examples: |
      - natación
      - nadar

  - lookup: city
    examples: |
      - Getxo
      - San Sebastián
      - Tolosa
