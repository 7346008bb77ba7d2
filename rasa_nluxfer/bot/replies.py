"""A bot's responses: each variation in the main language beside its translation."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import getitem
from typing import Any

from babel import Locale, localedata

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.phrases import Phrase, phrases_of
from rasa_nluxfer.bot.provenance import IMPORTED, digest, recorded
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import as_code, base_code
from rasa_nluxfer.core.yaml_file import Place, YamlFile
from rasa_nluxfer.models.language import LanguageIdentifier

REPLY_GENERATOR = "rasa_nluxfer.ReplyGenerator"


@dataclass(frozen=True, eq=False)
class Variation:
    file: YamlFile
    response: str
    index: int
    language: str | None  # None when it has no condition on the language
    conditions: list[dict[str, Any]]  # those on other slots

    @property
    def content(self) -> dict[str, Any]:
        return self.file.data["responses"][self.response][self.index]

    @property
    def place(self) -> Place:
        return self.file.place("responses", self.response, self.index)

    @cached_property
    def situation(self) -> str:
        """When Rasa says it, apart from the language, in words."""
        parts = sorted(f"{condition.get('name')} is {condition.get('value')}" for condition in self.conditions)
        channel = self.content.get("channel")
        return " and ".join([*parts, *([f"the channel is {channel}"] if channel else [])])

    @cached_property
    def digests(self) -> tuple[str, ...]:
        return tuple(digest(phrase.source) for phrase in phrases_of(self.content, None))

    @property
    def imported(self) -> dict[str, str | None]:
        """From the digest of each source text to that of its imported translation, or to None if it had none."""
        record = recorded(self.content.get("metadata"), IMPORTED)
        return record if isinstance(record, dict) else {}


@dataclass(frozen=True)
class Pair:
    source: Variation
    translated: Variation | None

    @property
    def phrases(self) -> list[Phrase]:
        return list(phrases_of(self.source.content, self.translated and self.translated.content))

    @property
    def imported(self) -> dict[str, str | None]:
        return self.translated.imported if self.translated else {}

    def is_missing(self, phrase: Phrase) -> bool:
        """`import` copies the whole source, so a text that it has no translation for stays as it was."""
        is_copy = bool(self.imported) and self.imported.get(digest(phrase.source)) is None
        return phrase.translation is None or (is_copy and phrase.translation == phrase.source)

    def is_outdated(self, phrase: Phrase) -> bool:
        a_source_is_gone = bool(self.imported.keys() - set(self.source.digests))
        return a_source_is_gone and digest(phrase.source) not in self.imported and phrase.translation is not None


def responses_of(bot: Bot) -> list[list[Variation]]:
    own = own_language_conditions(bot, bot.languages)

    def with_language(variation: Variation) -> Variation:
        codes = (own.get((str(c.get("name")), as_code(c.get("value")))) for c in variation.conditions)
        return replace(variation, language=variation.language or next(filter(None, codes), None))

    return [[with_language(variation) for variation in variations] for variations in _responses(bot)]


def own_language_conditions(bot: Bot, languages: list[str]) -> dict[tuple[str, str], str]:
    """From a slot of the bot's own and its value, to the language other than the main one that they select.

    The value must name the language and the replies must be in it, which leaves out `course: spanish` and `answer: no`.
    """
    names = {name: code for code in languages[1:] for name in _names_of(code)}
    texts: dict[tuple[str, str], list[str]] = defaultdict(list)
    for variation in (variation for variations in _responses(bot) for variation in variations):
        for condition in variation.conditions if variation.language is None else ():
            if (value := as_code(condition.get("value"))) in names and isinstance(condition["value"], str):
                texts[str(condition.get("name")), value] += [p.source for p in phrases_of(variation.content, None)]
    identifier = LanguageIdentifier.fit([], languages)
    scored = {key: identifier.probabilities(" ".join(replies)) for key, replies in texts.items() if replies}
    return {key: names[key[1]] for key, scores in scored.items() if scores[names[key[1]]] >= scores[languages[0]]}


def _names_of(code: str) -> set[str]:
    """The code, and the language's name in English and in itself."""
    base = base_code(code)
    locales = [Locale(name) for name in ("en", base) if localedata.exists(name)]
    return {code, base, *(locale.languages.get(base, base).lower() for locale in locales)}


def _responses(bot: Bot) -> list[list[Variation]]:
    return [
        [_variation(file, name, index, bot.language_slot) for index, _ in enumerate(_items(file, "responses", name))]
        for file, section in bot.domain_sections("responses", dict)
        for name in section
    ]


def _variation(file: YamlFile, response: str, index: int, slot: str) -> Variation:
    conditions, _ = (_items(file, "responses", response, index, key) for key in ("condition", "buttons"))
    language = next((as_code(c.get("value")) for c in conditions if c.get("name") == slot), None)
    return Variation(file, response, index, language, [c for c in conditions if c.get("name") != slot])


def _items(file: YamlFile, *keys: Any) -> list[dict[str, Any]]:
    items = reduce(getitem, keys[:-1], file.data).get(keys[-1]) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise UserError(f"{file.place(*keys)}: `{keys[-1]}` must be a list, with each item written as `- key: value`.")
    return items


def pair_up(variations: list[Variation], main: str, language: str) -> tuple[list[Pair], list[Variation]]:
    """A pair for each of a response's sources that has text, and the imported translations whose source is gone."""
    sources: dict[str, dict[tuple[str, ...], Variation]] = defaultdict(dict)
    for variation in variations:
        if variation.language in (None, main) and variation.digests:
            sources[variation.situation].setdefault(variation.digests, variation)
    free = [variation for variation in variations if variation.language == language]
    pairs = []
    for situation, distinct in sources.items():
        options = [(source, other) for source in distinct.values() for other in free if other.situation == situation]
        partners: dict[Variation, Variation] = {}
        # The sort is stable, so translations with no record of their source are paired in order.
        for source, other in sorted(options, key=lambda option: -_overlap(*option)):
            if source not in partners and other in free:
                partners[source] = other
                free.remove(other)
        pairs += [Pair(source, partners.get(source)) for source in distinct.values()]
    return pairs, [variation for variation in free if variation.imported]


def _overlap(source: Variation, translated: Variation) -> float:
    texts, record = set(source.digests), translated.imported.keys()
    return len(texts & record) / len(texts | record)


def needs_generator(variations: list[Variation]) -> bool:
    """Rasa draws at random among all the variations whose conditions hold, so it cannot combine two kinds."""
    has_both = any(v.conditions for v in variations) and any(v.language for v in variations)
    return has_both and any(bool(v.conditions) != bool(v.language) for v in variations)


def name_generator(bot: Bot, changes: Changes) -> None:
    """In the endpoints, unless they name another."""
    if not bot.endpoints.data.get("nlg"):
        slot = {} if bot.language_slot == "language" else {"slot": bot.language_slot}
        changes.edit(bot.endpoints)["nlg"] = {"type": REPLY_GENERATOR, **slot}
