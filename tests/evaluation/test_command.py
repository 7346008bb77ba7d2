import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import rasa_nluxfer
from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.cli.evaluate import command
from rasa_nluxfer.core.config import PRESETS
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.evaluation import runs
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.names import TITLES
from rasa_nluxfer.evaluation.report import EvaluationReport
from rasa_nluxfer.evaluation.splits import deal_folds


@pytest.mark.slow
def test_cross_validation_equals_real_models_and_encodes_each_sentence_once(bot, preset, train_nlu, monkeypatch):
    from rasa_nluxfer.encoder.encoder import Encoder

    pipeline = [{"name": "rasa_nluxfer.BackTranslationAugmenter", "swaps": 1}, *preset]
    bot.configure(pipeline)
    data, before, encoded, encode = read_nlu(), bot.files(), Counter(), Encoder.encode
    with monkeypatch.context() as patch:
        patch.setenv("NLUXFER_VECTOR_CACHE", str(bot.path.parent / "vectors"))
        patch.setattr(Encoder, "encode", lambda self, texts: encoded.update(texts) or encode(self, texts))
        results = runs.cross_validate(Config.read(Path("config.yml")), data, 2, 0)
    # A short example may also be another's clause, or a built-in phrase.
    assert {encoded[result.example.text] for result in results if len(result.example.text.split()) > 2} == {1}
    assert [result.example for result in results] == [example for example in data.examples if not example.made_by]
    assert bot.files() == before

    folds, real = deal_folds(data.examples, 2, 0), {}
    for fold in range(2):
        training = [example for example in data.examples if folds[example] != fold]
        model = train_nlu(pipeline, dump_nlu(training, lookups=data.lookups))
        for example in set(data.examples) - set(training):
            parse = model.parse(example.text)
            parse["intent"] = next(guess for guess in parse["intent_ranking"] if guess["name"] != "nlu_fallback")
            real[example] = runs.to_prediction(parse, example, ())
    assert [result.prediction for result in results] == [real[result.example] for result in results]
    assert any(result.prediction.spans for result in results)
    served = [replace(result, prediction=real[result.example]) for result in results]
    scores = json.loads(bot.evaluate("--folds 2 --json").stdout)
    assert (
        scores["overall"]["typo_accuracy"]["count"] == len(results) > scores["overall"]["small_talk_accuracy"]["count"]
    )
    clean = {
        code: {k: v for k, v in own.items() if not k.startswith(("typo", "small"))} for code, own in scores.items()
    }
    assert clean == EvaluationReport("", served, "es", data).to_json()


@pytest.mark.slow
def test_selection_and_augmentation_see_only_the_training_part_with_its_languages(bot, preset, monkeypatch):
    selector = {"name": "rasa_nluxfer.ExampleSelector", "target_language": "eu", "method": "random", "budget": 1}
    bot.configure([selector, {"name": "rasa_nluxfer.BackTranslationAugmenter"}, *preset[:3]])
    shown = []
    for component in (rasa_nluxfer.ExampleSelector, rasa_nluxfer.BackTranslationAugmenter):
        monkeypatch.setattr(component, "changes", lambda _, data, encoder: shown.append(set(data.examples)) or ([], []))
    bot.evaluate("--folds 2 --seed 3")
    folds = deal_folds(read_nlu().examples, 2, 3)
    assert shown == [{example for example in folds if folds[example] != fold} for fold in (0, 0, 1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("path", PRESETS.values(), ids=lambda path: path.stem)
def test_each_preset_is_scored(bot, tiny_encoder, path):
    def shrunk(step):
        own = {"model": tiny_encoder} if "model" in step or "MultilingualEncoder" in step["name"] else {}
        depths = {key: 1 for key in ("layers", "tune_layers") if key in step}
        has_epochs = "SlotExtractor" in step["name"] or ("IntentClassifier" in step["name"] and (own or depths))
        return step | own | depths | ({"epochs": 1} if has_epochs else {})

    bot.configure(map(shrunk, Config.read(path).pipeline))
    scores = json.loads(bot.evaluate("--test data --json").stdout)["overall"]
    assert [scores[name]["count"] for name in ("intent_accuracy", "slot_recall")] == [17, 6]


@pytest.mark.slow
def test_test_sentences_are_not_stored(bot, preset, monkeypatch):
    bot.configure(preset[:3])
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(bot.path.parent))
    bot.evaluate("--test test.yml")
    with closing(sqlite3.connect(bot.path.parent / "vectors.sqlite")) as cache:
        texts = {text for example in read_nlu().examples for text in (example.text, example.intent)}
        assert cache.execute("SELECT count(*) FROM vectors").fetchone() == (len(texts),)


@pytest.mark.slow
def test_translations_go_to_copies_and_only_the_augmenters_outlive_a_fold(bot, preset, monkeypatch):
    from rasa_nluxfer.evaluation.graphs import prepared
    from rasa_nluxfer.translation.apertium import Apertium

    asked = []

    def translate(self, texts, source, target, n):
        asked.append(len(texts))
        return ((text, [f"{text} ara"]) for text in texts)

    monkeypatch.setattr(Apertium, "translate", translate)
    monkeypatch.setattr("rasa_nluxfer.evaluation.inputs.cache_folder", lambda: bot.path.parent)
    Path("translations.jsonl").write_text('{"format": 1}\n')
    selector = {"name": "rasa_nluxfer.ExampleSelector", "target_language": "ca", "method": "random", "budget": 2}
    augmenter = {"name": "rasa_nluxfer.BackTranslationAugmenter", "translate_to": ["ca"], "swaps": 0}
    for step, calls in ((selector, [2, 2]), (augmenter, [8, 8])):
        bot.configure([step | {"translator": "apertium"}, *preset[:3]])
        before, data = bot.files(), read_nlu()
        first, again = (prepared(Config.read(Path("config.yml")), data) for _ in range(2))
        assert first == again and set(data.examples) < set(first)
        assert asked == calls and bot.files() == before  # The augmenter's two calls are one for each language.
        asked.clear()


@pytest.mark.slow
def test_an_archive_is_scored_on_test_files_and_can_fail_a_gate(bot, train_nlu):
    archive = train_nlu(list(bot.STOCK), Path("data/nlu.yml").read_text("utf-8")).archive
    result = bot.evaluate(
        f"--model {archive.parent} --test test.yml --json out/s.json --html r.html --fail-under 0.6", 1
    )
    scores = json.loads(Path("out/s.json").read_text("utf-8"))
    assert {code: found["intent_accuracy"]["value"] for code, found in scores.items()} == pytest.approx(
        {"es": 0.5, "eu": 1, "overall": 2 / 3}
    )
    assert scores["es"]["training_overlap"]["value"] == 0.5
    assert re.search(r"Intent accuracy +0.500 \(0.00-1.00\) n=2 +1.000", result.stdout)
    assert re.search(r"test.yml, line \d+: '¡Hola!' repeats 'hola' \(data/nlu.yml, line \d+\)", result.stderr)
    assert "training data: bye" in result.stderr and "es: intent_accuracy is 0.5000, under 0.6" in result.stderr
    assert "agur" in Path("r.html").read_text("utf-8")
    assert json.loads(bot.evaluate("--test test.yml --json --fail-under eu:1").stdout) == scores

    Path("data").rename("elsewhere")
    result = bot.evaluate(f"--model {archive} --test test.yml elsewhere --json")
    assert json.loads(result.stdout)["eu"]["intent_accuracy"]["count"] == 9
    assert "no training data" in result.stderr


@pytest.mark.slow
def test_diet_and_a_response_selector_are_scored(bot):
    faq = "nlu:\n- intent: faq/hours\n  examples: |\n    - horario\n    - a qué hora\n"
    Path("data/faq.yml").write_text(faq + faq[5:].replace("hours", "price").replace("hora", "tasa"), "utf-8")
    small = {"epochs": 1, "number_of_transformer_layers": 0, "run_eagerly": True}
    bot.configure([*bot.STOCK[:2], {"name": "DIETClassifier", **small}, {"name": "ResponseSelector", **small}])
    scores = json.loads(bot.evaluate("--test data --json").stdout)["overall"]
    assert [scores[name]["count"] for name in ("intent_accuracy", "response_accuracy", "slot_recall")] == [21, 4, 6]


@pytest.mark.slow
def test_a_broken_pipeline_or_archive_gets_a_plain_message(bot):
    bot.configure([{"name": "NoSuchComponent"}])
    assert "config.yml: Can't load class for name 'NoSuchComponent'" in bot.evaluate(status=1).stderr
    assert "test.yml is not a whole Rasa model" in bot.evaluate("--model test.yml --test test.yml", 1).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--fail-under 90", 2, "from 0 to 1"),
        ("--fail-under f1=0.9", 2, "slot_f1"),
        ("--fail-under fr:0.9", 1, "es, eu, overall"),
        ("--json data/nlu.yml", 2, "must end in .json"),
        ("--html test.yml/report.html", 2, "not a folder"),
        ("--folds 9", 1, "lower --folds"),
        ("--folds 3 --test test.yml", 2, "cross-validation"),
        ("--model models --config config.yml", 2, "no --config"),
        ("--model models --test test.yml", 1, "no model at models"),
        ("--model models", 1, "tests does not exist"),
        ("--test config.yml", 1, "config.yml has no examples"),
        ("--config other.yml", 1, "--config"),
        ("--data other", 1, "--data"),
        ("test.yml", 2, "Put --test before"),
    ],
)
def test_bad_input_is_refused_before_any_training(bot, arguments, status, message):
    before = bot.files()
    errors = bot.evaluate(arguments, status).stderr
    assert message in errors and "Fold 1" not in errors
    assert bot.files() == before


def test_the_manual_has_each_option_and_score():
    manual = (Path(__file__).parents[2] / "docs/evaluation.md").read_text("utf-8")
    options = {name for parameter in command.params for name in parameter.opts if name.startswith("--")}
    assert set(re.findall(r"^\| `(--[a-z-]+)", manual, re.M)) == options
    assert [name for name in TITLES if f"`{name}`" not in manual] == []
