import pytest

NLU = """\
version: "3.1"
nlu:
- intent: greet
  metadata: {language: es}
  examples: |
    - hola
    - hola, buenos días
    - buenas tardes
- intent: greet
  metadata: {language: eu}
  examples: |
    - kaixo
    - egun on
- intent: book
  metadata: {language: es}
  examples: |
    - quiero reservar [yoga](sport) en [Getxo](city)
    - [yoga](sport) en [Getxo](city) o en [Getxo](city)
    - quiero reservar en [San Sebastián](city:Donostia)
- intent: book
  metadata: {language: eu}
  examples: |
    - [Eibar](city)ren igeri egin nahi dut
    - [Donostia](city)ko igerilekua erreserbatu nahi dut
- intent: greet+book
  metadata: {language: es}
  examples: |
    - hola y una pista, gracias
- intent: faq/price
  metadata: {language: es}
  examples: |
    - cuánto cuesta el abono anual
    - precio del abono
- intent: faq/hours
  metadata: {language: es}
  examples: |
    - a qué hora abre la piscina
    - horario de la piscina
- intent: switch
  metadata: {language: es}
  examples: |
    - puedes responder en [euskera](requested_language:eu)
    - háblame en [castellano](requested_language:es)
responses:
  utter_faq/price: [{text: Cuesta poco.}]
  utter_faq/hours: [{text: Abre pronto.}]
"""


@pytest.fixture(scope="session")
def nlu():
    return NLU


@pytest.fixture(scope="session")
def pipeline(tiny_encoder):
    """Makes a pipeline from short names, each with its options if it has any."""
    stock = {"tokenizer": "WhitespaceTokenizer", "synonyms": "EntitySynonymMapper", "fallback": "FallbackClassifier"}
    ours = {
        "encoder": "MultilingualEncoder",
        "intents": "IntentClassifier",
        "slots": "SlotExtractor",
        "language": "LanguageDetector",
    }
    names = {**stock, **{short: f"rasa_nluxfer.{name}" for short, name in ours.items()}}

    def make(order="tokenizer encoder intents slots synonyms language", **options):
        usual = {"encoder": {"model": tiny_encoder}, "slots": {"epochs": 80}}
        return [{"name": names.get(n, n), **usual.get(n, {}), **options.get(n, {})} for n in order.split()]

    return make
