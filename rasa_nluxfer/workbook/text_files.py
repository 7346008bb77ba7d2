"""Text as spreadsheets and editors save it."""

import math
from pathlib import Path

import charset_normalizer

from rasa_nluxfer.core.errors import UserError


def decoded(path: Path, remedy: str) -> str:
    encodings = ["utf_8", "utf_16", "cp1252"]
    # With any limit on oddness, a text of many symbols would not count as Unicode.
    found = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # Any bytes pass for Windows-1252, and hardly any for Unicode by chance.
    if (best := min(found, key=lambda match: match.encoding == "cp1252", default=None)) is None:
        raise UserError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
    return str(best)


def lost_letters(text: str, source: str) -> str | None:
    """Saving in an encoding that lacks the language's letters leaves question marks or U+FFFD in their place."""
    letters, source_letters = (sum(c.isalpha() for c in each) for each in (text, source))
    lost = text.count("?") - source.count("?") > max(letters, 1) and source_letters
    if lost or "\ufffd" in text:
        return f"“{text}” has lost letters. Save the workbook as .xlsx or “CSV UTF-8”, and type it again."
    return None
