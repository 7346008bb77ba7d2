"""The interface that every translator has, and the names that translators have for a language."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from babel import Locale
from babel.core import get_global

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import base_code

# Where NLLB and Marian name another variety than the Unicode locale data does.
_VARIETIES = {"no": "nob", "nb": "no", "ps": "pbt", "qu": "quy", "ff": "fuv"}


class Translator(Protocol):
    """Texts go in and come out with their entities marked as in `markers`. The same language twice paraphrases."""

    name: str  # stored beside each translation
    may_refuse: bool  # It may answer with something other than a translation, so every answer is checked.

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
    """With the script and region that the code gives or implies, as in `Chinese (Traditional, Taiwan)`."""
    english, (base, script, region) = Locale("en"), _subtags(language)
    if script == _usual_script(base) and script.lower() not in language:
        script = ""
    details = ", ".join(filter(None, [english.scripts.get(script), english.territories.get(region)]))
    return english.languages.get(base, base) + (f" ({details})" if details else "")


def iso_codes(language: str) -> list[str]:
    """Its own code without script or region, then the other codes of that language."""
    base, aliases = base_code(language), get_global("language_aliases")
    usual = aliases.get(base, base)
    others = [code for code, target in aliases.items() if target == usual]
    return list(dict.fromkeys([base, usual, *others, _VARIETIES.get(base, base)]))


def model_codes(language: str) -> list[str]:
    """What a multilingual model may call it, the most exact first: `pt_BR`, `por_Latn`, `por`."""
    base, script, region = _subtags(language)
    regional = ["pob"] * ((base, region) == ("pt", "BR")) + [f"{base}_{region}", f"{base}_{region.lower()}"]
    with_script = [f"{code}_{script.replace('Kore', 'Hang')}" for code in iso_codes(base)]
    # A plain code means the usual script, so it would answer `zh-tw` in simplified characters.
    return regional * bool(region) + with_script + iso_codes(base) * (script == _usual_script(base))


def _subtags(language: str) -> tuple[str, str, str]:
    """The language, its given or usual script, and its region or else ''."""
    base, *rest = re.split("[-_]", language)
    region = next((part.upper() for part in rest if len(part) <= 3), "")
    return base, next((part.title() for part in rest if len(part) == 4), _usual_script(base, region)), region


def _usual_script(base: str, region: str = "") -> str:
    likely = get_global("likely_subtags")
    return (likely.get(f"{base}_{region}") or likely.get(base, "und_Latn")).split("_")[1]
