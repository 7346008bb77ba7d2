"""Names of the things in town.yml, and of people."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import SequenceMatcher

from .scanner import Mention, Scanner, plain

# A Spanish plural or a Basque ending, with the letters that join it to the stem.
ENDING = (
    r"-?(?:r?(?:ea|a|e))?(?:s|k|n|z|ko|koa|koan|ra|rako|tik|ren|rena|ri|rik|ik|rekin|kin|ta|tan|tako|tara|ntzako|na)?"
)
LEAST_SIMILARITY = 0.75  # of a misspelt word: one letter in four

NAME_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*[.ª]?"
FULL_NAME = re.compile(rf"{NAME_WORD}(?: {NAME_WORD}){{1,6}}")
PARTICLES = {"de", "del", "la", "las", "los", "y", "i", "da", "van", "von", "el", "al"}
LONGEST_NAME = 80


def read_keys(scanner: Scanner, kind: str, words: Mapping[str, list[str]]) -> list[Mention]:
    """Where the message has each key's words. The longest goes first: `fútbol sala` before `fútbol`."""
    pairs = sorted(((plain(word), key) for key in words for word in words[key]), key=lambda pair: -len(pair[0]))
    found = []
    for word, _ in pairs:
        keys = {key for other, key in pairs if other == word}  # Two groups of a course share a word: the bot asks.
        matches = scanner.take(re.escape(word) + ENDING)
        found += [Mention(kind, key, *match.span()) for match in matches for key in keys if len(keys) == 1]
    return found


def nearest_key(written: str, words: Mapping[str, list[str]]) -> str | None:
    """The key that a misspelt word means. Its ending is left out."""
    scores = [
        (SequenceMatcher(None, plain(written)[: len(word) + extra], plain(word)).ratio(), key)
        for key in words
        for word in words[key]
        for extra in (0, 1)
        if len(word) > 3
    ]
    score, key = max(scores, default=(0, None))
    return key if score >= LEAST_SIMILARITY else None


def full_name(text: str) -> str | None:
    """With its capitals, if the text has the shape of a name and surnames."""
    name = " ".join(unicodedata.normalize("NFC", text).split()).strip(" .!")
    if len(name) > LONGEST_NAME or not FULL_NAME.fullmatch(name):
        return None
    if name.isupper() or not all(word[0].isupper() or word in PARTICLES for word in name.split()):
        return " ".join(word if word in PARTICLES else word.title() for word in name.lower().split())
    return name
