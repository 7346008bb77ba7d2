"""Whatever a bot's files hold, we read it as Rasa does or refuse it with a message."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.entities_parser import parse_training_example

from rasa_nluxfer.bot.yaml_editing import copy_of
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_span
from rasa_nluxfer.core.markup import annotate, is_writable, parse_annotated
from rasa_nluxfer.core.yaml_file import YamlFile, dump_yaml

WHOLE_MARKS = [
    "[Getxo]",
    "[e\u0301 🏊]",
    "(city)",
    "(city:Bilbo)",
    '{"entity": "n"}',
    '[{"entity": "a"}, {"entity": "b"}]',
]
KEYS = ['{"entity": "n", "value": ', '{"entity": "n", "role": ', '{"entity": ', "5}", "null}", '"x"}', '""}', "[]}"]
MARKUP = st.lists(st.sampled_from([*WHOLE_MARKS * 3, *KEYS, *'[](){}:", \n\\\0ñ\u200f']), max_size=8).map("".join)
JUNK = st.sampled_from([None, 5, True, "", "text", [], ["text"], [5], [None], {}, {"key": 5}, [{"key": None}]])


@settings(max_examples=400)
@given(MARKUP)
def test_annotations_are_read_as_rasa_reads_them(markup):
    try:
        theirs = parse_training_example(markup)
    except RasaException:
        with pytest.raises(UserError):
            parse_annotated(markup)
        return
    text, spans = parse_annotated(markup)
    assert text == theirs.get("text")
    assert spans == tuple(to_span(entity, text) for entity in theirs.get("entities", []))
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    if is_writable(example := Example(text, "any", spans)):
        assert parse_annotated(annotate(example)) == (text, spans)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False), JUNK)
def test_a_value_of_the_wrong_kind_gives_no_traceback(exported, chance, junk):
    file = YamlFile.read(chance.choice(sorted(Path().rglob("*.yml"))))
    data = copy_of(file.data)
    holder, key = chance.choice(list(places(data)))
    holder[key] = junk
    file.path.write_text(dump_yaml(data), "utf-8")
    try:
        for command in ("check", "init --languages es eu ar --preset default"):
            CliRunner().invoke(main, command.split(), input="n\n", catch_exceptions=False)
    finally:
        file.path.write_text(file.text, "utf-8")
