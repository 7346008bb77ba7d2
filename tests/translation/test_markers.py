import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.translation.markers import Marker, mark_spans, remove_flags, unmark

WORDS = st.text("abñÉ1(),🏊\u0301", min_size=1, max_size=5)


@settings(derandomize=True)
@given(st.lists(st.tuples(WORDS, st.booleans(), st.sampled_from(["", " ", "  ", "\n"])), min_size=1, max_size=6))
def test_marked_spans_come_back(parts):
    text, spans = "", []
    for word, is_span, gap in parts:
        spans += [Span(len(text), len(text) + len(word), "e")] * is_span
        text += word + gap
    bare, markers = unmark(mark_spans(Example(text, "i", tuple(spans))))
    assert bare == " ".join(text.split())
    assert [(bare[a:b], n) for a, b, n in markers] == [(text[s.start : s.end], n) for n, s in enumerate(spans, 1)]


@settings(derandomize=True)
@given(st.text("[]() 1a\n"))
def test_any_output_gives_ordered_markers_and_no_brackets(output):
    text, markers = unmark(output)
    edges = [edge for start, end, _ in markers for edge in (start, end)]
    assert edges == sorted(edges) and not {"[", "]"} & set(text)
    assert all(text[start:end].strip() == text[start:end] != "" for start, end, _ in markers)


def test_untidy_markers():
    assert unmark("en [ Getxo ] (1) [hoy] y ](2) ya[") == ("en Getxo hoy y ya", [Marker(3, 8, 1), Marker(9, 12)])


def test_own_brackets_are_not_markers():
    assert mark_spans(Example("pista [2] de Getxo", "i", (Span(13, 18, "city"),))) == "pista (2) de [Getxo](1)"


@pytest.mark.parametrize(
    ("output", "source", "expected"),
    [
        ("quiero *spinning", "spinning nahi dut", ("quiero spinning", 1)),
        ("quiero **spinning", "spinning nahi dut", ("quiero spinning", 1)),
        ("#reservar @pista", "pista erreserbatu", ("reservar pista", 2)),
        ("#reservar pista #2", "pista #2 erreserbatu", ("reservar pista #2", 1)),
        ("*ane@*posta.eus", "ane@posta.eus", ("ane@posta.eus", 2)),
    ],
)
def test_apertium_marks_go_and_the_users_stay(output, source, expected):
    assert remove_flags(output, source) == expected
