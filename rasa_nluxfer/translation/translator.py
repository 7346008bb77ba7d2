"""The interface that every translator has, and the names that translators have for a language."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from babel import Locale
from babel.core import get_global

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import base_code


class Translator(Protocol):
    """Texts go in and come out with their entities marked as in `markers`. The same language twice paraphrases."""

    name: str  # stored beside each translation

    def is_installed(self, source: str, target: str) -> bool:
        """Whether it can run without fetching anything."""

    def translate(self, texts: Sequence[str], source: str, target: str, n: int) -> Iterator[tuple[str, list[str]]]:
        """Each text with up to `n` versions, best first, as soon as it is done and in any order."""


class NotInstalled(Exception):
    """Work goes on with what is stored. The message says how to install the translator."""


class TranslatorFailed(UserError):
    """Work stops. `text` is the sentence that failed, or the first of its batch."""

    def __init__(self, name: str, text: str, cause: object) -> None:
        super().__init__(
            f"The translator {name} failed on {text!r}: {str(cause).strip().rstrip('.')}. "
            "What it finished is stored: fix the cause and run again to resume."
        )
        self.text = text
        self.example: Example | None = None  # set by the caller that knows where the text came from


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
