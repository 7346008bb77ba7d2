"""Input past these is refused before any slow work. docs/limits.md explains them."""

import logging

MAX_CHARACTERS = 5_000  # of a message or an example
MAX_ANNOTATED_CHARACTERS = 2 * MAX_CHARACTERS  # with its markup, which Rasa's pattern reads in quadratic time
MAX_EXAMPLES = 100_000
MAX_YAML_BYTES = 50_000_000


def within_limit(text: str) -> str:
    """A message that is too long counts as empty."""
    if len(text) <= MAX_CHARACTERS:
        return text
    logging.getLogger(__name__).warning(
        "A message of %d characters was not read: the limit is %d.", len(text), MAX_CHARACTERS
    )
    return ""
