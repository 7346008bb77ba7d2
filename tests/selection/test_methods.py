"""What every method promises."""

import random
import tracemalloc
from collections import Counter

import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.selection.methods import STRATEGIES, select
from rasa_nluxfer.selection.options import CLASSES, METHODS, REPRESENTATIONS
from rasa_nluxfer.selection.pool import split_by_language

pytestmark = pytest.mark.usefixtures("encoded")

VARIANTS = [
    {"method": "coverage"},
    {"method": "random"},
    *({"method": "class", "classes": classes} for classes in CLASSES),
    *({"method": "kmeans", "representation": name} for name in REPRESENTATIONS),
    *({"method": "hybrid", "representation": name} for name in ("tfidf", "fasttext")),
    *({"method": "hybrid", "classes": classes} for classes in CLASSES),
]
every_variant = pytest.mark.parametrize("options", VARIANTS, ids=lambda options: "-".join(options.values()))
every_method = pytest.mark.parametrize("method", METHODS)


def test_every_method_is_offered_and_tested():
    assert set(METHODS) == set(STRATEGIES) == {options["method"] for options in VARIANTS}


@every_variant
@pytest.mark.parametrize("budget", [0, 1, 3, 12, 1000])
def test_any_budget_gives_distinct_examples_of_the_pool(pool, options, budget):
    picks = select(pool + pool[:5], budget, **options)
    assert len(picks) == len(set(picks)) == min(budget, len(pool))
    assert set(picks) <= set(pool)


@every_variant
def test_the_order_of_the_files_does_not_matter(pool, example, options, translated):
    examples = [*pool, example("hola", "price")]  # one text under two intents
    existing = translated(pool[:3])
    first = select(examples, 9, seed=7, existing=existing, **options)
    assert (
        select(random.Random(1).sample(examples, len(examples)), 9, seed=7, existing=existing[::-1], **options) == first
    )


@every_variant
def test_translated_examples_are_not_picked_again(pool, options, translated):
    first = select(pool, 10, **options)
    assert set(select(pool, 1000, existing=translated(first), **options)) == set(pool) - set(first)


@every_method
@pytest.mark.parametrize("texts", [["hola"], ["", " ", "\u200b"], ["👍", "👎", "?"], ["a b", "b a", "A B", "b  a"]])
def test_texts_with_little_to_tell_them_apart(method, texts):
    examples = [Example(text, "only") for text in texts]
    assert set(select(examples, 5, method=method)) == set(examples)


@every_method
def test_an_empty_pool_gives_nothing(method):
    assert select([], 5, method=method) == []


@pytest.mark.parametrize("method", ["coverage", "class", "hybrid"])
def test_every_intent_gets_one_before_any_gets_two(pool, method):
    assert len({pick.intent for pick in select(pool, 5, method=method)}) == 5


@pytest.mark.parametrize("method", ["coverage", "class", "hybrid"])
def test_examples_written_in_the_new_language_count(pool, example, method):
    existing = [example(f"kaixo {intent}", intent, "eu") for intent in ("book", "hours", "price")]
    assert {pick.intent for pick in select(pool, 2, method=method, existing=existing)} == {"greet", "faq/lockers"}


@pytest.mark.parametrize("method", ["random", "class"])
def test_another_seed_draws_others(pool, method):
    assert select(pool, 10, method=method, seed=1) != select(pool, 10, method=method, seed=-2)


@pytest.mark.parametrize("method", ["class", "hybrid"])
def test_a_small_class_leaves_its_share_to_the_others(pool, method):
    counts = Counter(pick.intent for pick in select(pool, 18, method=method))
    assert counts == {"book": 4, "hours": 4, "price": 4, "greet": 4, "faq/lockers": 2}


@pytest.mark.parametrize("method", ["class", "hybrid"])
def test_slot_types_as_classes(pool, method):
    picks = select(pool, 3, method=method, classes="slots")
    assert all(pick.spans for pick in picks)
    assert {span.entity for pick in picks for span in pick.spans} == {"sport", "city", "day"}


@every_method
def test_memory_does_not_grow_with_the_square_of_the_pool(method):
    def peak(size):
        texts = (f"w{n % 97} w{n % 89} w{n % 83} del {n % 20}" for n in range(size))
        examples = [Example(text, f"i{n % 20}", (Span(0, 2, "thing"),)) for n, text in enumerate(texts)]
        tracemalloc.start()
        try:
            assert len(select(examples, 20, method=method)) == 20
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20_000) < 6 * peak(5_000)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"budget": -1}, "`budget` cannot be -1"),
        ({"method": "best"}, "cannot use `method: best`. Set it to one of: coverage, random"),
        ({"representation": "tfidf"}, "`coverage` does not use `representation`"),
        ({"method": "kmeans", "classes": "slots"}, "`kmeans` does not use `classes`"),
        ({"method": "kmeans", "vectors": "es.vec"}, "Only the representation `fasttext` reads"),
        ({"method": "kmeans", "representation": "fasttext", "vectors": "absent.vec"}, "absent.vec, which is not a"),
        ({"method": "class", "classes": "slots"}, "No example has an entity"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(UserError, match=message):
        select([Example("hola", "greet")], **{"budget": 1, **options})


def test_split_by_language(example):
    spanish, english, unlabelled = example("hola", "greet"), example("hi", "greet", "en"), example("ey", "greet", None)
    basque, french = (
        example(text, "greet", code, source=spanish.id) for text, code in [("kaixo", "eu"), ("salut", "fr")]
    )
    machine = example("aupa", "greet", "eu", source=spanish.id, made_by="translation")
    examples = [spanish, english, unlabelled, basque, french, machine]
    assert split_by_language(examples, "eu") == ([spanish, english, unlabelled], [basque])
    assert split_by_language(examples, "eu", "es") == ([spanish, unlabelled], [basque])
