"""Cutting a message into clauses, and choosing the reading that says what its writer wants."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import regex

from rasa_nluxfer.core.examples import Range
from rasa_nluxfer.core.text import TOKEN, lower_unaccented
from rasa_nluxfer.models.intents.acts import ANSWERS, COURTESIES, NO, REFUSAL, REQUEST, VALUES, YES, phrases

MOST_CLAUSES = 8
# In sub-words. With its clauses a message is read up to four times, and with short values up to seven.
LONGEST_SPLIT, LONGEST_SHORTENED = 160, 64
CLOSINGS = ("thanks", "goodbye", "courtesy")
LONGEST_PHRASE = 5  # words
UNDERSTOOD, SURE = 0.5, 0.9  # confidences
RELUCTANT = 0.3  # the least reluctance of words that take a yes back
NO_TASK = 0.02  # A clause with less names none of the bot's tasks.
RELEVANT = 0.25  # Less is small talk, whatever it is about.
TRUST_FROM, TRUST_SPAN = 0.35, 0.3  # of a clause's relevance, over which it comes to outweigh unrelated ones
WHOLE_BONUS = 0.2  # in relevance, since a clause alone lacks its context
CONFIDENCE_WEIGHT = 0.2  # beside 1 for relevance
_BREAK = regex.compile(
    r"[,;:،؛]+\s+|(?<=[.!?…؟।])\s+|\s+[-–—]+\s+|\s+(?=[¿¡])|\n\s*|[，；]\s*|(?<=[。！？])\s*"
    r"|(?<=(?<!\S)\p{L}+)[,!?]+(?=\p{L})"  # with the space left out, but not inside an address
)
_LONG_AMOUNT = regex.compile(r"\d{1,3}(?:[.,' ]\d{3})+(?:[.,]\d\d?)?\b|\d+[.,]\d\d?\b")
_LONG_NAME = regex.compile(r"(?<=\s)(\p{Lu}\p{Ll}+)(?:(?:[ -]\p{Ll}{1,3}){0,2}[ -]\p{Lu}[\p{L}'’]+)+")


@dataclass(frozen=True, eq=False)
class Reading:
    """What the classifier makes of a stretch of a message."""

    range: Range
    probabilities: np.ndarray
    relevance: float = 0.0  # its similarity to the examples: 0 for unrelated text, and 1 for a typical new example
    act: str = REQUEST
    is_social: bool = False  # its best intent is a greeting, an answer or the like
    words: int = 0
    task: float = 0.0  # the probability that it names one of the bot's tasks, even if only to refuse it
    reluctance: float = 0.0  # the probability of a no, a refusal or a hesitation

    @property
    def confidence(self) -> float:
        return float(self.probabilities.max())

    @property
    def is_understood(self) -> bool:
        return self.confidence >= UNDERSTOOD

    @property
    def is_on_topic(self) -> bool:
        return self.act in VALUES or (self.act not in COURTESIES and (self.is_understood or self.relevance >= RELEVANT))


def split_clauses(text: str, at_courtesies: bool, is_thanks: bool = False) -> list[Range]:
    """At punctuation and conjunctions, and if asked also after an opening or before a closing phrase such as `hi`."""
    words = [match for match in TOKEN.finditer(text) if match[0][0].isalnum()]
    keys = [lower_unaccented(word[0]) for word in words]
    gaps = [match.span() for match in _BREAK.finditer(text)]

    def phrase_at(first: int, *kinds: str) -> int:
        """The length in words of the longest built-in phrase that starts there."""
        sizes = range(min(LONGEST_PHRASE, len(keys) - first), 0, -1)
        return next((size for size in sizes if tuple(keys[first : first + size]) in _lexicon(kinds)), 0)

    def closing_before(end: int) -> int:
        """Where the longest closing phrase that ends there starts, or 0."""
        starts = range(max(0, end - LONGEST_PHRASE), end)
        return next((at for at in starts if at + phrase_at(at, *CLOSINGS) == end), 0)

    first, last = 0, len(words)
    # In a message of thanks, the words after `thanks` only say what for.
    openings = [act for act in (*COURTESIES, YES) if not (is_thanks and act == "thanks")]
    while at_courtesies and (size := phrase_at(first, *openings)) and first + size < last:
        first += size
        gaps.append((words[first].start(), words[first].start()))
    while at_courtesies and (at := closing_before(last)) > first:
        last = at
        gaps.append((words[at].start(), words[at].start()))
    for at in range(1, last):
        start, after = words[at].start(), at + phrase_at(at, "conjunction")
        if not at < after < len(words) or text[start - 1] in "'’-" or not text[words[after].start() - 1].isspace():
            continue
        # With a single word on either side, a conjunction only joins a list.
        if (at > 1 and after < last - 1) or any(end == start for _, end in gaps):
            gaps.append((start, words[after].start()))
    ranges, start = [], 0
    for gap_start, gap_end in [*sorted(gaps), (len(text), len(text))]:
        if any(map(str.isalnum, clause := text[start:gap_start])):
            ranges.append((start, start + len(clause.rstrip())))
        start = max(start, gap_end)
    size = -(-len(ranges) // MOST_CLAUSES) or 1  # Each clause costs a pass of the encoder.
    return [(ranges[n][0], ranges[n : n + size][-1][1]) for n in range(0, len(ranges), size)]


def with_short_values(text: str) -> str:
    """A long amount or name outweighs the words around it."""
    return _LONG_NAME.sub(r"\1", _LONG_AMOUNT.sub("20", text))


def most_relevant(readings: Sequence[Reading], whole: Reading | None = None) -> Reading:
    return max(readings, key=lambda r: r.relevance + CONFIDENCE_WEIGHT * r.confidence + WHOLE_BONUS * (r is whole))


def choose(whole: Reading, clauses: list[Reading], read: Callable[[Range], Reading]) -> Reading:
    """A request outranks an answer, and an answer outranks small talk."""
    refused = [c for c in clauses if c.act == REFUSAL or (c.act == NO and c.words > 1 and whole.act == REFUSAL)]
    if whole.act == REFUSAL and clauses[0] in refused and clauses[0].task < NO_TASK:
        return whole  # In `I did not ask you, to open it` the negation governs the next clause.
    social = [c for c in clauses if c.act in COURTESIES or (c.is_social and c.is_understood)]
    others = [clause for clause in clauses if clause not in refused + social]
    least = SURE if whole.is_social and whole.is_understood and not refused else UNDERSTOOD
    if requests := [c for c in others if c.confidence >= least and c.act not in VALUES]:
        return _choose_request(whole, requests, others, read, is_misleading=bool(refused) or whole.is_social)
    answers = [clause for clause in clauses if clause in refused or (clause.act in ANSWERS and clause.is_social)]
    outranks = any(answer.confidence >= SURE for answer in answers) or whole.act not in COURTESIES
    if answers and outranks and (refused or whole.is_social or whole.relevance < RELEVANT):
        last = answers[-1]
        if last.act == YES and whole.act == "goodbye" and whole.is_understood:
            return whole  # `ok, bye` agrees to nothing.
        # What follows a yes may take it back.
        doubts = [c for c in others if last.act == YES and c.reluctance > RELUCTANT and c.range > last.range]
        return doubts[0] if doubts else last
    return _choose_request(whole, others, others, read, False) if others else most_relevant([whole, *clauses], whole)


def _choose_request(
    whole: Reading,
    requests: list[Reading],
    others: list[Reading],
    read: Callable[[Range], Reading],
    is_misleading: bool,
) -> Reading:
    """Clauses explain each other, so all that are on topic are read together."""
    kept = [clause for clause in others if clause.relevance >= RELEVANT or clause is most_relevant(requests)]
    core = read((kept[0].range[0], kept[-1].range[1]))
    if core.act == REFUSAL:
        return most_relevant(requests)
    best = core if is_misleading or whole.act == REFUSAL else most_relevant([whole, core], whole)
    if best is core and any(clause.act == REQUEST and clause not in kept for clause in others):
        # The clauses left out may be the real request, on a topic that the bot lacks.
        trust = np.clip((core.relevance - TRUST_FROM) / TRUST_SPAN, 0, 1)
        total = trust * core.probabilities.sum() + (1 - trust) * whole.probabilities.sum()
        return replace(core, probabilities=core.probabilities * min(1, total / (core.probabilities.sum() + 1e-12)))
    # Two requests share the probability between them, though neither is in doubt.
    agreeing = [clause for clause in requests if clause.probabilities.argmax() == best.probabilities.argmax()]
    return best if best.is_understood else max([best, *agreeing], key=lambda reading: reading.confidence)


def merge_fragments(clauses: list[Reading]) -> list[Reading]:
    """A value, or a few words that mean nothing alone, belong to the request before them."""
    parts: list[Reading] = []
    for clause in clauses:
        is_fragment = clause.act in VALUES or (clause.act == REQUEST and not clause.is_understood and clause.words < 4)
        if is_fragment and parts and parts[-1].act in (REQUEST, REFUSAL) and not parts[-1].is_social:
            parts[-1] = replace(parts[-1], range=(parts[-1].range[0], clause.range[1]))
        else:
            parts.append(clause)
    return parts


@cache
def _lexicon(kinds: tuple[str, ...]) -> set[tuple[str, ...]]:
    found = (TOKEN.findall(lower_unaccented(phrase)) for kind in kinds for phrase in phrases()[kind])
    return {tuple(word for word in words if word[0].isalnum()) for words in found}
