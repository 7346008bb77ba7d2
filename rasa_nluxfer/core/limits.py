"""Input past these is refused before any slow work. docs/limits.md explains them."""

import logging
from itertools import islice

from rasa_nluxfer.core.text import TOKEN

MAX_CHARACTERS = 5_000  # of a message or an example
READ_CHARACTERS, READ_TOKENS = 1_000, 500  # of a message, since one holds up all the others
MAX_ANNOTATED_CHARACTERS = 2 * MAX_CHARACTERS  # with its markup, which Rasa's pattern reads in quadratic time
MAX_EXAMPLES = 100_000
MAX_YAML_BYTES = 50_000_000


def within_limit(text: str) -> str:
    """The part of a message that is read: its start, up to a whole word. One that is too long counts as empty."""
    if len(text) > MAX_CHARACTERS:
        logging.getLogger(__name__).warning(
            "A message of %d characters was not read: the limit is %d.", len(text), MAX_CHARACTERS
        )
        return ""
    if len(text) <= READ_TOKENS:
        return text
    tokens = list(islice(TOKEN.finditer(text), READ_TOKENS + 1))
    end = READ_CHARACTERS + (tokens[0].start() if tokens else 0)
    for number, token in enumerate(tokens):
        if token.end() > end or number == READ_TOKENS:
            return text[: token.start() if number else end]
    return text
