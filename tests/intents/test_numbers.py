import pytest

from rasa_nluxfer.models.intents.model import is_small_number, number_stand_in


@pytest.mark.parametrize(
    ("intents", "stand_in"),
    [
        ({"it's 123": "inform", "[blue](colour)": "inform", "top 10": "list"}, "it's 123"),
        ({"$10": "inform", "5000": "inform", "top 10": "list"}, "$10"),
        ({"1": "hours", "2": "prices"}, None),
        ({"0% APR": "financing", "can I pay in [March](month)": "financing"}, None),
        ({"wake me at 7": "alarm", "[noon](time)": "alarm"}, None),
    ],
)
def test_a_number_has_a_stand_in_only_where_the_bot_shows_whose_it_is(example, intents, stand_in):
    assert number_stand_in(example(*pair) for pair in intents.items()) == stand_in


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
"""
    names = ["BoundedTokenizer", "MultilingualEncoder", "IntentClassifier"]
    bot = train_nlu([{"name": f"rasa_nluxfer.{name}"} for name in names], data, language="en")
    for intent in (bot.parse(number)["intent"] for number in ("5", "9", "42", "3.5")):
        assert intent["name"] == "inform" and intent["confidence"] > 0.7
