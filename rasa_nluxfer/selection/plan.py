"""What `ExampleSelector` does in training: translate the picks, keep earlier ones, and thin the source language."""

import logging
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rasa_nluxfer.augmentation.augment import translate_examples
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.options import SelectorOptions
from rasa_nluxfer.selection.pool import Pool, members_by_class, shuffled, split_by_language
from rasa_nluxfer.translation.markers import mark_spans
from rasa_nluxfer.translation.options import chosen_encoder
from rasa_nluxfer.translation.store import read_entries

_log = logging.getLogger(__name__)

Picker = Callable[..., list[Example]]  # `select`, with its options and encoder bound


def apply_selector(
    data: NluData, options: SelectorOptions, encoder: EncoderOptions, under_rasa: bool = False
) -> tuple[list[Example], list[Example]]:
    """The examples to add to the training data, and those to drop from it. `encoder` is the pipeline's."""
    encoder, target = chosen_encoder(options.model, encoder), options.target_language
    pick = partial(select, encoder=encoder, **options.keywords())
    pool, existing = split_by_language(data.examples, target, options.source_language)
    if not pool:
        _log.warning("ExampleSelector has no example to choose from. Check its languages against the data's.")
        return [], []
    picks, added = [], []
    if target:
        stored = {entry.text for entry in read_entries(Path(options.translation_file)) if entry.target == target}
        done, rest = plan_translations(pool, existing, stored, options.budget, pick, options.seed)
        report = translate_examples(rest, target, data, options, encoder, under_rasa)
        picks, added = done + rest, report.kept
        waiting = len(rest) - len({example.family for example in added})
        message = "ExampleSelector picked %d examples for %s: %d translated by people, %d by machine, %d waiting."
        _log.info(message, len(picks), target, len(done), len(rest) - waiting, waiting)
        if report.candidates:
            _log.info("Machine translations: %s", report.summary())
        if waiting:
            _log.info("To have them translated, run: %s", options.export_command(target, len(rest)))
    if options.source_limit is None:
        return added, []
    dropped = surplus(pool, options.source_limit, picks, pick, options.seed, options.source_language)
    _log.info("ExampleSelector keeps %d of %d source examples.", len(pool) - len(dropped), len(pool))
    return added, dropped


def plan_translations(
    pool: Sequence[Example], existing: Sequence[Example], stored: Iterable[str], budget: int, pick: Picker, seed: int
) -> tuple[list[Example], list[Example]]:
    """The picks that people have translated, and the rest of the budget.

    `stored` are the source texts in the translation file. They come first, so that new data discards no work.
    """
    sources = {example.source for example in existing}
    done = list({example.id: example for example in pool if {example.id, example.family} & sources}.values())
    texts = {unicodedata.normalize("NFC", text) for text in stored}
    earlier = [example for example in pool if unicodedata.normalize("NFC", mark_spans(example)) in texts]
    room = max(0, budget - len(done))
    rest = Pool.of(earlier, existing, seed).examples
    if len(rest) > room:
        rest = pick(earlier, room, existing=existing)
    return done, rest + pick(pool, room - len(rest), existing=[*existing, *as_translated(rest)])


def surplus(
    pool: Sequence[Example],
    limit: int,
    picks: Sequence[Example],
    pick: Picker,
    seed: int,
    unlabelled: str | None = None,
) -> list[Example]:
    """What thinning drops. Each language has the limit to itself, so that a small one loses nothing."""
    dropped = []
    for language in {example.language or unlabelled for example in pool}:
        examples = [example for example in pool if (example.language or unlabelled) == language]
        ids = {example.id for example in examples}
        kept = {example.id for example in thin(examples, limit, [e for e in picks if e.id in ids], pick, seed)}
        dropped += [example for example in examples if example.id not in kept]
    return dropped


def thin(pool: Sequence[Example], limit: int, picks: Sequence[Example], pick: Picker, seed: int) -> list[Example]:
    """The `limit` most representative examples. `picks`, and one example of each class, stay even beyond it."""
    examples = shuffled(pool, seed)
    if len({example.id for example in examples}) <= limit:
        return examples
    kept = [*picks, *pick(pool, max(0, limit - len(picks)), existing=as_translated(picks))]
    ids = {example.id for example in kept}
    for rows in members_by_class(examples, "both").values():
        if not any(examples[row].id in ids for row in rows):
            kept.append(examples[rows[0]])
            ids.add(kept[-1].id)
    return kept


def as_translated(picks: Iterable[Example]) -> list[Example]:
    return [replace(example, source=example.id) for example in picks]
