"""Cutting text into words, numbers and marks, in any script."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
# Joiners and soft hyphens may stand inside a word, but never at its edge.
WORD = rf"(?:[\p{{L}}--[{UNSPACED}]]\p{{M}}*(?:\p{{Cf}}+(?=\p{{L}}))?)+"
# Scripts without spaces give one unit for each character.
UNIT = regex.compile(rf"(?V1){WORD}|\p{{N}}+|[^\p{{C}}\p{{Z}}]\p{{M}}*")
