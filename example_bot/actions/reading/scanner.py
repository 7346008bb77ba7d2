"""A message that is used up as readers take their parts of it."""

import re
import unicodedata
from typing import TypeVar

T = TypeVar("T")
Mention = tuple[re.Match[str], T]

REJECTED_BEFORE = re.compile(r"\b(no|ez|en vez del?|en lugar del?) (?:(?:el|la|al?|en|para|por) )*$")
REJECTED_AFTER = re.compile(r" (no|ez|ordez|beharrean)\b")


def plain(text: str) -> str:
    """Lower case, without accents or invisible characters. Punctuation stays: times and dates need it."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return " ".join("".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).split())


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = self.rest = plain(text)

    def take(self, pattern: str) -> list[re.Match[str]]:
        """Find the pattern as whole words, and blank it so that no later reader finds it again."""
        whole_words = re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
        matches = list(whole_words.finditer(self.rest))
        self.rest = whole_words.sub(lambda match: " " * len(match[0]), self.rest)
        return matches

    def meant(self, mentions: list[Mention[T]]) -> Mention[T] | None:
        """The last mention, unless it is turned down, as Tuesday is in `el jueves, no el martes`."""
        return max(mentions, key=lambda mention: (not self._rejected(mention[0]), mention[0].start()), default=None)

    def _rejected(self, match: re.Match[str]) -> bool:
        return bool(REJECTED_BEFORE.search(self.text[: match.start()]) or REJECTED_AFTER.match(self.text, match.end()))
