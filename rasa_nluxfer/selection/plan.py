"""What training does with a selection: keep earlier picks, and thin the source language."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.options import SelectionOptions
from rasa_nluxfer.selection.pool import Pool, members_by_class, shuffled
from rasa_nluxfer.translation.markers import mark_spans


def plan_translations(
    pool: Sequence[Example], existing: Sequence[Example], stored: Iterable[str], budget: int, settings: SelectionOptions
) -> tuple[list[Example], list[Example]]:
    """The picks that people have translated, and the rest of the budget.

    `stored` are the source texts in the translation file. They come first, so that new data discards no work.
    """
    sources = {example.source for example in existing}
    done = list({example.id: example for example in pool if {example.id, example.family} & sources}.values())
    texts = {unicodedata.normalize("NFC", text) for text in stored}
    earlier = [example for example in pool if unicodedata.normalize("NFC", mark_spans(example)) in texts]
    room = max(0, budget - len(done))
    rest = Pool.of(earlier, existing, settings.seed).examples
    if len(rest) > room:
        rest = select(earlier, room, existing=existing, **asdict(settings))
    return done, rest + select(pool, room - len(rest), existing=[*existing, *_translated(rest)], **asdict(settings))


def surplus(
    pool: Sequence[Example],
    limit: int,
    picks: Sequence[Example],
    settings: SelectionOptions,
    unlabelled: str | None = None,
) -> list[Example]:
    """What thinning drops. Each language has the limit to itself, so that a small one loses nothing."""
    dropped = []
    for language in {example.language or unlabelled for example in pool}:
        examples = [example for example in pool if (example.language or unlabelled) == language]
        ids = {example.id for example in examples}
        kept = {example.id for example in thin(examples, limit, [pick for pick in picks if pick.id in ids], settings)}
        dropped += [example for example in examples if example.id not in kept]
    return dropped


def thin(pool: Sequence[Example], limit: int, picks: Sequence[Example], settings: SelectionOptions) -> list[Example]:
    """The `limit` most representative examples. `picks`, and one example of each class, stay even beyond it."""
    examples = shuffled(pool, settings.seed)
    if len({example.id for example in examples}) <= limit:
        return examples
    kept = [*picks, *select(pool, max(0, limit - len(picks)), existing=_translated(picks), **asdict(settings))]
    ids = {example.id for example in kept}
    for rows in members_by_class(examples, "both").values():
        if not any(examples[row].id in ids for row in rows):
            kept.append(examples[rows[0]])
            ids.add(kept[-1].id)
    return kept


def _translated(picks: Iterable[Example]) -> list[Example]:
    return [replace(pick, source=pick.id) for pick in picks]
