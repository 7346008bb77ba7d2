"""Filling a workbook with what a language still needs."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from statistics import median
from typing import Any

import regex

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.provenance import PROMPT, digest, recorded
from rasa_nluxfer.bot.replies import pair_up, responses_of
from rasa_nluxfer.core.config import encoder_of
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.glossary import DEFAULT_GLOSSARY, terms_of
from rasa_nluxfer.core.text import UNSPACED
from rasa_nluxfer.core.yaml_file import YamlFile
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.options import DEFAULT_BUDGET, MIN_EXAMPLES
from rasa_nluxfer.selection.plan import Picker, as_translated
from rasa_nluxfer.translation.options import chosen_encoder
from rasa_nluxfer.workbook.contents import example_row, prompt_row, reply_row, value_row
from rasa_nluxfer.workbook.example_import import translations_by_source
from rasa_nluxfer.workbook.importing import check_rows
from rasa_nluxfer.workbook.marks import marked
from rasa_nluxfer.workbook.merging import MADE_BY
from rasa_nluxfer.workbook.reply_import import drafts_in
from rasa_nluxfer.workbook.rows import EXAMPLE, REPLY, TEST, VALUE, Row, Workbook, clean_cell
from rasa_nluxfer.workbook.vocabulary import Vocabulary

_log = logging.getLogger(__name__)

SHORT = 3  # words, in the median example of a short intent
MOST_TRIED = 2_000  # examples in the first dry run of `import`. Picks beyond them get a second.


def build_workbook(
    bot: Bot, language: str, test_count: int, word_count: int, budget: int | None = None, **selection: Any
) -> Workbook:
    """`selection` holds the keywords of `select`."""
    vocabulary = Vocabulary(bot)
    glossary = terms_of(YamlFile.read_or_start(DEFAULT_GLOSSARY))
    translated_terms = {t["source"].lower() for t in glossary if t["language"] == language and MADE_BY not in t}
    prompts = {recorded(e.metadata, PROMPT) for e in bot.tests.entries if e.example.language == language}
    translations = translations_by_source(bot, language).items()
    outdated = {source: old for source, old in translations if any(t.is_outdated for t in old)}
    spoken_for = prompts | {source.id for source in outdated}
    pool = [example for example in vocabulary.originals if example.id not in spoken_for]
    existing = [example for example in bot.nlu.examples if example.language == language and not example.made_by]

    redone = [_to_redo(example_row(s), "\n".join(marked(t.entry.example) for t in old)) for s, old in outdated.items()]
    terms = [term for term in vocabulary.terms.values() if translated_terms.isdisjoint(map(str.lower, term.texts))]
    replies, values = _reply_rows(vocabulary, language), [value_row(term, term.texts[0]) for term in terms]
    test_rows = map(prompt_row, _prompts(pool, set())[:test_count])
    tried = pool[:: len(pool) // MOST_TRIED + 1]
    refused = _dry_import(bot, language, [*redone, *map(example_row, tried), *replies, *values, *test_rows])
    pool = [example for example in pool if example_row(example).key not in refused]

    encoder = encoder_of(bot.config)
    short = _short_intents(vocabulary.originals)
    picks = _picks(pool, existing, budget, short, partial(select, encoder=encoder, **selection))
    if untried := sorted(set(picks) - set(tried), key=lambda pick: pick.id):
        passed = [example for example in tried if example_row(example).key not in refused][:1]  # so not all can fail
        refused |= _dry_import(bot, language, list(map(example_row, passed + untried)))
    taken = {example.family for example in existing} | {pick.id for pick in picks}
    tested = {example.intent for example in bot.tests.examples if example.language == language}
    if word_count:
        from rasa_nluxfer.workbook.glossary_rows import GlossaryRows  # slow to import

        _log.info("Ranking the words that the model relies on...")
        worthwhile = GlossaryRows(vocabulary, chosen_encoder(selection["model"], encoder))
        values = worthwhile.values(terms) + worthwhile.words(word_count, translated_terms)
    rows = [*redone, *_example_rows(picks, existing, short), *replies, *values]
    unpicked = [example for example in pool if example.id not in taken]
    if test_count and not unpicked:
        _log.info("Every example is picked, so none is left to prompt a test sentence. A lower --budget leaves some.")
    rows += map(prompt_row, _prompts(unpicked, tested)[:test_count])
    return Workbook(bot.languages[0], language, list({row.key: row for row in rows if row.key not in refused}.values()))


def _short_intents(examples: list[Example]) -> dict[str, list[str]]:
    """Such as yes and thanks, whose set phrases do not translate one by one. Each comes with a few of them."""
    short = {}
    for intent, members in _by_intent(examples).items():
        # Where words are not spaced, two characters make about one.
        lengths = [len(e.text.split()) + len(regex.findall(f"[{UNSPACED}]", e.text)) // 2 for e in members]
        if median(lengths) <= SHORT and not any(example.spans for example in members):
            short[intent] = [example.text for example in members[:5]]
    return short


def _picks(
    pool: list[Example], existing: list[Example], budget: int | None, short: Collection[str], pick: Picker
) -> list[Example]:
    """With no budget, as many as each intent needs for `check`. A short intent gets no more rows than that."""
    members, have = _by_intent(pool), _by_intent(existing)
    for intent in members.keys() & short:
        members[intent] = pick(members[intent], MIN_EXAMPLES, existing=have[intent])
    pool = list(chain.from_iterable(members.values()))
    if budget is not None:
        return pick(pool, budget, existing=existing)
    lacking = sum(max(MIN_EXAMPLES - len(have[intent]), 0) for intent in members)
    picks = pick(pool, max(DEFAULT_BUDGET, lacking), existing=existing)
    for intent, done in _by_intent([*existing, *as_translated(picks)], members).items():
        if intent in members and len(done) < MIN_EXAMPLES:
            picks += pick(members[intent], MIN_EXAMPLES - len(done), existing=done)
    return picks


def _example_rows(picks: list[Example], existing: list[Example], short: dict[str, list[str]]) -> Iterator[Row]:
    counts = Counter(example.intent for example in [*existing, *picks])
    for pick in picks:
        note = ""
        if pick.intent in short:
            note = "Do not translate it. Write ways that people really say this, one on each line. "
            note += f"The bot knows: {'; '.join(short[pick.intent])}"
        elif counts[pick.intent] < MIN_EXAMPLES:
            note = "This intent has few rows, so more wordings help, one on each line."
        yield replace(example_row(pick), note=note)


def _by_intent(examples: Iterable[Example], intents: Iterable[str] = ()) -> dict[str, list[Example]]:
    members: dict[str, list[Example]] = defaultdict(list, {intent: [] for intent in intents})
    for example in examples:
        members[example.intent].append(example)
    return members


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


def _reply_rows(vocabulary: Vocabulary, language: str) -> list[Row]:
    """Every reply: first those to do, then those to review, with their translations filled in."""
    rows: dict[str, Row] = {}
    for row in _all_reply_rows(vocabulary.bot, language):
        names = dict.fromkeys(re.findall(r"{([\w-]+)}", row.source))
        samples = [f"{{{name}}} may be “{sample}”" for name in names if (sample := _sample(vocabulary, name))]
        row = replace(row, note=". ".join(filter(None, [row.note, *samples])))
        # A button that is translated in one response needs no second translation for the others.
        rows[row.key] = max(rows.get(row.key, row), row, key=lambda row: (bool(row.translation), bool(row.seen)))
    return sorted(rows.values(), key=lambda row: bool(row.translation))


def _sample(vocabulary: Vocabulary, name: str) -> str:
    """A value that the bot may put into that slot."""
    slot = vocabulary.bot.slots.get(name, {})
    mappings = [mapping for mapping in slot.get("mappings") or () if isinstance(mapping, dict)]
    values = [value for key in (*(m.get("entity") for m in mappings), name) for value in vocabulary.values_of(str(key))]
    fixed = [slot.get("initial_value"), *(mapping.get("value") for mapping in mappings)]
    return next((str(value) for value in [*values, *fixed] if value not in (None, "")), "")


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
                    row = replace(row, id=f"{row.id}.{digest(current)}", translation=current)
                    yield row.drafted(current) if digest(phrase.source) in drafts_in(pair) else row


def _to_redo(row: Row, old: str) -> Row:
    note = f"The source has changed. The translation was: {old}"
    return replace(row, id=f"{row.id}.{digest(clean_cell(old))}", note=note)


def _prompts(examples: list[Example], tested: set[str]) -> list[Example]:
    """One for each intent in turn, starting with the intents that have no test and the most varied examples."""
    by_intent = _by_intent(sorted(examples, key=lambda example: (len(example.text.split()) < 4, example.id)))
    intents = sorted(by_intent, key=lambda intent: (intent in tested, -len(by_intent[intent]), intent))
    return list(filter(None, chain.from_iterable(zip_longest(*(by_intent[intent] for intent in intents)))))
