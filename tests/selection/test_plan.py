from functools import partial

import pytest

from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.options import METHODS
from rasa_nluxfer.selection.plan import plan_translations, surplus, thin
from rasa_nluxfer.translation.markers import mark_spans

pytestmark = pytest.mark.usefixtures("encoded")


def test_a_new_bot_gets_the_picks_of_select(pool):
    assert plan_translations(pool, [], [], 9, select, 0) == ([], select(pool, 9))


@pytest.mark.parametrize("method", METHODS)
def test_translated_picks_stay_when_the_data_grows(pool, translated, method):
    pick = partial(select, method=method)
    _, first = plan_translations(pool[::3], [], [], 8, pick, 0)
    done, rest = plan_translations(pool, translated(first[:3]), map(mark_spans, first[:7]), 8, pick, 0)
    assert set(done) == set(first[:3])
    assert set(rest[:4]) == set(first[3:7])
    assert len(set(done + rest)) == 8


def test_more_stored_translations_than_budget(pool):
    assert plan_translations(pool, [], map(mark_spans, pool), 6, select, 0) == ([], select(pool, 6))


def test_people_may_translate_beyond_the_budget(pool, translated):
    assert plan_translations(pool, translated(pool[:5]), [], 3, select, 0) == (pool[:5], [])


def test_examples_without_a_source_use_no_budget(pool, example):
    done, rest = plan_translations(pool, [example("kaixo", "greet", "eu")], [], 4, select, 0)
    assert done == []
    assert {pick.intent for pick in rest} == {"book", "hours", "price", "faq/lockers"}


def test_thinning_keeps_the_picks(pool):
    kept = thin(pool, 12, pool[:3], select, 0)
    assert len(set(kept)) == 12
    assert set(pool[:3]) < set(kept)


@pytest.mark.parametrize("method", METHODS)
def test_thinning_loses_no_intent_or_slot_type(pool, method):
    kept = thin(pool, 1, [], partial(select, method=method), 0)
    assert {example.intent for example in kept} == {example.intent for example in pool}
    assert {span.entity for example in kept for span in example.spans} == {"sport", "city", "day"}
    assert len(kept) <= 8


def test_a_small_source_is_kept_whole_and_not_encoded(pool, encoded):
    assert set(thin(pool, len(pool), [], select, 0)) == set(pool)
    assert encoded == []


def test_a_small_language_is_not_thinned_with_a_large_one(pool, example):
    galician = [example(f"ola {n}", "greet", "gl") for n in range(8)]
    dropped = surplus(pool + galician, 10, [], select, 0)
    assert len(dropped) == len(pool) - 10
    assert set(dropped) < set(pool)
