import re
import warnings

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rasa_nluxfer.models.entities import patterns
from rasa_nluxfer.models.entities.patterns import Patterns, like_re

SYNTAX = r"""a e s ß İ 1 é क . ^ $ * + ? | ( ) (?: (?= (?<! (?P<n> (?P=n) (?#[) [ [^ ] - -- && || ~~ { } {2} {1,}
{,2} {e} {s<=1} {} , # [:alpha:] [\w-] [^\W\d] [a-s] [+--] \w \W \b \B \d \D \s \S \A \Z \1 \. \[ \] \\
\x41 \N{HYPHEN}"""
TEXTS = ["ae ss ß{e}1 a{s<=1}", "किताब के_1 é e\u0301 ²", "[:]a- &|~\x1c{}#,\nAS‐.\\", "aa"]


@settings(max_examples=400)
@given(st.sampled_from(["", "(?i)", "(?x)", "(?a)"]), st.lists(st.sampled_from([*SYNTAX.split(), " "]), max_size=6))
def test_a_pattern_finds_what_re_finds(flags, pieces):
    pattern = flags + "".join(pieces)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            expected = re.compile(pattern)
        except re.error:
            assume(False)
        compiled = like_re(pattern)
    for text in TEXTS:
        found, wanted = ([m.span() for m in p.finditer(text) if m[0]] for p in (compiled, expected))
        assert found == wanted


def test_slow_patterns_are_named_once_and_the_others_still_match(caplog, monkeypatch):
    monkeypatch.setattr(patterns, "MESSAGE_SECONDS", 0.2)
    slow = [r"(a|aa|a)+\1$", r"(a|a|aa)+\1$"]
    found = Patterns({"slow": slow, "number": [r"\d+"]})
    for _ in range(2):
        assert list(found.matches("a" * 80 + " 12")) == [(81, 83, 1)]
    assert [pattern in message for pattern, message in zip(slow, caplog.messages, strict=True)] == [True, True]


@pytest.mark.parametrize(("pattern", "warned"), [(r"(\w+,?)*!", True), (r"(\d+,)+", False), (r"\d+(\.\d+)*", False)])
def test_nested_repeats_get_a_warning_at_once(caplog, pattern, warned):
    Patterns({"code": [pattern]})
    assert (pattern in caplog.text) == warned
