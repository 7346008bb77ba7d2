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
LONGEST_PHRASE = 5  # words
UNDERSTOOD, SURE = 0.5, 0.9  # confidences
RELUCTANT = 0.3  # the least reluctance of words that take a yes back
NO_TASK = 0.02
WHOLE_BONUS = 0.15  # in relevance, since a clause alone lacks its context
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
    def is_small_talk(self) -> bool:
        return self.act in COURTESIES or (self.is_social and self.act not in (*ANSWERS, REFUSAL) and self.is_understood)

    @property
    def is_understood(self) -> bool:
        return self.confidence >= UNDERSTOOD


def split_clauses(text: str, at_courtesies: bool) -> list[Range]:
    """At punctuation and conjunctions, and if asked also after an opening or before a closing phrase such as `hi`."""
    words = [match for match in TOKEN.finditer(text) if match[0][0].isalnum()]
    keys = [lower_unaccented(word[0]) for word in words]
    gaps = [match.span() for match in _BREAK.finditer(text)]

    def phrase_at(first: int, *kinds: str) -> int:
        """The length in words of the longest built-in phrase that starts there."""
        return next(
            (
                n
                for n in range(min(LONGEST_PHRASE, len(keys) - first), 0, -1)
                if tuple(keys[first : first + n]) in _lexicon(kinds)
            ),
            0,
        )

    first, last = 0, len(words)
    while at_courtesies and (size := phrase_at(first, *COURTESIES, YES)) and first + size < last:
        first += size
        gaps.append((words[first].start(), words[first].start()))
    while at_courtesies and last > first:
        at = next(
            (at for at in range(max(first, last - LONGEST_PHRASE), last) if at + phrase_at(at, *COURTESIES) == last),
            first,
        )
        if at == first:
            break
        last = at
        gaps.append((words[at].start(), words[at].start()))
    for at in range(1, last):  # With a single word on either side, a conjunction only joins a list.
        size = phrase_at(at, "conjunction")
        if (
            size
            and at + size < len(words)
            and (1 < at < last - size - 1 or any(end == words[at].start() for _, end in gaps))
        ):
            gaps.append((words[at].start(), words[at + size].start()))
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
    answers = [clause for clause in clauses if clause.act in (*ANSWERS, REFUSAL)]
    others = [clause for clause in clauses if clause not in answers and not clause.is_small_talk]
    refuses = any(c.act == REFUSAL or (c.act == NO and c.words > 1) for c in clauses)
    # In `I did not ask you, to open it` the negation governs the next clause.
    if whole.act == REFUSAL and clauses[0].act in (NO, REFUSAL) and clauses[0].words > 1 and clauses[0].task < NO_TASK:
        return whole
    candidates = list(others)
    if len(others) > 1 and len(others) < len(clauses) and not refuses:
        candidates.append(read((others[0].range[0], others[-1].range[1])))  # the message without its small talk
    if requests := [c for c in candidates if c.is_understood and c.act not in VALUES and not c.is_social]:
        usable = not (refuses or whole.is_social or whole.act == REFUSAL)
        return most_relevant([whole] * usable + requests, whole)
    outranks = any(answer.confidence >= SURE for answer in answers) or not whole.is_small_talk
    if answers and outranks and (refuses or whole.is_social or not whole.is_understood):
        last = answers[-1]
        # What follows a yes may take it back.
        doubts = [c for c in others if last.act == YES and c.reluctance > RELUCTANT and c.range > last.range]
        return most_relevant(doubts) if doubts else last
    return most_relevant([whole, *(candidates or clauses)], whole)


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
