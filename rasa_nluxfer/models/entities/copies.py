"""Copies of examples as users write them: in lower case, and amid small talk."""

import random
import unicodedata
from dataclasses import replace

import numpy as np

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.text import duplicate_key
from rasa_nluxfer.models.intents.acts import ASIDE, phrases

WRAPPING = "small talk"  # the `made_by` of such copies
OPENINGS, CLOSINGS = ("greeting", "courtesy", ASIDE), ("thanks", "goodbye", "courtesy", ASIDE)
MOST_WRAPPED = 200  # Each costs a pass of the encoder.
LONGEST_WRAPPED = 300  # characters
WRAPPED_SHARE = 0.1  # of the training weight
MOST_WEIGHT = 0.6  # of one copy, beside 1 for an example


def with_copies(examples: list[Example], weights: np.ndarray) -> tuple[list[Example], np.ndarray]:
    """The copies, then the examples; and the weights of all, which sum to the same as before."""
    named = [number for number, example in enumerate(examples) if _has_capitalised_entity(example)]
    lowered = [replace(examples[number], text=examples[number].text.lower()) for number in named]
    weights = weights.copy()
    weights[named] /= 2
    weights = np.append(weights[named], weights)

    annotated = {duplicate_key(span.text_in(example.text)) for example in examples for span in example.spans}
    # An id is a hash, so this is a random sample that stays much the same when the bot is edited.
    short = [example for example in examples if len(example.text) <= LONGEST_WRAPPED]
    chosen = sorted(short, key=lambda example: (bool(example.made_by), example.id))[:MOST_WRAPPED]
    wrapped = [_amid_small_talk(example, annotated) for example in chosen]
    share = min(WRAPPED_SHARE, MOST_WEIGHT * len(wrapped) / weights.sum())
    weights = np.append([share * weights.sum() / len(wrapped) for _ in wrapped], (1 - share) * weights)
    return [*wrapped, *lowered, *examples], weights


def _has_capitalised_entity(example: Example) -> bool:
    text = example.text
    names = "".join(text[max(1, span.start) : span.end] for span in example.spans)
    return len(text.lower()) == len(text) and any(map(str.isupper, names))


def _amid_small_talk(example: Example, annotated: set[str]) -> Example:
    """The phrases are of any language, which teaches that an unfamiliar word need not be an entity."""
    rng = random.Random(example.id)
    scripts = {"LATIN", *_scripts(example.text)}  # Another would teach that nothing in that script is an entity.

    def phrase(acts: tuple[str, ...]) -> str:
        options = phrases()[rng.choice(acts)]
        shuffled = rng.sample(options, len(options))
        return next(
            (text for text in shuffled if _scripts(text) <= scripts and duplicate_key(text) not in annotated), ""
        )

    def gap_after(text: str) -> str:
        return text and (rng.choice([",", ",", ".", ""]) if text[-1].isalnum() else "") + " "

    before = phrase(OPENINGS) if rng.random() < 0.8 else ""
    before += gap_after(before)
    after = phrase(CLOSINGS) if not before or rng.random() < 0.7 else ""
    return replace(example.between(before, after and gap_after(example.text) + after), made_by=WRAPPING)


def _scripts(text: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha()}
