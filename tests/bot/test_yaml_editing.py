from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rasa.shared.nlu.training_data.loading import load_data
from rasa.shared.utils.io import read_yaml

from rasa_nluxfer.bot.yaml_editing import copy_of, rewritten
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
        ("a:\n- x\nb: |\n     y", "a:\n- x\n- ñ\nb: |\n     y"),
        ("a:\n- |\n  x\n  y", "a:\n- |-\n  x\n  y\n- ñ\n"),
        ("a:\n- |\n  x\n     \nb: 1\n", "a:\n- |\n  x\n     \n- ñ\nb: 1\n"),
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


def test_an_edit_does_not_spread_through_an_alias():
    assert edited("a: &a\n- x\nb: *a\n", lambda data: data["a"].append("z")) == "a: &a\n- x\n- z\nb:\n- x\n"


def test_aliases_keep_their_value_when_the_anchor_is_removed():
    text = "# é 🏊\na:\n- &all {size: &size 3}\n- name: b\n  size: *size\n- <<: *all\n  name: c\n"
    result = edited(text, lambda data: data["a"].pop(0))
    assert result.startswith("# é 🏊\n")
    assert read_yaml(result) == {"a": [{"name": "b", "size": 3}, {"size": 3, "name": "c"}]}


def test_words_that_yaml_1_1_reads_as_booleans_are_quoted():
    assert dump_yaml({"languages": ["en", "no"]}) == 'languages:\n- en\n- "no"\n'


KEYS = st.sampled_from(["name", "intent", "b", "c"])
SCALARS = st.none() | st.integers(0, 2) | st.text("añ#-: \n\"'{$\\u*", max_size=5)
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


# `>` stands for the indentation of a scalar's further lines.
STYLES = ["ab", "a\n>b", "'a'", "'a\n\n>b'", '"a\\n"', "[a, b]", "{b: a}", "[a,\n>b\n>]", "", "\n>a"]
BLOCKS = [
    f"{style}{chomping}\n>{body}"
    for style in "|"
    for chomping in ("", "-", "+")
    for body in ("a", "- a\n>- b", "a\n># b")
]
BLOCKS += [block.replace("|", "FOLDED") for block in BLOCKS]
ENDINGS = ["", " ", "\n", "\n\n", "\n ", "\n>", "\n>   ", "\n>  \n\n", "\n# note", "\n\n# note\n>  "]


@st.composite
def written_by_hand(draw):
    """A domain in any mix of scalar styles, trailing space, indentation and line ends."""
    step = " " * draw(st.integers(1, 4))
    dash = step * draw(st.integers(1, 2))
    text = "# top\nb:"
    for name in ("name", "intent")[: draw(st.integers(1, 2))]:
        text += f"\n{step}{name}:"
        for _ in range(draw(st.integers(1, 2))):
            value = draw(st.sampled_from(STYLES) | st.sampled_from(BLOCKS)) + draw(st.sampled_from(ENDINGS))
            text += f"\n{dash}- c: " + value.replace(">", f"{dash}  {step}").replace("FOLDED", ">")
    return (text + draw(st.sampled_from(["", "\n"]))).replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(written_by_hand(), st.sampled_from(["x", "x\n", "x\ny", "x\n\n", " x\n", "C:\\users"]), st.data())
def test_rasa_reads_an_edit_of_any_style_as_the_new_data(text, added, data):
    new = read_yaml(text)
    items = data.draw(st.sampled_from(list(new["b"].values())))
    index = data.draw(st.integers(0, len(items) - 1))
    change = data.draw(st.sampled_from(["insert", "extend", "replace", "section"]))
    if change == "insert":
        items.insert(index + 1, {"c": added})
    else:
        {"extend": items[index], "replace": items[index], "section": new}[change][
            "c" if change == "replace" else "d"
        ] = added
    result = rewritten(YamlFile(Path("a.yml"), text), new)
    assert read_yaml(result) == new
    assert result.startswith("# top") and result.count("# note") == text.count("# note")


def test_a_large_file_spares_rasa_its_quadratic_time_and_reads_the_same(tmp_path):
    texts = [f"{start} {'palabra ' * 30}{number}" for number, start in enumerate(["no", "12", "tal", "hola"] * 250)]
    block = {"intent": "b", "examples": [{"text": text} for text in texts]}
    added = edited("nlu:\n- intent: a\n  examples:\n  - text: a\n", lambda data: data["nlu"].append(block))
    for number, text in enumerate([added, dump_yaml({"nlu": [block]})]):
        (path := tmp_path / f"{number}.yml").write_text(text, "utf-8")
        assert [example.get("text") for example in load_data(str(path)).training_examples][-1000:] == texts
        assert text.count('- "text": "') == 750 and text.count('- "text": hola') == 250
    assert "- text: no más" in dump_yaml({"nlu": [{"text": "no más"}]})
