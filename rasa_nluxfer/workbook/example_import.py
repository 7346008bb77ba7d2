"""Translated examples and test sentences, written to the bot's NLU files."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from rasa_nluxfer.augmentation.report import ONE_WAY
from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.nlu_writing import ExampleDraft, block_in, example_item
from rasa_nluxfer.bot.provenance import IMPORTED, PROMPT, SOURCE_TEXT, Translation, digest, recorded, translations_into
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span, to_metadata
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.training_data import LocatedExample
from rasa_nluxfer.workbook.contents import example_row, prompt_row
from rasa_nluxfer.workbook.marks import Mark, known_labels, labels_of, marked, read_marks
from rasa_nluxfer.workbook.merging import ADDED, SKIPPED, UNCHANGED, UPDATED, Merge
from rasa_nluxfer.workbook.rows import EXAMPLE, TEST, Row, clean_cell, same_text

_BULLET = re.compile(r"^[-•*]\s+")
_SEPARATOR = re.compile(r"\w\W*(?:[;；؛|]|\s/\s)\W*\w")


def translations_by_source(bot: Bot, language: str) -> dict[Example, list[Translation]]:
    found = defaultdict(list)
    for translation in translations_into(bot, language):
        if translation.source:
            found[translation.source].append(translation)
    return found


class ExampleImport:
    def __init__(self, merge: Merge, splits_lines: bool) -> None:
        self.merge, self.vocabulary, self.splits_lines, bot = merge, merge.vocabulary, splits_lines, merge.bot
        self.sources = defaultdict(list)
        for example in self.vocabulary.originals:
            self.sources[example.id].append(example)
        # What the bot has for each row already. A block may hold several translations of one source.
        self.earlier: dict[str, list[LocatedExample]] = defaultdict(list)
        for source, translations in translations_by_source(bot, merge.language).items():
            self.earlier[f"{EXAMPLE}-{source.id}"] += [translation.entry for translation in translations]
        self.present: set[tuple[str, str]] = set()  # intents, with the digests of their examples now and as imported
        for kind, data in (EXAMPLE, bot.nlu), (TEST, bot.tests):
            for entry in (entry for entry in data.entries if entry.example.language == merge.language):
                example, imported = entry.example, recorded(entry.metadata, IMPORTED)
                if not example.made_by:
                    self.present |= {(kind + example.intent, str(mark)) for mark in (imported, _digest(example))}
                if kind == TEST:
                    self.earlier[f"{TEST}-{recorded(entry.metadata, PROMPT)}"].append(entry)
                elif example.made_by and imported:
                    self.earlier[f"{EXAMPLE}-{example.source}"].append(entry)
        self.labels = known_labels(self.vocabulary.originals)

    def expected_rows(self) -> list[Row]:
        return [row(example) for example in self.vocabulary.originals for row in (example_row, prompt_row)]

    def examples_of(self, rows: list[Row]) -> set[Example]:
        return {entry.example for row in rows for entry in self.earlier[row.key]}

    def take(self, row: Row) -> None:
        if row.is_added:
            return self._take_added(row)
        alike = self.sources[row.key.partition("-")[2]]
        source = min(alike, key=lambda e: (not same_text(marked(e), row.source), e.intent != row.about))
        entries = self.earlier[row.key]
        if row.is_draft and not all(entry.example.made_by for entry in entries):
            return self.merge.record(row, SKIPPED)
        origin = {PROMPT: source.id} if row.kind == TEST else {SOURCE_TEXT: annotate(source)}
        was_shown = row.seen == digest(clean_cell("\n".join(marked(entry.example) for entry in entries)))
        for example, entry in _paired(self._examples(row, source), entries, was_shown):
            if example and entry:
                self._replace(row, entry, example, _item(example, origin), was_shown)
            elif example:
                self._add(row, example, _item(example, origin), ADDED)
            elif entry and self.splits_lines:
                self._withdraw(row, entry, was_shown)

    def _take_added(self, row: Row) -> None:
        """With no id, nothing tells a correction from a new sentence, so it only ever adds."""
        if not row.about:
            raise UserError("it has no id. To add an example of your own, write its intent under `about`.")
        self.merge.record(row, UNCHANGED)
        for example in self._examples(row, Example("", self.merge.intent_named(row.about))):
            if (key := (row.kind + example.intent, _digest(example))) not in self.present:
                self.present.add(key)
                self._add(row, example, _item(example, {}), ADDED)

    def _examples(self, row: Row, source: Example) -> list[Example]:
        lines = [row.translation]
        if self.splits_lines and "\n" not in source.text:
            lines = [_BULLET.sub("", line.strip()) for line in row.translation.splitlines() if line.strip()]
        elif "\n" in row.translation and "\n" not in source.text:
            self.merge.warn(row, "in a workbook of format 1, all the lines of a cell are one example.")
        for line in filter(_SEPARATOR.search, () if _SEPARATOR.search(source.text) else lines):
            self.merge.warn(row, f"“{line}” is one example. If it lists several, put each on a line of its own.")
        return list({example.text: example for example in (self._read(row, source, line) for line in lines)}.values())

    def _read(self, row: Row, source: Example, line: str) -> Example:
        if row.kind == TEST or row.is_added:  # It is a new sentence, so its entities need not be those of the prompt.
            text, marks = read_marks(line, source, self.labels)
            return Example(text, source.intent, self.merge.new_spans(row, text, marks), self.merge.language)
        text, marks = read_marks(line, source)
        spans = tuple(span for mark in marks for span in self._spans(row, source, text, mark))
        missing = [label for label, wanted in labels_of(source).items() if all(m.spans != wanted for m in marks)]
        if missing:  # The mark may have been forgotten, and the tagger must not learn that such words are no entity.
            remedy = f"If it has words for that, mark them: [words]({missing[0]})."
            self.merge.warn(row, f"“{text}” lacks ({'), ('.join(missing)}), so it teaches only its intent. {remedy}")
        made_by = ONE_WAY if row.is_draft else None
        return Example(text, source.intent, spans, self.merge.language, source.id, made_by, not missing)

    def _spans(self, row: Row, source: Example, text: str, mark: Mark) -> list[Span]:
        words, spans = text[mark.start : mark.end], []
        for span in mark.spans:
            if words.lower() == span.text_in(source.text).lower():
                value = span.value or words
            else:
                wanted = self.vocabulary.value_of(source, span)
                value = self.vocabulary.learn(words, wanted)
                if value.lower() != wanted.lower() and wanted.lower() in self.vocabulary.terms:
                    self.merge.warn(row, f"“{words}” gives the value “{value}”, where the source gives “{wanted}”.")
            spans.append(replace(span, start=mark.start, end=mark.end, value=None if value == words else value))
        return spans

    def _add(self, row: Row, example: Example, item: dict[str, Any], outcome: str) -> None:
        bot = self.merge.bot
        file = (bot.test_file if row.kind == TEST else bot.training_file)(self.merge.language)
        block_in(self.merge.changes.edit(file), "intent", example.intent)["examples"].append(item)
        self.merge.record(row, outcome)
        self.merge.written.append((row, example))

    def _withdraw(self, row: Row, entry: LocatedExample, was_shown: bool) -> None:
        """Its line has gone from the cell."""
        if was_shown or self.merge.overwrite or recorded(entry.metadata, IMPORTED) == _digest(entry.example):
            self.merge.left_behind.append(self._edit(entry))
            self.merge.record(row, UPDATED)
            self.merge.notes.append(f"{row.place}: “{entry.example.text}” has left the cell, and so {entry.place}.")
        else:
            self.merge.warn(row, f"kept “{entry.example.text}”, a later edit in {entry.place}.")

    def _replace(
        self, row: Row, entry: LocatedExample, example: Example, item: dict[str, Any], was_shown: bool
    ) -> None:
        old, imported = entry.example, [recorded(entry.metadata, IMPORTED)]
        if was_shown or digest(clean_cell(marked(old))) == row.seen:
            imported.append(_digest(old))
        if not self.merge.may_replace(row, annotate(old), annotate(example), entry.place, imported):
            return
        is_current = old == example and recorded(entry.metadata, SOURCE_TEXT) == item["metadata"].get(SOURCE_TEXT)
        if is_current or (row.kind == TEST and annotate(old) == annotate(example)):
            return
        # The source has moved to another intent if it was exported under this one's, or exported again since.
        moves = old.intent != example.intent
        if moves and row.about == example.intent and not row.seen:
            self.merge.warn(row, f"kept under {old.intent}, where someone has moved it in {entry.place}.")
            return
        draft = self._edit(entry)
        if moves:
            self.merge.left_behind.append(draft)
            return self._add(row, example, item, UPDATED)
        others = {key: value for key, value in draft.metadata.items() if key not in to_metadata(old)}
        draft.item.update(text=item["text"], metadata=others | item["metadata"])
        self.merge.record(row, UPDATED)
        self.merge.written.append((row, example))

    def _edit(self, entry: LocatedExample) -> ExampleDraft:
        self.merge.replaced.add(entry.example)
        return ExampleDraft(self.merge.changes, self.merge.bot.file_at(entry.place.path), entry)


def _paired(
    examples: list[Example], entries: list[LocatedExample], was_shown: bool
) -> list[tuple[Example | None, LocatedExample | None]]:
    """Each line of a cell with the bot's version of it: the same now or when imported, or else the next in order."""
    pairs, new, left = [], [], list(entries)
    for example in examples:
        same = [e for e in left if e.example.text == example.text or recorded(e.metadata, IMPORTED) == _digest(example)]
        if same:
            pairs.append((example, left.pop(left.index(same[0]))))
        else:
            new.append(example)
    if not was_shown:  # What someone wrote into the YAML is not the cell's, unless the cell has nothing else there.
        imported = [entry for entry in left if recorded(entry.metadata, IMPORTED)]
        left = imported if imported or pairs else left[: len(new)]
    return [*pairs, *zip_longest(new, left)]


def _digest(example: Example) -> str:
    return digest(clean_cell(annotate(example)))


def _item(example: Example, origin: dict[str, str]) -> dict[str, Any]:
    return example_item(example, **origin, **{IMPORTED: _digest(example)})
