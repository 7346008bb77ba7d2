from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.results import Prediction, Result
from rasa_nluxfer.experiments.comparison import Comparison
from rasa_nluxfer.experiments.jobs import Job, Split
from rasa_nluxfer.experiments.variants import Variant, combine, name_variants, rivals
from rasa_nluxfer.selection.options import SelectionOptions

SELECTOR, AUGMENTER = ({"name": f"rasa_nluxfer.{name}"} for name in ("ExampleSelector", "BackTranslationAugmenter"))
TOKENIZER = {"name": "WhitespaceTokenizer"}


def config(*steps):
    return Config(Path("config.yml"), {"pipeline": list(steps)}, "es", {})


def compare(first, second, copies=1):
    """From two (seeds, messages) tables of right answers."""

    def results(row):
        marks = ((n, Prediction("yes" if right else "no", 1.0)) for n, right in enumerate(row))
        return [Result(Example(str(n), "yes"), "es", str(n), guess, ()) for n, guess in marks] * copies

    return Comparison({Variant(name): list(map(results, rows)) for name, rows in (("a", first), ("b", second))})


def verdict(*tables, **options):
    return compare(*tables, **options).differences[0].verdict


def right(count, of=200):
    return np.arange(of) < count


def test_pairing_finds_a_gain_that_the_separate_intervals_hide():
    comparison = compare([right(100)] * 3, [right(112)] * 3)
    first, second = (comparison.scores(variant, "es")["intent_accuracy"] for variant in comparison.runs)
    gain = comparison.differences[0]
    assert second.low < first.high and (gain.variant, gain.against, gain.verdict) == ("b", "a", "better")
    assert (gain.value, gain.count, gain.different) == (pytest.approx(0.06), 200, 12)
    margin = 1.96 * (0.06 * 0.94 / 200) ** 0.5
    assert (gain.low, gain.high) == pytest.approx((0.06 - margin, 0.06 + margin), abs=0.006)
    assert verdict([right(112)], [right(100)]) == "worse"


def test_one_lucky_seed_is_noise():
    comparison = compare([right(100)] * 3, [right(160), right(99), right(98)])
    assert comparison.differences[0].value > 0.09
    assert comparison.summary(["intent_accuracy"]).startswith("Every difference is noise")


def test_a_few_messages_prove_nothing_however_often_they_are_repeated():
    gain = compare([right(100)] * 5, [right(105)] * 5, copies=4).differences[0]
    assert gain.low > 0 and (gain.verdict, gain.explained_verdict) == ("noise", "noise: they differ on only 5")
    assert verdict([right(100)], [right(100)]) == "same"


def test_equal_variants_are_seldom_told_apart():
    random = np.random.default_rng(0)

    def trained(ease):
        return random.random((3, len(ease))) < ease + random.normal(0, 0.02, (3, 1))

    verdicts = [verdict(trained(ease), trained(ease)) for ease in random.beta(2, 0.5, (60, 60))]
    assert verdicts.count("noise") >= 57


def test_variants_are_named_and_paired_by_what_sets_them_apart():
    variants = combine(["a"], ["zero-shot", "bilingual"], False, [], [12, 24, 48])
    names = name_variants(variants)
    assert [(names[later].split()[-1], names[earlier].split()[-1]) for later, earlier in rivals(variants)] == [
        *((budget, "zero-shot") for budget in ("12", "24", "48")),
        ("24", "12"),
        ("48", "24"),
    ]
    variants = combine(["a", "b"], ["bilingual"], True, [], [])
    assert list(name_variants(variants).values())[:2] == ["a, not augmented", "a, augmented"]
    assert len(list(rivals(variants))) == 4


def test_augmentation_is_the_configs_own_or_the_default():
    own = AUGMENTER | {"swaps": 5}
    assert Variant("a", augmented=True).adapt(config(own, TOKENIZER)).pipeline == [own, TOKENIZER]
    assert Variant("a", augmented=False).adapt(config(own, TOKENIZER)).pipeline == [TOKENIZER]
    assert Variant("a", augmented=True).adapt(config(SELECTOR, TOKENIZER)).pipeline == [SELECTOR, AUGMENTER, TOKENIZER]


def test_a_budget_picks_as_the_configs_selector_would_and_in_its_place():
    steps = config(SELECTOR | {"method": "hybrid"})
    variant = Variant("a", budget=4)
    assert variant.adapt(steps).pipeline[0]["budget"] == 0
    assert variant.selection(steps) == SelectionOptions(method="hybrid")
    assert replace(variant, method="random").selection(steps) == SelectionOptions(method="random")


@pytest.fixture
def training(nlu):
    hola, kaixo = Example("hola", "greet"), Example("kaixo", "greet", language="eu")
    examples = [
        hola,
        kaixo,
        Example("aupa", "greet", language="eu", source=hola.id),
        Example("holi", "greet", source=hola.id, made_by="paraphrase"),
        Example("ola", "greet", language="eu", source=hola.id, made_by="translation"),
        Example("buenas", "greet", language="es", source=kaixo.id, made_by="translation"),
    ]
    split = Split(0, nlu(examples), [], True, "es", [])

    def texts(variant):
        job = Job(config(), variant, split, variant.trains_on("eu", ["es", "eu"]), "eu")
        return {example.text for example in job.training().examples}

    return texts


def test_a_regime_also_drops_what_a_machine_made_from_the_other_language(training):
    assert training(Variant("a", "zero-shot")) == {"hola", "holi"}
    assert training(Variant("a", "monolingual")) == {"kaixo", "aupa", "ola"}
    assert len(training(Variant("a", "bilingual"))) == 6


def test_a_budget_picks_translations_by_their_sources(training, monkeypatch):
    shown = []
    monkeypatch.setattr("rasa_nluxfer.selection.methods.select", lambda pool, n, **_: shown.extend(pool) or shown[:n])
    assert training(Variant("a", "bilingual", budget=1)) == {"hola", "holi", "aupa"}
    assert [example.text for example in shown] == ["hola", "kaixo"]
    assert training(Variant("a", "monolingual", budget=1)) == {"aupa"}
