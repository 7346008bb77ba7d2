"""Codes of languages as a bot writes them, such as `eu` or `pt-br`, and which one is a bot's main language."""

import re
from collections.abc import Sequence

CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})*")


def base_code(language: str) -> str:
    return re.split("[-_]", language)[0]


def as_code(value: object) -> str:
    """A code from a YAML file. Tools that follow YAML 1.1 turn Norwegian's `no` into false."""
    return "no" if value is False else str(value).strip().lower()


def main_language(slot_value: object = None, listed: Sequence[object] | None = None, of_config: object = None) -> str:
    """The language of unlabelled examples, and of replies with no condition on the language.

    It is the first that is set of: the language slot's `initial_value`, the LanguageDetector's `languages`, and the
    config's `language`.
    """
    candidates = (slot_value, *(listed or ()), of_config)
    return next((as_code(value) for value in candidates if value not in (None, "")), "en")
