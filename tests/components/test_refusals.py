import pytest
from rasa.shared.exceptions import RasaException

from rasa_nluxfer.encoder.encoder import Encoder

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_slow_work(monkeypatch):
    monkeypatch.setattr(Encoder, "__init__", lambda *_: pytest.fail("The encoder was loaded."))
    monkeypatch.setattr(Encoder, "encode", lambda *_: pytest.fail("Encoding began."))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"slots": {"epoch": 3}}, "SlotExtractor has no option `epoch`. Did you mean `epochs`?"),
        ({"slots": {"epochs": "many"}}, "SlotExtractor cannot use `epochs: many`"),
        ({"intents": {"ranking_length": -1}}, "Set it to a count"),
        ({"language": {"languages": "es, eu"}}, "a list of language codes"),
        ({"encoder": {"model": "./no/such/folder"}}, "Check the spelling of `model`"),
        ({"encoder": {"model": ["a"]}}, "model"),
    ],
)
def test_bad_options(train_nlu, pipeline, nlu, options, message):
    with pytest.raises(RasaException, match=message):
        train_nlu(pipeline(**options), nlu)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("tokenizer intents encoder", "Move it above IntentClassifier"),
        ("encoder tokenizer intents", "Move it above MultilingualEncoder"),
        ("tokenizer encoder fallback intents", "line .*: FallbackClassifier comes before IntentClassifier"),
        ("tokenizer slots", "Add `- name: rasa_nluxfer.MultilingualEncoder`"),
        ("encoder intents", "Add `- name: rasa_nluxfer.BoundedTokenizer`"),
        ("tokenizer encoder language slots", "Move it above LanguageDetector"),
        ("tokenizer rasa_nluxfer.BackTranslationAugmenter encoder intents", "Move it above WhitespaceTokenizer"),
    ],
)
def test_wrong_order(train_nlu, pipeline, nlu, order, message):
    with pytest.raises(RasaException, match=message):
        train_nlu(pipeline(order), nlu)


def test_overlapping_annotations(train_nlu, pipeline, nlu):
    both = '[Getxo][{"entity": "city"}, {"entity": "venue"}] o'
    with pytest.raises(RasaException, match="city 8-13 overlaps venue 8-13"):
        train_nlu(pipeline(), nlu.replace("[Getxo](city) o", both))


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("- regex: code\n  examples: |\n    - (\\d+\n", "The regex code has a pattern that Python cannot read"),
        (f"- intent: essay\n  examples: |\n    - {'a' * 5001}\n", "intent essay has 5,001 characters"),
    ],
    ids=["regex", "length"],
)
def test_bad_data(train_nlu, pipeline, nlu, item, message):
    with pytest.raises(RasaException, match=message):
        train_nlu(pipeline(), nlu.replace("responses:", f"{item}responses:"))
