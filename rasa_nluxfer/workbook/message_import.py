"""Real messages whose labels a person has checked, written to the bot's NLU files."""

from collections import Counter

from rasa_nluxfer.bot.nlu_writing import ExampleDraft, block_in, example_item
from rasa_nluxfer.bot.provenance import IMPORTED, digest, recorded
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.workbook.contents import guess_digest, message_key
from rasa_nluxfer.workbook.encodings import damage
from rasa_nluxfer.workbook.marks import filled, known_labels, read_marks
from rasa_nluxfer.workbook.merging import ADDED, SKIPPED, UNCHANGED, UPDATED, Merge
from rasa_nluxfer.workbook.rows import ID, MESSAGE, NO, YES, MessageRow, answer_in, clean_cell

REVIEWED = "reviewed"  # in an example's metadata: the id of its row


class MessageImport:
    def __init__(self, merge: Merge) -> None:
        self.merge, bot = merge, merge.bot
        self.labels = known_labels(bot.nlu.examples)
        self.earlier = {str(recorded(entry.metadata, REVIEWED)): entry for entry in bot.nlu.entries}
        self.present = {(example.text, example.intent) for example in bot.nlu.examples}
        # A label on a few examples of an unlabelled language would make them count as a language of their own.
        self.labelled = {example.language for example in bot.nlu.examples} | set(bot.languages[1:])

    def take_all(self, rows: list[MessageRow]) -> None:
        uses = Counter(row.key for row in rows)
        for row in rows:
            with self.merge.checking(row):
                if self._is_checked(row):
                    if row.kind != MESSAGE or not ID.fullmatch(row.id) or uses[row.key] > 1:
                        raise UserError("its id is missing, changed or used twice. Put it back, or delete the row.")
                    self._take(row)

    def _is_checked(self, row: MessageRow) -> bool:
        """A guess that nobody has confirmed would teach the model its own mistakes."""
        answer = answer_in(row.checked)
        if answer in NO:
            self.merge.record(row, SKIPPED)
        elif answer and answer not in YES:
            raise UserError(f"“{row.checked}” is no answer for `checked`. Write x to import the row, or no.")
        elif not answer and guess_digest(row.message, row.intent) != row.seen:
            self.merge.warn(row, "it was edited but not checked, so it is left out. Write x under `checked`.")
        return answer in YES

    def _take(self, row: MessageRow) -> None:
        example = self._example(row)
        item = example_item(example, **{REVIEWED: row.key, IMPORTED: digest(_described(example))})
        if entry := self.earlier.get(row.key):
            old, new, imported = _described(entry.example), _described(example), recorded(entry.metadata, IMPORTED)
            if not self.merge.may_replace(row, old, new, entry.place, [imported]) or old == new:
                return
            draft = ExampleDraft(self.merge.changes, self.merge.bot.file_at(entry.place.path), entry)
            self.merge.left_behind.append(draft)
            self.merge.replaced.add(entry.example)
            item["metadata"] = {k: v for k, v in draft.metadata.items() if k != "language"} | item["metadata"]
        elif (example.text, example.intent) in self.present:
            self.merge.record(row, UNCHANGED)
            return
        file = self.merge.bot.training_file(self.merge.bot.language_of(example))
        block_in(self.merge.changes.edit(file), "intent", example.intent)["examples"].append(item)
        self.merge.record(row, UPDATED if entry else ADDED)
        self.merge.written.append((row, example))
        if filled(row.message, row.key) != row.message:
            self.merge.notes.append(f"{row.place}: made-up values replace the masked ones: “{example.text}”.")

    def _example(self, row: MessageRow) -> Example:
        languages, language = self.merge.bot.languages, row.language.lower()
        if language not in languages:
            raise UserError(f"the bot has no language “{row.language}”. Write one of: {', '.join(languages)}.")
        text, marks = read_marks(filled(row.message, row.key), Example("", ""), self.labels)
        # The id holds a digest of the message as exported, so its own oddities are known to be the user's.
        is_as_exported = row.key == message_key(read_marks(row.message, Example("", ""), self.labels)[0])
        if not is_as_exported and (fault := damage(row.message, "words", [language])):
            raise UserError(fault)
        if not text:
            raise UserError("it has no message. Put it back, or empty the cell under `checked`.")
        intent, spans = self.merge.intent_named(row.intent), self.merge.new_spans(row, text, marks)
        return Example(text, intent, spans, language if language in self.labelled else None)


def _described(example: Example) -> str:
    return clean_cell(f"{annotate(example)} → {' '.join(filter(None, (example.intent, example.language)))}")
