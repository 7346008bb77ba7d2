import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook.files import read_workbook, write_workbook
from rasa_nluxfer.workbook.rows import Row, Workbook, clean_cell

EXAMPLE = Row(f"ex-{1:012}", "move", "", "from [Bonn](city from) to [Ulm](city to)")
REPLY = Row(f"re-{2:012}", "utter_hi", "", "Hi {name}")
PARTS = st.sampled_from(["[a](city)", "[<b>](city to)", "{n}", "{{", "&amp;", " ", "\n", "ñ游🏊", "]]>", "["])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("xliff") / "de.xlf"


def returned(path, row, target, **replaced):
    write_workbook(path, Workbook("en", "de", [row]))
    text = re.sub("<target[^>]*/>|<target.*</target>", target, path.read_text("utf-8"))
    path.write_text(text.replace(replaced.get("old", ""), replaced.get("new", "")), "utf-8")
    return read_workbook(path).rows[0]


@given(st.sampled_from(["ex", "re"]), st.lists(PARTS, min_size=1), st.lists(PARTS))
def test_any_text_comes_back_identical(path, kind, source, target):
    row = Row(f"{kind}-{1:012}", "a", "", clean_cell("a" + "".join(source)), clean_cell("".join(target)))
    write_workbook(path, Workbook("en", "de", [row]))
    assert read_workbook(path).rows == [row]


def test_marks_and_placeholders_are_tags_with_the_same_ids_on_both_sides(path):
    write_workbook(path, Workbook("en", "de", [EXAMPLE.drafted("nach [Ulm](city to) ab [Bonn](city from)"), REPLY]))
    source, target, reply, _ = (e for e in ElementTree.parse(path).iter() if e.tag.endswith(("source", "target")))
    tags = [[(tag.tag[-3:], tag.get("id")) for tag in side] for side in (source, target)]
    assert tags[0] == [("bpt", "1"), ("ept", "1"), ("bpt", "2"), ("ept", "2")] == tags[1][2:] + tags[1][:2]
    assert (reply[0].text, target.get("state")) == ("{name}", "needs-review-translation")


@pytest.mark.parametrize(
    "target",
    [
        'nach <bpt id="2"/>Ulm<ept id="2"/>',
        '<mrk mtype="seg" mid="0">nach <g id="2">Ulm</g></mrk>',
        'nach <bx id="2"/>Ulm<ex id="2"/>',
        "nach [Ulm](city to)",
    ],
)
def test_the_forms_that_tools_give_tags(path, target):
    memory = "<alt-trans><target>anders</target></alt-trans>"
    row = returned(path, EXAMPLE, f"<target>{target}</target>{memory}", old='"de"', new='"de-DE"')
    assert row.translation == "nach [Ulm](city to)"


@pytest.mark.parametrize(
    ("state", "is_draft"), [("needs-review-translation", True), ("translated", True), ("final", False)]
)
def test_an_unchanged_draft_is_a_persons_only_once_approved(path, state, is_draft):
    row = returned(path, REPLY.drafted("Hallo {name}"), f'<target state="{state}">Hallo <x id="1"/></target>')
    assert (row.translation, row.is_draft) == ("Hallo {name}", is_draft)


def test_states_and_notes_carry_over(path):
    assert returned(path, REPLY, '<target state="new">Hi <ph id="1"/></target>').translation == ""
    assert returned(path, REPLY, '<target state="new" state-qualifier="mt-suggestion">Tag</target>').is_draft
    row = returned(path, REPLY, '<target state="needs-review-l10n">Tag</target><note>du or Sie?</note>')
    assert row.note == "du or Sie?; needs-review-l10n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<xliff", '<!DOCTYPE xliff [<!ENTITY a "aaaa">]><xliff', "defines XML entities"),
        ("</body>", "", "not readable XML"),
        ('target-language="de"', 'target-language="fr"', "exported for `de`"),
        ("rasa-nluxfer.v2", "messages", "not XLIFF 1.2 from `export`"),
        ("rasa-nluxfer.v2", "rasa-nluxfer.v3", "this workbook is v3"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(path, old, new, message):
    with pytest.raises(UserError, match=message):
        returned(path, REPLY, "<target>Tag</target>", old=old, new=new)
