"""The words of a text that say something about its language."""

import regex

from rasa_nluxfer.examples import bare
from rasa_nluxfer.words import UNIT

READ = 500  # characters: more adds time and no certainty
NOT_PROSE = regex.compile(r"\S*(?:@|://|www\.)\S*|\b[A-Za-z]*\d\w*")
INTERNATIONAL = {"ok", "oki", "okay", "okey"}
# The small words of names, as in `María de los Ríos`.
PARTICLES = frozenset("al bin da das de del den der di do dos du e el i ibn la las le los of van von y".split())  # noqa: SIM905


def telling_words(text: str) -> list[str]:
    """In lower case, without names, numbers, addresses and button payloads."""
    if text.lstrip().startswith("/"):
        return []
    words = [word for word in UNIT.findall(NOT_PROSE.sub(" ", text[:READ])) if word[0].isalpha()]
    if sum(word.istitle() for word in words) < len(words):
        words = [word for place, word in enumerate(words) if not (place and word.istitle())]
    return [word.lower() for word in words if bare(word) not in INTERNATIONAL]


def looks_like_a_name(text: str) -> bool:
    words = [word for word in UNIT.findall(text[:READ]) if word[0].isalpha()]
    plain = [word for word in words if not word.istitle()]
    if len(words) < 2 or len(plain) == len(words) or not (words[0].istitle() and words[-1].istitle()):
        return False
    return PARTICLES.issuperset(plain) and len(words) <= 5 + len(plain)
