"""Tokenizing and normalizing text, in any script."""

import re
import unicodedata
from collections.abc import Sequence

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
# Joiners and soft hyphens may stand inside a word, but never at its edge.
WORD = rf"(?:[\p{{L}}--[{UNSPACED}]]\p{{M}}*(?:\p{{Cf}}+(?=\p{{L}}))?)+"
# Scripts without spaces give one unit for each character.
TOKEN = regex.compile(rf"(?V1){WORD}|\p{{N}}+|[^\p{{C}}\p{{Z}}]\p{{M}}*")
PICTURE = regex.compile(r"\p{Extended_Pictographic}|\p{Emoji_Presentation}")


def char_ngrams(word: str, sizes: tuple[int, ...]) -> list[str]:
    """Runs of letters, with a space marking each end of the word."""
    padded = f" {word} "
    return [padded[start : start + size] for size in sizes for start in range(len(padded) - size + 1)]


def lower_unaccented(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def normalized_words(text: str) -> str:
    """The text without case, accents or punctuation, for telling whether two texts say the same."""
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMNS" else " " for c in lower_unaccented(text)).split())


def name_as_words(name: str) -> str:
    return re.sub(r"[_+./-]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def lookup_key(text: str) -> str:
    """The same whatever the case, accents and spacing. Punctuation stays: `-5` is not `5`."""
    return " ".join(TOKEN.findall(lower_unaccented(text)))


def normalized_accented_words(text: str) -> str:
    """The words without case or punctuation. It keeps accents: `si` and `sí` are different answers."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join("".join(" " if unicodedata.category(c)[0] == "P" else c for c in text).split()) or text


def duplicate_key(text: str) -> str:
    """Equal for texts that differ only in case, accents or punctuation. `?` and `!` stay apart."""
    return normalized_words(text) or text


Edit = tuple[int, int, str]  # text[start:end] becomes this


def edited(text: str, edits: Sequence[Edit]) -> str:
    """The edits are in reading order."""
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text
