import json
import re
import sys
from pathlib import Path

import pytest

from rasa_nluxfer.cli.compare import command
from rasa_nluxfer.evaluation.results import Prediction
from rasa_nluxfer.experiments.jobs import Job, Outcome
from tests.ray_cluster import ray_address  # noqa: F401

TWO = "config.yml other.yml --folds 2 --seeds 1"
OWN_COMPONENT = """
from pathlib import Path

import ray
from rasa.engine.recipes.default_recipe import DefaultV1Recipe as Recipe
from rasa.nlu.tokenizers.whitespace_tokenizer import WhitespaceTokenizer
from rasa.shared.nlu.training_data.training_data import TrainingData


@Recipe.register(Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class Tokenizer(WhitespaceTokenizer):
    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        if ray.is_initialized():
            assert not Path(self._config["words"]).is_relative_to(self._config["bot"]) and not Path("data").exists()
            Path(self._config["bot"]).with_name(f"node-{ray.get_runtime_context().get_node_id()}").touch()
        assert Path(self._config["words"]).read_text() == "hola"
        return super().process_training_data(training_data)
"""


@pytest.fixture(autouse=True)
def other(bot):
    bot.configure([*bot.STOCK[:2], {"name": "KeywordIntentClassifier"}], "other.yml")


@pytest.fixture
def trainings(monkeypatch):
    """The jobs that were run, by a stand-in that always answers `greet`."""
    jobs = []

    def run(job):
        jobs.append(job)
        return Outcome([Prediction("greet", 1.0)] * len(job.split.tests), [])

    monkeypatch.setattr(Job, "run", run)
    monkeypatch.setattr("rasa_nluxfer.experiments.jobs._check", lambda jobs: None)
    return jobs


@pytest.mark.slow
def test_each_config_scores_as_in_evaluate(bot):
    result = bot.compare(f"{TWO} --json out.json")
    for variant in json.loads(Path("out.json").read_text())["variants"]:
        alone = json.loads(bot.evaluate(f"--config {variant['name']} --folds 2 --json").stdout)
        assert variant["scores"].keys() == alone.keys()
        assert all(
            found == {name: pytest.approx(alone[code][name]) for name in found}
            for code, found in variant["scores"].items()
        )
    assert re.search(r"other.yml +config.yml +eu +Intent accuracy +[-+]0.\d+ \(.*\) +(noise|same|worse)", result.stdout)


@pytest.mark.slow
def test_our_components_run_a_curve_with_and_without_augmentation(bot, preset):
    bot.configure([step for step in preset if "SlotExtractor" not in step["name"]])
    regimes = "--regime zero-shot --regime monolingual --regime bilingual"
    found = json.loads(
        bot.compare(f"{regimes} --augment --to eu --budgets 2 --test data --seeds 1 --json --plot c.svg").stdout
    )
    assert [variant["name"] for variant in found["variants"]][1:3] == [
        "zero-shot, augmented",
        "monolingual, not augmented, budget 2",
    ]
    assert len(found["variants"]) == 6 and {d["language"] for d in found["differences"]} == {"eu"}
    assert "bilingual, augmented" in Path("c.svg").read_text()


@pytest.mark.slow
def test_a_seed_is_added_to_each_components_own(bot, preset):
    from rasa_nluxfer.evaluation import graphs
    from rasa_nluxfer.evaluation.config import Config

    bot.configure([*preset[:2], preset[3] | {"seed": 10}, {"name": "DIETClassifier"}])
    nodes = graphs._adapted(graphs._graphs(Config.read(Path("config.yml"))).train_schema, graphs.SharedEncoder, 2).nodes
    seeds = [node.config[key] for node in nodes.values() for key in ("seed", "random_seed") if key in node.config]
    assert seeds == [12, 2]


def test_variants_share_folds_and_regimes_share_trainings(bot, trainings):
    bot.compare("--regime zero-shot --regime monolingual --regime bilingual --folds 2 --seeds 2")
    assert len(trainings) == 3 * 2 * 2 and len({job.split for job in trainings}) == 2 * 2
    assert {"".join(sorted({e.language for e in job.training().examples})) for job in trainings} == {"es", "eu", "eseu"}
    for job in trainings:
        assert not {e.family for e in job.training().examples} & {e.family for e in job.split.tests}


def test_it_resumes_after_an_interruption_or_damage(bot, trainings, monkeypatch):
    run = Job.run

    def interrupted(job):
        if len(trainings) == 3:
            raise KeyboardInterrupt
        return run(job)

    with monkeypatch.context() as patch:
        patch.setattr(Job, "run", interrupted)
        bot.compare(TWO, 1)
    resumed = bot.compare(TWO)
    assert len(trainings) == 4 and "4 trainings, of which 3 are kept" in resumed.stderr
    next(Path(".rasa/compare").glob("*.json")).write_text('{"format": 1, "predic')
    assert bot.compare(TWO).stdout == resumed.stdout and len(trainings) == 5
    bot.compare(f"{TWO} --fresh")
    assert len(trainings) == 9


@pytest.mark.parametrize(
    ("file", "old", "new", "again"),
    [
        ("data/nlu.yml", "buenos días", "buenas tardes", 4),
        ("data/nlu.yml", "- Tolosa", "- Irun", 4),
        ("other.yml", "swaps: 1", "swaps: 2", 2),
        ("other.yml", "language", "# a remark\nlanguage", 0),
        ("glossary.yml", "a", "b", 2),
        ("translations.jsonl", "a", "b", 2),
        ("encoder/model.safetensors", "a", "b", 2),
        ("own.py", "a", "b", 2),
        ("domain.yml", "Nine", "Ten", 4),
    ],
)
def test_a_change_trains_again_what_it_touches(bot, trainings, file, old, new, again):
    Path("encoder").mkdir()
    for name in ("glossary.yml", "translations.jsonl", "encoder/model.safetensors", "own.py"):
        Path(name).write_text("a")
    Path("domain.yml").write_text("responses:\n  utter_faq/hours:\n  - text: Nine\n")
    augmenter = {"name": "rasa_nluxfer.BackTranslationAugmenter", "swaps": 1, "model": "encoder"}
    bot.configure([augmenter, {"name": "own.Component"}], "other.yml")
    bot.compare(TWO)
    Path(file).write_text(Path(file).read_text("utf-8").replace(old, new), "utf-8")
    bot.compare(TWO)
    assert len(trainings) == 4 + again


def test_other_software_trains_again(bot, trainings, monkeypatch):
    bot.compare(TWO)
    monkeypatch.setattr("rasa_nluxfer.experiments.ledger._software", lambda: "newer")
    bot.compare(TWO)
    assert len(trainings) == 8


def test_a_file_that_changes_during_a_training_keeps_it_from_being_stored(bot, trainings, monkeypatch):
    run, words = Job.run, Path("words.txt")
    words.write_text("a")
    bot.configure([{"name": "Any", "words": "words.txt"}], "other.yml")
    monkeypatch.setattr(Job, "run", lambda job: words.write_text("b") and run(job))
    bot.compare(TWO)
    words.write_text("a")
    assert "of which 2 are kept" in bot.compare(TWO).stderr


@pytest.mark.slow
def test_a_training_that_lacked_its_translator_is_reported_and_not_kept(bot, preset):
    augmenter = {"name": "rasa_nluxfer.BackTranslationAugmenter", "translator": "./absent/t5/", "swaps": 0}
    bot.configure([augmenter | {"translate_to": ["ca"]}, *preset[:3]])
    assert "A translator is missing" in bot.compare("--augment --test test.yml --seeds 1").stderr
    assert len(list(Path(".rasa/compare").glob("*.json"))) == 1


@pytest.mark.slow
def test_a_broken_config_is_named_before_any_training(bot, preset):
    bot.configure([*preset[:2], preset[2] | {"ranking": 3}], "other.yml")
    errors = bot.compare(TWO, 1).stderr
    assert "other.yml: IntentClassifier has no option `ranking`" in errors and "Trained" not in errors


@pytest.mark.slow
def test_two_nodes_give_the_same_result_without_the_bots_folder(bot, ray_address, monkeypatch):  # noqa: F811
    monkeypatch.delitem(sys.modules, "own", raising=False)
    Path("own.py").write_text(OWN_COMPONENT)
    Path("words.txt").write_text("hola")
    own = {"name": "own.Tokenizer", "words": str(Path("words.txt").absolute()), "bot": str(bot.path)}
    bot.configure([own, *bot.STOCK[1:]], "other.yml")
    arguments = "other.yml --regime monolingual --regime bilingual --folds 2 --seeds 1 --json --fresh"
    assert bot.compare(f"{arguments} --ray-address {ray_address}").stdout == bot.compare(arguments).stdout
    assert len(list(bot.path.parent.glob("node-*"))) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "nothing to compare"),
        ("config.yml config.yml", 2, "nothing to compare"),
        ("config.yml fastest", 1, "neither a file nor a preset"),
        ("--budgets 2,4", 2, "--to"),
        ("--to eu --budgets 2,many", 2, "Write 12,24,48"),
        ("--to fr --budgets 2,4", 1, "Use one of: es, eu"),
        ("--augment --method random", 2, "--budgets"),
        ("--augment --test test.yml --folds 3", 2, "cross-validation"),
        ("--augment --folds 9", 1, "lower --folds"),
        ("--regime zero-shot --augment --data spanish.yml --folds 2", 1, "nothing to train on"),
        ("--augment --ray-address somewhere", 1, "not a host and a port"),
    ],
)
def test_bad_input_is_refused_before_any_training(bot, trainings, arguments, status, message):
    Path("spanish.yml").write_text("nlu:\n- intent: greet\n  examples: |\n    - hola\n    - buenas\n")
    assert message in bot.compare(arguments, status).stderr and not trainings


def test_the_manual_has_each_option():
    manual = (Path(__file__).parents[2] / "docs/compare.md").read_text("utf-8")
    options = {name for parameter in command.params for name in parameter.opts if name.startswith("--")}
    assert set(re.findall(r"^\| `(--[a-z-]+)", manual, re.M)) == options
