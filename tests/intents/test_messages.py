"""Messages as people write them."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer import NLU, Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.intents.clauses import MOST_CLAUSES, split_clauses, with_short_values
from rasa_nluxfer.models.spelling import Speller

BOT = {
    "greet": "hello | good afternoon | hola",
    "affirm": "yes | that is correct | sí",
    "thank": "thanks | thank you very much | gracias",
    "leave": "goodbye | see you later | adiós",
    "help": "help | I need help | ayuda",
    "deny": "no | that is wrong | no, gracias",
    "inform": "[blue](colour) | 12 dollars | on Monday",
    "borrow": "I want to borrow a book | lend me a novel | quiero pedir prestado un libro | préstame una novela",
    "renew": "renew my loan | I want to extend my loan | renueva mi préstamo | quiero ampliar el préstamo",
    "hours": "when does the library open | what are the opening hours | ¿a qué hora abre la biblioteca?",
    "fault": "my library card does not work | the catalogue is not loading | no me funciona el carné",
    "opt_out": "I don't want the newsletter | don't send me reminders | no quiero recibir el boletín",
    "hours+renew": "tell me the opening hours and renew my loan",
}


@pytest.fixture(scope="module")
def library(example):
    examples = [example(text, intent) for intent, texts in BOT.items() for text in texts.split(" | ")]
    return NLU.train(examples, entities={"epochs": 1, "exemplars": False})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Hi! My knee hurts a lot. I'd like to borrow a novel, thanks", "borrow"),
        ("buenas quiero ampliar mi préstamo", "renew"),
        ("hey, good morning!", "greet"),
        ("thanks for the help", "thank"),
        ("vale gracias", "affirm"),
        ("ok, bye for now", "leave"),
        ("hmmm", "nlu_fallback"),
        ("thanks I want to borrow a novel", "borrow"),
        ("quiero apmliar el prestamo", "renew"),
        ("I don't want to extend my loan", "deny"),
        ("no me prestes ningún libro", "deny"),
        ("I don't want to borrow a book, just renew my loan", "renew"),
        ("my card is not working", "fault"),
        ("I don't want your reminders", "opt_out"),
        ("yeah, sounds fine", "affirm"),
        ("sí, muchas gracias", "affirm"),
        ("yes, although I need to think it over", "nlu_fallback"),
        ("next Thursday", "inform"),
        ("85 euros", "inform"),
        ("tell me the opening hours, and renew the loan", "hours+renew"),
        ("who painted the Sistine Chapel, and when?", "nlu_fallback"),
    ],
)
def test_the_intent_is_what_the_writer_wants(library, text, intent):
    assert library.parse(text).intent.name == intent


@pytest.mark.slow
def test_two_requests_are_two_parts(library):
    parse = library.parse("Hello! Lend me a book. When does the library open?")
    assert [(parse.text[part.start : part.end], part.intent.name) for part in parse.parts] == [
        ("Hello!", "greet"),
        ("Lend me a book.", "borrow"),
        ("When does the library open?", "hours"),
    ]
    assert parse.intent.name in ("borrow", "hours")


def test_an_example_keeps_its_intent_without_capitals_and_punctuation(tiny_encoder):
    texts = {"¿QUÉ TAL?": "greet", "Que tal vez, Sí.": "doubt", "¡Tal QUE!": "other"}
    nlu = NLU.train([Example(*pair) for pair in texts.items()], encoder=tiny_encoder)
    assert [parse.intent.name for parse in nlu.parse(["que tal", "que tal vez si", "tal que"])] == [*texts.values()]


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("hola,quiero nadar. ¿Y tú?", ["hola", "quiero nadar.", "¿Y tú?"]),
        (
            "thanks pay 1.250,50 € at 18:30 to ana@example.com please",
            ["thanks", "pay 1.250,50 € at 18:30 to ana@example.com", "please"],
        ),
        ("tenis y pádel", ["tenis y pádel"]),
        ("no quiero nadar pero quiero correr", ["no quiero nadar", "quiero correr"]),
        ("你好，我想游泳", ["你好", "我想游泳"]),
    ],
)
def test_clauses(text, clauses):
    assert [text[start:end] for start, end in split_clauses(text, at_courtesies=True)] == clauses


@given(
    st.lists(st.sampled_from(["hi", "y", "and", "nadar", ",", ". ", " ", "¿", "\n", "🏊", "。", "gracias"])).map(
        "".join
    )
)
def test_clauses_are_few_in_order_and_inside_the_text(text):
    ranges = split_clauses(text, at_courtesies=True)
    edges = [0, *(edge for pair in ranges for edge in pair), len(text)]
    assert all(a <= b for a, b in pairwise(edges)) and len(ranges) <= MOST_CLAUSES
    assert all(text[start:end].strip() for start, end in ranges)


def test_long_amounts_and_names_are_shortened():
    assert with_short_values("Pay 12,400.75 to Ana de la Torre Gil at 18:30") == "Pay 20 to Ana at 18:30"


@pytest.fixture(scope="module")
def spell(tiny_encoder):
    speller, encoder = (
        Speller.fit([Example("quiero natación en Getxo", "any")]),
        load_encoder(EncoderOptions(tiny_encoder)),
    )
    return lambda text: speller.encode(text, encoder)


def test_typos_and_lost_accents_are_corrected_but_names_are_not(spell):
    assert spell("Qiuero natacion en Getxa").as_read() == "Quiero natación en Getxa"
    assert spell("quieró GETXOn").as_read() == "quieró GETXOn"


@given(
    st.lists(st.sampled_from(["quierro", "qiero", "natacon", "natacio\u0301n", "en", "🏊", "7", ""]), min_size=1).map(
        " ".join
    )
)
def test_a_corrected_message_keeps_its_text_and_offsets(spell, text):
    encoding = spell(text)
    assert encoding.text == text
    covered = np.zeros(len(text), bool)
    for start, end in encoding.offsets:
        assert start < end and " " not in text[start:end]
        covered[start:end] = True
    assert all(inside or character in " \u0301" for inside, character in zip(covered, text))
