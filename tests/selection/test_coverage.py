from collections import Counter

import numpy as np
import pytest

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.selection import coverage, objectives
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.objectives import View

pytestmark = pytest.mark.usefixtures("encoded")


@pytest.fixture(params=["whole", "sampled"])
def any_size(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(coverage, "SAMPLE", 20)


def test_a_smaller_budget_gives_a_prefix(pool, any_size):
    everything = select(pool, 1000)
    assert len(everything) == len(pool)
    for budget in (1, 4, 11, 25):
        assert select(pool, budget) == everything[:budget]


def test_a_second_round_continues_the_first(pool, translated, any_size):
    first = select(pool, 7)
    assert first + select(pool, 8, existing=translated(first)) == select(pool, 15)


def test_only_a_sample_is_encoded_and_it_holds_what_is_rare(example, encoded, monkeypatch):
    monkeypatch.setattr(coverage, "SAMPLE", 30)
    rare = [example("adiós", "bye"), example("pista [cubierta](roof)", "book")]
    picks = select([example(f"pista número {n}", "book") for n in range(500)] + rare, 2)
    assert len(encoded) == 30
    assert set(picks) == set(rare)


def test_the_first_picks_hold_every_slot_type(pool):
    assert {span.entity for pick in select(pool, 5) for span in pick.spans} == {"sport", "city", "day"}


def test_new_values_come_before_repeated_ones(example):
    phrases, cities = (
        ["voy a [{}](city)", "viajo hasta [{}](city)", "billete para [{}](city)"],
        ["Getxo", "Irún", "Eibar"],
    )
    picks = select([example(phrase.format(city), "go") for phrase in phrases for city in cities], 3)
    assert {pick.text.split()[-1] for pick in picks} == set(cities)


def test_each_way_of_saying_an_intent_is_picked(example):
    ways = ["anula esa reserva hecha", "no podré ir finalmente", "borra mi cita anterior"]
    examples = [example(f"{way} {tail}", "cancel") for way in ways for tail in ("ya", "gracias", "hoy", "porfa")]
    picks = select([*examples, example("hola", "greet")], 4)
    assert {pick.text.rsplit(" ", 1)[0] for pick in picks} == {*ways, "hola"}


def test_sentences_with_no_entity_are_picked_too(example):
    marked = [f"{start}[{kind} {n}]({kind})" for kind in "abcdef" for n in "xyz" for start in ("", "es ")]
    plain = ["mañana", "el lunes", "esta tarde", "20 euros", "son 35"]
    picks = select([example(text, "inform") for text in marked + plain], 7)
    assert sorted(any(map(str.isdigit, pick.text)) for pick in picks if not pick.spans) == [False, True]


def test_a_respelling_of_a_pick_comes_last(example, translated):
    same = [example(text, "book") for text in ("pista de [pádel](sport)", "¡Pista de [padel](sport)!")]
    others = [example(text, "book") for text in ("reserva", "quiero jugar")]
    assert select(same + others, 4)[-1] in same
    assert select(same + others, 3, existing=translated(same[:1]))[-1] == same[1]


def test_the_new_language_may_have_intents_and_slots_of_its_own(pool, example):
    assert len(select(pool, 8, existing=[example("[bertso](art) saioa", "verse", "eu")])) == 8


def test_separation_equals_a_ridge_regression_on_the_picks(pool):
    examples = [*pool, Example("otra cosa", "other")]
    view = View.of(examples, coverage.encode_cached(None, [e.text for e in examples]), len(examples), Counter())
    objective, picks = objectives.Separation(view), [0, 17, 22, 30]
    targets = objective.errors.copy()
    objective.add(picks[:3])
    objective.add(picks[3:])
    kernel = view.similarity[np.ix_(picks, picks)] + objective.RIDGE * np.eye(len(picks))
    fitted = view.similarity[:, picks] @ np.linalg.solve(kernel, targets[picks])
    np.testing.assert_allclose(objective.errors, targets - fitted, atol=1e-5)
