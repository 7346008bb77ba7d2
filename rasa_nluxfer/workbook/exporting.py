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
from rasa_nluxfer.core.config import encoder_of
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.workbook.contents import example_row, prompt_row, reply_row, value_row, word_row
from rasa_nluxfer.workbook.importing import check_rows
from rasa_nluxfer.workbook.marks import marked
from rasa_nluxfer.workbook.rows import EXAMPLE, REPLY, TEST, VALUE, Row, Workbook, clean_cell
from rasa_nluxfer.workbook.vocabulary import Vocabulary

_log = logging.getLogger(__name__)


def build_workbook(bot: Bot, language: str, test_count: int, word_count: int, **selection: Any) -> Workbook:
    """`selection` holds the keywords of `select`."""
    vocabulary = Vocabulary(bot)
    translated_terms = {term.lower() for term in read_glossary().get(language, {})}
    prompts = {recorded(e.metadata, PROMPT) for e in bot.tests.entries if e.example.language == language}
    outdated = {t.source: t.entry.example for t in translations_into(bot, language) if t.is_outdated and t.source}
    spoken_for = prompts | {source.id for source in outdated}
    pool = [example for example in vocabulary.originals if example.id not in spoken_for]
    existing = [example for example in bot.nlu.examples if example.language == language and not example.made_by]

    redone = [_to_redo(example_row(source), marked(old)) for source, old in outdated.items()]
    terms = (term for term in vocabulary.terms.values() if translated_terms.isdisjoint(map(str.lower, term.texts)))
    others = [*_reply_rows(bot, language), *(value_row(term, term.texts[0]) for term in terms)]
    test_rows = map(prompt_row, _prompts(pool, set())[:test_count])
    refused = _dry_import(bot, language, [*redone, *map(example_row, pool), *others, *test_rows])
    pool = [example for example in pool if example_row(example).key not in refused]

    encoder = encoder_of(bot.config)
    picks = select(pool, existing=existing, encoder=encoder, **selection)
    taken = {example.family for example in existing} | {pick.id for pick in picks}
    tested = {example.intent for example in bot.tests.examples if example.language == language}
    rows = [*redone, *map(example_row, picks), *others]
    if word_count:
        from rasa_nluxfer.augmentation.glossary import rank_words  # slow to import

        known = translated_terms | {text.lower() for term in vocabulary.terms.values() for text in term.texts}
        _log.info("Ranking the words that the model relies on...")
        ranked = rank_words(vocabulary.originals, word_count + len(translated_terms), selection["model"], encoder)
        rows += [word_row(word) for word in ranked if word not in known][:word_count]
    unpicked = [example for example in pool if example.id not in taken]
    if test_count and not unpicked:
        _log.info("Every example is picked, so none is left to prompt a test sentence. A lower --budget leaves some.")
    rows += map(prompt_row, _prompts(unpicked, tested)[:test_count])
    return Workbook(bot.languages[0], language, list({row.key: row for row in rows if row.key not in refused}.values()))


def _dry_import(bot: Bot, language: str, rows: list[Row]) -> set[str]:
    """Import stand-in translations without writing, so that the bot's faults show before anyone translates.

    Returns the keys of the rows that no translation could pass. A fault of a whole file or sheet is raised.
    """
    filled = {}
    for row in rows:
        stand_in = row.key if row.kind == VALUE else f"{row.key} {clean_cell(row.source)}"
        filled[row.key] = replace(row, translation=row.translation or stand_in, place=row.key)
    merge = check_rows(bot, Workbook(bot.languages[0], language, list(filled.values())), True, False)
    for kind in (EXAMPLE, TEST, REPLY, VALUE):
        causes = [merge.faults.get(key, [""])[0] for key, row in filled.items() if row.kind == kind]
        if len(set(causes)) == 1 and causes[0]:
            raise UserError(f"`import` would refuse this workbook: {causes[0]}")
    for key, (cause, *_) in merge.faults.items():
        row, cause = filled[key], cause.replace(f"{key} ", "")
        _log.warning("Left out “%s” of %s until the bot's text is corrected: %s", row.source, row.about, cause)
    merge.changes.texts()
    return set(merge.faults)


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


def _prompts(examples: list[Example], tested: set[str]) -> list[Example]:
    """One for each intent in turn, starting with the intents that have no test and the most varied examples."""
    by_intent = defaultdict(list)
    for example in sorted(examples, key=lambda example: (len(example.text.split()) < 4, example.id)):
        by_intent[example.intent].append(example)
    intents = sorted(by_intent, key=lambda intent: (intent in tested, -len(by_intent[intent]), intent))
    return list(filter(None, chain.from_iterable(zip_longest(*(by_intent[intent] for intent in intents)))))
