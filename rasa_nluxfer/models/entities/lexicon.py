"""The names that a bot lists, and the values that its back end expects for them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.text import TOKEN, lookup_key, lower_unaccented
from rasa_nluxfer.models.entities.tokens import covered, shapes

ANY = ""  # Rasa's synonyms belong to no entity type.
SHORTEST_STEM = 3
LONGEST_ENDING = 8
FLAG = 5.0  # A few flags must be heard beside a thousand other numbers.


@dataclass(frozen=True)
class Lexicon:
    forms: dict[str, dict[str, dict[str, str]]]  # entity or table, then key, then spelling: value
    regexes: dict[str, list[str]]
    endings: list[str]

    @classmethod
    def build(
        cls,
        examples: list[Example],
        synonyms: Mapping[str, str],
        lookups: Mapping[str, Sequence[str]],
        regexes: Mapping[str, Sequence[str]],
    ) -> "Lexicon":
        forms: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
        by_value = defaultdict(list)
        for spelling, value in synonyms.items():
            by_value[value].append(spelling)
        mapped = {spelling.lower(): value for spelling, value in synonyms.items()}

        def add(name: str, spelling: str, value: str) -> None:
            forms[name].setdefault(lookup_key(spelling), {})[spelling] = value

        mentions = [(span, span.text_in(example.text)) for example in examples for span in example.spans]
        listed = {(name, entry) for name, entries in lookups.items() for entry in entries}
        values = {(span.entity, span.value or mapped.get(text.lower(), text)) for span, text in mentions}
        for name, value in sorted(listed | {(name, value) for name, value in values if value in by_value}):
            for spelling in [value, *by_value.get(value, [])]:
                add(name, spelling, mapped.get(spelling.lower(), value))
        for span, text in mentions:
            if span.value:
                add(span.entity, text, span.value)
        for spelling, value in sorted({**{value: value for value in by_value}, **synonyms}.items()):
            add(ANY, spelling, value)
        patterns = {name: list(regexes[name]) for name in sorted(regexes)}
        return cls(dict(sorted(forms.items())), patterns, _learn_endings(examples, synonyms))

    def wordings(self, examples: list[Example]) -> dict[str, dict[str, str]]:
        """For each entity type that has mapped values, each spelling's value. An unmapped one is its own value."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for example in examples:
            for span in example.spans:
                if span.entity in self.forms and not example.made_by:
                    text = span.text_in(example.text)
                    found[span.entity][text] = self.value(span.entity, text) or text
        for entity, known in found.items():
            for spellings in self.forms[entity].values():
                known.update(spellings)
        return found

    @cached_property
    def tables(self) -> list[str]:
        return [name for name in self.forms if name != ANY]

    @cached_property
    def _tables_by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, name in enumerate(self.tables):
            for key in self.forms[name]:
                found[key].append(number)
        return dict(found)

    @cached_property
    def _openings(self) -> set[str]:
        return {key[: space.start()] for key in self._tables_by_key for space in re.finditer(" ", key)}

    @cached_property
    def _endings(self) -> set[str]:
        return set(self.endings)

    def stems(self, text: str) -> Iterator[str]:
        """What is left of `text` without each ending that it may have, longest first."""
        for size in range(1, min(LONGEST_ENDING, len(text) - SHORTEST_STEM) + 1):
            if text[-size - 1].isalpha() and text[-size].isalpha() and lower_unaccented(text[-size:]) in self._endings:
                yield text[:-size]

    def matches(self, text: str, units: np.ndarray) -> Iterator[tuple[int, int, int]]:
        """The start, end and table number of each listed name. It starts a word, and an ending may follow."""
        words = [text[start:end] for start, end in units.tolist()] if self.tables else []
        readings = [[(len(form), lookup_key(form)) for form in (word, *self.stems(word))] for word in words]
        for first in range(len(words)):
            opening = ""
            for last in range(first, len(words)):
                for length, key in readings[last]:
                    for table in self._tables_by_key.get(opening + key, ()):
                        yield int(units[first, 0]), int(units[last, 0]) + length, table
                opening += readings[last][0][1]
                if opening not in self._openings:
                    break
                opening += " "

    def hints(self, text: str, units: np.ndarray, annotated: Iterable[Span] = ()) -> np.ndarray:
        """An annotated name counts as listed, so that a table is heeded even if no example uses its entries."""
        known = [(*span.range, self.tables.index(span.entity)) for span in annotated if span.entity in self.forms]
        return _flags([*known, *self.matches(text, units)], units, len(self.tables))

    def shapes(self, text: str, units: np.ndarray) -> np.ndarray:
        """Each unit's shape, and the regexes that it fits."""
        patterns = [(number, pattern) for number, group in enumerate(self.regexes.values()) for pattern in group]
        found = [(*match.span(), number) for number, pattern in patterns for match in re.finditer(pattern, text)]
        return np.hstack([shapes(text, units), _flags(found, units, len(self.regexes))])

    def value(self, entity: str, text: str, is_stem: bool = False) -> str | None:
        """The value of a listed name. People drop accents, but a stem that adds one is part of another name."""
        for name in (entity, ANY):
            spellings = self.forms.get(name, {}).get(lookup_key(text), {})
            if is_stem:
                spellings = {form: value for form, value in spellings.items() if accents(text) <= accents(form)}
            alike = {value for form, value in spellings.items() if accents(form) == accents(text)}
            values = {spellings[text]} if text in spellings else alike or set(spellings.values())
            if len(values) == 1:
                return values.pop()
        return None


def _flags(matches: list[tuple[int, int, int]], units: np.ndarray, count: int) -> np.ndarray:
    """For each unit and each table or regex: whether a match covers the unit, and whether it starts there."""
    flags = np.zeros((len(units), count, 2), np.float32)
    for start, end, number in matches:
        if start < end and (inside := covered(units, start, end)):
            flags[inside, number, 0] = flags[inside[0], number, 1] = FLAG
    return flags.reshape(len(units), -1)


def accents(text: str) -> set[str]:
    return set(filter(unicodedata.combining, unicodedata.normalize("NFD", text)))


def _learn_endings(examples: list[Example], synonyms: Mapping[str, str]) -> list[str]:
    """Endings left outside annotations, added to a value by a synonym, or added to two words of the bot's text."""
    spans = [(example.text, span) for example in examples for span in example.spans]
    endings = {
        lower_unaccented(word[0]) for text, span in spans if (word := TOKEN.match(text, span.end)) and word[0].isalpha()
    }
    pairs = [*synonyms.items(), *((span.text_in(text), span.value) for text, span in spans if span.value)]
    endings |= {
        lower_unaccented(form).removeprefix(lower_unaccented(value))
        for form, value in pairs
        if lower_unaccented(form).startswith(lower_unaccented(value))
    }
    words = {word for example in examples for word in TOKEN.findall(lower_unaccented(example.text)) if word.isalpha()}
    seen = Counter(word[cut:] for word in words for cut in range(SHORTEST_STEM + 1, len(word)) if word[:cut] in words)
    endings |= {ending for ending, count in seen.items() if count > 1}
    return sorted(ending for ending in endings if TOKEN.fullmatch(ending) and len(ending) <= LONGEST_ENDING)
