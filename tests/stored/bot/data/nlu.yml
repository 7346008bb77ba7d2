version: "3.1"
nlu:
- intent: greet
  metadata: {language: es}
  examples: |
    - hola
    - buenos días
    - muy buenas tardes
- intent: move
  metadata: {language: es}
  examples: |
    - cámbiame de [Tolosa]{"entity": "city", "role": "from"} a [Getxo]{"entity": "city", "role": "to"}
    - quiero ir a [San Sebastián](city)
    - quiero cambiar de centro
- synonym: Donostia
  examples: |
    - San Sebastián
- lookup: city
  examples: |
    - Eibar
    - Getxo
rules:
- rule: greet
  steps: [{intent: greet}, {action: utter_greet}]
