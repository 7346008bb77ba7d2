"""The pieces of a text that get one tag each: words, numbers and marks."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from rasa_nluxfer.examples import Example, overlap
from rasa_nluxfer.words import UNIT

SHAPES = (str.isdigit, str.isalpha, str.istitle, str.isupper)


def split(text: str, compounds: Mapping[str, list[int]]) -> np.ndarray:
    """The (start, end) of each unit. `compounds` gives the places at which certain words are cut."""
    units: list[tuple[int, int]] = []
    for word in UNIT.finditer(text):
        cuts = [word.start() + cut for cut in compounds.get(word[0].lower(), []) if cut < len(word[0])]
        units += pairwise([word.start(), *cuts, word.end()])
    return np.array(units, np.int32).reshape(-1, 2)


def find_compounds(examples: Iterable[Example]) -> dict[str, list[int]]:
    """Words that hold two entities, such as `[Tennis](sport)[platz](facility)`, and where the later ones start."""
    compounds = {}
    for example in examples:
        for word in UNIT.finditer(example.text) if len(example.spans) > 1 else ():
            inside = [span for span in example.spans if overlap(span.range, word.span())]
            if len(inside) > 1:
                compounds[word[0].lower()] = [span.start - word.start() for span in inside[1:]]
    return compounds


def covered(units: np.ndarray, start: int, end: int) -> range:
    """The units that the characters from `start` to `end` touch."""
    return range(np.searchsorted(units[:, 1], start, side="right"), np.searchsorted(units[:, 0], end))


def shapes(text: str, units: np.ndarray) -> np.ndarray:
    """What the encoder cannot see: each unit's kind of characters, and whether it touches its neighbours."""
    touching = (units[1:, 0] == units[:-1, 1]).tolist()
    rows = [
        [*(shape(text[start:end]) for shape in SHAPES), before, after]
        for (start, end), before, after in zip(units.tolist(), [False, *touching], [*touching, False])
    ]
    return np.array(rows, np.float32).reshape(len(units), len(SHAPES) + 2)
