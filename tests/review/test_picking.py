from types import SimpleNamespace

import pytest

from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.review.messages import Message
from rasa_nluxfer.review.picking import Guess, pick


def guess(text, confidence, times=1, **parse):
    found = {"intent": {"name": "faq", "confidence": confidence}, **parse}
    return Guess.of(Message(text, times), lambda _: found, {"city", "city to", "phone"})


@pytest.fixture
def picked(tiny_encoder):
    return lambda guesses, budget: [
        each.message.text for each in pick(guesses, budget, load_encoder(EncoderOptions(tiny_encoder)))
    ]


def test_doubtful_messages_come_first_but_not_twice_over(picked):
    alike = [guess(f"quiero nadar en la piscina grande{end}", 0.2) for end in ("", "s", " ya", " hoy")]
    others = [guess("ZUMBA BIHAR 7", 0.4), guess("kaixo, egun on", 0.99), guess("¿Y el precio?", 0.98)]
    first, second = picked(alike + others, 2)
    assert first.startswith("quiero nadar") and second == "ZUMBA BIHAR 7"
    assert picked(others[::-1] + alike[::-1], 2) == [first, second]


def test_a_common_message_and_a_doubtful_entity_count(picked):
    assert picked([guess("hola", 0.5), guess("agur", 0.5, times=30)], 1) == ["agur"]
    unsure = [{"entity": "city", "start": 0, "end": 5, "confidence_entity": 0.3}]
    assert picked([guess("hola", 0.8), guess("Getxo", 0.9, entities=unsure)], 1) == ["Getxo"]


@pytest.mark.parametrize("texts", [[], ["hola"], ["hola", "agur"]])
def test_a_short_list_is_picked_whole_even_from_a_model_that_never_doubts(picked, texts):
    assert sorted(picked([guess(text, 1.0) for text in texts], 5)) == sorted(texts)


def test_the_row_marks_the_masked_text_with_the_bots_own_entities():
    entities = [
        {"entity": "phone", "start": 12, "end": 18, "value": "600123"},
        {"entity": "city", "role": "to", "start": 2, "end": 7, "value": "GXO"},
        {"entity": "city", "start": 2, "end": 5},
        {"entity": "time", "start": 8, "end": 11},
    ]
    selector = {"all_retrieval_intents": ["faq"], "faq": {"response": {"intent_response_key": "faq/precio"}}}
    row = guess("a Getxo hoy ••••••", 0.5, 2, entities=entities, response_selector=selector)
    row = row.row("es", SimpleNamespace(values_of=lambda entity: ["GXO"]))
    assert (row.message, row.intent) == ("a [Getxo](city to = GXO) hoy [••••••](phone)", "faq/precio")
    assert row.note == "50% sure, sent 2 times"
