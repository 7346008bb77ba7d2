import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import rasa_nluxfer
from rasa_nluxfer import NLU, Example, Span, UserError
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.encoder.encoder import Encoder
from tests.conftest import approximately

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored" / "format_1"
TEXTS = ["hola", "quiero reservar en san sebastián", "Eibarren igeri egin nahi dut", "", "zzz 77", "a" * 6000]


def test_a_parse_is_typed_and_has_rasas_shape(trained):
    parse = trained.parse("quiero reservar en San Sebastián")
    assert (parse.intent.name, parse.language, parse.is_fallback) == ("book", "es", False)
    assert [(e.entity, e.start, e.end, e.value) for e in parse.entities] == [("city", 19, 32, "Donostia")]
    shaped = json.loads(json.dumps(parse.to_dict()))
    assert shaped["intent"] == shaped["intent_ranking"][0] == {"name": "book", "confidence": parse.intent.confidence}
    assert shaped["entities"][0]["value"] == "Donostia"


def test_a_list_and_many_threads_give_the_same_answers(trained):
    expected = [trained.parse(text) for text in TEXTS]
    assert trained.parse(TEXTS) == expected and trained.parse([]) == []
    assert trained.parse(iter(TEXTS * 20)) == expected * 20
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(trained.parse, TEXTS * 20)) == expected * 20


def test_a_long_message_is_answered_by_its_start(trained):
    start = "quiero reservar en Getxo, " + "buenos días " * 81
    first, second = trained.parse([start + "quiero reservar en Getxo", start + "Eibarren igeri egin " * 99])
    assert first.text.startswith(start) and len(first.text) > 1_000
    assert (first.intent_ranking, first.entities) == (second.intent_ranking, second.entities)
    assert first.entities[0].value == "Getxo"


def test_a_saved_model_answers_alike_and_can_be_saved_again(trained, tmp_path, monkeypatch):
    trained.save(tmp_path / "first")
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "empty"))
    loaded = NLU.load(tmp_path / "first")
    loaded.save(tmp_path / "first")
    loaded.save(tmp_path / "second")
    first, second = ([p.to_dict() for p in nlu.parse(TEXTS)] for nlu in (trained, NLU.load(tmp_path / "second")))
    assert second == approximately(first)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "second"]


def test_saving_never_replaces_other_files(trained, tmp_path):
    trained.save(tmp_path / "model")
    (tmp_path / "model" / "notes.txt").write_text("mine")
    for folder in (tmp_path, tmp_path / "model", tmp_path / "model" / "notes.txt"):
        with pytest.raises(UserError, match="Name a new or empty folder"):
            trained.save(folder)
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["model.tar.gz", "own_models.tar.gz"])
def test_a_released_archive_gives_its_recorded_answers(name, tmp_path):
    NLU.load(STORED / name).save(tmp_path / "model")
    recorded = json.loads((STORED / "answers.json").read_text("utf-8"))[name]
    for nlu in (NLU.load(STORED / name), NLU.load(tmp_path / "model")):
        for parse, answer in zip(nlu.parse(list(recorded)), recorded.values()):
            assert {i.name: i.confidence for i in parse.intent_ranking} == pytest.approx(answer["intents"], abs=0.02)
            assert [[e.entity, e.start, e.end, e.value, e.role] for e in parse.entities] == answer["entities"]
            assert parse.language == answer["language"]


def test_a_missing_damaged_or_newer_model_is_refused(trained, tmp_path):
    with pytest.raises(UserError, match="There is no model at"):
        NLU.load(tmp_path)
    (tmp_path / "cut.tar.gz").write_bytes((STORED / "model.tar.gz").read_bytes()[:50_000])
    with pytest.raises(UserError, match=r"cut\.tar\.gz is damaged"):
        NLU.load(tmp_path)
    trained.save(tmp_path / "model")
    (tmp_path / "model" / "nlu.json").write_text('{"format": 99}')
    with pytest.raises(UserError, match="Upgrade rasa_nluxfer"):
        NLU.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "There are no examples"),
        (["hola"], {}, "Example 1 is 'hola'"),
        ([Example("hola", "greet", (Span(2, 9, "city"),))], {}, "has a span outside its text"),
        ("no/such/folder", {}, "does not exist"),
        (None, {"preset": "quick"}, "neither a file nor a preset"),
        (None, {"intents": {"shrinkge": 1}}, "Did you mean `shrinkage`"),
        (None, {"fallback": {"threshold": 7}}, "a number from 0 to 1"),
        (None, {"preset": "paper", "encoder": "any"}, "has no MultilingualEncoder"),
    ],
)
def test_bad_input_is_refused_before_any_encoding(data, monkeypatch, given, options, message):
    monkeypatch.setattr(Encoder, "encode", lambda *_: pytest.fail("Encoding began."))
    with pytest.raises(UserError, match=message):
        NLU.train(data if given is None else given, **options)


def test_the_language_of_unlabelled_examples_is_guessed_beside_labelled_ones(tiny_encoder):
    texts = ["quiero reservar una pista para mañana", "cuánto cuesta el abono de la piscina"]
    examples = [*(Example(text, "ask") for text in texts), Example("zenbat balio du", "ask", language="EU")]
    parses = NLU.train(examples, encoder=tiny_encoder).parse([texts[0], "zenbat balio du"])
    assert [parse.language for parse in parses] == ["es", "eu"]


def test_an_explanation_names_examples_values_and_reasons(trained, data, tmp_path):
    trained.save(tmp_path / "model")
    for nlu in (trained, NLU.load(tmp_path / "model")):
        explanation = nlu.explain("quiero reservar en San Sebastián")
        first = explanation.nearest[explanation.parse.intent][0]
        assert (first.file, first.line, first.similarity) == (str(data / "nlu.yml"), 11, pytest.approx(1, abs=1e-3))
        assert "'San Sebastián' has the value 'Donostia', from a synonym" in str(explanation)
        assert explanation.fallback is None and "es 1.00" in explanation.language
    assert "nothing to read" in trained.explain(" ").fallback


@pytest.mark.parametrize("name", ["model.tar.gz", "own_models.tar.gz"])
def test_the_command_explains_the_newest_archive_with_the_bots_files(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED.parent / "bot", tmp_path / "bot"))
    Path("models").mkdir()
    shutil.copy(STORED / name, "models")
    output = CliRunner().invoke(main, ["explain", "hola\x1b"]).output
    assert re.search(r"Intent: greet\n  greet .*\n    .* 'hola' \(data/nlu.yml, line \d+\)", output), output
    assert "\x1b" not in output
    explained = json.loads(CliRunner().invoke(main, ["explain", "--json", "hola"]).stdout.splitlines()[-1])
    assert explained["nearest"]["greet"][0]["text"] == "hola"


def test_what_needs_rasa_says_so(tmp_path, monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("rasa.", "rasa_nluxfer.evaluation.config"))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "rasa", None)
    monkeypatch.chdir(shutil.copytree(STORED.parent / "bot", tmp_path / "bot"))
    assert "`evaluate` needs Rasa 3.6" in CliRunner().invoke(main, ["evaluate"]).output
    with pytest.raises(ImportError, match="IntentClassifier needs Rasa"):
        _ = rasa_nluxfer.IntentClassifier


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_manuals_lines_run(page, data, tmp_path, monkeypatch):
    shutil.copytree(data, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)), names)
    assert (names["result"].intent.name, names["result"].language) == ("book", "eu")


def test_a_configs_paths_start_in_its_folder(data, tiny_encoder, tmp_path, monkeypatch):
    shutil.copytree(STORED.parent / "bot", bot := tmp_path / "bot")
    shutil.copy(STORED / "translations.jsonl", bot)
    (bot / "encoder").symlink_to(tiny_encoder)
    monkeypatch.chdir(tmp_path)
    seen = []
    monkeypatch.setattr("rasa_nluxfer.translation.memory.read_entries", lambda path: seen.append(path) or {})
    assert NLU.train("bot/data", "bot/config.yml").parse("hola").intent.name == "greet"
    assert set(seen) == {Path("bot/translations.jsonl")} and list(Path().iterdir()) == [Path("bot")]
