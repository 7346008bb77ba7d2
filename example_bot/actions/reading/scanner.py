"""A message that is used up as readers take their parts of it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any


@dataclass
class Mention:
    """A detail, and its place in the message's plain text."""

    kind: str
    value: Any  # None for a day or an hour that does not exist
    start: int = 0
    end: int = 0
    role: str | None = None  # the extractor's: `old` for what is replaced or turned down, `aside` for the irrelevant


def plain(text: str) -> str:
    """Lower case, without accents or invisible characters. Punctuation stays: times and dates need it."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return re.sub(r"\s+", " ", "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")))


class Scanner:
    def __init__(self, text: str) -> None:
        self.rest = plain(text)

    def take(self, pattern: str) -> list[re.Match[str]]:
        """Find the pattern as whole words, and blank it so that no later reader finds it again."""
        whole_words = re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
        matches = list(whole_words.finditer(self.rest))
        self.rest = whole_words.sub(lambda match: " " * len(match[0]), self.rest)
        return matches
