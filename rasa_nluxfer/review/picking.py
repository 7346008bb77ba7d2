"""Picking the messages most worth labelling, and the rows that show them to a reviewer."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.core.config import encoder_of
from rasa_nluxfer.core.examples import Example, Span, to_span
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.review.messages import Inbox, Message
from rasa_nluxfer.selection.objectives import Nearness, View
from rasa_nluxfer.workbook.contents import guess_digest, message_key
from rasa_nluxfer.workbook.layout import Layout, review_layout
from rasa_nluxfer.workbook.marks import filled, known_labels, label_of, marked, with_marks
from rasa_nluxfer.workbook.merging import intents_of
from rasa_nluxfer.workbook.rows import MessageRow
from rasa_nluxfer.workbook.vocabulary import FEW_VALUES, Vocabulary

Parse = Callable[[str], dict[str, Any]]  # as Rasa's, before any fallback

MIN_SHOWN = 0.1  # the least confidence of another intent in the note
SHORTLIST = 10  # of the most uncertain messages, for each pick
MIN_UNCERTAINTY = 1e-3  # Some classifiers are always certain, and then variety alone decides.

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Guess:
    message: Message
    example: Example  # with made-up values under the masks, character for character
    ranking: list[tuple[str, float]]
    entity_confidence: float  # of all its entities together

    @classmethod
    def of(cls, message: Message, parse: Parse, labels: Collection[str]) -> "Guess":
        """Entities that the bot's examples never mark, such as Duckling's, are left out."""
        text = filled(message.text, message.text)
        found = parse(text)
        intents = found.get("intent_ranking") or [found.get("intent") or {}]
        ranking = [(intent.get("name") or "", intent.get("confidence") or 0.0) for intent in intents]
        spans: list[Span] = []
        confidences = []
        for entity in sorted(found.get("entities") or [], key=lambda entity: (entity["start"], -entity["end"])):
            span = to_span(entity, text)
            if label_of(span) in labels and (spans[-1].end if spans else 0) <= span.start < span.end:
                spans.append(span)
                confidences.append(entity.get("confidence_entity", 1.0))
        intent = _response_key(found, ranking[0][0]) or ranking[0][0]
        return cls(message, Example(text, intent, tuple(spans)), ranking, math.prod(confidences))

    @property
    def uncertainty(self) -> float:
        """The probability that something in the guess is wrong."""
        return 1 - self.ranking[0][1] * self.entity_confidence

    def row(self, language: str, vocabulary: Vocabulary) -> MessageRow:
        def label(span: Span) -> str:
            """Only the bot's own values are shown, since any other may come from what is masked."""
            is_shown = span.value in vocabulary.values_of(span.entity) and not set("()（）") & set(span.value or "")
            return f"{label_of(span)} = {span.value}" if is_shown else label_of(span)

        text, intent = with_marks(self.message.text, [(s, label(s)) for s in self.example.spans]), self.example.intent
        others = [f"or {name} ({confidence:.0%})" for name, confidence in self.ranking[1:3] if confidence >= MIN_SHOWN]
        repeats = [f"sent {self.message.times:,} times"] if self.message.times > 1 else []
        note = ", ".join([f"{self.ranking[0][1]:.0%} sure", *others, *repeats])
        row_id = f"{message_key(self.message.text)}.{guess_digest(text, intent)}"
        return MessageRow(row_id, language, text, intent, "", self.message.question, note)


def _response_key(parse: dict[str, Any], intent: str) -> str | None:
    """As in `faq/price`, if a ResponseSelector chose one."""
    choices = (choice for choice in (parse.get("response_selector") or {}).values() if isinstance(choice, dict))
    keys = (choice["response"].get("intent_response_key") or "" for choice in choices)
    return next((key for key in keys if key.startswith(f"{intent}/")), None)


def pick(guesses: list[Guess], budget: int, encoder: Encoder) -> list[Guess]:
    """Best first."""
    guesses = sorted(guesses, key=lambda guess: (-_weight(guess), guess.example.id))[: SHORTLIST * budget]
    if not guesses:
        return []
    examples = [guess.example for guess in guesses]
    # Not through the vector cache: nothing of a user's message may outlive this run.
    encodings = encoder.encode([example.text for example in examples])
    view = View.of(examples, encodings, len(examples), Counter(example.intent for example in examples))
    weights = np.array([_weight(guess) for guess in guesses], np.float32)
    nearness = Nearness(view, [(np.arange(len(guesses)), weights)], 1 / weights)
    picks: list[int] = []
    for _ in range(min(budget, len(guesses))):
        gains = nearness.gains()
        gains[picks] = -np.inf
        picks.append(int(gains.argmax()))
        nearness.add(picks[-1:])
    return [guesses[position] for position in picks]


def _weight(guess: Guess) -> float:
    """A common message matters more, but one user who repeats a word must not outweigh the rest."""
    return max(guess.uncertainty, MIN_UNCERTAINTY) * (1 + np.log10(guess.message.times))


def build_review(bot: Bot, inbox: Inbox, parse: Parse, budget: int) -> Layout:
    """Up to `budget` rows for each language."""
    encoder = load_encoder(encoder_of(bot.config))
    labels, vocabulary, rows = known_labels(bot.nlu.examples), Vocabulary(bot), []
    for language, messages in inbox.by_language.items():
        _log.info("Parsing %d messages in %s...", len(messages), language)
        guesses = [Guess.of(message, parse, labels) for message in messages]
        rows += [guess.row(language, vocabulary) for guess in pick(guesses, budget, encoder)]

    examples = sorted(bot.nlu.examples, key=lambda example: bot.language_of(example) != bot.languages[0])[::-1]
    of_intent = {example.intent: example for example in examples}
    of_label = {label_of(span): example for example in examples for span in example.spans}
    intents = {name: marked(of_intent[name]) if name in of_intent else "" for name in intents_of(bot)}
    shown = {label: marked(of_label[label]) for label in labels if label in of_label}
    for label, (span,) in labels.items():
        if label in shown and any(term.entity == span.entity for term in vocabulary.terms.values()):
            shown[label] += f"\nValues: {', '.join(vocabulary.values_of(span.entity)[:FEW_VALUES])}"
    return review_layout(rows, intents, shown)
