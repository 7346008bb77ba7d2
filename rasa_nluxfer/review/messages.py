"""From what users sent to the different messages, in each language, that the bot has no example of."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.provenance import recorded
from rasa_nluxfer.core.text import normalized_accented_words
from rasa_nluxfer.models.language import LanguageIdentifier
from rasa_nluxfer.review.masking import masked
from rasa_nluxfer.workbook.contents import message_key
from rasa_nluxfer.workbook.marks import ADDRESS
from rasa_nluxfer.workbook.message_import import REVIEWED
from rasa_nluxfer.workbook.rows import clean_cell

MOST_READ = 100_000
MOST_KEPT = 2_000  # of each language. Only these meet the model, so time and memory stop growing with the store.
LONGEST = 500  # characters. More is a pasted text, which makes a poor example.

_BRACKETS = str.maketrans("[]［］【】", "()()()")  # They would read as marks, here and in Rasa's files.
_HIDDEN = re.compile("\x1b\\[[0-9;]*m|[\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff\ufffd]")  # and colour codes


class Said(NamedTuple):
    text: str
    language: str | None = None  # the conversation's, if the store recorded it
    question: str = ""  # what the bot said just before


@dataclass
class Message:
    text: str
    times: int = 1
    question: str = ""  # before the newest of them


@dataclass
class Inbox:
    read: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # by cause
    by_language: dict[str, list[Message]] = field(default_factory=dict)


def gather(said: Iterable[Said], bot: Bot, mask: bool = True) -> Inbox:
    """No text gets past this function unmasked."""
    prepare = lru_cache(10_000)(lambda text: masked(_cleaned(text), bot.languages) if mask else _cleaned(text))
    examples = (example.text for example in bot.nlu.examples + bot.tests.examples if len(example.text) <= LONGEST)
    known = {normalized_accented_words(prepare(text)) for text in examples}
    reviewed = {str(recorded(entry.metadata, REVIEWED)) for entry in bot.nlu.entries}
    detector = LanguageIdentifier.fit(bot.nlu.examples, bot.languages)
    inbox = Inbox(by_language={language: [] for language in bot.languages})
    messages: dict[str, Message] = {}
    for text, stored_language, question in islice(said, MOST_READ):
        if all(len(kept) == MOST_KEPT for kept in inbox.by_language.values()):
            break
        inbox.read += 1
        if len(text) > LONGEST:
            inbox.left_out[f"over {LONGEST} characters"] += 1
        elif (text := prepare(text)).startswith(("/", "EXTERNAL: ")):
            inbox.left_out["from buttons"] += 1
        elif not any(map(str.isalpha, text.replace(ADDRESS, ""))):
            inbox.left_out["without words"] += 1
        elif (key := normalized_accented_words(text)) in known or message_key(text) in reviewed:
            inbox.left_out["in the bot's examples or tests"] += 1
        elif key in messages:
            messages[key].times += 1
        else:
            messages[key] = Message(text)
            kept = inbox.by_language[_language(text.replace(ADDRESS, ""), stored_language, detector)]
            if len(kept) < MOST_KEPT:
                messages[key].question = _ending(prepare(question[-4 * LONGEST :]))
                kept.append(messages[key])
    return inbox


def _ending(reply: str) -> str:
    """A long reply ends with its question."""
    return reply if len(reply) <= LONGEST else f"…{reply[-LONGEST:]}"


def _cleaned(text: str) -> str:
    text = _HIDDEN.sub("", text.encode(errors="ignore").decode())  # JSON can carry half an emoji.
    return " ".join(clean_cell(text).translate(_BRACKETS).split())


def _language(text: str, stored: str | None, detector: LanguageIdentifier) -> str:
    """The conversation's language only settles a near tie: the bot may have been answering in the wrong one."""
    probabilities = detector.probabilities(text)
    return max(probabilities, key=lambda code: probabilities[code] * (1.5 if code == stored else 1))
