from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rasa_nluxfer.bot.yaml_editing import copy_of, rewritten
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile, dump_yaml


def edited(text, change):
    file = YamlFile(Path("a.yml"), text)
    data = copy_of(file.data)
    change(data)
    return rewritten(file, data)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n    -   x  # one\n\n# next\nb: 'q'\n", "a:\n    -   x  # one\n    - ñ\n\n# next\nb: 'q'\n"),
        ("\ufeffa:\r\n- x\r\n", "\ufeffa:\r\n- x\r\n- ñ\r\n"),
        ("a:\n- x", "a:\n- x\n- ñ\n"),
        ("---\na: [x]  # few\n...\n", "---\na:  # few\n- x\n- ñ\n...\n"),
        ("a:\n- |\n  x\n  # text\n# comment\n", "a:\n- |\n  x\n  # text\n- ñ\n# comment\n"),
        ("b: &b\n- x\na: *b\n", "b: &b\n- x\na:\n- x\n- ñ\n"),
        ("b: &b x\na:\n- *b\nc: 1\n", "b: &b x\na:\n- *b\n- ñ\nc: 1\n"),
        ('a:\n- "\\ud83c\\udfca"\n', 'a:\n- "🏊"\n- ñ\n'),
        ('b: "1\u20282"\na:\n- x\nc: 1\n', 'b: "1\u20282"\na:\n- x\n- ñ\nc: 1\n'),
    ],
)
def test_appending_leaves_the_rest_as_written(before, after):
    assert edited(before, lambda data: data["a"].append("ñ")) == after


def test_a_file_of_comments_keeps_them():
    assert edited("# nlg:\n#   url: x", lambda data: data.update(a=1)) == "# nlg:\n#   url: x\na: 1\n"


def test_an_edit_that_would_leak_through_an_anchor_is_refused():
    with pytest.raises(UserError, match="anchors"):
        edited("a: &a\n- x\nb: *a\n", lambda data: data["a"].append("y"))


KEYS = st.sampled_from(["name", "intent", "b", "c"])
SCALARS = st.none() | st.integers(0, 2) | st.text("añ#-: \n\"'{$", max_size=5)
TREES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8)
DOCUMENTS = st.dictionaries(KEYS, TREES, min_size=1)


@st.composite
def mutated(draw, data):
    if draw(st.integers(0, 9)) == 9:
        return draw(TREES)
    if isinstance(data, dict):
        return {key: draw(mutated(value)) for key, value in data.items()} | draw(
            st.dictionaries(KEYS, TREES, max_size=1)
        )
    if isinstance(data, list):
        items = [draw(mutated(item)) for item in data if draw(st.integers(0, 4)) < 4]
        position = draw(st.integers(0, len(items)))
        return items[:position] + draw(st.lists(TREES, max_size=1)) + items[position:]
    return data


@settings(derandomize=True, max_examples=200, deadline=None, phases=[Phase.generate])
@given(DOCUMENTS, st.sampled_from([0, 2]), st.data())
def test_any_edit_reads_back_as_the_new_data(old, dash_offset, data):
    new = {key: data.draw(mutated(value)) for key, value in old.items()}
    text = edited(f"# top\n{dump_yaml(old, dash_offset)}", lambda draft: draft.update(new))
    assert text.startswith("# top\n")
    assert YamlFile(Path("a.yml"), text).data == new
