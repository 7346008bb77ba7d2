"""Test sentences as people would type them: amid small talk, or in a hurry."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import lower_unaccented
from rasa_nluxfer.models.intents.acts import phrases

TYPO_SHARE = 0.3  # of the words with four letters or more
SHORTEST_REQUEST = 4  # words. Around a shorter message, such as a greeting, small talk may rightly change the intent.
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def noisy_versions(example: Example, language: str) -> dict[str, Example]:
    """By kind of noise. The small talk is in the example's language, if there are built-in phrases in it."""
    own, rng = phrases(base_code(language)), random.Random(example.text)
    before, after = (
        [rng.choice(own[act] or phrases("en")[act]) for act in acts]
        for acts in (("greeting", "courtesy", "aside"), ("thanks", "aside"))
    )
    versions = {"typo": with_typos(example)}
    if len(example.text.split()) >= SHORTEST_REQUEST:
        versions["small_talk"] = with_small_talk(example, [f"{text.rstrip('.')}," for text in before], after)
    return versions


def with_small_talk(example: Example, before: Sequence[str], after: Sequence[str], stops: str = ",.") -> Example:
    rng = random.Random(example.text)
    opening, closing = rng.choice(before) + " ", rng.choice(after)
    stop = rng.choice(stops) if stops and example.text[-1] not in ".?!" else ""
    return example.between(opening, f"{stop} {closing}")


def with_typos(example: Example) -> Example:
    """In lower case and without accents. A slip drops, doubles, swaps or misses a letter."""
    rng, text, moved = random.Random(example.text), "", []
    edges = {edge for span in example.spans for edge in span.range}
    cuts = sorted({0, len(example.text), *edges, *(match.start() for match in re.finditer(r"\b", example.text))})
    for start, end in pairwise(cuts):
        plain = lower_unaccented(example.text[start:end])
        word = plain if plain and plain.isascii() else example.text[start:end].lower()
        if len(word) > 3 and word.isalpha() and rng.random() < TYPO_SHARE:
            at = rng.randrange(1, len(word) - 1)
            key, one, two = _KEYBOARD.find(word[at]), word[at], word[at + 1]
            near = rng.choice((_KEYBOARD[key - 1 : key] + _KEYBOARD[key + 1 : key + 2]).strip() if key >= 0 else word)
            word = word[:at] + rng.choice([two, near + two, two + one, one + one + two]) + word[at + 2 :]
        moved.append(len(text))
        text += word
    place = dict(zip(cuts, [*moved, len(text)]))
    spans = tuple(replace(span, start=place[span.start], end=place[span.end]) for span in example.spans)
    return replace(example, text=text, spans=spans)
