"""Checking every row of a workbook against the bot, and preparing the edits."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.provenance import digest
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.text import normalized_accented_words
from rasa_nluxfer.workbook.contents import word_row
from rasa_nluxfer.workbook.encodings import LOST_LETTERS, damage
from rasa_nluxfer.workbook.example_import import ExampleImport
from rasa_nluxfer.workbook.glossary_import import GlossaryImport
from rasa_nluxfer.workbook.merging import SKIPPED, Merge
from rasa_nluxfer.workbook.message_import import MessageImport
from rasa_nluxfer.workbook.reply_import import ReplyImport
from rasa_nluxfer.workbook.rows import (
    EXAMPLE,
    ID,
    NO,
    REPLY,
    TEST,
    VALUE,
    WORD,
    Line,
    Row,
    Workbook,
    answer_in,
    same_text,
)


def merge_workbook(
    bot: Bot, workbook: Workbook, overwrite: bool = False, skip_outdated: bool = False, accept_drafts: bool = False
) -> Merge:
    """Nothing is written until the result's `changes` are committed. Raises one error that lists every fault."""
    if workbook.language:
        _check_languages(bot, workbook)
    drafts = {row.place for row in workbook.rows if row.is_draft}
    left_out = {row.place for row in workbook.rows if not accept_drafts or answer_in(row.checked) in NO} & drafts
    warnings = [f"{row.place}: the translator notes: {row.note}" for row in workbook.rows if row.note]
    while True:  # A machine's faults are nobody's to fix, so its drafts give way.
        rows = [replace(row, translation="") if row.place in left_out else row for row in workbook.rows]
        merge = check_rows(bot, replace(workbook, rows=rows), overwrite, skip_outdated)
        if not (faulty := [place for place in merge.faults if place in drafts - left_out]):
            break
        warnings += [f"{place}: its draft is left out: {merge.faults[place][0]}" for place in faulty]
        left_out.update(faulty)
    merge.warnings += warnings
    merge.outcomes |= dict.fromkeys(left_out, SKIPPED)
    places = [row.place for row in (*workbook.rows, *workbook.messages)]
    faults = [f"{place}: {cause}" for place in places for cause in merge.faults.get(place, [])]
    if faults := list(dict.fromkeys(workbook.faults + faults)):
        raise UserError("\n".join([f"Nothing was written. Faults to fix first: {len(faults)}", *faults]))
    return merge


def check_rows(bot: Bot, workbook: Workbook, overwrite: bool, skip_outdated: bool) -> Merge:
    """The edits for the rows that pass, and the faults of the others."""
    merge = Merge(bot, workbook.language, overwrite)
    if workbook.language:
        _take_translations(merge, workbook, skip_outdated)
    else:
        merge.vocabulary.start_learning((), ())
    if workbook.messages:
        MessageImport(merge).take_all(workbook.messages)
    for draft in merge.left_behind:  # Last, because removing an item moves those after it.
        draft.remove()
    _refuse_clashes(merge)
    return merge


def _take_translations(merge: Merge, workbook: Workbook, skip_outdated: bool) -> None:
    examples, glossary, replies = ExampleImport(merge, workbook.format > 1), GlossaryImport(merge), ReplyImport(merge)
    expected = [*examples.expected_rows(), *glossary.expected_rows, *replies.expected_rows()]
    rows = _usable_rows(workbook, expected, merge, skip_outdated)

    terms = {text for row in rows for text in glossary.earlier(row)}
    merge.vocabulary.start_learning(examples.examples_of(rows), terms)
    # Each uses the values that those before it have taught, and what people wrote outranks a draft.
    order = [VALUE, WORD, EXAMPLE, TEST, REPLY]
    for row in sorted(rows, key=lambda row: (row.is_draft, row.is_added, order.index(row.kind))):
        if row.kind != REPLY:
            with merge.checking(row):
                (glossary if row.kind in (VALUE, WORD) else examples).take(row)
    replies.take([row for row in rows if row.kind == REPLY])


def _check_languages(bot: Bot, workbook: Workbook) -> None:
    source, target, main = workbook.source_language, workbook.language, bot.languages[0]
    if not bot.is_set_up_for(target):
        raise UserError(f"This bot is not set up for `{target}`. First run: {bot.init_command(target)}")
    if source != main or target == main:
        raise UserError(
            f"This workbook goes from `{source}` to `{target}`, but the bot's main language is `{main}`. "
            "Import it into the bot that it came from, or correct the codes in its header."
        )


def _usable_rows(workbook: Workbook, expected: Iterable[Row], merge: Merge, skip_outdated: bool) -> list[Row]:
    """The filled rows that still fit the bot, whose own rows are `expected`. The others are reported."""
    rows, catalogue, neighbours = workbook.rows, defaultdict(list), defaultdict(list)
    for row in [*expected, *(word_row(row.source) for row in rows if row.kind == WORD)]:
        catalogue[row.key].append(row)
        neighbours[row.kind, row.about].append(row.source)
    sharing = defaultdict(list)
    for row in rows:
        sharing[row.key].append(row.place)
    usable, hint = [], " An example of your own needs an empty id and source." * (workbook.format > 1)
    for row in rows:
        fits = [row] if row.is_added else catalogue.get(row.key, [])
        now = _current_source(row, fits, neighbours[row.kind, row.about])
        if row.id and not row.is_added and len(sharing[row.key]) > 1:
            other = next(place for place in sharing[row.key] if place != row.place)
            merge.refuse(row, f"it shares its id with {other}. Delete one row, or undo the change to its id.{hint}")
        elif not (ID.fullmatch(row.id) or row.is_added) or (not fits and now and same_text(now, row.source)):
            cause = f"its id, {row.id}, is unknown" if row.id else "it has no id"
            merge.refuse(row, f"{cause}. Put back the id from the exported file, or delete the row.{hint}")
        elif now is None or not same_text(now, row.source):
            if fits and row.translation and (fault := _damaged_source(row.source, now or "", workbook)):
                merge.refuse(row, f"its source {fault}")
            else:
                _report_outdated(row, now, merge, skip_outdated)
        elif digest(row.translation) != row.seen and (
            fault := damage(row.translation, row.source, [workbook.language], workbook.is_unicode)
        ):
            merge.refuse(row, fault)
        elif row.translation:
            usable.append(row)
    return usable


def _damaged_source(source: str, exported: str, workbook: Workbook) -> str | None:
    if not workbook.is_unicode and source.count("?") > exported.count("?"):
        return f"“{source}” {LOST_LETTERS}"
    return damage(source, exported, [workbook.source_language])


def _current_source(row: Row, fits: list[Row], neighbours: list[str]) -> str | None:
    sources = [fit.source for fit in fits]
    sources = sources or difflib.get_close_matches(row.source, neighbours, 1, 0.5 if len(neighbours) > 1 else 0)
    return min(sources, key=lambda source: not same_text(source, row.source), default=None)


def _report_outdated(row: Row, now: str | None, merge: Merge, skip: bool) -> None:
    change = "the bot has no such text (the id is unknown)" if now is None else f"the bot now has “{now}”"
    message = f"out of date: the workbook's source is “{row.source}”, and {change}."
    if row.translation and not skip:
        merge.refuse(row, f"{message} Pass --skip-outdated to import the rest, then export again.")
    else:
        merge.warn(row, message)
        if row.translation:
            merge.record(row, SKIPPED)


def _refuse_clashes(merge: Merge) -> None:
    """A sentence has one intent, and is either an example or a test."""
    uses: dict[str, list[tuple[bool, str, object]]] = defaultdict(list)
    for is_test, data in ((False, merge.bot.nlu), (True, merge.bot.tests)):
        for entry in (entry for entry in data.entries if entry.example not in merge.replaced):
            uses[normalized_accented_words(entry.example.text)].append((is_test, entry.example.intent, entry.place))
    for row, example in merge.written:
        others = uses[normalized_accented_words(example.text)]
        if cause := next(filter(None, (_clash(row, example, *other) for other in others)), None):
            merge.refuse(row, f"“{example.text}” {cause}. Word it differently, or empty {row.DECIDING_CELL}.")
        others.append((row.kind == TEST, example.intent, row.place))


def _clash(row: Line, example: Example, is_test: bool, intent: str, place: object) -> str | None:
    if is_test != (row.kind == TEST):
        return f"is also in {place}, and a test sentence must stay out of training"
    return f"is also an example of {intent}, in {place}" if intent != example.intent else None
