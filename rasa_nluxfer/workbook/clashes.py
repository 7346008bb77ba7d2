"""Refusing imported sentences that the bot, or the same workbook, uses for something else."""

from collections import defaultdict

from rasa_nluxfer.examples import Example
from rasa_nluxfer.project.clashes import wording
from rasa_nluxfer.workbook.merging import Merge
from rasa_nluxfer.workbook.rows import TEST, Line


def refuse_clashes(merge: Merge) -> None:
    uses = defaultdict(list)
    for is_test, data in ((False, merge.bot.nlu), (True, merge.bot.tests)):
        for entry in data.entries:
            if entry.example not in merge.replaced:
                uses[wording(entry.example.text)].append((is_test, entry.example.intent, str(entry.place)))
    for row, example in merge.written:
        others = uses[wording(example.text)]
        if cause := next(filter(None, (_clash(row, example, *other) for other in others)), None):
            merge.refuse(row, f"“{example.text}” {cause}. Word it differently, or empty {row.DECIDING_CELL}.")
        others.append((row.kind == TEST, example.intent, row.place))


def _clash(row: Line, example: Example, is_test: bool, intent: str, place: str) -> str | None:
    if is_test != (row.kind == TEST):
        return f"is also in {place}, and a test sentence must stay out of training"
    return f"is also an example of {intent}, in {place}" if intent != example.intent else None
