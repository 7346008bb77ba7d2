"""Entities in messages that hold more than a request, or none."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer import NLU, Example
from rasa_nluxfer.core.examples import Span
from rasa_nluxfer.models.entities.copies import with_copies

TOWNS = ["Leeds", "Bristol", "Oxford", "York"]
PHRASES = {
    "trip": ["I need a train to [{}](town)", "get me a ticket to [{}](town)", "when is the next train to [{}](town)?"],
    "weather": ["is it raining in [{}](town)?", "the forecast for [{}](town)"],
    "remind": [f"remind me to [{task}](task)" for task in ("buy milk", "walk the dog", "pay the rent", "water plants")],
    "greet": ["hello", "hi", "good morning"],
}


@pytest.fixture(scope="module")
def entities(labse, example):
    rows = {(text.format(town), intent) for intent, texts in PHRASES.items() for text in texts for town in TOWNS}
    nlu = NLU.train([example(*row) for row in sorted(rows)])
    return lambda text: [text[entity.start : entity.end] for entity in nlu.parse(text).entities]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hiya! My uncle keeps ferrets. I need a train to Derby, cheers pal", ["Derby"]),
        ("sorry, one more thing: is it rainning in Bristl? thanks", ["Bristl"]),
        ("ugh, the kettle is broken. remind me to wash the car", ["wash the car"]),
        ("my uncle keeps ferrets", []),
        ("good mornnig", []),
        ("how do you make a decent gravy", []),
        # Answers to a form's question, of which the bot has no examples
        ("Llandudno", ["Llandudno"]),
        ("to Llandudno please", ["Llandudno"]),
        ("its kirkcaldy", ["kirkcaldy"]),
        ("Zumarraga please", ["Zumarraga"]),
        ("I live in Llandudno", ["Llandudno"]),
        ("hmm, Llandudno", ["Llandudno"]),
    ],
)
def test_only_requests_and_answers_have_entities(entities, text, expected):
    assert entities(text) == expected


@given(st.text(max_size=9), st.text(min_size=1, max_size=9), st.text(max_size=9))
def test_copies_keep_their_entities_and_the_total_weight(before, name, after):
    example = Example(before + name + after, "x", (Span(len(before), len(before + name), "name"),))
    shown, weights = with_copies([example], np.ones(1))
    assert shown[0].spans[0].text_in(shown[0].text) == name
    assert shown[0].text != example.text == shown[-1].text
    assert len(weights) == len(shown)
    assert weights.sum() == pytest.approx(1)
