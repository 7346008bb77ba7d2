"""Text as spreadsheets and editors save it."""

import math
from pathlib import Path

import charset_normalizer

from rasa_nluxfer.errors import UserError


def decoded(path: Path, remedy: str) -> str:
    encodings = ["utf_8", "utf_16", "cp1252"]
    # With any limit on oddness, a text of many symbols would not count as Unicode.
    found = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # Any bytes pass for Windows-1252, and hardly any for Unicode by chance.
    if (best := min(found, key=lambda match: match.encoding == "cp1252", default=None)) is None:
        raise UserError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
    return str(best)
