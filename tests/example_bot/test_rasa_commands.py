import json

import pytest

pytestmark = pytest.mark.slow


def test_rasa_data_validate(project):
    result = project.rasa("data", "validate", "--fail-on-warnings")
    assert result.returncode == 0, result.stderr


def test_rasa_test_passes_every_story_and_understands_unseen_messages(project, server):
    result = project.rasa("test", "--nlu", "tests/nlu", "--fail-on-prediction-errors", "--no-plot")
    assert result.returncode == 0, result.stderr
    stories = json.loads((project.folder / "results/story_report.json").read_text())["conversation_accuracy"]
    assert stories["correct"] == stories["total"] == 8
    assert json.loads((project.folder / "results/intent_report.json").read_text())["accuracy"] > 0.8
