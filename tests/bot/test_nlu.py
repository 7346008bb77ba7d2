import json
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.entities_parser import parse_training_example
from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.core.config import options_in
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span, to_span
from rasa_nluxfer.core.markup import is_writable, parse_annotated
from rasa_nluxfer.core.training_data import parse_nlu, read_nlu, to_example
from rasa_nluxfer.core.yaml_file import YamlFile

EXAMPLES = [
    Example("hola\n¿a qué hora abrís?", "saludo+horario", language="es"),
    Example(
        "Tolosatik Donostiara",
        "cambiar",
        (Span(0, 6, "city", role="from"), Span(10, 18, "city", "San Sebastián", "to", "a")),
        language="eu",
        source="012345678901",
    ),
    Example("¿Cuánto cuesta el baño? 🏊", "faq/precio"),
    Example("no", "negar", language="no"),
    Example("cuesta ${PATH}", "negar", made_by="swap", spans_known=False),
]


def ours(text):
    return parse_nlu([YamlFile(Path("nlu.yml"), text)])


def rasas(text):
    return [to_example(message) for message in RasaYAMLReader().reads(text).training_examples]


def test_yaml_round_trip_keeps_data_and_order_for_us_and_for_rasa():
    tables = {"Donostia": "San Sebastián", "SS": "San Sebastián"}, {"city": ["Getxo", "+65"]}, {"id": [r"\d{8}[A-Z]"]}
    text = dump_nlu(EXAMPLES, *tables)
    data = ours(text)
    assert data.examples == rasas(text) == EXAMPLES
    assert (data.synonyms, data.lookups, data.regexes) == tables


def test_accents_are_not_escaped():
    text = dump_nlu(EXAMPLES)
    assert "¿Cuánto cuesta el baño? 🏊" in text
    assert "\\u" not in text.lower() and "\\x" not in text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("añ []{}():\"'#\\\n-🏊\u200b\u00a0$", min_size=1, max_size=12), st.integers(0, 12), st.integers(1, 4))
def test_whatever_is_writable_comes_back(text, start, length):
    spans = (Span(start, start + length, "city", role="to"),) if start + length <= len(text) else ()
    example = Example(text, "a", spans)
    assume(is_writable(example))
    assert ours(dump_nlu([example])).examples == [example]


MARKUP = [
    *"[](){}:, añ\n",
    "[a]",
    "[b c]",
    "(x)",
    "(x:y:z)",
    '{"entity": "x"}',
    '{"entity": "x", "value": 1, "role": "r"}',
]
MARKUP += [
    '{"role": "r"}',
    '{"entity": "x", "value": true}',
    '{"entity": "x", "value": "", "more": 1}',
    '{"entity": "x", "group": 1}',
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(MARKUP), max_size=6).map("".join), st.sampled_from(["", "[a]", "[a]["]))
def test_any_markup_that_rasa_reads_is_read_alike(rest, start):
    try:
        message = parse_training_example(start + rest)
    except RasaException:
        with pytest.raises(UserError):
            parse_annotated(start + rest)
    else:
        text = message.get("text")
        assert parse_annotated(start + rest) == (text, tuple(to_span(e, text) for e in message.get("entities", [])))


def test_text_that_looks_like_markup_is_refused():
    with pytest.raises(UserError, match="differently"):
        dump_nlu([Example("mira [esto](aquí)", "a")])


def test_every_markup_and_escape_is_read_as_rasa_reads_it():
    text = r"""nlu:
- intent: a
  metadata: {language: ES}
  examples: |
    - en [SS](city:Donostia) o [Getxo]{"entity": "city", "role": "to"} \ud83c\udfca
    - [dos][{"entity": "n"}, {"entity": "m", "group": "1"}] y [a][b]
"""
    data = ours(text)
    assert data.examples == rasas(text)
    assert [entry.place.line for entry in data.entries] == [5, 6]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"nlu:\n- intent: a\n examples: x\n", "line 3: this is not valid YAML"),
        ("nlu:\n- intent: a\n  examples: |\n    - baño\n".encode("cp1252"), "line 4: this is not UTF-8"),
        (b"nlu:\n- intent: a\n  examples:\n  - hola\n", "line 4: Rasa cannot read these examples"),
        (b"nlu:\n- intent: a\n  examples: |\n    - [a]{city}\n", "line 4: cannot read {city}"),
        (b"nlu:\n- hola\n", "line 2: start the block"),
        (b"", "has no examples"),
        (b'version: "3.6"\nnlu:\n- intent: a\n  examples: |\n    - hola\n', "has no examples"),
        (b"nlu:\n- intent: a\n  examples: x\n  intent: b\n", "lines 2 and 4: the key `intent` is there twice"),
        (b"nlu:\n- intent: *a\n", "line 2: .* Quote text that starts with"),
        (b"nlu:\n- intent: C:\\users\n", "as an escape, and one is invalid"),
    ],
)
def test_faults_name_their_line(tmp_path, content, message):
    (tmp_path / "nlu.yml").write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_nlu(tmp_path)


def test_blocks_with_no_name_are_skipped_as_rasa_does(caplog):
    text = "nlu:\n" + "".join(f"- {start}\n  examples: '- hola'\n" for start in ("intent: a", "intent:", "metadata: 1"))
    assert ours(text).examples == rasas(text) == [Example("hola", "a")]
    assert "line 6: Rasa skips this block" in caplog.text


def test_json_data_may_keep_a_lookup_table_in_a_file(tmp_path):
    (tmp_path / "cities.txt").write_text("Getxo\n\n Eibar\n")
    tables = [{"name": "city", "elements": str(tmp_path / "cities.txt")}, {"name": "city", "elements": ["Tolosa"]}]
    data = {"common_examples": [{"text": "hola", "intent": "greet"}], "lookup_tables": tables}
    (tmp_path / "nlu.json").write_text(json.dumps({"rasa_nlu_data": data}))
    assert sorted(read_nlu(tmp_path).lookups["city"]) == ["Eibar", "Getxo", "Tolosa"]


def test_component_options_are_those_written(tmp_path, monkeypatch):
    monkeypatch.setenv("WHERE", "here")
    config = tmp_path / "config.yml"
    config.write_text("pipeline:\n- name: rasa_nluxfer.ExampleSelector\n  budget: 3\n  model: ${WHERE}\n")
    assert options_in(YamlFile.read(config), "ExampleSelector") == {"budget": 3, "model": "here"}
    assert options_in(YamlFile.read(config), "SlotExtractor") is None
