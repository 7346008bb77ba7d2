"""The reply's language, with LaBSE and the example bot's data."""

from dataclasses import replace
from pathlib import Path

import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_entity
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.models.language_head import Conversation, LanguageHead
from rasa_nluxfer.models.options import LanguageOptions

pytestmark = pytest.mark.slow

IN_BASQUE, IN_SPANISH = (Conversation(code, is_settled=True, has_begun=True) for code in ("eu", "es"))


@pytest.fixture(scope="module")
def head(labse, tmp_path_factory):
    examples = read_nlu(Path(__file__).parents[2] / "example_bot" / "data").examples
    examples = [e for n, e in enumerate(examples) if n % 5 == 0 or e.intent == "change_language"]
    examples += [Example(name, "inform", language="es") for name in ("Ramiro Cuesta Prieto", "Elena Robles")]
    texts, folder = [example.text for example in examples], tmp_path_factory.mktemp("language")
    trained, loaded = (LanguageHead(LanguageOptions(["es", "eu"])) for _ in range(2))
    trained.fit(examples, "es", dict(zip(texts, encode_cached(labse, texts))))
    trained.save(folder)
    loaded.load(folder)
    return loaded


@pytest.fixture
def choose(head, labse, example):
    def run(markup, before):
        message = example(markup)
        entities = [to_entity(span, message.text) for span in message.spans]
        return head.predict(message.text, None, entities, before, labse.encode([message.text])[0])

    return run


@pytest.mark.parametrize(("text", "reply"), [("aupa", "eu"), ("ez", "eu"), ("buenas", "es"), ("18:00", None)])
def test_the_best_guess_wins_the_first_message(choose, text, reply):
    assert choose(text, Conversation("es")).reply == reply


@pytest.mark.parametrize("before", [IN_BASQUE, IN_SPANISH, Conversation("es", has_begun=True)])
@pytest.mark.parametrize(
    "text",
    [
        *("ok", "18:00", "Getxo", "San Sebastián", "María de los Ríos", "maria garcia lopez", "calle de la luna 4"),
        *("Ane Etxeberria Agirre", "jon ander lopez de arana", "[la casa de todos](vendor)"),
        *("Ramiro Cuesta Prieto", "elena robles"),  # in the examples, with no annotation
    ],
)
def test_a_neutral_answer_keeps_the_language(choose, text, before):
    choice = choose(text, before)
    assert choice.reply in (None, before.language) and choice.language == before.language


def test_a_short_switch_is_followed_unless_a_button_sent_it(choose):
    basque, spanish = IN_BASQUE, IN_SPANISH
    assert (choose("no me acuerdo", basque).reply, choose("ez naiz gogoratzen", spanish).reply) == ("es", "eu")
    assert choose("no me acuerdo", replace(basque, from_button=True)).reply is None


@pytest.mark.parametrize(
    ("markup", "locked", "requested"),
    [
        ("dímelo en [euskera](L:eu)", None, "eu"),
        ("¿las clases de yoga son en [euskera](L:eu)?", None, None),
        ("deja de hablar en [euskera](L:eu)", None, None),
        ("deja de hablar en [euskera](L:eu)", "eu", "es"),
        ("prefiero [castellano](L:es) al [euskera](L:eu)", None, "es"),
        ("prefiero [euskera](L:eu) al [castellano](L:es)", None, "eu"),
    ],
)
def test_to_name_a_language_is_not_always_to_ask_for_it(choose, markup, locked, requested):
    before = replace(IN_BASQUE, requested=locked) if locked else IN_SPANISH
    choice = choose(markup.replace("(L:", "(requested_language:"), before)
    assert (choice.requested, choice.reply or before.language) == (requested, requested or "es")


def test_the_channel_can_fix_the_language():
    head = LanguageHead(LanguageOptions(["es", "pt", "pt-br"], metadata_key="locale", metadata_is_fixed=True))
    head.model = head.model.fit([], head.options.languages)
    assert [head.known(code) for code in ("pt_BR", "pt-PT", "ES-419", "fr", None)] == ["pt-br", "pt", "es", None, None]
    before = replace(IN_SPANISH, requested="es", channel_language="pt-PT")
    assert head.predict("quiero saber cuánto cuesta el abono", None, [], before).reply == "pt"
    with pytest.raises(UserError, match="needs a `metadata_key`"):
        LanguageOptions.parse({"metadata_is_fixed": True})
