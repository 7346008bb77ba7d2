import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import rasa_nluxfer
from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.markup import parse_annotated
from rasa_nluxfer.core.training_data import LocatedExample, NluData
from rasa_nluxfer.core.yaml_file import Place, YamlFile, dump_yaml
from rasa_nluxfer.evaluation.report import EvaluationReport
from rasa_nluxfer.evaluation.results import Grader, Prediction
from rasa_nluxfer.evaluation.splits import group_examples


@pytest.fixture(scope="session")
def nlu():
    def make(examples, name="train.yml", **fields):
        return NluData([LocatedExample(e, Place(Path(name), line)) for line, e in enumerate(examples, 1)], **fields)

    return make


@pytest.fixture(scope="session")
def guess():
    """A prediction, with its entities in Rasa's markup."""
    return lambda markup="", intent="any", confidence=0.9, **more: Prediction(
        intent, confidence, tuple(parse_annotated(markup)[1]), **more
    )


@pytest.fixture(scope="session")
def report(nlu):
    """The report on (example, prediction) pairs, after training on some examples or NluData."""

    def make(pairs, training=None, **options):
        training = nlu(training) if isinstance(training, list) else training
        tests = nlu([example for example, _ in pairs], "test.yml")
        marker, groups = Grader(training, training.synonyms if training else {}), group_examples(tests.examples)
        results = [marker.mark(e, e.language or "es", groups[e], prediction) for e, prediction in pairs]
        return EvaluationReport("A model", results, "es", training, tests, **options)

    return make


SENTENCES = {
    "book": [
        ("quiero una pista en [Getxo](town)", "pista bat nahi dut [Getxo](town)n"),
        ('reserva en [Bilbo]{"entity": "town", "value": "Bilbao"}', "erreserbatu [Tolosa](town)n"),
        ("quiero nadar en [Getxo](town)", "igeri egin nahi dut [Eibar](town)ren"),
        ("resérvame una pista", "erreserbatu pista bat"),
    ],
    "greet": [("hola", "kaixo"), ("buenos días", "egun on"), ("hola de nuevo", "kaixo berriz"), ("buenas", "aupa")],
}


class Folder:
    STOCK = (
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "LogisticRegressionClassifier"},
        {"name": "FallbackClassifier", "threshold": 0.99},
    )

    def __init__(self, path):
        self.path = path

    def configure(self, pipeline, name="config.yml"):
        (self.path / name).write_text(dump_yaml({"language": "es", "pipeline": list(pipeline)}), "utf-8")

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.path.rglob("*")}

    def evaluate(self, arguments="", status=0):
        return self._run("evaluate", arguments, status)

    def compare(self, arguments="", status=0):
        return self._run("compare", arguments, status)

    def _run(self, verb, arguments, status):
        result = CliRunner().invoke(main, [verb, *shlex.split(arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result


@pytest.fixture
def bot(tmp_path, monkeypatch, example):
    examples = []
    for intent, pairs in SENTENCES.items():
        for spanish, basque in pairs:
            source = example(spanish, intent, language="es")
            examples += [source, example(basque, intent, language="eu", source=source.id)]
    examples.append(example("saludos", "greet", language="es", source=source.id, made_by="paraphrase"))
    (tmp_path / "bot/data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "bot")
    Path("data/nlu.yml").write_text(dump_nlu(examples, lookups={"town": ["Tolosa"]}), "utf-8")
    tests = [example("¡Hola!", "greet"), example("kaixo lagun", "greet", language="eu"), example("agur", "bye")]
    Path("test.yml").write_text(dump_nlu(tests), "utf-8")
    folder = Folder(tmp_path / "bot")
    folder.configure(folder.STOCK)
    return folder


@pytest.fixture
def preset(tiny_encoder):
    steps = YamlFile.read(Path(rasa_nluxfer.__file__).parent / "presets/default.yml").data["pipeline"]
    small = {"MultilingualEncoder": {"model": tiny_encoder}, "SlotExtractor": {"epochs": 20}}
    return [step | small.get(step["name"].rpartition(".")[2], {}) for step in steps]
