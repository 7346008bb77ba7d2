"""Duckling's languages and locales, and its place in a pipeline."""

from rasa_nluxfer.core.config import LANGUAGE, Step, find
from rasa_nluxfer.core.languages import base_code

DUCKLING = "MultilingualDuckling"
MOVE_DUCKLING = f"{DUCKLING} comes before {LANGUAGE}, which gives it the language. Move it below."

# From Duckling's source of February 2025.
_WITH_TIME = "ar bg ca da de el en es fr ga he hr hu it ja ka ko nb nl pl pt ro ru sv tr uk vi zh"
_WITHOUT_TIME = "af bn cs et fa fi hi id is km kn lo ml mn my ne sk sw ta te th"
_WITH_MONEY = "ar bg ca en es fr ga he hr id it ka ko mn nb nl pt ro ru sv tr vi zh"


def _language(code: str) -> str:
    return "nb" if base_code(code) == "no" else base_code(code).lower()


def has_rules(language: str, dimension: str = "number") -> bool:
    listed = {"time": _WITH_TIME, "amount-of-money": _WITH_MONEY}.get(dimension, f"{_WITH_TIME} {_WITHOUT_TIME}")
    return _language(language) in listed.split()


def locale_for(language: str | None, configured: str | None) -> str | None:
    """The configured locale serves its own language, and those that Duckling lacks."""
    if not language or not has_rules(language):
        return configured
    region = language[len(base_code(language)) + 1 :].upper()
    if configured and not region and _language(configured) == _language(language):
        return configured
    return f"{_language(language)}_{region or 'XX'}"  # Duckling reads a locale with no second part as English.


def misplaced_duckling(steps: list[Step]) -> int | None:
    duckling, detector = find(steps, DUCKLING), find(steps, LANGUAGE)
    return steps.index(duckling) if duckling and detector and duckling in steps[: steps.index(detector)] else None
