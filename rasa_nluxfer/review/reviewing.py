"""Filling a workbook with the messages to label."""

import logging

from rasa_nluxfer.encoding.loading import configured_encoder
from rasa_nluxfer.project.bot import Bot
from rasa_nluxfer.project.config import options_in
from rasa_nluxfer.review.guesses import Guess, Parse
from rasa_nluxfer.review.messages import Inbox
from rasa_nluxfer.review.picking import pick
from rasa_nluxfer.workbook.layout import Layout, review_layout
from rasa_nluxfer.workbook.marks import known_labels, label_of, marked
from rasa_nluxfer.workbook.message_import import intents_of

_log = logging.getLogger(__name__)


def build_review(bot: Bot, inbox: Inbox, parse: Parse, budget: int) -> Layout:
    """Up to `budget` rows for each language."""
    encoder = configured_encoder(options_in(bot.config, "MultilingualEncoder") or {})
    labels, rows = known_labels(bot.nlu.examples), []
    for language, messages in inbox.by_language.items():
        _log.info("Parsing %d messages in %s...", len(messages), language)
        guesses = [Guess.of(message, parse, labels) for message in messages]
        rows += [guess.row(language) for guess in pick(guesses, budget, encoder)]

    examples = sorted(bot.nlu.examples, key=lambda example: bot.language_of(example) != bot.languages[0])[::-1]
    of_intent = {example.intent: example for example in examples}
    of_label = {label_of(span): example for example in examples for span in example.spans}
    intents = {name: marked(of_intent[name]) if name in of_intent else "" for name in intents_of(bot)}
    return review_layout(rows, intents, {label: marked(of_label[label]) for label in labels if label in of_label})
