import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.models.entities.lexicon import Lexicon
from rasa_nluxfer.models.entities.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("quiero el abono +65", [(16, 19)]),
        ("tengo 65", []),
        ("Tolosako frontoia", [(0, 6)]),
        ("Tolosaldea", []),
        ("iremos mañana", []),
        ("en SAN  SEBASTIAN", [(3, 17)]),
    ],
)
def test_lookup_boundaries(example, text, expected):
    entries = ["+65", "Tolosa", "remo", "San Sebastián"]
    lexicon = Lexicon.build([example("[Getxo](city)ko igerilekua")], {}, {"names": entries}, {})
    assert [match[:2] for match in lexicon.matches(text, tokenize(text, {}))] == expected


def test_values_that_differ_by_an_accent_or_a_mark_stay_apart():
    lexicon = Lexicon.build([], {"papá": "father", "papa": "potato", "C#": "csharp", "-5": "minus five"}, {}, {})
    found = [lexicon.value("any", text) for text in ("Papá", "PAPA", "c#", "C", "5")]
    assert found == ["father", "potato", "csharp", None, None]


def test_an_annotated_word_does_not_take_the_value_of_its_accented_twin(example):
    lexicon = Lexicon.build([example("[pate](food)"), example("[pâte](food:dough)")], {"pâte": "dough"}, {}, {})
    assert [lexicon.value("food", text) for text in ("pate", "Pate", "pâte")] == ["pate", "pate", "dough"]


def test_an_annotation_gives_its_value_to_its_own_entity_type(example):
    examples = [example("[mañana](day:tomorrow)"), example("por la [mañana](part:morning)")]
    lexicon = Lexicon.build(examples, {"mañana": "morning"}, {}, {})
    assert (lexicon.value("day", "Mañana"), lexicon.value("part", "mañana")) == ("tomorrow", "morning")


@given(st.text())
def test_units_cover_every_letter_and_digit_once(text):
    covered = [place for start, end in tokenize(text, {}) for place in range(start, end)]
    assert covered == sorted(set(covered))
    assert {place for place, character in enumerate(text) if character.isalnum()} <= set(covered)
    assert not any(text[place].isspace() for place in covered)
