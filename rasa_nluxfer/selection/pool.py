"""The examples to choose from, in an order that does not depend on the bot's files."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rasa_nluxfer.core.examples import Example, Span


@dataclass(frozen=True)
class Pool:
    sources: list[Example]  # distinct and shuffled by the seed, so any slice is a random sample
    examples: list[Example]  # those of them that can still be picked
    existing: list[Example]  # what the target language has: translated sources, and examples of its own

    @classmethod
    def of(cls, examples: Iterable[Example], existing: Iterable[Example], seed: int) -> "Pool":
        by_id = {example.id: example for example in shuffled(examples, seed)}
        done = {example.family: by_id.get(example.family, example) for example in shuffled(existing, seed)}
        free = [example for example in by_id.values() if example.id not in done and example.family not in done]
        return cls(list(by_id.values()), free, list(done.values()))


def split_by_language(
    examples: Iterable[Example], target: str | None, source: str | None = None
) -> tuple[list[Example], list[Example]]:
    """The originals to choose from, and the examples that people have given the target language.

    An example with no language label counts as source language.
    """
    pool, existing = [], []
    for example in examples:
        if example.made_by:
            continue
        if target is not None and example.language == target:
            existing.append(example)
        elif example.language in (None, source) or (source is None and example.source is None):
            pool.append(example)
    return pool, existing


def entity_type(span: Span) -> str:
    return f"{span.entity}:{span.role}" if span.role else span.entity


def members_by_class(examples: Sequence[Example], classes: str) -> dict[tuple[str, str], list[int]]:
    """The positions of each class's examples. A class is `("intent", name)` or `("entity", name)`."""
    members = defaultdict(list)
    for position, example in enumerate(examples):
        if classes != "slots":
            members["intent", example.intent].append(position)
        if classes != "intents":
            for name in sorted({entity_type(span) for span in example.spans}):
                members["entity", name].append(position)
    return dict(members)


def shuffled(examples: Iterable[Example], seed: int) -> list[Example]:
    """Each example's place depends on itself alone, so adding one moves no other."""
    return sorted(examples, key=lambda e: (hashlib.sha256(f"{seed} {e.id}".encode()).digest(), repr(e)))
