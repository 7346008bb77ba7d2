"""A number alone usually answers a form's question. To an encoder, two numbers mean quite different things."""

import re
from collections.abc import Iterable

from rasa_nluxfer.examples import Example

MOST_LETTERS = 4  # beside the number, as in `it's 123` or `size 9`
MOST_DIGITS = 4  # More make a code or a phone number, which the encoder tells apart by length.


def is_small_number(text: str) -> bool:
    return _is_number(text) and sum(map(str.isdigit, text)) <= MOST_DIGITS


def number_stand_in(examples: Iterable[Example]) -> str | None:
    """The example to read in place of a small number. None unless the barest ones agree, which a menu's do not."""
    written = [example for example in examples if not example.made_by]
    # Without bare numbers, only an intent that takes other bare values can be meant: `0% APR` is a topic.
    answering = {e.intent for e in written if any(span.range == (0, len(e.text)) for span in e.spans)}
    barest = [e for e in written if _is_number(e.text)]
    barest = barest or [e for e in written if e.intent in answering and _is_number(e.text, MOST_LETTERS)]
    agree = len({example.base_intent for example in barest}) == 1
    return min(example.text for example in barest) if agree else None


def _is_number(text: str, most_letters: int = 0) -> bool:
    """One number, so not `2 x 3`."""
    return len(re.findall(r"\d+(?:[.,:]\d+)*", text)) == 1 and sum(map(str.isalpha, text)) <= most_letters
