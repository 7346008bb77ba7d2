import pytest

from rasa_nluxfer import NLU, Example
from rasa_nluxfer.models.intents.numbers import BareNumbers, is_small_number


@pytest.mark.parametrize(
    ("intents", "stand_in"),
    [
        ({"it's 123": "inform", "[blue](colour)": "inform", "top 10": "list"}, "it's 123"),
        ({"$10": "inform", "5000": "inform", "top 10": "list"}, "$10"),
        ({"1": "hours", "2": "prices"}, None),
        ({"+1": "agree", "100%": "agree", "1": "agree", "nope": "refuse"}, None),
        ({"10/10": "praise", "a table for [6](size)": "answer", "[six](size)": "answer"}, "a table for 6"),
        ({"25": "age", "31": "age", "7:30": "hour", "18:00": "hour"}, None),
        ({"0% APR": "financing", "can I pay in [March](month)": "financing"}, None),
        ({"wake me at 7": "alarm", "[noon](time)": "alarm"}, None),
    ],
)
def test_a_number_has_a_stand_in_only_where_the_bot_shows_whose_it_is(example, intents, stand_in):
    assert BareNumbers.fit(example(*pair) for pair in intents.items()).number == stand_in


def test_a_small_number_may_have_marks_but_no_letters():
    assert all(map(is_small_number, ["5", "18:30", "3,5 €", "٤٢"]))
    assert not any(map(is_small_number, ["", "?", "5 pm", "A1", "600123456", "2*3"]))


@pytest.mark.slow
def test_a_trained_bot_takes_any_small_number_for_an_answer(train_nlu):
    data = """\
nlu:
- intent: inform
  examples: |
    - it's 123
    - [blue](colour)
- intent: deny
  examples: |
    - no
    - n
    - -1
"""
    names = ["BoundedTokenizer", "MultilingualEncoder", "IntentClassifier"]
    bot = train_nlu([{"name": f"rasa_nluxfer.{name}"} for name in names], data, language="en")
    for intent in (bot.parse(number)["intent"] for number in ("5", "9", "42", "3.5")):
        assert intent["name"] == "inform" and intent["confidence"] > 0.7
    assert bot.parse("-1")["intent"]["name"] == "deny"


@pytest.mark.parametrize("idiom", ["+1", "100%", "1"])
def test_an_idiom_keeps_its_intent_and_lends_it_to_no_other_number(tiny_encoder, idiom):
    examples = [Example(idiom, "agree"), Example("vale", "agree"), Example("nunca", "refuse"), Example("no", "refuse")]
    nlu = NLU.train(examples, encoder=tiny_encoder, fallback={"threshold": 0})
    assert nlu.parse(idiom).intent.name == "agree"
    for parse in nlu.parse(["4", "100", "$20"]):
        assert {intent.name: intent.confidence for intent in parse.intent_ranking}["agree"] == 0
