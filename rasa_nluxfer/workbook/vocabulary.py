"""Which entity value each word stands for, so that a translated entity reaches actions as the value they know."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, Span

MAX_LOOKUP_ENTRIES = 50  # A longer table lists names, which nobody translates.
MAX_TERM_WORDS = 4
FEW_VALUES = 20


@dataclass
class Term:
    """An entity value that is worth translating."""

    value: str
    entity: str
    uses: Counter[str] = field(default_factory=Counter)  # how often each text stands for it, in the main language

    @property
    def texts(self) -> list[str]:
        return [text for text, _ in self.uses.most_common()]


class Vocabulary:
    def __init__(self, bot: Bot, language: str = "") -> None:
        self.bot, self.language = bot, language  # the language being imported
        self.originals = [e for e in bot.nlu.examples if bot.language_of(e) == bot.languages[0] and not e.made_by]
        # Rasa's synonyms hold for every language and entity, in any letter case.
        self._synonyms = {text.lower(): value for text, value in bot.nlu.synonyms.items()}
        self._meanings: dict[str, str] = {}

    def value_of(self, example: Example, span: Span) -> str:
        text = span.value_in(example.text)
        return span.value or self._synonyms.get(text.lower(), text)

    @cached_property
    def terms(self) -> dict[str, Term]:
        """By value in lower case, the most used first."""
        mentions = defaultdict(list)
        for example in self.originals:
            for span in example.spans:
                mentions[span.entity].append((span.text_in(example.text), self.value_of(example, span)))
        terms: dict[str, Term] = {}
        for entity, found in mentions.items():
            for text, value in self._worth_translating(entity, found):
                terms.setdefault(value.lower(), Term(value, entity)).uses[text] += 1
        for text, value in self.bot.nlu.listed_synonyms.items():
            terms.setdefault(value.lower(), Term(value, "synonym")).uses[text] += 0
        return dict(sorted(terms.items(), key=lambda item: -item[1].uses.total()))

    def _worth_translating(self, entity: str, mentions: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """The texts and values from a fixed set, such as sports or towns, but not people's names or free text."""
        table = self.bot.nlu.lookups.get(entity, [])
        listed = [(text, self._synonyms.get(text.lower(), text)) for text in table if len(table) <= MAX_LOOKUP_ENTRIES]
        uses = Counter(value.lower() for _, value in mentions)
        is_small = len(uses) <= FEW_VALUES
        is_closed = (
            bool(listed)
            or self.bot.slots.get(entity, {}).get("type") == "categorical"
            or sum(count == 1 for count in uses.values()) <= len(mentions) / 4  # A new value is rare.
            or (is_small and any(text != value for text, value in mentions))
        )

        def is_term(text: str) -> bool:
            is_common_word = not text[0].isupper() and (is_small or uses[text.lower()] > 1)
            return _is_word(text) and (is_closed or is_common_word)

        return [(text, value) for text, value in mentions + listed if text != value or is_term(text)]

    def start_learning(self, without_examples: Collection[Example], without_synonyms: Collection[str]) -> None:
        """Take the bot's meanings as fixed, apart from those that are being imported again."""
        for example in self.bot.nlu.examples:
            spans = () if example in without_examples else example.spans
            self._meanings |= {s.text_in(example.text).lower(): s.value for s in spans if s.value}
        listed = self.bot.nlu.listed_synonyms.items()
        self._meanings |= {text.lower(): value for text, value in listed if text not in without_synonyms}
        others = (e for e in self.bot.nlu.examples if self.bot.language_of(e) != self.language and not e.made_by)
        annotated = (span.text_in(example.text) for example in others for span in example.spans)
        choices = (str(value) for slot in self.bot.slots.values() for value in slot.get("values") or ())
        in_tables = (text for table in self.bot.nlu.lookups.values() for text in table if text not in without_synonyms)
        for text in [*self._meanings.values(), *annotated, *in_tables, *choices]:
            self._meanings.setdefault(text.lower(), text)

    def meaning(self, text: str) -> str:
        return self._meanings.get(text.lower(), text)

    def values_of(self, entity: str) -> list[str]:
        """Those that the bot knows, the most used first."""
        return list(self._values[entity])

    @cached_property
    def _values(self) -> dict[str, dict[str, None]]:
        uses = Counter((s.entity, self.value_of(e, s)) for e in self.originals for s in e.spans)
        listed = [(name, str(value)) for name, slot in self.bot.slots.items() for value in slot.get("values") or ()]
        tables = self.bot.nlu.lookups.items()
        listed += [(name, self._synonyms.get(text.lower(), text)) for name, table in tables for text in table]
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for entity, value in [*dict(uses.most_common()), *listed]:
            values[entity][value] = None
        return values

    def value_for(self, entity: str, text: str, typed: str, warn: Callable[[str], None]) -> str:
        """Of an entity in a sentence that has no source, where someone may have `typed` its value."""
        value, known = self.meaning(typed or text), self.values_of(entity)
        if value not in known and any(term.entity == entity for term in self.terms.values()):
            close = difflib.get_close_matches(value, known, 1, 0.8)
            if typed and (close or self.bot.slots.get(entity, {}).get("type") == "categorical"):
                raise UserError(f"{entity} has no value “{typed}”. Write one such as: {', '.join(close or known[:9])}.")
            if known:
                remedy = f"If it means a known one, write it like [{text}]({entity} = {(close or known)[0]})."
                warn(f"“{text}” gives {entity} the new value “{value}”. {remedy}")
        if typed and self._meanings.setdefault(text.lower(), value) != value:
            raise _two_meanings(text, self.meaning(text), value)
        return value

    def learn(self, text: str, value: str) -> str:
        """The value of `text` as a translation of `value`. Numbers, names and free text keep their own text."""
        is_term, has_letters = value.lower() in self.terms, any(map(str.isalpha, text))
        if is_term and has_letters:
            self._meanings.setdefault(text.lower(), value)
        meaning = self.meaning(text)
        if meaning.lower() == value.lower() or not has_letters:
            return meaning
        if is_term or meaning.lower() in self.terms or meaning.lower() != text.lower():
            raise _two_meanings(text, meaning, value)
        return text


def _two_meanings(text: str, meaning: str, value: str) -> UserError:
    return UserError(
        f"“{text}” stands for the value “{meaning}” already, so it cannot also give “{value}”: Rasa's synonyms "
        "hold in every language, entity and letter case. Use another word or a longer phrase, or empty the "
        "cell. If both values mean the same, make one a synonym of the other in the bot."
    )


def _is_word(text: str) -> bool:
    has_data = any(character.isdigit() or character in "@/" for character in text)
    return not has_data and any(c.isalpha() for c in text) and len(text.split()) <= MAX_TERM_WORDS
