import random
from dataclasses import replace

import numpy as np
import pytest
import scipy.stats
from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval import metrics as seqeval
from seqeval.scheme import IOB2
from sklearn.metrics import f1_score

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.evaluation import page
from rasa_nluxfer.evaluation.names import Floor
from rasa_nluxfer.evaluation.results import Prediction
from rasa_nluxfer.evaluation.runs import to_prediction
from rasa_nluxfer.evaluation.scores import Resampler, intent_scores


def figures(report, *names, language="overall"):
    return [(report.scores[language][name].value, report.scores[language][name].count) for name in names]


def answers(rows):
    """Pairs from (is right, confidence)."""
    return [(Example(f"t {n}", "a"), Prediction("a" if right else "b", sure)) for n, (right, sure) in enumerate(rows)]


def test_seen_and_unseen_values(report, example, guess):
    pairs = [(example("a [getxo](town)"), guess("a [getxo](town)")), (example("a [Tolosa](town)"), guess())]
    scored = report(pairs, [example("en [Getxo](town)"), example("soy [Tolosa](name)")])
    assert figures(scored, "seen_recall", "unseen_recall", "slot_recall") == [(1, 1), (0, 1), (0.5, 2)]
    assert "seen_recall" not in report(pairs).scores["overall"]


def test_listed_names_count_as_seen(report, nlu, example, guess):
    training = nlu([example("hola")], lookups={"town": ["Tolosa"]}, listed_synonyms={"Bilbo": "Bilbao"})
    assert figures(report([(example("[Tolosa](town) [Bilbo](town)"), guess())], training), "seen_recall") == [(0, 2)]


def test_a_longer_span_is_a_false_positive_and_a_false_negative(report, example, guess):
    scored = report([(example("[Donostia](town)ko"), guess('[Donostiako]{"entity": "town", "value": "Donostia"}'))])
    names = "slot_precision", "slot_recall", "slot_f1", "value_f1", "intent_accuracy", "message_accuracy"
    assert figures(scored, *names) == [(0, 1), (0, 1), (0, 1), (1, 1), (1, 1), (0, 1)]


def test_values_follow_the_bots_synonyms_and_roles_must_match(report, nlu, example, guess):
    training = nlu([example("hola")], synonyms={"Bilbo": "Bilbao"})
    pairs = [
        (example("[bilbo](town)"), guess('[bilbo]{"entity": "town", "value": "Bilbao"}')),
        (example("a [Bilbo](town)"), guess("a [Bilbo](town)")),
        (example('[Irun]{"entity": "town", "role": "to"}'), guess('[Irun]{"entity": "town", "role": "from"}')),
        (example("sin marcar", spans_known=False), guess("[sin](town) marcar")),
    ]
    scored = report(pairs, training)
    assert figures(scored, "slot_f1", "value_f1", "message_accuracy") == [(2 / 3, 3), (1 / 3, 3), (1 / 3, 3)]


def test_cross_validation_says_that_translated_picks_do_not_rank_languages(report, example, guess):
    examples = [example("hola", "greet", language="es"), example("kaixo", "greet", language="eu", source="1")]
    on_tests = report([(each, guess(intent="greet")) for each in examples], [example("buenas", "greet")])
    assert on_tests.warnings() == []
    assert "those of eu rest on translated picks" in replace(on_tests, tests=None).warnings()[0]


def test_each_language_is_scored_apart_and_an_untrained_intent_is_named(report, example, guess):
    pairs = [(example(f"hola {n}", "greet", language="es"), guess(intent="greet")) for n in range(9)]
    pairs.append((example("agur", "goodbye", language="eu"), guess(intent="greet")))
    scored = report(pairs, [example("buenas", "greet")])
    accuracy = {code: scores["intent_accuracy"] for code, scores in scored.to_json().items()}
    assert {code: (s["value"], s["count"]) for code, s in accuracy.items()} == {
        "es": (1, 9),
        "eu": (0, 1),
        "overall": (0.9, 10),
    }
    assert accuracy["es"]["low"] == pytest.approx(scipy.stats.binomtest(9, 9).proportion_ci().low)
    assert accuracy["eu"]["high"] == pytest.approx(scipy.stats.binomtest(0, 1).proportion_ci().high)
    assert scored.warnings() == ["No model can get an intent right that is absent from the training data: goodbye."]
    assert page.doubtful_labels(scored.results) == []

    def failures(text):
        return list(Floor.parse(text).failures(scored.scores))

    assert failures("0.5") == ["eu: intent_accuracy is 0.0000, under 0.5."]
    assert failures("overall:0.9") == failures("ES:message_accuracy=1") == []
    assert failures("fr:0") == ["intent_accuracy has nothing to count in fr."]
    assert failures("slot_f1=0.1") == ["slot_f1 has nothing to count in es, eu."]


@st.composite
def tagged(draw):
    """The tags of six one-letter words, and their spans."""
    tags, spans = [], []
    while len(tags) < 6:
        kind, length = draw(st.sampled_from([None, "a", "b"])), draw(st.integers(1, min(2, 6 - len(tags))))
        spans += [Span(2 * len(tags), 2 * (len(tags) + length) - 1, kind)] if kind else []
        tags += [f"B-{kind}", f"I-{kind}"][:length] if kind else ["O"] * length
    return tags, tuple(spans)


@settings(max_examples=30)
@given(st.lists(st.tuples(tagged(), tagged(), st.booleans()), min_size=1, max_size=6))
def test_slot_scores_equal_seqevals(report, rows):
    rows = [(gold, gold if copied else found) for gold, found, copied in rows]
    pairs = [(Example(f"a b c d e {n}", "i", g[1]), Prediction("i", 1, f[1])) for n, (g, f) in enumerate(rows)]
    scores, tags = report(pairs).scores["overall"], ([g[0] for g, _ in rows], [f[0] for _, f in rows])
    for name in ("f1", "precision", "recall"):
        theirs = getattr(seqeval, f"{name}_score")(*tags, mode="strict", scheme=IOB2, zero_division=0)
        assert (scores[f"slot_{name}"].value if f"slot_{name}" in scores else 0) == pytest.approx(theirs)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([*"abcd", None])), min_size=1, max_size=20))
def test_macro_f1_equals_scikit_learns_and_every_interval_holds_its_value(report, rows):
    scores = report([(Example(f"t {n}", a), Prediction(b, 0.7)) for n, (a, b) in enumerate(rows)]).scores["overall"]
    labels = sorted({name for row in rows for name in row if name})
    theirs = f1_score([a for a, _ in rows], [b or "" for _, b in rows], labels=labels, average="macro")
    assert scores["intent_macro_f1"].value == pytest.approx(theirs)
    assert all(0 <= score.low <= score.value <= score.high <= 1 for score in scores.values())


def test_the_interval_is_the_usual_one_and_translations_do_not_narrow_it(report):
    pairs = answers((n < 160, 0.8) for n in range(200))
    score, usual = report(pairs).scores["overall"]["intent_accuracy"], scipy.stats.binom.interval(0.95, 200, 0.8)
    assert (score.low, score.high) == pytest.approx(np.array(usual) / 200, abs=0.01)
    copies = [(Example(f"eu {e.text}", e.intent, source=e.id), prediction) for e, prediction in pairs]
    doubled = report(pairs + copies).scores["overall"]["intent_accuracy"]
    assert (doubled.low, doubled.high) == pytest.approx((score.low, score.high), abs=0.01)


def test_two_runs_pair_up_resample_by_resample(report):
    runs = [report(answers((n < right, 0.8) for n in range(100))).results for right in (70, 73)]
    worse, better = (intent_scores(run, Resampler([r.group for r in run], 0))["intent_accuracy"] for run in runs)
    assert (better.values >= worse.values).all()


def test_calibration_error_and_the_reliability_plot(report):
    scored = report(answers([(True, 1), (False, 0.9), (True, 0.25), (False, 0.25), (False, 0.25), (False, 0.25)]))
    assert scored.scores["es"]["calibration_error"].value == pytest.approx(0.45 * 2 / 6)
    assert page.reliability(scored.results) == [(0.25, 0.25, 4), (0.95, 0.5, 2)]


def test_the_threshold_parts_right_answers_from_wrong_ones(report):
    scored = report(answers([(True, 0.9)] * 6 + [(False, 0.9)] * 2 + [(False, 0.62)] * 2))
    assert figures(scored, "fallback_threshold", "fallback_answered", "fallback_right") == [
        (0.65, 10),
        (0.8, 10),
        (0.75, 8),
    ]
    assert "0.65" in scored.recommendation() and "80.0%" in scored.recommendation()
    assert report(answers([(False, 0.3)])).recommendation().startswith("No fallback threshold")


@pytest.mark.parametrize(("cost", "best"), [(1, 0.5), (4, 0.8)])
def test_dearer_mistakes_raise_the_threshold(report, cost, best):
    chance = random.Random(0).random
    pairs = answers((chance() < n / 2000, n / 2000) for n in range(2000))
    assert report(pairs, wrong_cost=cost).scores["es"]["fallback_threshold"].value == pytest.approx(best, abs=0.06)


def test_a_wrong_response_spoils_the_message_and_not_the_intent(report, example, guess):
    pairs = [(example(key, f"faq/{key}"), guess(intent="faq", response="faq/hours")) for key in ("hours", "price")]
    scored = report(pairs)
    assert figures(scored, "intent_accuracy", "response_accuracy", "message_accuracy") == [(1, 2), (0.5, 2), (0.5, 2)]
    assert [row[:2] for row in page.confusions(scored.results)] == [("faq/price", "faq/hours")]


def test_entities_that_no_example_could_mark_are_not_scored():
    found = [
        {"entity": "time", "start": 0, "end": 3, "value": {"from": 1}, "extractor": "DucklingEntityExtractor"},
        {"entity": "mood", "value": "calm"},
        {"entity": "town", "start": 4, "end": 9, "value": "Getxo", "extractor": "RegexEntityExtractor"},
    ]
    parse, example = {"entities": found}, Example("hoy Getxo", "ask")
    assert to_prediction(parse, example, ()) == Prediction(None, 0, (Span(4, 9, "town"),))
    assert len(to_prediction(parse, example, {"time"}).spans) == 2


def test_doubtful_labels_and_thin_intents(report, example, guess):
    training = [example(f"en [Getxo](town) {n}", name, language="es") for name in ("ask", "bye") for n in range(4)]
    training += [example(f"Getxon {n}", "ask", language="eu") for n in range(4)]
    pairs = [
        (example("adiós", "ask"), guess(intent="bye", confidence=0.95)),
        (example("pues", "ask"), guess(intent="bye", confidence=0.5)),
        (example("chao Getxo", "bye"), guess("chao [Getxo](town)", "bye")),
        (example("chao Pepe", "bye"), guess("chao [Pepe](town)", "bye")),
        (example("non", "ask", language="eu"), guess(intent="ask")),
    ]
    scored = report(pairs, training)
    assert [result.example.text for result, _ in page.doubtful_labels(scored.results)] == ["adiós", "chao Getxo"]
    needs = {code: page.needs(results, scored.written(code)) for code, results in scored.by_language.items()}
    assert needs == {"es": [page.Need("ask", 4, 2, 2)], "eu": [page.Need("bye", 0, 0, 0)]}


def test_the_first_replys_language_is_scored_where_the_model_chooses_one(report):
    def scores(*replies):
        examples = [Example(f"t {n}", "a", language=code) for n, code in enumerate(["es", "eu", "eu"])]
        parses = [{"intent": {"name": "a"}, "language": reply} for reply in replies]
        return report([(e, to_prediction(parse, e, ())) for e, parse in zip(examples, parses)]).scores

    assert [scores("es", "eu", "es")[code]["reply_language"].value for code in ("es", "eu")] == [1, 0.5]
    assert "reply_language" not in scores(None, None, None)["overall"]
