"""A translator is judged with the real encoder before its work is stored. The sentences are model-written."""

import random

import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import DEFAULT_ENCODER
from rasa_nluxfer.translation import memory
from rasa_nluxfer.translation.chat import Chat
from rasa_nluxfer.translation.store import read_entries
from tests.translation.stubs import Stub, chat_server

pytestmark = pytest.mark.slow

VERBS = {"reservar": "book", "anular": "cancel", "pagar": "pay for", "cambiar": "change", "ver": "see"}
THINGS = {"la pista": "the court", "el curso": "the course", "mi abono": "my pass", "la cena": "the dinner"}
SOUND = {f"quiero {v} {t}": [f"I want to {VERBS[v]} {THINGS[t]}"] for v in VERBS for t in THINGS}
TEXTS = list(SOUND)
WORDS = ["granite", "whereas", "molecule", "bishop", "nineteen", "harvest", "purple", "treaty", "owl", "thereof"]
BROKEN = {
    "random words": lambda text: [" ".join(random.Random(text).sample(WORDS, 5))],
    "a loop": lambda _: ["ren ren ren ren ren ren"],
    "a refusal": lambda _: ["I'm sorry, but I can't help with that."],
    "nothing": lambda _: [],
    "broken characters": lambda _: ["\ud800\ufffd \x00"],
}


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "translations.jsonl"


def translate(path, translator, texts=TEXTS):
    return memory.Memory(path, DEFAULT_ENCODER).translate(texts, "es", "en", translator)


@pytest.mark.parametrize("count", [2, 5, 20])
@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_translator_stops_before_anything_is_stored(path, fault, count):
    with pytest.raises(UserError, match=f"stub does not translate from es to en.*{TEXTS[0]}"):
        translate(path, Stub({text: BROKEN[fault](text) for text in TEXTS}), TEXTS[:count])
    assert not path.exists()


@pytest.mark.parametrize("count", [1, 2, 20])
def test_one_bad_sentence_does_not_stop_a_sound_translator(path, count):
    assert len(translate(path, Stub(SOUND | {TEXTS[0]: WORDS[:1]}), TEXTS[:count])) == count


def test_a_run_of_hard_sentences_does_not_stop_it_either(path):
    assert len(translate(path, Stub(SOUND | dict.fromkeys(TEXTS[:8], WORDS[:1])))) == len(TEXTS)


def test_a_single_new_sentence_is_judged_with_the_old_ones(path):
    translate(path, Stub(SOUND), TEXTS[1:])
    before = path.read_bytes()
    with pytest.raises(UserError, match="does not translate"):
        translate(path, Stub({text: BROKEN["random words"](text) for text in TEXTS}))
    assert path.read_bytes() == before
    assert len(translate(path, Stub(SOUND | {TEXTS[0]: WORDS[:1]}))) == len(TEXTS)


def test_a_chat_models_refusal_in_words_is_not_stored(path):
    answers = {text: versions[0] for text, versions in SOUND.items()} | {TEXTS[1]: "Lo siento, no puedo ayudarte."}
    with chat_server(answers.get) as (url, _):
        translate(path, Chat(url, "m"), TEXTS[:4])
    assert {entry.text for entry in read_entries(path)} == {TEXTS[0], *TEXTS[2:4]}
