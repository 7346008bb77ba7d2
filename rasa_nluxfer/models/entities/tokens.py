"""The tokens that get one tag each, and their BIO tags: 0 is outside, and label `i` has `2i + 1` and `2i + 2`."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from rasa_nluxfer.core.examples import Example, Span, overlap
from rasa_nluxfer.core.text import TOKEN

SHAPES = (str.isdigit, str.isalpha, str.istitle, str.isupper)

Label = tuple[str, str | None, str | None]  # entity, role, group
NEVER = -1e4


def tokenize(text: str, compounds: Mapping[str, list[int]]) -> np.ndarray:
    """The (start, end) of each token. `compounds` gives the positions at which certain words are cut."""
    tokens: list[tuple[int, int]] = []
    for word in TOKEN.finditer(text):
        cuts = [word.start() + cut for cut in compounds.get(word[0].lower(), []) if cut < len(word[0])]
        tokens += pairwise([word.start(), *cuts, word.end()])
    return np.array(tokens, np.int32).reshape(-1, 2)


def find_compounds(examples: Iterable[Example]) -> dict[str, list[int]]:
    """Words that hold two entities, such as `[Tennis](sport)[platz](facility)`, and where the later ones start."""
    compounds = {}
    for example in examples:
        for word in TOKEN.finditer(example.text) if len(example.spans) > 1 else ():
            inside = [span for span in example.spans if overlap(span.range, word.span())]
            if len(inside) > 1:
                compounds[word[0].lower()] = [span.start - word.start() for span in inside[1:]]
    return compounds


def covered(tokens: np.ndarray, start: int, end: int) -> range:
    """The tokens that the characters from `start` to `end` touch."""
    return range(np.searchsorted(tokens[:, 1], start, side="right"), np.searchsorted(tokens[:, 0], end))


def shapes(text: str, tokens: np.ndarray) -> np.ndarray:
    """What the encoder cannot see: each token's kind of characters, and whether it touches its neighbours."""
    touching = (tokens[1:, 0] == tokens[:-1, 1]).tolist()
    rows = [
        [*(shape(text[start:end]) for shape in SHAPES), before, after]
        for (start, end), before, after in zip(tokens.tolist(), [False, *touching], [*touching, False])
    ]
    return np.array(rows, np.float32).reshape(len(tokens), len(SHAPES) + 2)


def label_of(span: Span) -> Label:
    return span.entity, span.role, span.group


def labels_in(examples: Iterable[Example]) -> list[Label]:
    return sorted({label_of(span) for example in examples for span in example.spans}, key=repr)


def to_tags(spans: Iterable[Span], tokens: np.ndarray, labels: list[Label]) -> np.ndarray:
    tags = np.zeros(len(tokens), np.int64)
    for span in spans:
        if inside := covered(tokens, span.start, span.end):
            tags[inside] = 2 * labels.index(label_of(span)) + 2
            tags[inside[0]] -= 1
    return tags


def to_runs(tags: list[int]) -> list[tuple[int, int, int]]:
    """The first token, last token and label of each entity in a legal sequence."""
    runs = []
    for position, tag in enumerate(tags):
        if tag % 2:
            runs.append((position, position, tag // 2))
        elif tag:
            runs[-1] = (runs[-1][0], position, runs[-1][2])
    return runs


def barriers(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Penalties on the first tag and on each pair of tags: an I tag may only follow its own B or I."""
    tags = np.arange(count)
    is_inside = (tags > 0) & (tags % 2 == 0)
    follows_own = np.isin(tags - tags[:, None], (0, 1))
    return np.float32(NEVER) * is_inside, np.float32(NEVER) * (is_inside & ~follows_own)


def shared_parts(labels: list[Label]) -> np.ndarray:
    """(parts, tags): what each tag is made of, so that a rare role learns from every example of its entity."""
    made_of: list[list[tuple[object, ...]]] = [[("outside",)]]
    for label in labels:
        own = [(kind, name) for kind, name in zip(("entity", "role", "group"), label) if name is not None]
        made_of += [[*own, (edge,), (edge, label)] for edge in ("B", "I")]
    parts = list(dict.fromkeys(part for tag in made_of for part in tag))
    return np.array([[part in tag for tag in made_of] for part in parts], np.float32)
