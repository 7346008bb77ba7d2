"""The augmenter inside real Rasa training."""

import logging

import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_nluxfer.components.augmenter import BackTranslationAugmenter

pytestmark = pytest.mark.slow

NLU = """version: "3.1"
nlu:
- intent: swim
  metadata: {language: es}
  examples: |
    - quiero nadar en [Getxo](city)
- intent: pay
  metadata: {language: es}
  examples: |
    - quiero pagar
- lookup: city
  examples: |
    - Irun
"""


def pipeline(**options):
    """This classifier knows only the very sentences that it was trained on."""
    augmenter = {"name": "rasa_nluxfer.BackTranslationAugmenter", **options}
    return [
        augmenter,
        {"name": "WhitespaceTokenizer"},
        {"name": "KeywordIntentClassifier"},
        {"name": "CRFEntityExtractor"},
    ]


def test_later_components_learn_from_it_and_only_a_correction_retrains(train_nlu, stub, tmp_path, caplog):
    stub.script = {
        "quiero pagar": ["ordaindu nahi dut"],
        "quiero nadar en [Getxo](1)": ["[Getxo](1)n igeri egin nahi dut"],
    }
    caplog.set_level(logging.INFO, "rasa_nluxfer")

    def train():
        return train_nlu(pipeline(translate_to=["eu"]), NLU, tmp_path)

    def trainings():
        return caplog.text.count("BackTranslationAugmenter: ")

    bot = train()
    texts = ["ordaindu nahi dut", "Getxon igeri egin nahi dut", "quiero nadar en Irun"]
    assert [bot.parse(text)["intent"]["name"] for text in texts] == ["pay", "swim", "swim"]
    train()
    assert trainings() == 1
    stored = tmp_path / "translations.jsonl"
    stored.write_text(stored.read_text().replace("ordaindu nahi dut", "ordaindu nahi nuke"))
    assert train().parse("ordaindu nahi nuke")["intent"]["name"] == "pay"
    assert (trainings(), len(stub.calls)) == (2, 2)


def test_a_failing_translator_stops_training(train_nlu, stub, tmp_path):
    stub.fails_on = "quiero nadar en [Getxo](1)"
    with pytest.raises(InvalidConfigException, match="out of memory"):
        train_nlu(pipeline(pivots=["en"]), NLU, tmp_path)
    assert "quiero pagar" in (tmp_path / "translations.jsonl").read_text()


@pytest.mark.parametrize(("options", "message"), [({"pivot": "en"}, "Did you mean `pivots`"), ({"n": 50}, "1 to 10")])
def test_bad_options_are_refused_before_training(options, message):
    with pytest.raises(InvalidConfigException, match=message):
        BackTranslationAugmenter.fingerprint_addon(options)


def test_the_glossary_is_part_of_the_cache_key_unless_turned_off(tmp_path):
    def keys():
        return [BackTranslationAugmenter.fingerprint_addon(options) for options in ({}, {"glossary": None})]

    before = keys()
    (tmp_path / "glossary.yml").write_text("terms: []")
    assert [old == new for old, new in zip(before, keys())] == [False, True]
