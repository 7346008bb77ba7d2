"""Yes, no and "leave it" in their plainest words, which count whatever the classifier says."""

import re

from .scanner import plain

YES = {"si", "vale", "ok", "okay", "claro", "confirmo", "adelante", "dale", "venga", "correcto", "perfecto", "👍"}
YES |= {"bai", "bale", "ados", "noski", "aurrera", "ederki", "ederto", "primeran"}
NO = {"no", "ez", "ezetz"}
STOP = {"dejalo", "olvidalo", "utzi"}
DOUBT = {"pero", "baina", "espera", "itxaron", "?", *NO}
CANNOT = re.compile(r"\bno (?:puedo|podemos|(?:me|nos) (?:viene|va))\b|\bezin (?:dut|dugu|naiz|gara)\b")
PADDING = {"por", "favor", "gracias", "quiero", "dame", "darme", "de", "la", "el", "mejor", "pues"}
PADDING |= {"mesedez", "eskerrik", "asko", "mila", "esker", "nahi", "dut", "ezazu", "nazazu", "eman", "hobe"}


def is_yes(text: str, verbs: tuple[str, ...]) -> bool:
    """`verbs` are the beginnings of the words that name the deed, as in `sí, apúntame`."""
    return _only({word for word in _words(text) if not word.startswith(verbs)}, YES)


def is_no(text: str) -> bool:
    return _only(_words(text), NO)


def is_stop(text: str) -> bool:
    return _only(_words(text) - YES - NO, STOP)


def rules_out(text: str) -> bool:
    """`El lunes no puedo` names a day to avoid. With a second clause, it usually goes on to name a better one."""
    return "," not in text and bool(CANNOT.search(plain(text)))


def has_doubt(text: str) -> bool:
    return bool(_words(text) & DOUBT)


def starts_with_yes(text: str) -> bool:
    return any(word in YES for word in re.findall(r"\w+", plain(text))[:1])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+|[?👍]", plain(text)))


def _only(words: set[str], kind: set[str]) -> bool:
    return bool(words & kind) and words <= kind | PADDING
