import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.translator import english_name, model_codes


def test_default_models():
    auto = TranslatorOptions("auto")
    names = [auto.for_direction(*pair).name for pair in (("es", "eu"), ("eu", "es"), ("pt-br", "en"))]
    assert names == ["HiTZ/mt-hitz-es-eu", "HiTZ/mt-hitz-eu-es", "Helsinki-NLP/opus-mt-pt-en"]


def test_a_translator_for_each_direction():
    options = TranslatorOptions({"eu>es": "apertium"})
    assert options.for_direction("eu", "es").name == "apertium"
    assert options.for_direction("es", "eu") is None


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("eu", "eus_Latn"),
        ("ar", "arb_Arab"),
        ("zh", "zho_Hans"),
        ("zh-tw", "zho_Hant"),
        ("zh-hk", "zho_Hant"),
        ("ko", "kor_Hang"),
        ("tl", "tgl_Latn"),
        ("fil", "tgl_Latn"),
        ("no", "nob_Latn"),
        ("nb", "nob_Latn"),
        ("nn", "nno_Latn"),
        ("ps", "pbt_Arab"),
        ("es-419", "spa_Latn"),
        ("sr", "srp_Cyrl"),
        ("sr-latn", None),
    ],
)
def test_nllb_codes(language, code):
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES

    assert next((name for name in model_codes(language) if name in FAIRSEQ_LANGUAGE_CODES), None) == code


def test_a_regional_code_comes_before_the_plain_one():
    codes = model_codes("pt-br")
    assert max(codes.index("pob"), codes.index("pt_BR")) < codes.index("por")


def test_names_give_script_and_region():
    assert list(map(english_name, ["eu", "pt-br", "zh-tw", "zh-hans", "sr_latn", "es-419"])) == [
        "Basque",
        "Portuguese (Brazil)",
        "Chinese (Traditional, Taiwan)",
        "Chinese (Simplified)",
        "Serbian (Latin)",
        "Spanish (Latin America)",
    ]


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
        TranslatorOptions.parse(options)
    assert "secret" not in str(raised.value)
