"""A made-up bot, and an encoder that knows which words two texts share and nothing else."""

import re
import zlib
from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import parse_annotated
from rasa_nluxfer.encoder.encoder import Encoding

WIDTH = 64
PHRASES = {
    "book": ["quiero reservar [{sport}](sport) en [{city}](city)", "resérvame una pista de [{sport}](sport)"],
    "hours": ["a qué hora abre la piscina de [{city}](city)", "horario del frontón en [{city}](city)"],
    "price": ["cuánto cuesta la clase de [{sport}](sport)", "precio del abono", "tarifas para jubilados"],
    "greet": ["hola", "buenos días", "qué tal", "buenas tardes"],
    "faq/lockers": ["hay taquillas", "dónde guardo la mochila el [lunes](day)"],
}


@cache
def word_vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=WIDTH).astype(np.float32)


def bag_of_words(text):
    words = list(re.finditer(r"\w+", text))
    vectors = np.array([word_vector(word[0].lower()) for word in words], np.float32).reshape(-1, WIDTH)
    sentence = vectors.sum(axis=0) / max(float(np.linalg.norm(vectors.sum(axis=0))), 1e-9)
    offsets = np.array([word.span() for word in words], np.int32).reshape(-1, 2)
    return Encoding(text, SimpleNamespace(layer_width=WIDTH), sentence, offsets, vectors.astype(np.float16))


@pytest.fixture
def encoded(monkeypatch):
    """Stands in for the encoder, and lists the texts that were encoded."""
    seen = []

    def encode(encoder, texts):
        seen.extend(texts)
        return [bag_of_words(text) for text in texts]

    for module in ("coverage", "paper"):
        monkeypatch.setattr(f"rasa_nluxfer.selection.{module}.load_encoder", lambda options: options)
        monkeypatch.setattr(f"rasa_nluxfer.selection.{module}.encode_cached", encode)
    return seen


@pytest.fixture(scope="session")
def example():
    def make(annotated, intent, language="es", **labels):
        text, spans = parse_annotated(annotated)
        return Example(text, intent, spans, language, **labels)

    return make


@pytest.fixture(scope="session")
def pool(example):
    values = list(product(["tenis", "pádel", "yoga", "remo"], ["Getxo", "Tolosa", "Irún"]))
    rows = [(p.format(sport=s, city=c), intent) for intent in PHRASES for p in PHRASES[intent] for s, c in values]
    return [example(text, intent) for text, intent in dict.fromkeys(rows)]


@pytest.fixture(scope="session")
def translated():
    """What `import` makes of a person's translations."""
    return lambda picks: [Example(f"eu {pick.text}", pick.intent, (), "eu", pick.id) for pick in picks]
