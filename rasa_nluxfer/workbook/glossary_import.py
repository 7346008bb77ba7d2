"""Translated terms, written to the glossary. Those of entity values also become synonyms and lookup entries."""

import re
from typing import Any

from rasa_nluxfer.augmentation.report import ONE_WAY
from rasa_nluxfer.bot.nlu_writing import block_in, dashed
from rasa_nluxfer.bot.provenance import IMPORTED, digest
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.glossary import DEFAULT_GLOSSARY, FORMAT, terms_of
from rasa_nluxfer.core.yaml_file import YamlFile
from rasa_nluxfer.workbook.contents import value_row
from rasa_nluxfer.workbook.merging import ADDED, MADE_BY, SKIPPED, Merge
from rasa_nluxfer.workbook.rows import VALUE, WORD, Row
from rasa_nluxfer.workbook.vocabulary import Term


class GlossaryImport:
    def __init__(self, merge: Merge) -> None:
        self.merge, self.vocabulary = merge, merge.vocabulary
        self.file = YamlFile.read_or_start(DEFAULT_GLOSSARY)
        self.stored = terms_of(self.file)
        self.positions = {term["source"]: i for i, term in enumerate(self.stored) if term["language"] == merge.language}
        found = [(value_row(term, text), term) for term in self.vocabulary.terms.values() for text in term.texts]
        self.expected_rows = [row for row, _ in found]
        self.terms = {row.key: term for row, term in reversed(found)}

    def earlier(self, row: Row) -> list[str]:
        known = row.kind in (VALUE, WORD) and row.source in self.positions
        return self.stored[self.positions[row.source]]["translations"] if known else []

    def take(self, row: Row) -> None:
        parts = (" ".join(part.split()) for part in re.split(r"[;\n؛；]", row.translation))
        texts = list(dict.fromkeys(filter(None, parts)))
        if not texts:
            raise UserError("it has only semicolons. Write a translation, or empty the cell.")
        stored = self.stored[self.positions[row.source]] if self.earlier(row) else {}
        if row.is_draft and stored and MADE_BY not in stored:
            return self.merge.record(row, SKIPPED)
        term = self.terms.get(row.key)
        fitting = [t for t in texts if term and self.vocabulary.learn(t, term.value).lower() == term.value.lower()]
        old, new = self.earlier(row), "; ".join(texts)
        entry = {"language": self.merge.language, "source": row.source, "translations": texts, IMPORTED: digest(new)}
        entry |= {MADE_BY: ONE_WAY} if row.is_draft else {}
        if old:
            position = self.positions[row.source]
            place, is_same = self.file.place("terms", position), (old, MADE_BY in stored) == (texts, row.is_draft)
            if not self.merge.may_replace(row, "; ".join(old), new, place, [stored.get(IMPORTED)]) or is_same:
                return
            self._glossary()[position].pop(MADE_BY, None)
            self._glossary()[position] |= entry
        else:
            self._glossary().append(entry)
            self.merge.record(row, ADDED)
        if term:
            self._list(term, fitting, [text for text in old if text not in texts])

    def _glossary(self) -> list[dict[str, Any]]:
        data = self.merge.changes.edit(self.file)
        data |= {"format": FORMAT, "terms": data.get("terms") or []}
        return data["terms"]

    def _list(self, term: Term, texts: list[str], withdrawn: list[str]) -> None:
        nlu = self.merge.bot.nlu
        new = [text for text in texts if text != term.value and nlu.listed_synonyms.get(text) != term.value]
        self._edit_block("synonym", term.value, new, withdrawn)
        for name, table in nlu.lookups.items():
            if not term.uses.keys().isdisjoint(table):
                self._edit_block("lookup", name, [text for text in texts if text not in table], withdrawn)

    def _edit_block(self, kind: str, name: str, added: list[str], withdrawn: list[str]) -> None:
        file = self.merge.bot.training_file(self.merge.language)
        if not added and not (withdrawn and file.data):
            return
        data = self.merge.changes.edit(file)
        block = block_in(data, kind, name)
        gone = dashed(withdrawn).splitlines()
        lines = [line for line in block["examples"].splitlines() if line not in gone] + dashed(added).splitlines()
        block["examples"] = "".join(f"{line}\n" for line in dict.fromkeys(lines))
        if not lines:
            data["nlu"].remove(block)
