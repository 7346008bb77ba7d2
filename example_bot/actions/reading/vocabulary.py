"""The words of the bot's own examples, which tell ordinary words from names and from the unknown."""

import re
from functools import cache

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import read_nlu

from ..town import BOT_FOLDER
from .scanner import plain


@cache
def example_words(*intents: str) -> set[str]:
    """Of these intents, or else of all. Entities are left out."""
    chosen = (example for example in _examples() if example.intent in intents or not intents)
    return {word for example in chosen for word in words_in(example.without_entities())}


def is_example(text: str, intent: str) -> bool:
    return bool(words_in(text)) and any(
        each.intent == intent and words_in(each.text) == words_in(text) for each in _examples()
    )


def words_in(text: str) -> set[str]:
    """`Síii` is `si`."""
    return set(re.findall(r"\w+", re.sub(r"(\w)\1+", r"\1", plain(text))))


@cache
def _examples() -> list[Example]:
    return list(read_nlu(BOT_FOLDER / "data").examples)
