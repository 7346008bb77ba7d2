"""The interface that every translator has."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example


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
