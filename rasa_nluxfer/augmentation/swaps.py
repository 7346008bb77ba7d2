"""Sentences with other values in their entities' places."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rasa_nluxfer.augmentation.grammar import agreeing_word_before, move_basque_ending
from rasa_nluxfer.augmentation.report import SWAP, AugmentationReport, Candidate, derive
from rasa_nluxfer.augmentation.values import EntityValues, affixes
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.models.language import LanguageIdentifier

MAX_SWAPS = 1000  # A bot that would have more gains little from them, and they all cost training time.
TRIES = 8
MIN_LANGUAGE_RATIO = 0.3  # of a value's probability in the example's language to its highest


class Swapper:
    def __init__(self, values: EntityValues, unlabelled: str | None = None) -> None:
        self.values = values
        self.unlabelled = unlabelled
        self._seen: dict[str, dict[str, set[str | None]]] = defaultdict(lambda: defaultdict(set))
        self._contexts: set[tuple[str, str | None]] = set()
        self._lower_case = set(filter(str.islower, (span.text_in(example.text) for example, span in values.mentions)))
        for example, span in values.mentions:
            text = span.text_in(example.text)
            self._seen[span.entity][self._plain(text)].add(example.language)
            _, ending = affixes(example, span)
            article = agreeing_word_before(example.text, span.start, example.language or unlabelled)
            self._contexts |= {(text.casefold(), article), (text.casefold(), f"+{ending}")}
        self._pools = cache(self._collect)
        self._probabilities = cache(LanguageIdentifier.fit(values.written).probabilities)
        self._is_multilingual = len({example.language for example in values.written} - {None}) > 1

    def add_swaps(self, examples: Sequence[Example], count: int, seed: int, report: AugmentationReport) -> None:
        """`count` versions of each example, first of those whose entities have the fewest examples."""
        frequency = Counter((example.language, span.entity) for example, span in self.values.mentions)
        sources = [example for example in examples if example.spans]
        sources.sort(key=lambda e: (min(frequency[e.language, span.entity] for span in e.spans), e.id))
        for source in sources[: MAX_SWAPS // count]:
            rng = random.Random(f"{seed} {source.id}")
            report.asked += count
            versions: dict[str, Example] = {}
            for _ in range(3 * count):
                version = self._swap(source, rng)
                if version.text.casefold() != source.text.casefold() and len(versions) < count:
                    versions.setdefault(version.text, version)
                if len(versions) == count:
                    break
            report.candidates += [Candidate(source, version) for version in versions.values()]

    def _swap(self, source: Example, rng: random.Random) -> Example:
        text, position, spans = "", 0, []
        used = {self._value(span.text_in(source.text)) for span in source.spans}
        for span, following in zip(source.spans, [*(span.start for span in source.spans[1:]), len(source.text)]):
            new, value = span.text_in(source.text), span.value
            old_ending = ending = affixes(source, span)[1][: following - span.end]
            pools = self._pools(span.entity, source.language)
            for _ in range(TRIES if pools else 0):
                other = rng.choice(rng.choice(pools))
                # A trip from Getxo to Getxo is no example, but another word for this span's own value is.
                is_synonym = self._value(other) == self._value(new) and other.casefold() != new.casefold()
                if self._value(other) in used and not is_synonym:
                    continue
                if other not in self._seen[span.entity] and not self._may_be_in(source.language, other):
                    continue
                if (fitted := self._ending_for(source, span, old_ending, other)) is not None:
                    new, value, ending = other, self.values.defined_for(other), fitted
                    used.add(self._value(other))
                    break
            text += source.text[position : span.start]
            spans.append(
                replace(span, start=len(text), end=len(text) + len(new), value=None if value == new else value)
            )
            text += new + ending
            position = span.end + len(old_ending)
        return derive(source, text + source.text[position:], source.language, SWAP, spans)

    def _ending_for(self, source: Example, span: Span, ending: str, new: str) -> str | None:
        """The ending that `new` takes in this place, or None when it may not fit there."""
        language, old = source.language or self.unlabelled, span.text_in(source.text)
        article = agreeing_word_before(source.text, span.start, language)
        if article and (new.casefold(), article) not in self._contexts and not _same_last(old, new, 1):
            return None
        if affixes(source, span)[0] and old[0].casefold() != new[0].casefold():
            return None
        if not ending:
            # A word that the bot only shows with an ending, such as Basque `astelehen`, may not stand without one.
            is_bound = new in self._seen[span.entity] and (new.casefold(), "+") not in self._contexts
            return None if is_bound and not _is_universal(new) else ""
        if language == "eu":
            if new.endswith("a") and self.values.is_known(new[:-1]):
                return None  # It has the article already.
            if (moved := move_basque_ending(old, ending, new)) is not None:
                return moved
        return ending if (new.casefold(), f"+{ending}") in self._contexts or _same_last(old, new, 2) else None

    def _collect(self, entity: str, language: str | None) -> list[list[str]]:
        """Separate pools for examples, synonyms and lookup tables, so that a long table does not dominate."""
        seen = self._seen[entity]
        own = {text for text, languages in seen.items() if language in languages or _is_universal(text)}
        defined = {self.values.defined_for(text) for text in seen}
        synonyms = {text for value in defined for text in self.values.synonyms_of(value)}
        listed = {text.strip() for text in self.values.lookups.get(entity, ()) if text.strip()}
        return [sorted(pool) for pool in (own, synonyms - seen.keys(), listed - seen.keys()) if pool]

    def _may_be_in(self, language: str | None, text: str) -> bool:
        """Synonyms and lookup tables do not say their language."""
        if not language or not self._is_multilingual or _is_universal(text):
            return True
        probabilities = self._probabilities(text)
        return probabilities[language] >= MIN_LANGUAGE_RATIO * max(probabilities.values())

    def _plain(self, text: str) -> str:
        """Without a capital that only came from starting a sentence."""
        return text.lower() if text.lower() in self._lower_case else text

    def _value(self, text: str) -> str:
        return self.values.defined_for(text) or text.casefold()


def _same_last(old: str, new: str, letters: int) -> bool:
    return old[-letters:].casefold() == new[-letters:].casefold()


def _is_universal(text: str) -> bool:
    """Names and numbers serve every language."""
    return text.istitle() or not any(map(str.isalpha, text))
