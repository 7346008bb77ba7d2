from pathlib import Path

import pytest
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.core import limits
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.training_data import check_data, to_nlu_data

COMMANDS = ["init --languages es eu --yes", "export --to eu", "check", "augment", "select --to eu", "evaluate"]


@pytest.mark.parametrize("command", COMMANDS)
def test_too_many_examples_are_refused_before_any_is_parsed(spanish, monkeypatch, command):
    monkeypatch.setattr("rasa_nluxfer.core.training_data.parse_annotated", lambda _: pytest.fail("Parsing began."))
    Path("data/many.yml").write_text("nlu:\n- intent: a\n  examples: |\n" + "    - a\n" * limits.MAX_EXAMPLES)
    assert "over 100,000 examples" in spanish.refused(command)


def test_a_long_lookup_table_is_no_examples(spanish):
    Path("data/many.yml").write_text("nlu:\n- lookup: city\n  examples: |\n" + "    - a\n" * limits.MAX_EXAMPLES)
    assert "No faults" in spanish.run("check")


def test_training_refuses_too_many_examples(monkeypatch):
    monkeypatch.setattr("rasa_nluxfer.core.training_data.MAX_EXAMPLES", 2)
    check_data(to_nlu_data(TrainingData([Message.build(text, "a") for text in "ab"])))
    with pytest.raises(UserError, match="over 2 examples"):
        check_data(to_nlu_data(TrainingData([Message.build(text, "a") for text in "abc"])))


@pytest.mark.parametrize("length", [limits.MAX_CHARACTERS + 1, 1_000_000])
def test_a_long_example_is_named_with_its_line(spanish, length):
    Path("data/long.yml").write_text(f"nlu:\n- intent: a\n  examples: |\n    - {'[' * length}\n")
    output = spanish.refused("check")
    assert "data/long.yml, line 4" in output and f"{length:,} characters" in output


def test_a_huge_file_is_not_read(spanish):
    with Path("data/huge.yml").open("wb") as stream:
        stream.truncate(limits.MAX_YAML_BYTES + 1)
    assert "data/huge.yml is over 50 MB" in spanish.run("check", status=1)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("palabra " * 125, 1_000),
        ("a " * 500, 1_000),
        ("palabras " * 500, 999),
        (" " * 2_000 + "hola", 2_004),
        ("好" * 5_000, 500),
        ("1," * 2_500, 500),
        ("a" * 5_000, 1_000),
        ("a" * 5_001, 0),
    ],
    ids=lambda value: str(value)[:8],
)
def test_a_long_message_is_read_from_its_start_up_to_a_whole_word(text, read):
    assert limits.within_limit(text) == text[:read]


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    for name in (name for name in dir(limits) if name.startswith(("MAX_", "READ_"))):
        value = getattr(limits, name)
        assert (f"| {value // 10**6} MB" if name.endswith("BYTES") else f" {value:,} ") in page, name
