"""The state of one import: its edits, what it has to say, and who wins when the bot and the workbook differ."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.nlu_writing import ExampleDraft
from rasa_nluxfer.bot.provenance import digest
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.yaml_file import Place
from rasa_nluxfer.workbook.marks import Mark
from rasa_nluxfer.workbook.rows import Line, clean_cell, same_text
from rasa_nluxfer.workbook.vocabulary import Vocabulary

MADE_BY = "made_by"  # in the metadata of a draft that no person has checked
OUTCOMES = ADDED, UPDATED, UNCHANGED, SKIPPED, EMPTY = "added", "updated", "unchanged", "skipped", "empty"


@dataclass
class Merge:
    bot: Bot
    language: str
    overwrite: bool = False
    changes: Changes = field(default_factory=Changes)
    outcomes: dict[str, str] = field(default_factory=dict)  # by the row's place
    faults: dict[str, list[str]] = field(default_factory=dict)  # likewise
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    written: list[tuple[Line, Example]] = field(default_factory=list)
    replaced: set[Example] = field(default_factory=set)
    left_behind: list[ExampleDraft] = field(default_factory=list)  # to remove, as they are written elsewhere now

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.bot, self.language)

    def refuse(self, row: Line, cause: str) -> None:
        self.faults.setdefault(row.place, []).append(cause)

    def warn(self, row: Line, message: str) -> None:
        self.warnings.append(f"{row.place}: {message}")

    def record(self, row: Line, outcome: str) -> None:
        """A row may stand for several texts; it counts as the most that happened to any."""
        self.outcomes[row.place] = min(outcome, self.outcomes.get(row.place, EMPTY), key=OUTCOMES.index)

    @contextmanager
    def checking(self, row: Line) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.refuse(row, str(error))

    def may_replace(self, row: Line, old: str, new: str, place: Place, imported: Collection[object]) -> bool:
        """Whether the bot's text may become `new`. `imported` has the digests of what earlier imports wrote there."""
        if same_text(old, new):
            self.record(row, UNCHANGED)
            return True
        known = [row.seen, *imported]
        if self.overwrite or digest(clean_cell(old)) in known:
            self.record(row, UPDATED)
            self.notes.append(f"{row.place}: “{new}” replaces “{old}” in {place}.")
            return True
        if digest(clean_cell(new)) not in known:
            raise UserError(
                f"the workbook has “{new}”, but someone wrote “{old}” in {place}. "
                f"Empty {row.DECIDING_CELL} to keep the bot's text, or pass --overwrite to take the workbook's."
            )
        self.record(row, SKIPPED)
        self.warn(row, f"kept “{old}”, a later edit in {place}. Pass --overwrite to put back “{new}”.")
        return False

    def new_spans(self, row: Line, text: str, marks: list[Mark]) -> tuple[Span, ...]:
        """Of a sentence that is no translation, so that only its own words and marks give the values."""
        spans = []
        for mark in marks:
            for span in mark.spans:
                words = text[mark.start : mark.end]
                value = self.vocabulary.value_for(span.entity, words, mark.value, partial(self.warn, row))
                spans.append(replace(span, start=mark.start, end=mark.end, value=None if value == words else value))
        return tuple(spans)

    def intent_named(self, name: str) -> str:
        intents = intents_of(self.bot)
        alike = [intent for intent in intents if intent.lower() == name.lower()]
        if name in alike or len(alike) == 1:
            return name if name in alike else alike[0]
        close = difflib.get_close_matches(name, intents, 3)
        advice = f"Write {' or '.join(close)}" if close else "Write one that the workbook lists"
        raise UserError(f"the bot has no intent “{name}”. {advice}, or add it to the domain first.")

    def counts(self, rows: Iterable[Line]) -> Counter[str]:
        return Counter(self.outcomes.get(row.place, EMPTY) for row in rows)


def intents_of(bot: Bot) -> list[str]:
    """Those that a message may be given: with its key if it is a retrieval intent, and also those with no example."""
    trained = {example.intent for example in bot.nlu.examples}
    untrained = bot.declared("intents") - {example.base_intent for example in bot.nlu.examples} - {"nlu_fallback"}
    return sorted(trained | untrained)
