"""Our own method: each pick is the one that adds most to the picks before it, for intents and entities at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

import numpy as np

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.text import normalized_words
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.selection.objectives import OBJECTIVES, View
from rasa_nluxfer.selection.options import SelectionOptions
from rasa_nluxfer.selection.pool import Pool, members_by_class

# Only a sample is encoded and compared, so time and memory stop growing with the bot.
SAMPLE = 2000
SAMPLED_PER_ENTITY = 10
MAX_RANKED = 1000  # Later picks take the intents in turn, as their order no longer matters.
BALANCE = 4  # the penalty on an intent that has picks already
FIRST_OF_A_KIND = 0.25  # A kind of sentence gets a pick once its share of the intent's picks comes to this much.
OUTLIER = 4  # in standard deviations


def coverage(pool: Pool, count: int, options: SelectionOptions, encoder: EncoderOptions) -> list[int]:
    sources = _in_turns(pool.sources)
    ranked = chain(islice(_best_first(sources[:SAMPLE], pool, encoder), min(count, MAX_RANKED)), sources)
    positions = {example: position for position, example in enumerate(pool.examples)}
    return list(dict.fromkeys(positions[example] for example in ranked if example in positions))[:count]


def _best_first(sample: list[Example], pool: Pool, encoder: EncoderOptions) -> Iterator[Example]:
    """Neither the budget nor the picks so far shape the sample, so a second round continues the first."""
    translated = _in_turns(pool.existing)[:SAMPLE]
    examples = list(dict.fromkeys(sample + translated))
    encodings = encode_cached(load_encoder(encoder), [example.text for example in examples])
    view = View.of(examples, encodings, len(sample), Counter(example.intent for example in pool.sources))
    weighted = [(objective(view), weight) for objective, weight in OBJECTIVES.items()]
    rows = {example: row for row, example in enumerate(examples)}
    existing_rows = [rows[example] for example in translated]
    for objective, _ in weighted:
        objective.add(existing_rows)

    pickable, per_intent = set(pool.examples), Counter(example.intent for example in pool.existing)
    free = np.array([example in pickable for example in examples])
    counts = np.array([per_intent[example.intent] for example in examples])  # of each row's intent
    text_ids = np.unique([f"{e.intent} {normalized_words(e.text)}" for e in examples], return_inverse=True)[1]
    free &= ~np.isin(text_ids, text_ids[existing_rows])
    kinds = np.unique([_kind(example) for example in examples], return_inverse=True)[1]
    shares = np.bincount(kinds, view.weights)[kinds] * len(np.unique(view.intents[: len(sample)]))  # of its intent
    kind_counts = np.bincount(kinds[existing_rows], minlength=len(kinds))[kinds]
    while free.any():
        scores = (
            sum(weight * _standardised(objective.gains(), free) for objective, weight in weighted)
            - BALANCE * counts**0.5
        )
        # The objectives favour entities, so each kind is owed about half its share of its intent's picks.
        due = free & (counts > 0) & (shares * (counts + 1) >= 2 * kind_counts + FIRST_OF_A_KIND)
        allowed = due | (free & ~np.isin(view.intents, view.intents[due]))
        unreached = free & (counts == 0)
        row = int(np.where(unreached if unreached.any() else allowed, scores, -np.inf).argmax())
        yield examples[row]
        free &= text_ids != text_ids[row]
        counts += view.intents == view.intents[row]
        kind_counts += kinds == kinds[row]
        for objective, _ in weighted:
            objective.add([row])


def _kind(example: Example) -> str:
    """Whether it has entities, and whether a number outside them. A bot may leave numbers and dates to Duckling."""
    outside = (c for at, c in enumerate(example.text) if not any(s.start <= at < s.end for s in example.spans))
    return f"{example.intent} {bool(example.spans)} {any(map(str.isdigit, outside))}"


def _standardised(gains: np.ndarray, free: np.ndarray) -> np.ndarray:
    """On one scale, so that no objective dominates."""
    return gains / max(gains[free].std(), np.abs(gains[free]).max() / OUTLIER, 1e-12)


def _in_turns(examples: Sequence[Example]) -> list[Example]:
    """Any prefix shares its rows equally between the intents, after a few of each entity type."""
    members = members_by_class(examples, "both").items()
    queues = [rows if kind == "intent" else rows[:SAMPLED_PER_ENTITY] for (kind, _), rows in members]
    return [examples[row] for row in dict.fromkeys(chain.from_iterable(zip_longest(*queues))) if row is not None]
