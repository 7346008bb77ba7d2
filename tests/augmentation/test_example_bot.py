from pathlib import Path
from shutil import copytree

import pytest
from click.testing import CliRunner

from rasa_nluxfer.cli.main import main
from rasa_nluxfer.translation.store import read_entries

BOT = Path(__file__).parents[2] / "example_bot"


@pytest.mark.slow
def test_the_example_bot_needs_no_translator(tmp_path, monkeypatch):
    """If this fails after an edit of the bot's examples, run `rasa-nluxfer augment` there, with Apertium."""
    monkeypatch.chdir(copytree(BOT, tmp_path / "bot", ignore=lambda _, names: {"models", ".rasa"} & set(names)))
    monkeypatch.setenv("PATH", "")
    result = CliRunner().invoke(main, ["augment", "--json"], catch_exceptions=False)
    assert "Warning" not in result.stderr
    assert all(f" {method}" in result.stderr for method in ("translation", "back-translation", "value-swap"))


def test_what_no_translator_made_says_so():
    origins = {(entry.target == "eu", entry.by, entry.is_edited) for entry in read_entries(BOT / "translations.jsonl")}
    assert origins == {(True, "model-written", True), (False, "apertium", False)}
