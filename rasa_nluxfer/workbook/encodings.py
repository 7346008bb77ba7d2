"""Decoding what spreadsheets and editors save, and noticing text that a wrong encoding has damaged.

Nothing is repaired or guessed: text is read as Unicode or Windows-1252, and refused if it was typed as something else.
"""

import math
from collections import Counter
from collections.abc import Collection
from functools import cache
from pathlib import Path

import charset_normalizer
import regex

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import UNSPACED
from rasa_nluxfer.workbook.layout import locale_of

WESTERN = "Windows-1252"
SAVE_AS_UNICODE = "Go back to the file as it was typed, and save it as .xlsx or “CSV UTF-8”."
LOST_LETTERS = (
    f"has lost letters, as happens when a file is saved in {WESTERN} or another code page that lacks them. Type them "
    "again and save the file in UTF-8 (“CSV UTF-8” or .xlsx). After a real question mark, start a new sentence."
)
# The code pages that computers use for each language, apart from the Western ones.
CODE_PAGES = {
    ("Windows-1250", "ISO-8859-2"): "bs cs hr hu pl ro sk sl sr tk",
    ("Windows-1251", "KOI8-R", "CP866", "Mac Cyrillic"): "be bg kk ky mk mn ru sr tg tt uk",
    ("Windows-1253",): "el",
    ("Windows-1254",): "az tr",
    ("Windows-1255",): "he yi",
    ("Windows-1256",): "ar fa ur",
    ("Windows-1257",): "et lt lv",
    ("Windows-1258",): "vi",
    ("CP874",): "th",
    ("CP932", "EUC-JP"): "ja",
    ("CP949",): "ko",
    ("Big5",): "zh-tw zh-hk zh-hant yue",
    ("GBK",): "zh",
}
# The cost of a character outside ASCII: the less expected in a language, the higher.
COMMON_LETTER, PUNCTUATION, RARE_LETTER, WESTERN_LETTER, OTHER = 5, 6, 7, 8, 12
MISPLACED = 6  # added for a capital, a sign or another script inside a word
MARGIN = 5  # Unicode text is refused only if another reading costs this much less.
HEAD_START = 3  # A code page of the languages is suspected even if it costs this much more.

_COSTS = dict.fromkeys("\xa0«»¿¡ºª°€£×•¤·‘’“”„–—…、。，？！", PUNCTUATION)
_COSTS |= dict.fromkeys("àáâãäåçèéêëìíîïñòóôõöøùúüýß", WESTERN_LETTER)
_MISPLACED = regex.compile(
    r"(?V1)\p{Ll}[\p{Lu}--\p{ASCII}]|(?<=\p{L})[^\p{L}\p{M}\p{ASCII}’·—\xa0](?=[a-z])|[€£][a-z]|[a-z][\p{L}--\p{Latin}]"
)
_TO_LATIN_1 = {ord(c): byte for byte in range(0x80, 0xA0) for c in bytes([byte]).decode(WESTERN, "ignore")}
_ACCENTS_ONLY = regex.compile(r"[\xc0-\xff]{3,}")  # as any other alphabet looks in Windows-1252
_ADDRESS = regex.compile(r"(?<!\S)\S*?[/=]\S*")
_LOST_IN_WORD = regex.compile(rf"(?V1)(?<![{UNSPACED}?])\?+[\p{{Ll}}\p{{Lo}}--[{UNSPACED}]]|\p{{Lu}}\?\p{{Lu}}{{2}}")
_LOST_IN_SENTENCE = regex.compile(r"\?(?:[,\]]| \p{Ll}|\? \?|\?{3})")


def decode(path: Path) -> tuple[str, bool]:
    """The text, and whether the file is certainly Unicode. Latin-1 takes any bytes, so that `misread` can name them."""
    encodings = ["utf_8", "utf_16", "cp1252", "latin_1"]
    # With a finite threshold, a text of many symbols would not count as Unicode.
    found = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    best = min(found, key=lambda match: encodings.index(match.encoding), default=None)
    if best is None:
        raise UserError(f"{path} is not text. Save it in UTF-8.")
    return str(best), best.encoding.startswith("utf") and not best.raw.isascii()


def code_pages(languages: Collection[str]) -> list[str]:
    codes = {*languages, *map(base_code, languages)}
    return [page for pages, users in CODE_PAGES.items() if codes.intersection(users.split()) for page in pages]


def misread(text: str, languages: Collection[str], is_unicode: bool) -> str | None:
    """What is wrong with the text, if the same bytes spell the languages better in another encoding."""
    if text.isascii():
        return None
    others = code_pages(languages)
    readings = [(WESTERN, page) for page in (*others, "UTF-8")]  # what it was opened as, and what it really was
    if is_unicode:  # Someone may have opened a UTF-8 file in a code page, and saved what they saw.
        readings += [(page, "UTF-8") for page in ("Mac Roman", *others) if page.startswith(("Mac", "Windows"))]
    else:
        readings += [(WESTERN, "Mac Roman"), (WESTERN, "CP850")]
    costs = {(WESTERN, WESTERN): _cost(text, languages) - MARGIN * is_unicode}
    for shown, real in readings:
        try:
            raw = text.translate(_TO_LATIN_1).encode("latin-1") if shown == WESTERN else text.encode(shown)
        except UnicodeEncodeError:
            continue
        reading = raw.decode(real, "surrogateescape")
        if reading != text and (real != "UTF-8" or len(reading) < len(text)):
            costs[shown, real] = _cost(reading, languages) - HEAD_START * (real in others and not is_unicode)
    best = [reading for reading, cost in costs.items() if cost == min(costs.values())]
    if best[0] != (WESTERN, WESTERN):
        names = " or ".join(dict.fromkeys(real for _, real in best))
        return f"seems to be {names} that was opened as {best[0][0]}" if is_unicode else f"seems to be in {names}"
    if is_unicode:
        return None
    letters = _costs(tuple(languages))
    foreign = ({c for c in run.lower() if letters.get(c) != COMMON_LETTER} for run in _ACCENTS_ONLY.findall(text))
    is_unreadable = regex.search(r"[\x80-\x9f]", text) or any(len(run) > 2 for run in foreign)
    return f"is in an encoding other than UTF-8, UTF-16 or {WESTERN}" if is_unreadable else None


def damage(text: str, source: str, languages: Collection[str], is_unicode: bool = True) -> str | None:
    """What an encoding has done to a cell, with the remedy. Oddities that its `source` has too are no damage."""
    if (cause := misread(text, languages, True)) and not misread(source, languages, True):
        return f"“{text}” {cause}. {SAVE_AS_UNICODE}"
    return f"“{text}” {LOST_LETTERS}" if has_lost_letters(text, source, languages, is_unicode) else None


def has_lost_letters(text: str, source: str, languages: Collection[str], is_unicode: bool = True) -> bool:
    """A code page writes `?` for each letter that it lacks. Those that the `source` has too are real."""
    text, source = _ADDRESS.sub("", text), _ADDRESS.sub("", source)
    if "\ufffd" in text or (_LOST_IN_WORD.search(text) and not _LOST_IN_WORD.search(source)):
        return True
    if text.count("?") <= sum(map(source.count, "?？؟")):
        return False
    if text.count("?") > max(1, sum(map(str.isalpha, text))) and any(map(str.isalpha, source)):
        return True
    # At the end of a word it looks like a real one, so it takes two more signs of a loss.
    is_doubled = bool(regex.search(r"\w\?\?$", text)) and "?" not in source
    signs = [not is_unicode, bool(code_pages(languages)), is_doubled or bool(_LOST_IN_SENTENCE.search(text))]
    return sum(signs) >= 2 and may_have_lost_letters(text, languages)


def may_have_lost_letters(text: str, languages: Collection[str]) -> bool:
    """Whether it has none of the languages' letters that a Western code page, or else ASCII, turns into `?`."""
    fragile = regex.compile(r"[^\P{L}\0-\xffŠšŽžŒœ]" if code_pages(languages) else r"[^\P{L}\0-\x7f]")
    letters = "".join(c for c, cost in _costs(tuple(languages)).items() if cost == COMMON_LETTER)
    return bool(fragile.search(letters)) and not fragile.search(text)


def _cost(text: str, languages: Collection[str]) -> int:
    costs = _costs(tuple(languages))
    total = sum((costs.get(c.lower(), OTHER) + c.isupper()) * n for c, n in Counter(text).items() if not c.isascii())
    return total + MISPLACED * len(_MISPLACED.findall(text))


@cache
def _costs(languages: tuple[str, ...]) -> dict[str, int]:
    """A language's letters are those in CLDR's names of languages, countries, currencies and days."""
    costs = dict(_COSTS)
    for locale in filter(None, map(locale_of, languages)):
        tables = locale.languages, locale.territories, locale.currencies, locale.days["format"]["wide"]
        names = "".join(name for table in tables for name in table.values()).lower()
        for letter, count in Counter(filter(str.isalpha, names)).items():
            costs[letter] = min(costs.get(letter, OTHER), COMMON_LETTER if count > len(names) / 2000 else RARE_LETTER)
    return costs
