"""Filling a workbook with what a language still needs."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.provenance import PROMPT, digest, recorded, translations_into
from rasa_nluxfer.bot.replies import pair_up, responses_of
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.workbook.contents import example_row, prompt_row, reply_row, value_row, word_row
from rasa_nluxfer.workbook.marks import marked
from rasa_nluxfer.workbook.rows import Row, Workbook, clean_cell
from rasa_nluxfer.workbook.vocabulary import Vocabulary

_log = logging.getLogger(__name__)


def build_workbook(bot: Bot, language: str, test_count: int, word_count: int, **selection: Any) -> Workbook:
    """`selection` holds the keywords of `select`."""
    replies = _reply_rows(bot, language)
    vocabulary = Vocabulary(bot)
    translated_terms = {term.lower() for term in read_glossary().get(language, {})}
    prompts = {recorded(e.metadata, PROMPT) for e in bot.tests.entries if e.example.language == language}
    outdated = {t.source: t.entry.example for t in translations_into(bot, language) if t.is_outdated and t.source}
    spoken_for = prompts | {source.id for source in outdated}
    pool = [example for example in vocabulary.originals if example.id not in spoken_for]
    existing = [example for example in bot.nlu.examples if example.language == language and not example.made_by]

    picks = select(pool, existing=existing, **selection)
    taken = {example.family for example in existing} | {pick.id for pick in picks}
    tested = {example.intent for example in bot.tests.examples if example.language == language}
    rows = [_to_redo(example_row(source), marked(old)) for source, old in outdated.items()]
    rows += [*map(example_row, picks), *replies]
    for term in vocabulary.terms.values():
        if translated_terms.isdisjoint(text.lower() for text in term.texts):
            rows.append(value_row(term, term.texts[0]))
    if word_count:
        known = translated_terms | {text.lower() for term in vocabulary.terms.values() for text in term.texts}
        ranked = _ranked_words(vocabulary.originals, word_count + len(translated_terms), selection["model"])
        rows += [word_row(word) for word in ranked if word not in known][:word_count]
    unpicked = [example for example in pool if example.id not in taken]
    if test_count and not unpicked:
        _log.info("Every example is picked, so none is left to prompt a test sentence. A lower --budget leaves some.")
    rows += map(prompt_row, _prompts(unpicked, tested)[:test_count])
    return Workbook(bot.languages[0], language, list({row.key: row for row in rows}.values()))


def _reply_rows(bot: Bot, language: str) -> list[Row]:
    """Every reply: first those to do, then those to review, with their translations filled in."""
    rows: dict[str, Row] = {}
    for row in _all_reply_rows(bot, language):
        # A button that is translated in one response needs no second translation for the others.
        rows[row.key] = max(rows.get(row.key, row), row, key=lambda row: (bool(row.translation), bool(row.seen)))
    return sorted(rows.values(), key=lambda row: bool(row.translation))


def _all_reply_rows(bot: Bot, language: str) -> Iterator[Row]:
    for variations in responses_of(bot):
        for pair in pair_up(variations, bot.languages[0], language)[0]:
            for phrase in pair.phrases:
                row, current = reply_row(pair.source, phrase), clean_cell(phrase.translation or "")
                if pair.is_missing(phrase):
                    yield row
                elif pair.is_outdated(phrase):
                    yield _to_redo(row, current)
                else:
                    yield replace(row, id=f"{row.id}.{digest(current)}", translation=current)


def _to_redo(row: Row, old: str) -> Row:
    note = f"The source has changed. The translation was: {old}"
    return replace(row, id=f"{row.id}.{digest(clean_cell(old))}", note=note)


def _ranked_words(examples: list[Example], count: int, model: str) -> list[str]:
    from rasa_nluxfer.augmentation.glossary import rank_words  # It loads the encoder and trains a classifier.

    _log.info("Ranking the words that the model relies on...")
    return rank_words(examples, count, model)


def _prompts(examples: list[Example], tested: set[str]) -> list[Example]:
    """One for each intent in turn, starting with the intents that have no test and the most varied examples."""
    by_intent = defaultdict(list)
    for example in sorted(examples, key=lambda example: (len(example.text.split()) < 4, example.id)):
        by_intent[example.intent].append(example)
    intents = sorted(by_intent, key=lambda intent: (intent in tested, -len(by_intent[intent]), intent))
    return list(filter(None, chain.from_iterable(zip_longest(*(by_intent[intent] for intent in intents)))))
