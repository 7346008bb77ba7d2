"""Translated replies, written beside their sources as variations with a condition on the language."""

from typing import Any

from rasa_nluxfer.augmentation.report import ONE_WAY
from rasa_nluxfer.bot.phrases import Phrase, address_warning, link_fault, phrases_of, placeholder_fault
from rasa_nluxfer.bot.provenance import IMPORTED, digest, recorded
from rasa_nluxfer.bot.replies import REPLY_GENERATOR, Pair, Variation, name_generator, pair_up, responses_of
from rasa_nluxfer.bot.yaml_editing import copy_of
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import EnvText
from rasa_nluxfer.workbook.contents import reply_row
from rasa_nluxfer.workbook.merging import ADDED, MADE_BY, SKIPPED, UNCHANGED, UPDATED, Merge
from rasa_nluxfer.workbook.rows import Row, clean_cell

DRAFTS = "drafts"  # in a reply's metadata: the digests of the source texts that only a machine has translated


def drafts_in(pair: Pair) -> set[str]:
    return set(recorded(pair.translated and pair.translated.content.get("metadata"), DRAFTS) or ())


class ReplyImport:
    def __init__(self, merge: Merge) -> None:
        self.merge, bot = merge, merge.bot
        responses = responses_of(bot)
        self.pairs = [
            pair for variations in responses for pair in pair_up(variations, bot.languages[0], merge.language)[0]
        ]
        self.conditional_responses = {v.response for variations in responses for v in variations if v.conditions}
        self.translated_responses: set[str] = set()

    def expected_rows(self) -> list[Row]:
        return [reply_row(pair.source, phrase) for pair in self.pairs for phrase in pair.phrases]

    def take(self, rows: list[Row]) -> None:
        by_key = {row.key: row for row in rows}
        filled = [(p, [by_key.get(reply_row(p.source, phrase).key) for phrase in p.phrases]) for p in self.pairs]
        # Variations share their buttons' rows. One with no text of its own starts only if a row would else be lost.
        for pair, found in sorted(filled, key=lambda item: not (item[0].translated or item[1][0])):
            unplaced = any(row and row.place not in self.merge.outcomes for row in found)
            if pair.translated or found[0] or unplaced:
                self._take_pair(pair, found)
        if self.translated_responses & self.conditional_responses:
            self._name_generator()

    def _take_pair(self, pair: Pair, rows: list[Row | None]) -> None:
        texts = {}
        for phrase, row in zip(pair.phrases, rows):
            if row:
                with self.merge.checking(row):
                    if self._may_write(pair, phrase, row):
                        texts[phrase.source] = row
        if texts:
            self._write(pair, texts)

    def _may_write(self, pair: Pair, phrase: Phrase, row: Row) -> bool:
        if fault := placeholder_fault(phrase.source, row.translation) or link_fault(phrase.source, row.translation):
            raise UserError(fault)
        if warning := address_warning(phrase.source, row.translation):
            self.merge.warn(row, warning)
        if pair.translated is None or pair.is_missing(phrase):
            self.merge.record(row, ADDED)
            return True
        old, is_outdated = clean_cell(phrase.translation or ""), pair.is_outdated(phrase)
        was_draft = digest(phrase.source) in drafts_in(pair)
        if row.is_draft and not was_draft:
            self.merge.record(row, SKIPPED)
            return False
        if was_draft and not row.is_draft and row.translation == old:  # A person has confirmed it.
            self.merge.record(row, UPDATED)
            return True
        if not is_outdated and (row.translation == old or digest(row.translation) == row.seen):
            self.merge.record(row, UNCHANGED)
            return False
        return self.merge.may_replace(row, old, row.translation, pair.translated.place, pair.imported.values())

    def _write(self, pair: Pair, texts: dict[str, Row]) -> None:
        source = pair.source
        variations = self.merge.changes.edit(source.file)["responses"][source.response]
        if pair.translated is None:
            variations.append(self._start(source))
            self.translated_responses.add(source.response)
        content = variations[pair.translated.index if pair.translated else -1]
        record, drafts = dict(pair.imported), drafts_in(pair)
        record |= {digest(phrase.source): None for phrase in pair.phrases if pair.is_missing(phrase)}
        for phrase in phrases_of(source.content, content, complete=True):
            if row := texts.get(phrase.source):
                text, key = row.translation, digest(phrase.source)
                phrase.holder[phrase.key] = EnvText(text) if isinstance(phrase.source, EnvText) else text
                record[key] = digest(text)
                drafts = drafts | {key} if row.is_draft else drafts - {key}
        if not any(pair.is_outdated(phrase) and phrase.source not in texts for phrase in pair.phrases):
            record = {key: value for key, value in record.items() if key in source.digests}
        if isinstance(metadata := content.get("metadata") or {}, dict):
            content["metadata"] = {key: value for key, value in metadata.items() if key not in (MADE_BY, DRAFTS)}
            content["metadata"][IMPORTED] = record
            if drafts := drafts & record.keys():
                content["metadata"] |= {MADE_BY: ONE_WAY, DRAFTS: sorted(drafts)}

    def _start(self, source: Variation) -> dict[str, Any]:
        language, content = self.merge.language, copy_of(source.content)
        condition = {"type": "slot", "name": self.merge.bot.language_slot, "value": language}
        content.pop("condition", None)
        if "id" in content:  # Rasa wants the ids of a response to differ.
            content["id"] = f"{content['id']}_{language}"
        return {"condition": [*copy_of(source.conditions), condition], **content}

    def _name_generator(self) -> None:
        bot = self.merge.bot
        if not bot.endpoints.data.get("nlg"):
            name_generator(bot, self.merge.changes)
            self.merge.notes.append(
                f"{bot.endpoints.path} now names {REPLY_GENERATOR}, since Rasa alone would pick at random among the "
                "replies that depend on both the language and another slot. Use that file wherever the bot runs."
            )
