"""Keeping PINs out of Rasa, whose tracker and logs hold every message and reply.

The chat channel and the actions share a secret. What passes between them with a PIN in it is encrypted.
"""

import base64
import hmac
import os
import re

from cryptography.fernet import Fernet, InvalidToken

from rasa_nluxfer.core.errors import UserError

CHANNEL = "chat"
TYPED = "typed"  # in a message's metadata: its sealed text
SECRET_VARIABLE = "SPORTS_SECRET"
SHORTEST_SECRET = 16

# Five digits or more, however they are spaced, so that a mistyped PIN is hidden too.
_LONG_NUMBER = re.compile(r"\d(?:\W*\d){4,}")
_SEALED = re.compile(r"gAAAAA[\w-]+=*", re.ASCII)


def without_numbers(text: str) -> str:
    """What Rasa is shown of a typed message. Every character keeps its place."""
    return _LONG_NUMBER.sub(lambda number: re.sub(r"\d", "1", number[0]), text)


def seal(text: str, sender: str) -> str:
    return _cipher(sender).encrypt(text.encode()).decode()


def unseal(text: str, sender: str) -> str:
    """The text with its sealed parts opened. Those of another conversation stay shut."""

    def opened(sealed: re.Match[str]) -> str:
        try:
            return _cipher(sender).decrypt(sealed[0]).decode()
        except InvalidToken:
            return "?"

    return _SEALED.sub(opened, text)


def secret() -> bytes:
    value = os.environ.get(SECRET_VARIABLE, "")
    if len(value) < SHORTEST_SECRET:
        raise UserError(
            f"Set {SECRET_VARIABLE} to {SHORTEST_SECRET} random characters or more, the same for Rasa and the action "
            "server, or start the bot with `python serve.py`. It keeps PINs out of the tracker."
        )
    return value.encode()


def _cipher(sender: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hmac.digest(secret(), sender.encode(), "sha256")))
