"""Which example each person's translation came from, and whether that example has changed since."""

import difflib
from dataclasses import dataclass
from typing import Any

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.training_data import LocatedExample

# Keys that `import` writes into metadata, beside `language` and `source`.
SOURCE_TEXT = "source_text"  # the source as the translator saw it, with its entities
IMPORTED = "imported"  # a digest of what was imported, which tells a later edit from a translator's correction
PROMPT = "prompt"  # the id of the example shown to the person who wrote a test sentence


def digest(text: str) -> str:
    return Example(text, "").id


def recorded(metadata: Any, key: str) -> Any:
    return metadata.get(key) if isinstance(metadata, dict) else None


@dataclass(frozen=True)
class Translation:
    entry: LocatedExample
    source: Example | None  # as it is now; its likely successor if it was reworded; None if it is gone

    @property
    def source_then(self) -> str | None:
        return recorded(self.entry.metadata, SOURCE_TEXT)

    @property
    def is_outdated(self) -> bool:
        example, source = self.entry.example, self.source
        if source is None or (source.id, source.intent) != (example.source, example.intent):
            return True
        return self.source_then not in (None, annotate(source))


def translations_into(bot: Bot, language: str) -> list[Translation]:
    by_people = [entry for entry in bot.nlu.entries if not entry.example.made_by]
    entries = [entry for entry in by_people if entry.example.language == language and entry.example.source]
    originals = [entry.example for entry in by_people if entry.example.language != language]
    by_id = {example.id: example for example in originals}
    by_id_and_intent = {(example.id, example.intent): example for example in originals}
    translated = {entry.example.source for entry in entries}
    free = [e for e in originals if e.id not in translated and bot.language_of(e) == bot.languages[0]]
    translations = []
    successors: dict[str, Example] = {}  # of reworded sources, each of which may have several translations
    for entry in entries:
        source_id, intent = str(entry.example.source), entry.example.intent
        source = by_id_and_intent.get((source_id, intent)) or by_id.get(source_id) or successors.get(source_id)
        if source is None:
            candidates = {annotate(example): example for example in free if example.intent == intent}
            for text in difflib.get_close_matches(str(recorded(entry.metadata, SOURCE_TEXT) or ""), candidates, 1):
                source = successors[source_id] = candidates[text]
                free.remove(source)
        translations.append(Translation(entry, source))
    return translations
