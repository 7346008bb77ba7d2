import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.translator import codes_with_script


def test_default_models():
    auto = TranslatorOptions("auto")
    names = [auto.for_direction(*pair).name for pair in (("es", "eu"), ("eu", "es"), ("pt-br", "en"))]
    assert names == ["HiTZ/mt-hitz-es-eu", "HiTZ/mt-hitz-eu-es", "Helsinki-NLP/opus-mt-pt-en"]


def test_a_translator_for_each_direction():
    settings = TranslatorOptions({"eu>es": "apertium"})
    assert settings.for_direction("eu", "es").name == "apertium"
    assert settings.for_direction("es", "eu") is None


def test_nllb_codes():
    for language, code in {"eu": "eus_Latn", "ar": "arb_Arab", "zh": "zho_Hans", "zh-tw": "zho_Hant"}.items():
        assert code in codes_with_script(language)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"translator": "chat", "chat_model": "m"}, "no default server"),
        ({"translator": ["apertium"]}, "auto, apertium"),
        ({"translator": {"es-eu": "apertium"}}, "eu>es: apertium"),
        ({"chat_url": "127.0.0.1:8080"}, "an address such as"),
        ({"chat_url": "http://me:secret@127.0.0.1/v1"}, "NLUXFER_CHAT_KEY"),
        ({"chat_url": "http://127.0.0.1/v1?key=secret"}, "NLUXFER_CHAT_KEY"),
        ({"translation_file": None}, "a file's path"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(UserError, match=message) as raised:
        TranslatorOptions.from_options(options)
    assert "secret" not in str(raised.value)
