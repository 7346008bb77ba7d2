import json
import socket
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

import rasa_nluxfer
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.experiments import search, search_space
from tests.ray_cluster import ray_address  # noqa: F401

CITIES = ["Getxo", "Eibar", "Tolosa", "Bilbao", "Zarautz", "Irun", "Oion", "Lezo", "Bera", "Deba"]
# The tiny encoder has no Greek letters, so only spelling tells the last two intents apart.
SENTENCES = {"swim": "quiero nadar en [{}](city)", "book": "γήπεδο [{}](city)", "greet": "καλημέρα {}"}
CONFIG = """\
# The bot's own comment.
recipe: default.v1
language: es
pipeline:
- name: WhitespaceTokenizer
- name: rasa_nluxfer.MultilingualEncoder
  model: ${ENCODER}
"""


@pytest.fixture
def bot(tmp_path, tiny_encoder, monkeypatch):
    """Writes a bot with these heads, and gives a function that runs `tune` in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENCODER", tiny_encoder)
    (tmp_path / "data").mkdir()
    blocks = [
        f"- intent: {intent}\n  examples: |\n" + "".join(f"    - {text.format(city)}\n" for city in CITIES)
        for intent, text in SENTENCES.items()
    ]
    (tmp_path / "data" / "nlu.yml").write_text("nlu:\n" + "".join(blocks), "utf-8")

    def tune(heads, *arguments):
        (tmp_path / "config.yml").write_text(CONFIG + heads)
        return CliRunner().invoke(main, ["tune", "--storage", "scratch", *arguments], catch_exceptions=False)

    return tune


@pytest.mark.slow
def test_a_population_on_two_nodes_finds_a_schedule_that_replays(bot, ray_address, tmp_path, monkeypatch):  # noqa: F811
    from rasa_nluxfer.experiments import population

    monkeypatch.setattr(search_space, "STAGES", 2)  # Ray starts new workers for each.
    given, run = {}, population.run_trials
    monkeypatch.setattr(population, "run_trials", lambda *a, **k: given.setdefault("reports", run(*a, **k)))
    parameters = population.tune.with_parameters
    monkeypatch.setattr(population.tune, "with_parameters", lambda kind, **k: given.update(k) or parameters(kind, **k))
    heads = "- name: rasa_nluxfer.IntentClassifier\n  tune_layers: 1\n"
    result = bot(heads, "--ray-address", ray_address, "--trials", "2", "--json", "scores.json")
    assert result.exit_code == 0, result.output

    written, scores = (
        (tmp_path / "tuned" / "config.yml").read_text(),
        json.loads((tmp_path / "scores.json").read_text()),
    )
    assert written.startswith(CONFIG + heads)
    [found] = scores["found"]
    assert found["finished"] and found["exchanges"] == 1
    assert len({report["pid"] for report in given["reports"]}) > 1
    assert [variant["scores"]["es"]["intent_accuracy"]["count"] for variant in scores["variants"]] == [6, 6]
    assert list((tmp_path / "scratch").iterdir()) == []

    # A member that took over a checkpoint ends just as one training with its lineage's schedule does.
    heir = next(r for r in given["reports"] if r["done"] and len(set(r["lineage"])) > 1)
    pipeline = Config.read(tmp_path / "tuned" / "config.yml").pipeline
    assert pipeline[-1] == {"name": "rasa_nluxfer.IntentClassifier", "tune_layers": 1, **found["options"]}
    pipeline[-1] |= heir["options"]
    replay = population.start_training(given["task"], pipeline, given["learnt"], given["validation"])
    replay.run()
    assert replay.validate(given["validation"]) == pytest.approx((heir["score"], heir["loss"]), rel=1e-3)

    _, unseen = search.set_aside(read_nlu(), 0)
    assert not set(unseen.examples) & {*given["learnt"], *given["validation"], *given["task"].data.examples}


@pytest.mark.slow
def test_a_budget_too_short_for_any_score_is_refused(bot, ray_address, tmp_path):  # noqa: F811
    heads = "- name: rasa_nluxfer.IntentClassifier\n  tune_layers: 1\n"
    result = bot(heads, "--ray-address", ray_address, "--minutes", "0.0001", "--trials", "2")
    assert "Time ran out before the first trial" in result.stderr
    assert not (tmp_path / "tuned").exists()


def test_a_search_that_is_cut_short_keeps_the_best_members_last_values():
    from rasa_nluxfer.experiments.population import winner

    def report(fitness, lineage, rates):
        options = {"learning_rate": rates, "batch_size": [8] * len(rates), "weight_decay": [0.1] * len(rates)}
        names = [f"run_{number:05}" for number in lineage]
        scores = {"fitness": fitness, "score": fitness, "done": False}
        return {"trial_id": names[-1], "lineage": names, "options": options, **scores}

    task = SimpleNamespace(name="IntentClassifier", place=2, trials=2)
    found = winner(task, [report(0.5, [0], [1e-5]), report(0.2, [1], [5e-5]), report(0.6, [0, 1], [1e-5, 2e-5])])
    assert found.options == {"learning_rate": [1e-5, *[2e-5] * 4], "batch_size": 8, "weight_decay": 0.1}
    assert (found.finished, found.lineage, found.exchanges) == (False, [1, 2], 1)


@pytest.mark.slow
def test_frozen_options_are_searched_with_no_set_up(bot, tmp_path, monkeypatch):
    monkeypatch.setitem(search_space.FROZEN, "IntentClassifier", {"spelling_weight": [0.7, 0]})
    result = bot("- name: rasa_nluxfer.IntentClassifier\n  spelling_weight: 0\n", "--cpus", "1")
    assert result.exit_code == 0, result.output
    assert YAML(typ="safe").load(tmp_path / "tuned" / "config.yml")["pipeline"][-1]["spelling_weight"] == 0.7
    assert "never saw" in result.stdout and "rasa train --config tuned/config.yml" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "config.yml", "--force"], "compared with"),
        (["--out", "data/nlu.yml"], "exists"),
        (["--out", "data/nlu.yml", "--force"], "holds examples"),
        (["--epochs", "9", "3"], "smaller number first"),
        (["--minutes", "nan"], "--minutes"),
        (["--test", "absent.yml"], "absent.yml does not exist"),
        ([], "nothing to search"),
    ],
)
def test_mistakes_are_refused_and_nothing_is_written(bot, tmp_path, arguments, message):
    before = (tmp_path / "data" / "nlu.yml").read_bytes()
    result = bot("- name: DIETClassifier\n", *arguments)
    assert result.exit_code and message in result.stderr
    assert not (tmp_path / "tuned").exists() and (tmp_path / "data" / "nlu.yml").read_bytes() == before


def test_too_few_examples_are_refused(bot, tmp_path):
    (tmp_path / "data" / "nlu.yml").write_text("nlu:\n- intent: a\n  examples: |\n    - hola\n    - Hola!\n")
    assert "needs 20 unrelated examples, and the data has 1" in bot("").stderr


def test_a_dead_cluster_is_named(bot):
    with socket.socket() as ours:  # bound, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        result = bot("- name: rasa_nluxfer.SlotExtractor\n", "--ray-address", address)
    assert f"Nothing answers at {address}" in result.stderr


def test_the_searched_options_start_at_the_components_defaults():
    for name, options in search_space.FROZEN.items():
        defaults = getattr(rasa_nluxfer, name).get_default_config()
        assert {option: values[0] for option, values in options.items()}.items() <= defaults.items()
