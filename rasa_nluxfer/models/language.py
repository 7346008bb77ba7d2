"""Which of the bot's languages a message is in: Lingua's general knowledge, and the bot's own words."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import lingua
import numpy as np
import regex

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import TOKEN, char_ngrams, lower_unaccented

SURE = 0.9
ENOUGH_WORDS = 30  # of each language, before the bot's own spelling statistics count
ENOUGH_STRANGE_WORDS = 4  # Fewer long words that the bot has never seen may be a name in lower case.
STEM = 5  # letters
GRAM_SIZES = (2, 3, 4)
GRAM_WEIGHT = 0.2  # Overlapping letter groups are far from independent witnesses.
LINGUA = {language.iso_code_639_1.name.lower(): language for language in lingua.Language.all()}
LINGUA["no"] = LINGUA["nb"]  # Lingua has Bokmål and Nynorsk, but no code for both.

READ = 500  # characters: more adds time and no certainty
NOT_PROSE = regex.compile(r"\S*(?:@|://|www\.)\S*|\b[A-Za-z]*\d\w*")
INTERNATIONAL = {"ok", "oki", "okay", "okey"}
# The small words of names, as in `María de los Ríos`.
PARTICLES = frozenset("al bin da das de del den der di do dos du e el i ibn la las le los of van von y".split())  # noqa: SIM905


@dataclass(frozen=True)
class LanguageIdentifier:
    languages: list[str]
    vocabularies: list[dict[str, float]]  # a word's worth as evidence: less if it is only seen in entities

    @classmethod
    def fit(cls, examples: list[Example], languages: list[str] | None = None) -> "LanguageIdentifier":
        """Examples with no label teach whichever language Lingua is sure that they are in."""
        written = [example for example in examples if not example.made_by]
        counts = Counter(example.language for example in written if example.language)
        languages = languages or sorted(counts, key=lambda code: (-counts[code], code))
        untaught = cls(languages, [{} for _ in languages])
        vocabularies: dict[str | None, dict[str, float]] = {code: {} for code in languages}
        for example in written:
            language = example.language or untaught.detect(example.text)
            if (vocabulary := vocabularies.get(language)) is None:
                continue
            inside = " ".join(span.text_in(example.text) for span in example.spans).split()
            names = {word for part in inside if part.istitle() for word in telling_words(part)}
            values = set(telling_words(" ".join(inside).lower()))
            for word in telling_words(example.text):
                if not any(word.startswith(name) for name in names):
                    worth = 0.5 if word in values else 1.0
                    vocabulary[lower_unaccented(word)] = max(worth, vocabulary.get(lower_unaccented(word), 0))
        return cls(languages, [dict(sorted(vocabularies[code].items())) for code in languages])

    @property
    def unknown(self) -> list[str]:
        """The languages that lack the examples needed to tell the bot's languages apart."""
        if self._lingua or len(self.languages) < 2:
            return []
        return [code for code, words in zip(self.languages, self.vocabularies) if len(words) < ENOUGH_WORDS]

    def probabilities(self, text: str) -> dict[str, float]:
        return self._probabilities(telling_words(text))

    def detect(self, text: str) -> str | None:
        """The language, when the text is clear enough to change a conversation's language."""
        spelt = telling_words(text)
        words = [lower_unaccented(word) for word in spelt]
        if len("".join(words).encode()) < 3 or not self.languages:
            return None
        probabilities = self._probabilities(spelt)
        best = max(self.languages, key=probabilities.__getitem__)
        return best if probabilities[best] >= SURE and self._is_more_than_a_name(text, words, best) else None

    def _is_more_than_a_name(self, text: str, words: list[str], language: str) -> bool:
        """Names look like their language too, and must not change a conversation's."""
        place = self.languages.index(language)
        own = self.vocabularies[place]
        strange = [word for word in words if word not in own]
        telling = [word for word in words if sum(word in known for known in self.vocabularies) == 1]
        evidence = sum(own.get(word, 0) / (4 if strange and word in PARTICLES else 1) for word in telling)
        if looks_like_a_name(text):
            return words[0] in own and evidence >= 1
        evidence += sum(word[:STEM] in self._stems[place] for word in strange) / 2
        if len(words) > 2 and (len(own) < ENOUGH_WORDS or set(text) & set("?¿!¡")):
            return True
        return evidence >= 1 or sum(len(word.encode()) > 3 for word in words) >= ENOUGH_STRANGE_WORDS

    @cached_property
    def _stems(self) -> list[set[str]]:
        """Few examples hold few of a word's inflected forms."""
        return [
            {word[:STEM] for word in known if len(word) >= STEM and known[word] == 1} for known in self.vocabularies
        ]

    def _probabilities(self, words: list[str]) -> dict[str, float]:
        scores = np.zeros(len(self.languages))
        if self._lingua and words:
            found = self._lingua.compute_language_confidence_values(" ".join(words))
            confidences: dict[object, float] = {guess.language: guess.value for guess in found}
            scores += np.log([confidences[_in_lingua(code)] + 1e-4 for code in self.languages])
        plain, (rows, log_odds) = list(map(lower_unaccented, words)), self._spelling
        scores += [3 * sum(known.get(word, 0) for word in plain) for known in self.vocabularies]
        grams = [rows[gram] for word in plain for gram in char_ngrams(word, GRAM_SIZES) if gram in rows]
        scores += GRAM_WEIGHT * log_odds[grams].sum(axis=0)
        odds = np.exp(scores - scores.max(initial=-np.inf))
        return dict(zip(self.languages, (odds / odds.sum()).tolist()))

    @cached_property
    def _lingua(self) -> lingua.LanguageDetector | None:
        known = {_in_lingua(code) for code in self.languages}
        if len(known) < 2 or None in known:
            return None
        return lingua.LanguageDetectorBuilder.from_languages(*filter(None, known)).build()

    @cached_property
    def _spelling(self) -> tuple[dict[str, int], np.ndarray]:
        """Each letter group's row, and in it each language's log odds against the language that has it most."""
        if min(map(len, self.vocabularies), default=0) < ENOUGH_WORDS:
            return {}, np.zeros((0, len(self.languages)))
        counts = [
            Counter(gram for word in words for gram in char_ngrams(word, GRAM_SIZES)) for words in self.vocabularies
        ]
        grams = sorted(set().union(*counts))
        shares = np.array([[count[gram] for count in counts] for gram in grams]) / [c.total() for c in counts]
        logs = np.log(shares + 0.5 / min(count.total() for count in counts))
        return {gram: row for row, gram in enumerate(grams)}, logs - logs.max(axis=1, keepdims=True)

    def to_fields(self) -> dict[str, Any]:
        return {"languages": self.languages, "vocabularies": self.vocabularies}

    @classmethod
    def from_fields(cls, stored: dict[str, Any]) -> "LanguageIdentifier":
        return cls(**stored)


def guess_language(text: str) -> str | None:
    """Among all that Lingua knows. The text should be long."""
    detector = lingua.LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode().build()
    found = detector.detect_language_of(text[:10_000])
    return found.iso_code_639_1.name.lower() if found else None


def _in_lingua(code: str) -> lingua.Language | None:
    return LINGUA.get(base_code(code))


def telling_words(text: str) -> list[str]:
    """In lower case, without names, numbers, addresses and button payloads."""
    if text.lstrip().startswith("/"):
        return []
    words = [word for word in TOKEN.findall(NOT_PROSE.sub(" ", text[:READ])) if word[0].isalpha()]
    if sum(word.istitle() for word in words) < len(words):
        words = [word for place, word in enumerate(words) if not (place and word.istitle())]
    return [word.lower() for word in words if lower_unaccented(word) not in INTERNATIONAL]


def looks_like_a_name(text: str) -> bool:
    words = [word for word in TOKEN.findall(text[:READ]) if word[0].isalpha()]
    plain = [word for word in words if not word.istitle()]
    if len(words) < 2 or len(plain) == len(words) or not (words[0].istitle() and words[-1].istitle()):
        return False
    return PARTICLES.issuperset(plain) and len(words) <= 5 + len(plain)
