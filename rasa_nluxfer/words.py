"""Cutting text into words, numbers and marks, in any script."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
# Joiners and soft hyphens may stand inside a word, but never at its edge.
WORD = rf"(?:[\p{{L}}--[{UNSPACED}]]\p{{M}}*(?:\p{{Cf}}+(?=\p{{L}}))?)+"
# Scripts without spaces give one unit for each character.
UNIT = regex.compile(rf"(?V1){WORD}|\p{{N}}+|[^\p{{C}}\p{{Z}}]\p{{M}}*")
PICTURE = regex.compile(r"\p{Extended_Pictographic}|\p{Emoji_Presentation}")


def letter_groups(word: str, sizes: tuple[int, ...]) -> list[str]:
    """Runs of letters, with a space marking each end of the word."""
    padded = f" {word} "
    return [padded[start : start + size] for size in sizes for start in range(len(padded) - size + 1)]
