import json

import pytest

from rasa_nluxfer import NLU
from tests.conftest import approximately

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bot(train_nlu, pipeline, nlu):
    order = "tokenizer encoder intents slots synonyms language ResponseSelector"
    return train_nlu(pipeline(order, ResponseSelector={"epochs": 40, "random_seed": 1}), nlu)


def test_a_parse_has_a_ranking_entities_and_a_language(bot):
    parse = json.loads(json.dumps(bot.parse("Eibarren igeri egin nahi dut")))
    confidences = [guess["confidence"] for guess in parse["intent_ranking"]]
    assert confidences == sorted(confidences, reverse=True) and 0 <= confidences[-1] <= sum(confidences) <= 1 + 1e-6
    assert parse["intent"] == parse["intent_ranking"][0] and parse["intent"]["name"] == "book"
    [city] = parse["entities"]
    assert 0.5 < city.pop("confidence_entity") <= 1
    assert [city[key] for key in ("entity", "start", "end", "value", "extractor")] == [
        "city",
        0,
        5,
        "Eibar",
        "SlotExtractor",
    ]
    assert "role" not in city
    assert parse["language"] == "eu"


@pytest.mark.parametrize("text", ["", "   ", "\u200b", "hola " * 2000], ids=len)
def test_nothing_to_read(bot, text):
    parse = bot.parse(text)
    assert (parse["intent"], parse["entities"]) == ({"name": None, "confidence": 0.0}, [])


def test_a_message_past_the_limit_is_reported(bot, caplog):
    bot.parse("a" * 5001)
    assert "5001 characters was not read" in caplog.text


@pytest.mark.parametrize("text", ["🏊", "\ud83d", "/nonsense{", "\0", "[CLS] [SEP]"], ids=ascii)
def test_odd_messages_get_an_answer(bot, text):
    assert 0 <= bot.parse(text)["intent"]["confidence"] <= 1


def test_combined_intents(bot):
    assert bot.parse("hola y una pista, gracias")["intent"]["name"] == "greet+book"


def test_retrieval_intents_with_the_encoder_as_the_only_featurizer(bot):
    parse = bot.parse("horario de la piscina")
    assert parse["intent"]["name"] == "faq"
    assert parse["response_selector"]["default"]["response"]["intent_response_key"] == "faq/hours"


def test_the_encoder_feeds_diet(train_nlu, pipeline, nlu):
    diet = {"epochs": 300, "random_seed": 1, "entity_recognition": False, "number_of_transformer_layers": 0}
    bot = train_nlu(pipeline("tokenizer encoder DIETClassifier", DIETClassifier=diet), nlu)
    assert [bot.parse(text)["intent"]["name"] for text in ("buenas tardes", "precio del abono")] == ["greet", "faq"]


def test_an_entity_that_an_earlier_extractor_found_is_not_repeated(train_nlu, pipeline, nlu):
    table = "- regex: city\n  examples: |\n    - Getxo(?= o)\nresponses:"
    bot = train_nlu(pipeline("tokenizer encoder RegexEntityExtractor slots"), nlu.replace("responses:", table))
    cities = [e for e in bot.parse("yoga en Getxo o en Getxo")["entities"] if e["entity"] == "city"]
    assert [(e["start"], e["extractor"]) for e in cities] == [(8, "RegexEntityExtractor"), (19, "SlotExtractor")]


def test_a_language_without_spaces_and_a_huge_message(train_nlu, pipeline):
    data = "nlu:\n- intent: swim\n  examples: |\n    - 我想在[北京](city)游泳\n"
    bot = train_nlu(pipeline("rasa_nluxfer.BoundedTokenizer encoder intents slots"), data, language="zh")
    assert [entity["value"] for entity in bot.parse("我想在北京游泳")["entities"]] == ["北京"]
    assert bot.parse("hola " * 200_000)["text_tokens"] == [(0, 0)]


def test_a_long_example_is_learnt(train_nlu, pipeline):
    data = f"nlu:\n- intent: swim\n  examples: |\n    - {'hola ' * 600}en [Getxo](city)\n"
    bot = train_nlu(pipeline("tokenizer encoder intents slots", slots={"epochs": 40}), data)
    assert [(e["start"], e["end"]) for e in bot.parse("hola " * 198 + "en Getxo")["entities"]] == [(993, 998)]
    assert bot.parse("hola " * 198 + "en Getxo Algorta")["entities"] == []


def test_a_bot_with_no_entities_and_no_language_labels(train_nlu, pipeline):
    data = "nlu:\n- intent: greet\n  examples: |\n    - hola\n- intent: bye\n  examples: |\n    - adiós\n"
    parse = train_nlu(pipeline("tokenizer encoder intents slots language fallback"), data).parse("adiós")
    assert (parse["intent"]["name"], parse["entities"], parse.get("language")) == ("bye", [], None)


def test_the_library_answers_as_the_pipeline_does(train_nlu, pipeline, nlu):
    bot = train_nlu(pipeline("tokenizer encoder intents slots synonyms language fallback"), nlu)
    folder = bot.archive.parents[1]
    texts = [
        "yoga en GETXO o en san sebastián",
        "Donostiako igerilekua",
        "precio",
        "zzz qq",
        "ok",
        "7",
        "",
        "a" * 6000,
    ]
    expected = [{k: v for k, v in bot.parse(text).items() if k != "text_tokens"} for text in texts]
    assert {"nlu_fallback", "book"} <= {parse["intent"]["name"] for parse in expected}
    for library in (NLU.load(bot.archive), NLU.train(folder / "nlu.yml", folder / "config.yml")):
        assert [parse.to_dict() for parse in library.parse(texts)] == approximately(expected)
