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
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.models.entities.patterns import Patterns
from rasa_nluxfer.models.entities.tokens import covered, shapes

ANY = ""  # Rasa's synonyms belong to no entity type.
MIN_STEM = 3
MAX_ENDING = 8
FLAG = 5.0  # Larger than 1, or the wide embedding would outweigh these few features.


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
        for span, text in mentions:  # An annotated `pate` keeps its own value beside the synonym `pâte` of `dough`.
            others = forms.get(ANY, {}).get(key := lookup_key(text), {}).values()
            is_mapped = span.value or text.lower() in mapped
            if not is_mapped and any(lookup_key(value) != key for value in others):
                add(span.entity, text, text)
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
    def patterns(self) -> Patterns:
        return Patterns(self.regexes)

    @cached_property
    def endings_of(self) -> dict[str, set[str]]:
        """What each type's wordings add to another of the same value. One letter must show on two values, since
        `Roberto` for `Robert` is no ending."""
        found = {}
        for name, forms in self.forms.items():
            pairs = {(key, value) for key, spellings in forms.items() for value in spellings.values()}
            longer = [(key, value) for key, value in pairs if key != lookup_key(value)]
            shown = {(key[len(s) :], value) for key, value in longer for s in self.stems(key) if (s, value) in pairs}
            counts = Counter(ending for ending, _ in shown)
            found[name] = {ending for ending, count in counts.items() if len(ending) > 1 or count > 1}
        return found

    @cached_property
    def _openings(self) -> set[str]:
        """The first words of each name of several."""
        return {key[: gap.start()] for forms in self.forms.values() for key in forms for gap in re.finditer(" ", key)}

    @cached_property
    def _endings(self) -> set[str]:
        return set(self.endings)

    def stems(self, text: str) -> Iterator[str]:
        """What is left of `text` without each ending that it may have, longest first."""
        for size in range(1, min(MAX_ENDING, len(text) - MIN_STEM) + 1):
            if text[-size - 1].isalpha() and text[-size].isalpha() and lower_unaccented(text[-size:]) in self._endings:
                yield text[:-size]

    def matches(self, text: str, tokens: np.ndarray) -> Iterator[tuple[int, int, str]]:
        """The start, end and table of each listed name. It starts a word, and an ending may follow."""
        words = [text[start:end] for start, end in tokens.tolist()] if self.forms else []
        readings = [[(len(form), lookup_key(form)) for form in (word, *self.stems(word))] for word in words]
        for first in range(len(words)):
            opening = ""
            for last in range(first, len(words)):
                for length, key in readings[last]:
                    for table in (name for name, forms in self.forms.items() if opening + key in forms):
                        yield int(tokens[first, 0]), int(tokens[last, 0]) + length, table
                opening += readings[last][0][1]
                if opening not in self._openings:
                    break
                opening += " "

    def hints(self, text: str, tokens: np.ndarray, annotated: Iterable[Span] = ()) -> np.ndarray:
        """An annotated name counts as listed, so that the tagger learns to use a table that no example draws on."""
        found = [*((*span.range, span.entity) for span in annotated), *self.matches(text, tokens)]
        numbered = [(start, end, self.tables.index(name)) for start, end, name in found if name in self.tables]
        return _flags(numbered, tokens, len(self.tables))

    def shapes(self, text: str, tokens: np.ndarray) -> np.ndarray:
        """Each token's shape, and the regexes that it fits."""
        return np.hstack([shapes(text, tokens), _flags(self.patterns.matches(text), tokens, len(self.regexes))])

    def spellings(self, entity: str, text: str) -> list[str]:
        return [form for name in (entity, ANY) for form in self.forms.get(name, {}).get(lookup_key(text), {})]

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


def _flags(matches: Iterable[tuple[int, int, int]], tokens: np.ndarray, count: int) -> np.ndarray:
    """For each token and each table or regex: whether a match covers the token, and whether it starts there."""
    flags = np.zeros((len(tokens), count, 2), np.float32)
    for start, end, number in matches:
        if start < end and (inside := covered(tokens, start, end)):
            flags[inside, number, 0] = flags[inside[0], number, 1] = FLAG
    return flags.reshape(len(tokens), -1)


def is_capitalised(text: str, encoder: Encoder) -> bool:
    """Whether its last word usually is, as names are. In a vocabulary the commoner spelling has fewer or lower ids."""
    word = text.split()[-1]
    lower, title = (encoder.split(form).ids[0] for form in (word.lower(), word.title()))
    return (len(title), sum(title)) <= (len(lower), sum(lower))


def accents(text: str) -> set[str]:
    return set(filter(unicodedata.combining, unicodedata.normalize("NFD", text)))


def _learn_endings(examples: list[Example], synonyms: Mapping[str, str]) -> list[str]:
    """Endings left outside annotations, added to a value by a synonym, or added to two words of the bot's text."""
    spans = [(example.text, span) for example in examples for span in example.spans]
    endings = {
        lower_unaccented(word[0]) for text, span in spans if (word := TOKEN.match(text, span.end)) and word[0].isalpha()
    }
    pairs = [*synonyms.items(), *((span.text_in(text), span.value) for text, span in spans if span.value)]
    pairs = [(lower_unaccented(form), lower_unaccented(value)) for form, value in pairs]
    endings |= {form.removeprefix(value) for form, value in pairs if form.startswith(value)}
    words = {word for example in examples for word in TOKEN.findall(lower_unaccented(example.text)) if word.isalpha()}
    seen = Counter(word[cut:] for word in words for cut in range(MIN_STEM + 1, len(word)) if word[:cut] in words)
    endings |= {ending for ending, count in seen.items() if count > 1}
    return sorted(ending for ending in endings if TOKEN.fullmatch(ending) and len(ending) <= MAX_ENDING)
