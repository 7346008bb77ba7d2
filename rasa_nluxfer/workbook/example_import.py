"""Translated examples and test sentences, written to the bot's NLU files."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rasa_nluxfer.bot.nlu_writing import ExampleDraft, block_in, example_item
from rasa_nluxfer.bot.provenance import IMPORTED, PROMPT, SOURCE_TEXT, digest, recorded, translations_into
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.training_data import LocatedExample
from rasa_nluxfer.workbook.contents import example_row, prompt_row
from rasa_nluxfer.workbook.marks import Mark, known_labels, marked, read_marks
from rasa_nluxfer.workbook.merging import ADDED, UPDATED, Merge
from rasa_nluxfer.workbook.rows import EXAMPLE, TEST, Row, clean_cell, same_text
from rasa_nluxfer.workbook.vocabulary import Vocabulary


class ExampleImport:
    def __init__(self, merge: Merge, vocabulary: Vocabulary) -> None:
        self.merge, self.vocabulary, bot = merge, vocabulary, merge.bot
        self.sources = defaultdict(list)
        for example in vocabulary.originals:
            self.sources[example.id].append(example)
        # What the bot has for each row already. A block may hold several translations of one source.
        self.earlier: dict[str, list[LocatedExample]] = defaultdict(list)
        for translation in translations_into(bot, merge.language):
            if translation.source:
                self.earlier[f"{EXAMPLE}-{translation.source.id}"].append(translation.entry)
        for entry in bot.tests.entries:
            if entry.example.language == merge.language:
                self.earlier[f"{TEST}-{recorded(entry.metadata, PROMPT)}"].append(entry)
        self.labels = known_labels(vocabulary.originals)

    def expected_rows(self) -> list[Row]:
        return [row(example) for example in self.vocabulary.originals for row in (example_row, prompt_row)]

    def examples_of(self, rows: list[Row]) -> set[Example]:
        return {entry.example for row in rows for entry in self.earlier[row.key]}

    def take(self, row: Row) -> None:
        alike = self.sources[row.key.partition("-")[2]]
        source = min(alike, key=lambda e: (not same_text(marked(e), row.source), e.intent != row.about))
        is_test = row.kind == TEST
        text, marks = read_marks(row.translation, source, self.labels if is_test else None)
        spans = tuple(span for mark in marks for span in self._spans(row, source, text, mark))
        example = Example(text, source.intent, spans, self.merge.language, None if is_test else source.id)
        origin = {PROMPT: source.id} if is_test else {SOURCE_TEXT: annotate(source)}
        item = example_item(example, **origin, **{IMPORTED: digest(clean_cell(annotate(example)))})
        if entries := self.earlier[row.key]:
            entry = min(entries, key=lambda e: (e.example.text != text, not recorded(e.metadata, IMPORTED)))
            self._replace(row, entry, example, item)
        else:
            self._add(row, example, item)
            self.merge.record(row, ADDED)
            self.merge.written.append((row, example))

    def _spans(self, row: Row, source: Example, text: str, mark: Mark) -> list[Span]:
        words, spans = text[mark.start : mark.end], []
        for span in mark.spans:
            if row.kind == TEST:  # It is a new sentence, so its entities need not be those of the prompt.
                value = self.vocabulary.meaning(words)
            elif words.lower() == span.text_in(source.text).lower():
                value = span.value or words
            else:
                wanted = self.vocabulary.value_of(source, span)
                value = self.vocabulary.learn(words, wanted)
                if value.lower() != wanted.lower() and wanted.lower() in self.vocabulary.terms:
                    self.merge.warn(row, f"“{words}” gives the value “{value}”, where the source gives “{wanted}”.")
            spans.append(replace(span, start=mark.start, end=mark.end, value=None if value == words else value))
        return spans

    def _add(self, row: Row, example: Example, item: dict[str, Any]) -> None:
        bot = self.merge.bot
        file = (bot.test_file if row.kind == TEST else bot.training_file)(self.merge.language)
        block_in(self.merge.changes.edit(file), "intent", example.intent)["examples"].append(item)

    def _replace(self, row: Row, entry: LocatedExample, example: Example, item: dict[str, Any]) -> None:
        old, imported = entry.example, [recorded(entry.metadata, IMPORTED)]
        if digest(clean_cell(marked(old))) == row.seen:
            imported.append(digest(clean_cell(annotate(old))))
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
        draft = ExampleDraft(self.merge.changes, self.merge.bot.file_at(entry.place.path), entry)
        if moves:
            self.merge.left_behind.append(draft)
            self._add(row, example, item)
        else:
            draft.item.update(text=item["text"], metadata=draft.metadata | item["metadata"])
        self.merge.record(row, UPDATED)
        self.merge.replaced.add(old)
        self.merge.written.append((row, example))
