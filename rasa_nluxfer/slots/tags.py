"""BIO tags: 0 is outside, and label `i` begins at `2i + 1` and goes on at `2i + 2`."""

from collections.abc import Iterable

import numpy as np

from rasa_nluxfer.examples import Example, Span
from rasa_nluxfer.slots.units import covered

Label = tuple[str, str | None, str | None]  # entity, role, group
NEVER = -1e4


def label_of(span: Span) -> Label:
    return span.entity, span.role, span.group


def labels_in(examples: Iterable[Example]) -> list[Label]:
    return sorted({label_of(span) for example in examples for span in example.spans}, key=repr)


def to_tags(spans: Iterable[Span], units: np.ndarray, labels: list[Label]) -> np.ndarray:
    tags = np.zeros(len(units), np.int64)
    for span in spans:
        if inside := covered(units, span.start, span.end):
            tags[inside] = 2 * labels.index(label_of(span)) + 2
            tags[inside[0]] -= 1
    return tags


def to_runs(tags: list[int]) -> list[tuple[int, int, int]]:
    """The first unit, last unit and label of each entity in a legal sequence."""
    runs = []
    for place, tag in enumerate(tags):
        if tag % 2:
            runs.append((place, place, tag // 2))
        elif tag:
            runs[-1] = (runs[-1][0], place, runs[-1][2])
    return runs


def barriers(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Scores to add to the first tag and to each pair of tags: an entity goes on only where it has begun."""
    tags = np.arange(count)
    goes_on = (tags > 0) & (tags % 2 == 0)
    follows_own = np.isin(tags - tags[:, None], (0, 1))
    return np.float32(NEVER) * goes_on, np.float32(NEVER) * (goes_on & ~follows_own)


def shared_parts(labels: list[Label]) -> np.ndarray:
    """(parts, tags): what each tag is made of, so that a rare role learns from every example of its entity."""
    made_of: list[list[tuple[object, ...]]] = [[("outside",)]]
    for label in labels:
        own = [(kind, name) for kind, name in zip(("entity", "role", "group"), label) if name is not None]
        made_of += [[*own, (edge,), (edge, label)] for edge in ("begins", "goes on")]
    parts = list(dict.fromkeys(part for tag in made_of for part in tag))
    return np.array([[part in tag for tag in made_of] for part in parts], np.float32)
