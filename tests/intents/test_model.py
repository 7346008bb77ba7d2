import tracemalloc
from dataclasses import replace
from functools import partial
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoding, probes
from rasa_nluxfer.models.intents.discriminant import name_similarity
from rasa_nluxfer.models.intents.model import IntentModel, balanced_weights

THRESHOLD = 0.5  # as in presets/default.yml
WIDTH = 64


@pytest.fixture(autouse=True)
def clouds_have_no_cache(monkeypatch):
    def encode(encoder, texts):
        return (encoder.encode if isinstance(encoder, SimpleNamespace) else partial(encode_cached, encoder))(texts)

    monkeypatch.setattr("rasa_nluxfer.models.intents.model.encode_cached", encode)
    monkeypatch.setattr("rasa_nluxfer.models.intents.model.unrelated", lambda encoder: encode(encoder, probes()))


class Clouds:
    """Stands in for an encoder: each intent is a cloud of points."""

    def __init__(self, intents):
        self.rng = np.random.default_rng(0)
        self.centres = self.rng.normal(size=(intents, WIDTH))
        self.encoder = SimpleNamespace(layer_width=WIDTH, encode=lambda texts: [self.point(0) for _ in texts])

    def point(self, centre):
        row = (centre + self.rng.normal(0, 0.6, WIDTH)).astype(np.float32)
        return Encoding("", self.encoder, row / np.linalg.norm(row), np.zeros((1, 2)), row[None])

    def draw(self, counts):
        intents = np.repeat(np.arange(len(counts)), counts)
        return [Example(str(n), f"i{i:03}") for n, i in enumerate(intents)], [
            self.point(self.centres[i]) for i in intents
        ]


def test_a_retrieval_intent_is_as_sure_as_its_keys_together():
    clouds = Clouds(12)
    examples, encodings = clouds.draw([6] * 12)
    keyed = [replace(e, intent=f"faq/{e.intent}") if e.intent < "i010" else e for e in examples]
    model = IntentModel.fit(keyed, encodings)
    assert model.intents == ["faq", "i010", "i011"]
    between_two_keys = clouds.point((clouds.centres[0] + clouds.centres[1]) / 2)
    chances = model.probabilities([between_two_keys, *clouds.draw([1] * 12)[1]])
    assert chances.argmax(axis=1).tolist() == [0] * 11 + [1, 2]
    assert (chances.max(axis=1) > 0.95 * chances.sum(axis=1)).all()


@pytest.mark.parametrize(
    "counts", [[5], [1, 1], [3, 3], [2000, 3, 1], [1, 4] * 250], ids=lambda c: f"{len(c)}-{sum(c)}"
)
def test_any_number_of_intents_and_examples(counts):
    clouds = Clouds(len(counts))
    model = IntentModel.fit(*clouds.draw(counts))
    chances = model.probabilities(clouds.draw([4] * len(counts))[1])
    right = chances[np.arange(len(chances)), np.repeat(np.arange(len(counts)), 4)]
    assert np.mean(right > THRESHOLD) > 0.9
    assert (chances >= 0).all() and (chances.sum(axis=1) <= 1 + 1e-6).all()


def test_intents_are_kin_by_the_words_of_their_names():
    kin = name_similarity(["cancel_booking", "cancelBooking+thanks", "cancel-course", "greet", "_"])
    assert kin[0].tolist() == pytest.approx([1, 0.9 * 2 / 6**0.5, 0.45, 0, 0])
    assert np.allclose(kin.diagonal(), 1)


def test_the_order_of_examples_does_not_matter():
    examples, encodings = Clouds(3).draw([9, 9, 9])
    names = encodings[0].encoder.encode("abc")
    encodings[0].encoder.encode = lambda texts: names
    first, second = (IntentModel.fit(examples[::way], encodings[::way]) for way in (1, -1))
    assert np.array_equal(first.probabilities(encodings), second.probabilities(encodings))


def test_memory_grows_no_faster_than_the_data():
    def peak(count):
        data = Clouds(50).draw([count // 50] * 50)
        tracemalloc.start()
        IntentModel.fit(*data)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(20_000) < 6 * peak(5_000)


def test_derived_examples_never_outweigh_real_ones():
    real = [Example(f"text {n}", "book", language="es") for n in range(20)]
    derived = [
        Example(f"{e.text} {code} {n}", "book", language=code, source=e.id, made_by="translation")
        for e, code, n in product(real, ("eu", "ca", "gl"), range(5))
    ]
    weights = balanced_weights(real + derived)
    assert 0 < weights[20:].sum() <= weights[:20].sum() + 1e-5


@pytest.mark.slow
def test_a_bot_of_sixty_intents_knows_its_own_and_refuses_the_rest(labse):
    verbs = ["erreserbatu", "ezeztatu", "ordaindu", "aldatu", "ikusi", "alokatu"]
    things = ["pista", "igerileku", "frontoi", "ikastaro", "txartel", "armairu", "gela", "bizikleta", "pala", "sauna"]
    forms = ["{t} bat {v} nahi dut", "{t} bat {v}", "nola {v} {t} bat?", "{t} bat {v} behar dut", "{t} hau {v} mesedez"]
    forms += [
        "{t} bat {v} dezaket?",
        "gaur {t} bat {v}",
        "kaixo, {t} bat {v}",
        "{v} {t} hori",
        "{t} bat {v} nahiko nuke",
    ]
    rows = product(enumerate(product(verbs, things)), forms)
    examples = [Example(form.format(v=verb, t=thing), f"intent_{n:02}") for (n, (verb, thing)), form in rows]
    model = IntentModel.fit(examples, encode_cached(labse, [example.text for example in examples]))
    own, *others = model.probabilities(
        labse.encode(["pista bat erreserbatu nahi dut", "zzkq wwpx", "¿quién pintó el Guernica?"])
    )
    assert own[0] > THRESHOLD
    assert np.max(others) < THRESHOLD
