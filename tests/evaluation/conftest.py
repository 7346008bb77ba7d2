from pathlib import Path

import pytest

from rasa_nluxfer.evaluation.report import Report
from rasa_nluxfer.evaluation.results import Marker, Prediction
from rasa_nluxfer.evaluation.splits import group_examples
from rasa_nluxfer.project.annotations import parse_annotated
from rasa_nluxfer.project.nlu import Entry, NluData
from rasa_nluxfer.project.yaml_file import Place


@pytest.fixture(scope="session")
def nlu():
    def make(examples, name="train.yml", **fields):
        return NluData([Entry(e, Place(Path(name), line)) for line, e in enumerate(examples, 1)], **fields)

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
        marker, groups = Marker(training, training.synonyms if training else {}), group_examples(tests.examples)
        results = [marker.mark(e, e.language or "es", groups[e], prediction) for e, prediction in pairs]
        return Report("A model", results, "es", training, tests, **options)

    return make
