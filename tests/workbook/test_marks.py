import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.workbook.marks import marked, read_marks

SOURCE = Example("piscina de Getxo", "a", (Span(11, 16, "city"),))
WORDS = st.text("añ🏊游\u0301(){}", min_size=1, max_size=4)
LABELS = st.tuples(st.sampled_from(["city", "City", "n"]), st.sampled_from([None, "to"]), st.sampled_from([None, "1"]))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, st.none() | LABELS), min_size=1, max_size=5))
def test_a_copied_source_gives_back_its_spans(parts):
    text, spans = "", []
    for words, label in parts:
        if label:
            spans.append(Span(len(text), len(text) + len(words), label[0], None, *label[1:]))
        text += words
    example = Example(text, "a", tuple(spans))
    found, marks = read_marks(marked(example), example)
    assert (found, [(m.start, m.end, *m.spans) for m in marks]) == (text, [(s.start, s.end, s) for s in spans])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["[", "]", "(", ")", "(city)", "[a](city)", "[ b ](city)", " ", "a"])).map("".join))
def test_any_cell_is_refused_or_gives_marks_on_words(cell):
    try:
        text, marks = read_marks(cell, SOURCE)
    except UserError as error:
        assert "[words](city)" in str(error)
    else:
        assert "(city)" not in text and all(text[m.start : m.end] == text[m.start : m.end].strip() != "" for m in marks)


@pytest.mark.parametrize("cell", ["[Getxo](city)ko", "[ Getxo] ( CITY )ko", "【Getxo】（city）ko"])
def test_small_slips_are_understood(cell):
    text, (mark,) = read_marks(cell, SOURCE)
    assert (text, mark.start, mark.end) == ("Getxoko", 0, 5)


def test_brackets_that_the_source_has_may_stay():
    assert read_marks("bai [sic]", Example("sí [sic]", "a")) == ("bai [sic]", [])
