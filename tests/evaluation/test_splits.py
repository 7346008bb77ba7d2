from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.evaluation.splits import deal_folds, detect_languages, find_overlap, without

OTHERS = [Example(f"otra {n}", "swim") for n in range(8)]


@pytest.mark.parametrize("seed", range(5))
def test_a_sentence_stays_with_all_that_came_from_it(seed):
    source = Example("quiero nadar", "swim", language="es")
    translation = Example("igeri egin nahi dut", "swim", language="eu", source=source.id)
    family = [
        source,
        translation,
        Example("deseo nadar", "swim", language="es", source=source.id, made_by="paraphrase"),
        Example("igeri egin gura dut", "swim", language="eu", source=translation.id, made_by="paraphrase"),
        Example("¡Quiero nadar!", "other", language="es"),
    ]
    folds = deal_folds(OTHERS + family, 5, seed)
    assert len({folds[example] for example in family}) == 1


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["es", "eu"])), min_size=5, max_size=60))
def test_folds_are_even_and_ignore_the_files_order(cells):
    examples = [Example(f"text {n}", intent, language=language) for n, (intent, language) in enumerate(cells)]
    folds = deal_folds(examples, 5, 0)
    assert folds == deal_folds(examples[::-1], 5, 0)
    assert set(folds.values()) == set(range(5))
    counts = Counter((example.intent, example.language, fold) for example, fold in folds.items())
    for cell in set(cells):
        sizes = [counts[(*cell, fold)] for fold in range(5)]
        assert max(sizes) - min(sizes) <= 1


def test_the_seed_changes_the_folds():
    assert deal_folds(OTHERS, 4, 0) != deal_folds(OTHERS, 4, 1)


def test_a_machines_example_without_its_source_is_never_held_out():
    orphan = Example("huérfana", "swim", source="gone", made_by="paraphrase")
    assert deal_folds([*OTHERS, orphan], 2, 0)[orphan] == -1


def test_more_folds_than_examples_are_refused():
    with pytest.raises(UserError, match=r"9 folds need 9 .* has 8"):
        deal_folds(OTHERS, 9, 0)


def test_a_fold_loses_the_synonyms_that_only_held_out_examples_give(nlu, example):
    kept, held = (example(f'[{text}]{{"entity": "town", "value": "{text}a"}}') for text in ("Bilb", "Donosti"))
    listed = {"Vitoria": "Gasteiz"}
    data = nlu([kept, held], synonyms={"Bilb": "Bilba", "Donosti": "Donostia", **listed}, listed_synonyms=listed)
    assert without(data, {held}).synonyms == {"Bilb": "Bilba", **listed}


def test_an_unlabelled_test_file_is_counted_in_its_own_language(nlu):
    basque = ["igeri egin nahi dut bihar", "zenbat balio du urteko txartelak", "noiz irekitzen duzue igerilekua", "ok"]
    tests = nlu([Example(text, "ask") for text in basque], "eu.yml")
    tests.entries += nlu([Example("quiero nadar mañana", "ask"), Example("vale", "ask")], "es.yml").entries
    detected = detect_languages(tests, nlu([Example("kaixo", "greet", language="eu")]), "es")
    assert list(detected.values()) == ["eu"] * 4 + ["es"] * 2


def test_overlap_names_both_files_and_rows(nlu):
    source = Example("¿Hay pádel?", "ask")
    training = nlu([Example("?", "ask"), source])
    tests = [Example("hay pa\u0301del", "ask"), Example("!", "ask"), Example("padelik?", "ask", source=source.id)]
    assert list(map(str, find_overlap(training, nlu(tests, "test.yml")))) == [
        "test.yml, line 1: 'hay pa\u0301del' repeats '¿Hay pádel?' (train.yml, line 2)",
        "test.yml, line 3: 'padelik?' is a translation or paraphrase of '¿Hay pádel?' (train.yml, line 2)",
    ]
