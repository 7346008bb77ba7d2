"""Mixed-language sentences (Liu et al. 2019), and the words most worth translating for them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from rasa_nluxfer.augmentation.grammar import WORD, word_ranges
from rasa_nluxfer.augmentation.report import MIXED, AugmentationReport, Candidate, derive
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.examples import Example, overlap
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.loading import load_encoder

Glossary = Mapping[str, Mapping[str, Sequence[str]]]  # by target language, then by term: its translations

TRIED_FOR_EACH_PICK = 6  # Frequent words are tried, since each trial costs an encoding.
SENTENCES_FOR_EACH_WORD = 3
MOST_LEARNT, LEAST_FOR_EACH_INTENT = 1_000, 3  # examples. A large bot's words can be ranked on a sample.
LONGEST_TERM = 6  # in words


def rank_words(
    examples: Sequence[Example],
    count: int,
    encoder: EncoderOptions = DEFAULT_ENCODER,
    is_wanted: Callable[[str], bool] = bool,
) -> list[str]:
    """Words outside entities, by how much the intent classifier loses without them, over all their sentences."""
    from rasa_nluxfer.models.intents.model import IntentModel

    examples = sorted({e for e in examples if not e.made_by}, key=lambda example: (example.id, example.intent))
    without: dict[str, dict[int, str]] = defaultdict(dict)
    for index, example in enumerate(examples):
        for start, end in word_ranges(example.text):
            word = example.text[start:end].lower()
            if word.isalpha() and not any(overlap(span.range, (start, end)) for span in example.spans):
                without[word][index] = " ".join((example.text[:start] + example.text[end:]).split())
    frequent = sorted(without, key=lambda word: (-len(without[word]), -len(word), word))
    words = list(islice(filter(is_wanted, frequent), TRIED_FOR_EACH_PICK * count))
    if not words:
        return []
    trials = [(word, *trial) for word in words for trial in list(without[word].items())[:SENTENCES_FOR_EACH_WORD]]
    loaded = load_encoder(encoder)
    classifier = IntentModel.fit(learnt := _sample(examples), encode_cached(loaded, [e.text for e in learnt]))
    before = classifier.probabilities(encode_cached(loaded, [examples[index].text for _, index, _ in trials]))
    after = classifier.probabilities(encode_cached(loaded, [text for _, _, text in trials]))
    losses = defaultdict(list)
    for (word, _, _), whole, cut in zip(trials, before, after):
        losses[word].append(whole.max() - cut[whole.argmax()])
    return sorted(words, key=lambda word: -np.mean(losses[word]) * len(without[word]))[:count]


def _sample(examples: list[Example]) -> list[Example]:
    """They come in order of their ids, which are hashes."""
    taken: Counter[str] = Counter()
    kept = []
    for number, example in enumerate(examples):
        taken[example.intent] += 1
        if number < MOST_LEARNT or taken[example.intent] <= LEAST_FOR_EACH_INTENT:
            kept.append(example)
    return kept


def add_mixed(
    examples: Sequence[Example],
    glossary: Glossary,
    values: EntityValues,
    report: AugmentationReport,
    unlabelled: str | None = None,
) -> None:
    for target, terms in sorted(glossary.items()):
        usual = {term.casefold().strip(): options[0].strip() for term, options in terms.items() if options[0].strip()}
        sources = [example for example in examples if (example.language or unlabelled) != target]
        language = _language_of_terms(usual, sources, unlabelled)
        for source in sources:
            if source.language in (language, None) and (mixed := _mix(source, usual, values)).text != source.text:
                report.asked += 1
                report.candidates.append(Candidate(source, mixed, route=f"glossary, {target}"))


def _language_of_terms(terms: Iterable[str], examples: Sequence[Example], unlabelled: str | None) -> str | None:
    """A glossary does not name the language that it translates from: it is the one whose examples use most terms.

    In any other, a term is another word that is spelt alike, such as Spanish `once` for eleven.
    """

    def evidence(language: str | None) -> tuple[int, int, str]:
        own = [example for example in examples if (example.language or unlabelled) == language]
        text = "".join(_spaced(example.text) for example in own)
        originals = sum(not example.source for example in own)
        return sum(_spaced(term) in text for term in terms), originals, language or ""

    return max({example.language or unlabelled for example in examples}, key=evidence, default=None)


def _spaced(text: str) -> str:
    return f" {' '.join(WORD.findall(text.casefold()))} "


def _mix(source: Example, terms: Mapping[str, str], values: EntityValues) -> Example:
    """It has no language of its own, so that it teaches the language detector nothing."""
    words, edits, done = word_ranges(source.text), [], 0
    for index, (start, _) in enumerate(words):
        for _, end in reversed(words[index : index + LONGEST_TERM] if start >= done else []):
            new = terms.get(re.sub(r"\s+", " ", source.text[start:end].casefold()))
            if new and _keeps_spans(source, start, end, values):
                edits.append((start, end, new))
                done = end
                break
    text = source.text
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]

    def moved(position: int) -> int:
        return position + sum(len(new) - (end - start) for start, end, new in edits if end <= position)

    spans = []
    for span in source.spans:
        start, end, value = moved(span.start), moved(span.end), values.defined(source, span)
        spans.append(replace(span, start=start, end=end, value=None if value == text[start:end] else value))
    return derive(source, text, None, MIXED, spans)


def _keeps_spans(source: Example, start: int, end: int, values: EntityValues) -> bool:
    """A term may be a whole span, or words inside free text, but never part of a value or astride an edge."""
    return all(
        span.range == (start, end) or (span.start <= start and end <= span.end and not values.defined(source, span))
        for span in source.spans
        if overlap(span.range, (start, end))
    )
