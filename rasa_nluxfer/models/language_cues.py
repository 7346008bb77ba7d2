"""Linear classifiers on a message's encoding: its language, whether it is only a name, and what it asks for."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle, permutations
from pathlib import Path

import numpy as np
import regex

from rasa_nluxfer.core.examples import Example, Range, overlap
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder, Encoding, l2_normalize
from rasa_nluxfer.models.language import words_of
from rasa_nluxfer.models.regression import fit_logistic, logits, softmax

STANCES = WANTED, REFUSED, OTHER = "wanted", "refused", "other"  # a user's, towards a language that they name
NAMED = ("es", "en", "de", "ca", "ja", "pl", "ar")  # The names that fill the templates. Any would do.
NEAR = 3  # characters
FILLINGS = 3  # of each template
LEAST_OWN = 20  # rows from the bot's own requests, repeated if need be
NAME_WORDS = 8
MOST_EXAMPLES = 200  # of each language
INVERSE_PENALTY = 30.0


@dataclass(frozen=True)
class Cues:
    """In each matrix a row is a class, and the last column is its bias."""

    speech: np.ndarray
    languages: np.ndarray | None = None  # None unless each language has labelled examples
    stances: np.ndarray | None = None  # None if the bot has no examples of a request

    @classmethod
    def fit(
        cls, examples: list[Example], encodings: Mapping[str, Encoding], languages: list[str], entity: str
    ) -> "Cues":
        """`entity` marks a language that the user asks for."""
        encoder, texts = next(iter(encodings.values())).encoder, _read_texts()
        names, speech = texts.pop("name"), texts.pop("speech")
        names += [*map(str.lower, names), *map(str.upper, names[::3])]
        written = [example for example in examples if not example.made_by and example.text in encodings]
        by_language, answers = defaultdict(list), set()  # the intents that have an example with no words of its own
        for example in written:
            if _own_words(example):
                by_language[example.language].append(example)
            else:
                answers.add(example.intent)
        own = [example for group in by_language.values() for example in group[:: len(group) // MOST_EXAMPLES + 1]]
        fitted = {"speech": _fit_speech(encoder, names, speech, [(e, encodings[e.text]) for e in own], answers)}
        if by_language.keys() >= set(languages):
            labelled = [example for example in own if example.language in languages]
            rows = [_language_features(encodings[e.text], [span.range for span in e.spans]) for e in labelled]
            labels = [languages.index(str(example.language)) for example in labelled]
            fitted["languages"] = fit_logistic(rows, labels, INVERSE_PENALTY)
        if requests := [(encodings[e.text], s.range) for e in written for s in e.spans if s.entity == entity]:
            fitted["stances"] = _fit_stances(encoder, texts, requests)
        return cls(**fitted)

    def language_logits(self, encoding: Encoding, skipped: list[Range]) -> np.ndarray | float:
        return 0.0 if self.languages is None else logits(self.languages, _language_features(encoding, skipped))

    def speech_logit(self, encoding: Encoding, words: list[str]) -> float:
        """The log odds that the message says something, and is not just a name, a brand or an address."""
        as_name = encoding.encoder.recall(_as_name(words))
        return float(logits(self.speech[1], _speech_features(encoding, as_name)))

    def stance(self, encoding: Encoding, mention: Range) -> dict[str, float]:
        if self.stances is None or mention[0] >= mention[1]:
            return {WANTED: 1.0, REFUSED: 0.0, OTHER: 0.0}
        return dict(zip(STANCES, softmax(logits(self.stances, _mention_features(encoding, mention)))))


def _own_words(example: Example) -> list[str]:
    return words_of(example.text, [span.range for span in example.spans])


def _fit_speech(
    encoder: Encoder, names: list[str], speech: list[str], own: list[tuple[Example, Encoding]], answers: set[str]
) -> np.ndarray:
    texts = names + speech
    built_in = encode_cached(encoder, [*texts, *(_as_name(words_of(text)) for text in texts)], lasting=True)
    rows = list(map(_speech_features, built_in[: len(texts)], built_in[len(texts) :]))
    labels = [0] * len(names) + [1] * len(speech)
    general = fit_logistic(rows, labels, INVERSE_PENALTY)[1]
    for (example, encoding), as_name in zip(own, encode_cached(encoder, [_as_name(_own_words(e)) for e, _ in own])):
        row = _speech_features(encoding, as_name)
        # Bots often have bare names as examples, with no annotation. Those must not be learnt as speech.
        if not (example.intent in answers or example.text.istitle()) or logits(general, row) > 0:
            rows.append(row)
            labels.append(1)
    return fit_logistic(rows, labels, INVERSE_PENALTY)


def _fit_stances(encoder: Encoder, templates: dict[str, list[str]], own: list[tuple[Encoding, Range]]) -> np.ndarray:
    from babel import Locale  # Serving does without it.

    # The templates must not outweigh a bot's few examples, least of all where the encoder is weak.
    rows = [_mention_features(*request) for request in own] * max(LEAST_OWN // len(own), 1)
    labels = [STANCES.index(WANTED)] * len(rows)
    fillings = cycle(list(permutations(NAMED, len(STANCES)))[::11])
    for language, texts in templates.items():
        spelt = Locale(language).languages
        names = [{stance: spelt[code] for stance, code in zip(STANCES, next(fillings))} for _ in texts * FILLINGS]
        filled = [text.format(**each) for text, each in zip(texts * FILLINGS, names)]
        for text, each, encoding in zip(texts * FILLINGS, names, encode_cached(encoder, filled, lasting=True)):
            for stance in regex.findall(r"\{(\w+)", text):
                start = encoding.text.index(each[stance])
                rows.append(_mention_features(encoding, (start, start + len(each[stance]))))
                labels.append(STANCES.index(stance))
    return fit_logistic(rows, labels, INVERSE_PENALTY)


def _language_features(encoding: Encoding, skipped: list[Range]) -> np.ndarray:
    """From the lower layer: the top one is trained to be alike in all languages."""
    kept = [not any(overlap(piece, span) for span in skipped) for piece in encoding.offsets.tolist()]
    return l2_normalize(encoding.vectors[kept, : encoding.encoder.layer_width].sum(0, np.float32, keepdims=True))[0]


def _as_name(words: list[str]) -> str:
    """An encoder knows most names only with their capitals."""
    return " ".join(words[:NAME_WORDS]).title()


def _speech_features(*encodings: Encoding) -> np.ndarray:
    return np.concatenate([_features(encoding, [(0, len(encoding.text))]) for encoding in encodings])


def _mention_features(encoding: Encoding, mention: Range) -> np.ndarray:
    """With the few characters on each side, where a preposition or an ending says most."""
    start, end = mention
    return _features(encoding, [mention, (max(start - NEAR, 0), start), (end, end + NEAR)])


def _features(encoding: Encoding, ranges: list[Range]) -> np.ndarray:
    layers = encoding.pool(np.array(ranges)).reshape(-1, encoding.encoder.layer_width)
    return np.concatenate([encoding.sentence, *l2_normalize(layers)])


def _read_texts() -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    for kind, line in regex.findall(r"(?m)^(\w+): (.*)", Path(__file__).with_suffix(".txt").read_text("utf-8")):
        texts.setdefault(kind, []).extend(line.split(" | "))
    return texts
