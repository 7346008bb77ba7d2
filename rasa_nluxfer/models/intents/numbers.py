"""A number alone usually answers a form's question. To an encoder, two numbers mean quite different things."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import regex

from rasa_nluxfer.core.examples import Example

MOST_LETTERS = 4  # beside a number that is not annotated, as in `it's 123` or `size 9`
MOST_DIGITS = 4  # More make a code or a phone number, which the encoder tells apart by length.
_NUMBER = regex.compile(r"\d+(?:[.,:]\d+)*")
_AMOUNT = regex.compile(rf"\p{{Sc}}?\s*{_NUMBER.pattern}\s*\p{{Sc}}?")  # with no sign, slash or percent


@dataclass(frozen=True)
class BareNumbers:
    number: str | None = None  # the example that is read in place of a new number, if just one intent takes numbers
    idioms: dict[str, str] = field(default_factory=dict)  # numbers such as `+1` or a menu's `2`, with their intents

    @classmethod
    def fit(cls, examples: Iterable[Example]) -> "BareNumbers":
        written = sorted((e for e in examples if not e.made_by), key=lambda e: (_letters(e.text), e.text))
        # An intent whose example is only an entity answers questions. For any other, `0% APR` is just a topic.
        answering = {e.base_intent for e in written if any(span.range == (0, len(e.text)) for span in e.spans)}
        answers = defaultdict(list)
        for example in written:
            if _is_answer(example, example.base_intent in answering):
                answers[example.base_intent].append(example.text)
        takers = [
            intent
            for intent, texts in answers.items()
            if intent in answering or len({_NUMBER.findall(text)[0] for text in texts}) > 1
        ]
        # One plain number, such as `600`, may be a sample of its intent's values. `1` is a choice.
        idioms = {
            _stripped(e.text): e.base_intent
            for e in written
            if is_small_number(e.text)
            and e.base_intent not in takers
            and (len(_stripped(e.text)) == 1 or len(answers) > 1 or not _AMOUNT.fullmatch(_stripped(e.text)))
        }
        return cls(answers[takers[0]][0] if len(takers) == 1 else None, idioms)

    def applies_to(self, text: str) -> bool:
        """Whether it is a number that the bot has no fixed meaning for."""
        return is_small_number(text) and _stripped(text) not in self.idioms


def is_small_number(text: str) -> bool:
    """One number, so not `2 x 3`, with any marks but no letters."""
    return not _letters(text) and len(_NUMBER.findall(text)) == 1 and sum(map(str.isdigit, text)) <= MOST_DIGITS


def _is_answer(example: Example, is_answering: bool) -> bool:
    if len(_NUMBER.findall(example.text)) != 1:
        return False
    if not _letters(example.text):
        return bool(example.spans or _AMOUNT.fullmatch(_stripped(example.text)))
    is_annotated = any(is_small_number(span.text_in(example.text)) for span in example.spans)
    return is_answering and (is_annotated or _letters(example.text) <= MOST_LETTERS)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _stripped(text: str) -> str:
    return text.strip(" .,!?¡¿()")
