"""Sentences that stand in two places where they must not."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from rasa_nluxfer.project.nlu import Entry


def wording(text: str) -> str:
    """The words without case or punctuation. Unlike `fold`, it keeps accents: `si` and `sí` are different answers."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join("".join(" " if unicodedata.category(c)[0] == "P" else c for c in text).split()) or text


def under_two_intents(entries: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each example whose text another intent had first, with that first one."""
    by_text: dict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        by_text[wording(entry.example.text)].setdefault(entry.example.intent, entry)
    for first, *others in (by_intent.values() for by_intent in by_text.values()):
        yield from ((other, first) for other in others)


def tests_in_training(tests: list[Entry], training: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    trained = {wording(entry.example.text): entry for entry in training}
    return ((test, trained[text]) for test in tests if (text := wording(test.example.text)) in trained)
