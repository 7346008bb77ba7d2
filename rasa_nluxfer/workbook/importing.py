"""Checking every row of a workbook against the bot, and preparing the edits."""

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.project.bot import Bot
from rasa_nluxfer.workbook.clashes import refuse_clashes
from rasa_nluxfer.workbook.example_import import ExampleImport
from rasa_nluxfer.workbook.glossary_import import GlossaryImport
from rasa_nluxfer.workbook.matching import usable_rows
from rasa_nluxfer.workbook.merging import Merge
from rasa_nluxfer.workbook.message_import import MessageImport
from rasa_nluxfer.workbook.reply_import import ReplyImport
from rasa_nluxfer.workbook.rows import EXAMPLE, REPLY, TEST, VALUE, WORD, Row, Workbook
from rasa_nluxfer.workbook.vocabulary import Vocabulary


def merge_workbook(bot: Bot, workbook: Workbook, overwrite: bool = False, skip_outdated: bool = False) -> Merge:
    """Nothing is written until the result's `changes` are committed. Raises one error that lists every fault."""
    merge, vocabulary = Merge(bot, workbook.language, overwrite), Vocabulary(bot)
    if workbook.language:
        _check_languages(bot, workbook)
        _take_translations(merge, vocabulary, workbook.rows, skip_outdated)
    else:
        vocabulary.start_learning((), ())
    if workbook.messages:
        MessageImport(merge, vocabulary).take_all(workbook.messages)
    for draft in merge.left_behind:  # Last, because removing an item moves those after it.
        draft.remove()
    refuse_clashes(merge)

    places = [row.place for row in (*workbook.rows, *workbook.messages)]
    faults = [f"{place}: {cause}" for place in places for cause in merge.faults.get(place, [])]
    if faults := list(dict.fromkeys(workbook.faults + faults)):
        raise UserError("\n".join([f"Nothing was written. Faults to fix first: {len(faults)}", *faults]))
    return merge


def _take_translations(merge: Merge, vocabulary: Vocabulary, rows: list[Row], skip_outdated: bool) -> None:
    examples, glossary = ExampleImport(merge, vocabulary), GlossaryImport(merge, vocabulary)
    replies = ReplyImport(merge)
    expected = [*examples.expected_rows(), *glossary.expected_rows, *replies.expected_rows()]
    rows = usable_rows(rows, expected, merge, skip_outdated)

    vocabulary.start_learning(examples.examples_of(rows), {text for row in rows for text in glossary.earlier(row)})
    # The glossary goes first and the tests last, because each uses the values that those before it have taught.
    for kinds, take in (((VALUE, WORD), glossary.take), ((EXAMPLE,), examples.take), ((TEST,), examples.take)):
        for row in rows:
            if row.kind in kinds:
                with merge.checking(row):
                    take(row)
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
