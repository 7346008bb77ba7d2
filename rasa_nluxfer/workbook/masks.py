"""The signs that stand for personal data in a message, and the made-up values that replace them in training data."""

import random
import re
import string

DIGIT, LETTER = "•", "¤"  # Windows-1252 has both, and no spreadsheet reads a meaning into them.
ADDRESS = f"{LETTER * 6}@example.com"

_SIGN = re.compile(f"{DIGIT}|{LETTER}(?=({LETTER}*@)?)")


def filled(text: str, seed: str) -> str:
    """With random digits and letters, so that a model learns the shape of a value and never the signs."""
    generator = random.Random(seed)

    def made_up(sign: re.Match[str]) -> str:
        letters = string.ascii_lowercase if sign[1] else string.ascii_uppercase
        return generator.choice(string.digits if sign[0] == DIGIT else letters)

    return _SIGN.sub(made_up, text)
