import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.translation.apertium import Apertium
from tests.translation.stubs import chat_server

pytestmark = pytest.mark.slow

NLU = """version: "3.1"
nlu:
- intent: swim
  metadata: {language: es}
  examples: |
    - deseo nadar en [Getxo](city)
    - dónde está la piscina de [Eibar](city)
    - me gusta nadar
- intent: pay
  metadata: {language: es}
  examples: |
    - cuánto cuesta el abono
    - deseo pagar
"""


@pytest.fixture(autouse=True)
def bot(in_a_bot):
    Path("data").mkdir()
    Path("data/nlu.yml").write_text(NLU, "utf-8")


def run(options=""):
    return CliRunner().invoke(main, ["augment", *options.split()], catch_exceptions=False)


def test_json_has_one_added_example_a_line():
    first, _ = map(json.loads, run("--json").stdout.splitlines())
    assert first == {
        "text": "deseo nadar en Eibar",
        "intent": "swim",
        "entities": [{"entity": "city", "start": 15, "end": 20, "value": "Eibar"}],
        "language": "es",
        "source": "deseo nadar en Getxo",
    }


def test_the_table_shows_kept_and_dropped_with_options_from_the_config(stub):
    Path("config.yml").write_text("pipeline:\n- {name: rasa_nluxfer.BackTranslationAugmenter, pivots: [en], swaps: 5}")
    stub.script = {"halfway": ["quiero pagar", "no quiero pagar"], ("deseo pagar", "en"): ["halfway"]}
    result = run("--swaps 0")
    *_, kept, dropped = (" ".join(line.split()) for line in result.stdout.splitlines())
    assert kept == "deseo pagar quiero pagar kept back-translation (es>en>es, stub)"
    assert dropped.startswith("no quiero pagar dropped: negation flipped")
    assert "15 asked, 1 kept" in result.stderr


def test_yaml_reads_back_and_a_second_run_changes_nothing():
    run("--out data/more.yml")
    written = Path("data/more.yml").read_bytes()
    added = read_nlu(Path("data/more.yml")).examples
    assert {(e.made_by, e.language, len(e.spans)) for e in added} == {("value-swap", "es", 1)}
    run("--out data/more.yml")
    assert Path("data/more.yml").read_bytes() == written


def test_the_users_own_file_is_never_replaced():
    result = run("--out data/nlu.yml")
    assert result.exit_code == 1 and "did not write it" in result.stderr
    assert Path("data/nlu.yml").read_text("utf-8") == NLU


def test_a_failure_names_file_row_and_cause_and_leaves_the_output():
    run("--out more.yml")
    before = Path("more.yml").read_bytes()
    with chat_server(lambda text: (400, {"error": "overloaded"}) if text == "me gusta nadar" else text) as (url, _):
        result = run(f"--to eu --translator chat --chat-url {url} --chat-model m --out more.yml")
    assert result.exit_code == 1 and "nlu.yml, line 8" in result.stderr and "overloaded" in result.stderr
    assert Path("more.yml").read_bytes() == before
    assert "deseo pagar" in Path("translations.jsonl").read_text("utf-8")


def test_the_glossary_is_used_when_it_exists():
    Path("glossary.yml").write_text("terms: [{language: eu, source: pagar, translations: [ordaindu]}]")
    assert json.loads(run("--swaps 0 --json").stdout)["text"] == "deseo ordaindu"


@pytest.mark.skipif(not Apertium().is_installed("es", "en"), reason="needs apertium-eng-spa")
def test_stored_translations_give_the_same_without_the_translator(monkeypatch):
    options = "--translator apertium --pivot en --swaps 0 --json"
    first = run(options)
    monkeypatch.setenv("PATH", "")
    again = run(options)
    assert first.stdout and again.stdout == first.stdout and "Warning" not in again.stderr
    Path("data/nlu.yml").write_text(NLU + "    - quiero pagar ya\n", "utf-8")
    assert "1 sentence lacks a translation" in run(options).stderr


def test_the_bots_encoder_is_used_with_its_options(monkeypatch, labse):
    Path("config.yml").write_text("pipeline: [{name: rasa_nluxfer.MultilingualEncoder, layers: 3, small_table: true}]")
    loaded = []
    monkeypatch.setattr(
        "rasa_nluxfer.augmentation.filters.load_encoder", lambda options: loaded.append(options) or labse
    )
    run()
    run("--model other")
    assert loaded == [EncoderOptions(layers=3, small_table=True), EncoderOptions("other")]
