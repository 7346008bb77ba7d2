"""Checking every row of a workbook against the bot, and preparing the edits."""

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.project.bot import Bot
from rasa_nluxfer.workbook.example_import import ExampleImport
from rasa_nluxfer.workbook.glossary_import import GlossaryImport
from rasa_nluxfer.workbook.matching import usable_rows
from rasa_nluxfer.workbook.merging import Merge
from rasa_nluxfer.workbook.reply_import import ReplyImport
from rasa_nluxfer.workbook.rows import EXAMPLE, REPLY, TEST, VALUE, WORD, Workbook
from rasa_nluxfer.workbook.vocabulary import Vocabulary


def merge_workbook(bot: Bot, workbook: Workbook, overwrite: bool = False, skip_outdated: bool = False) -> Merge:
    """Nothing is written until the result's `changes` are committed. Raises one error that lists every fault."""
    _check_languages(bot, workbook)
    merge, vocabulary = Merge(bot, workbook.language, overwrite), Vocabulary(bot)
    examples, glossary, replies = (
        ExampleImport(merge, vocabulary),
        GlossaryImport(merge, vocabulary),
        ReplyImport(merge),
    )
    expected = [*examples.expected_rows(), *glossary.expected_rows, *replies.expected_rows()]
    rows = usable_rows(workbook.rows, expected, merge, skip_outdated)

    vocabulary.start_learning(examples.examples_of(rows), {text for row in rows for text in glossary.earlier(row)})
    # The glossary goes first and the tests last, because each uses the values that those before it have taught.
    for kinds, take in (((VALUE, WORD), glossary.take), ((EXAMPLE,), examples.take), ((TEST,), examples.take)):
        for row in rows:
            if row.kind in kinds:
                with merge.checking(row):
                    take(row)
    examples.finish()
    replies.take([row for row in rows if row.kind == REPLY])

    faults = [f"{row.place}: {cause}" for row in workbook.rows for cause in merge.faults.get(row.place, [])]
    if faults := list(dict.fromkeys(workbook.faults + faults)):
        raise UserError("\n".join([f"Nothing was written. Faults to fix first: {len(faults)}", *faults]))
    return merge


def _check_languages(bot: Bot, workbook: Workbook) -> None:
    source, target, main = workbook.source_language, workbook.language, bot.languages[0]
    if not bot.is_set_up_for(target):
        raise UserError(f"This bot is not set up for `{target}`. First run: {bot.init_command(target)}")
    if source != main or target == main:
        raise UserError(
            f"This workbook goes from `{source}` to `{target}`, but the bot's main language is `{main}`. "
            "Import it into the bot that it came from, or correct the codes in its header."
        )
