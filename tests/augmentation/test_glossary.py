from unittest.mock import Mock

import pytest

from rasa_nluxfer.augmentation import glossary
from rasa_nluxfer.augmentation.glossary import add_mixed, rank_words
from rasa_nluxfer.augmentation.report import AugmentationReport
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.markup import annotate
from tests.augmentation.helpers import example

TERMS = {"reservar": ["erreserbatu"], "pista": ["kantxa"], "por favor": ["mesedez"], "mañana": ["bihar"]}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Reservar pistas en [Getxo](city), por favor", ["erreserbatu pistas en [Getxo](city), mesedez"]),
        ("la [pista](place) [para mañana](day)", ["la [kantxa](place) [para bihar](day)"]),
        ('[pista]{"entity": "place", "value": "P"}', ['[kantxa]{"entity": "place", "value": "P"}']),
        ('[pista roja]{"entity": "place", "value": "P"}', []),
        ("hola", []),
    ],
)
def test_words_are_replaced_and_spans_follow(source, expected):
    sources, report = [example(source), example("pista nahi dut", language="eu")], AugmentationReport()
    add_mixed(sources, {"eu": TERMS}, EntityValues(sources), report)
    assert [annotate(made) for made in report.kept] == expected


@pytest.mark.parametrize("label", ["en", None])
def test_a_glossary_is_only_for_the_language_that_it_translates_from(label):
    english = [example(text, language=label) for text in ("pay once", "no, my account")]
    spanish = [example(text, source=english[0].id) for text in ("a las once", "no gracias", "no, no", "no quiero")]
    glossary = {"de": {"once": ["einmal"], "no": ["nein"]}}
    add_mixed(spanish + english, glossary, EntityValues([]), report := AugmentationReport())
    assert [made.text for made in report.kept] == ["pay einmal", "nein, my account"]


@pytest.mark.slow
def test_the_words_that_decide_the_intent_rank_first():
    frames = ["quiero {} la [pista](place)", "por favor {} mi [pista](place)", "quiero {} para hoy", "{} por favor"]
    examples = [example(frame.format(verb), verb) for verb in ("reservar", "anular", "pagar") for frame in frames]
    ranked = rank_words(examples, 20)
    assert set(ranked[:3]) == {"reservar", "anular", "pagar"} and "pista" not in ranked


@pytest.mark.slow
def test_a_large_bots_words_are_ranked_on_a_sample(monkeypatch):
    monkeypatch.setattr(glossary, "MOST_LEARNT", 9)
    monkeypatch.setattr(glossary, "encode_cached", encode := Mock(wraps=glossary.encode_cached))
    examples = [example(f"quiero {verb} la {n}", verb) for verb in ("reservar", "anular") for n in range(200)]
    assert set(rank_words([*examples, example("quiero pagar", "pagar")], 3)) >= {"reservar", "anular"}
    assert sum(len(call.args[1]) for call in encode.call_args_list) < 50
