"""The row that stands for each part of a bot. Export writes them, and import looks rows up among them."""

from rasa_nluxfer.bot.phrases import Phrase
from rasa_nluxfer.bot.provenance import digest
from rasa_nluxfer.bot.replies import Variation
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.workbook.marks import marked
from rasa_nluxfer.workbook.rows import EXAMPLE, MESSAGE, REPLY, TEST, VALUE, WORD, Row, clean_cell
from rasa_nluxfer.workbook.vocabulary import Term


def example_row(example: Example) -> Row:
    return Row(f"{EXAMPLE}-{example.id}", example.intent, "", marked(example))


def prompt_row(example: Example) -> Row:
    return Row(f"{TEST}-{example.id}", example.intent, "Write a new message", marked(example))


def reply_row(variation: Variation, phrase: Phrase) -> Row:
    """A button that many responses have gets one row."""
    key = digest(f"{phrase.target or variation.response} {phrase.source}")
    note = "Button" if phrase.target else variation.situation and f"When {variation.situation}"
    return Row(f"{REPLY}-{key}", variation.response, note, phrase.source)


def value_row(term: Term, text: str) -> Row:
    others = list(dict.fromkeys(other.lower() for other in term.texts if other.lower() != text.lower()))
    return Row(f"{VALUE}-{digest(text)}", term.entity, f"Also: {'; '.join(others[:8])}" if others else "", text)


def message_key(text: str) -> str:
    return f"{MESSAGE}-{digest(text)}"


def guess_digest(message: str, intent: str) -> str:
    """Ends the id of a message's row, so that import can tell whether the guess was edited."""
    return digest(clean_cell(f"{intent} {message}"))


def word_row(word: str) -> Row:
    return Row(f"{WORD}-{digest(word)}", "common word", "", word)
