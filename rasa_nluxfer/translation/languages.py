"""The names that translators have for a language that a bot calls `eu` or `pt-br`."""

import re

from babel import Locale
from babel.core import get_global

from rasa_nluxfer.language_codes import base_code


def english_name(language: str) -> str:
    return Locale("en").languages.get(base_code(language), language)


def iso_codes(language: str) -> list[str]:
    """Its own code, then its three-letter ones."""
    base = base_code(language)
    return [base, *(code for code, short in get_global("language_aliases").items() if short == base)]


def codes_with_script(language: str) -> list[str]:
    """As NLLB writes them: `eus_Latn`."""
    likely = get_global("likely_subtags")
    base, *rest = re.split("[-_]", language)
    scripts = [part.title() for part in rest if len(part) == 4]
    usual = likely.get("_".join([base, *map(str.upper, rest)])) or likely.get(base, "und_Latn")
    return [f"{code}_{script}" for script in scripts or [usual.split("_")[1]] for code in iso_codes(language)]
