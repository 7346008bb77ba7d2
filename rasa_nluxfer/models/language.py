"""Which of the bot's languages a message is in: Lingua's general knowledge, and the bot's own words."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import lingua
import numpy as np
import regex

from rasa_nluxfer.core.examples import Example, Range
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import TOKEN, char_ngrams, lower_unaccented
from rasa_nluxfer.models.regression import softmax

SURE = 0.9
ENOUGH_WORDS = 30  # of each language, before the bot's own spelling statistics count
WORD_WEIGHT = 3  # log odds, for a word that the examples of only one language have
GRAM_SIZES = (2, 3, 4)
GRAM_WEIGHT = 0.1  # Overlapping n-grams are not independent evidence.
LINGUA = {language.iso_code_639_1.name.lower(): language for language in lingua.Language.all()}
LINGUA["no"] = LINGUA["nb"]  # Lingua has Bokmål and Nynorsk, but no code for both.

READ = 500  # characters: more adds time and no certainty
NOT_PROSE = regex.compile(r"(?i)\S*(?:@|://|www\.|\.[a-z]{2,3}/)\S*|\b[A-Za-z]*\d\w*")
INTERNATIONAL = {"ok", "oki", "okay", "okey"}


@dataclass(frozen=True)
class LanguageIdentifier:
    languages: list[str]
    vocabularies: list[dict[str, float]]  # each word's weight: 1 in the language that uses it most, less in others

    @classmethod
    def fit(cls, examples: list[Example], languages: list[str] | None = None) -> "LanguageIdentifier":
        """Examples with no label teach whichever language Lingua is sure that they are in."""
        written = [example for example in examples if not example.made_by]
        counts = Counter(example.language for example in written if example.language)
        languages = languages or sorted(counts, key=lambda code: (-counts[code], code))
        untaught = cls(languages, [{} for _ in languages])
        words: dict[str | None, Counter[str]] = {code: Counter() for code in languages}
        for example in written:
            if (language := example.language or untaught.detect(example.text)) in words:
                names = [span.range for span in example.spans if not span.text_in(example.text).islower()]
                words[language].update(map(lower_unaccented, words_of(example.text, names)))
        # The added count keeps a language with a handful of examples from owning every word that it shares.
        totals = {code: count.total() + 100 for code, count in words.items()}

        def evidence(word: str, code: str) -> float:
            highest = max(words[other][word] / totals[other] for other in languages)
            return max(0.0, 1 + math.log(words[code][word] / totals[code] / highest) / WORD_WEIGHT)

        return cls(languages, [{word: evidence(word, code) for word in sorted(words[code])} for code in languages])

    @property
    def unknown(self) -> list[str]:
        """The languages that lack the examples needed to tell the bot's languages apart."""
        if self._lingua or len(self.languages) < 2:
            return []
        return [code for code, words in zip(self.languages, self.vocabularies) if len(words) < ENOUGH_WORDS]

    def detect(self, text: str) -> str | None:
        """The language, if the text leaves little doubt."""
        probabilities = self.probabilities(text) if words_of(text) else {}
        return next((code for code, probability in probabilities.items() if probability >= SURE), None)

    def probabilities(self, text: str) -> dict[str, float]:
        return dict(zip(self.languages, softmax(self.logits(text)).tolist())) if self.languages else {}

    def logits(self, text: str, skipped: Iterable[Range] = ()) -> np.ndarray:
        words = words_of(text, skipped)
        if not all(map(str.istitle, words)):  # A capital inside a sentence marks a name, unless the bot knows the word.
            words[1:] = [word for word in words[1:] if not word.istitle() or self.knows(word)]
        scores = np.zeros(len(self.languages))
        if self._lingua and words:
            found = self._lingua.compute_language_confidence_values(" ".join(words).lower())
            confidences: dict[object, float] = {guess.language: guess.value for guess in found}
            scores += np.log([confidences[_in_lingua(code)] + 1e-4 for code in self.languages])
        plain, (rows, log_odds) = list(map(lower_unaccented, words)), self._spelling
        scores += [WORD_WEIGHT * sum(known.get(word, 0) for word in plain) for known in self.vocabularies]
        grams = [rows[gram] for word in plain for gram in char_ngrams(word, GRAM_SIZES) if gram in rows]
        return scores + GRAM_WEIGHT * log_odds[grams].sum(axis=0)

    def knows(self, word: str) -> bool:
        return any(lower_unaccented(word) in known for known in self.vocabularies)

    @cached_property
    def _lingua(self) -> lingua.LanguageDetector | None:
        known = {_in_lingua(code) for code in self.languages}
        if len(known) < 2 or None in known:
            return None
        return lingua.LanguageDetectorBuilder.from_languages(*filter(None, known)).build()

    @cached_property
    def _spelling(self) -> tuple[dict[str, int], np.ndarray]:
        """Each character n-gram's row, and in it each language's log odds against the language that has it most."""
        if min(map(len, self.vocabularies), default=0) < ENOUGH_WORDS:
            return {}, np.zeros((0, len(self.languages)))
        counts = [
            Counter(gram for word in words for gram in char_ngrams(word, GRAM_SIZES)) for words in self.vocabularies
        ]
        grams = sorted(set().union(*counts))
        shares = np.array([[count[gram] for count in counts] for gram in grams]) / [c.total() for c in counts]
        logs = np.log(shares + 0.5 / min(count.total() for count in counts))
        return {gram: row for row, gram in enumerate(grams)}, logs - logs.max(axis=1, keepdims=True)


def guess_language(text: str) -> str | None:
    """Among all that Lingua knows. The text should be long."""
    detector = lingua.LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode().build()
    found = detector.detect_language_of(text[:10_000])
    return found.iso_code_639_1.name.lower() if found else None


def _in_lingua(code: str) -> lingua.Language | None:
    return LINGUA.get(base_code(code))


def words_of(text: str, skipped: Iterable[Range] = ()) -> list[str]:
    """Without the skipped ranges, numbers, web addresses and `/intent` payloads."""
    if text.lstrip().startswith("/"):
        return []
    text = text[:READ]
    for start, end in skipped:
        text = text[:start] + " " * len(text[start:end]) + text[end:]
    words = [word for word in TOKEN.findall(NOT_PROSE.sub(" ", text)) if word[0].isalpha()]
    return [word for word in words if lower_unaccented(word) not in INTERNATIONAL]
