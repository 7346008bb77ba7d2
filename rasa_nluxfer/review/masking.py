"""Hiding e-mail addresses, and numbers that could identify someone or open their account.

Each country writes its numbers differently and users make slips, so no format is checked: a number is hidden unless it
is short, or plainly a date, a time or a price.
"""

from pathlib import Path

import regex

from rasa_nluxfer.core.text import UNSPACED, lower_unaccented
from rasa_nluxfer.workbook.marks import ADDRESS, DIGIT, LETTER

LONG_GROUP = 4  # digits in a row, as in a PIN
LONG_RUN = 5  # digits in groups
MANY_GROUPS = 4  # of digits or number words


def _spelt(words: str) -> str:
    return rf"(?:\s?[(\[{{<]\s?(?:{words})\s?[)\]}}>]\s?|[\s_-](?:{words})[\s_-])"


_DOT = _spelt(r"\.|dot|punto|puntu|ponto|punt|point|punkt")
_JOIN = rf"(?:{_DOT}|{_spelt('gui[oó]n(?: bajo)?|barra baja|underscore|dash|hyphen|(?:beheko )?gidoia?|marra')}|\s\.\s)"
_LETTER = rf"(?![{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}\p{{Cf}}-]"  # or an address would take a whole Thai sentence
_IN_NAME = rf"(?:{_LETTER}|[._%+'’])"
_NAME = rf"{_IN_NAME}+(?:(?=\s|[(\[{{<]){_JOIN}{_IN_NAME}+)*(?:\s\p{{N}}+)?"
_LABEL = rf"(?:{_LETTER})+"
_ENDING = rf"(?:(?:[.．。]|{_DOT}|\s\.\s)\p{{L}}{_LABEL}|\s?[.,]?\s?(?:com|net|org|eus)\b)"
_AT = rf"(?:\s?(?:[@＠﹫]+|%40)\s?|{_spelt('@|arr?oba|arrova|arobase|a ?bildua|chiocciola')}|\s?[(\[{{<]at?[)\]}}>]\s?)"
_PROVIDER = r"(?:gmail|hotmail|outlook|yahoo|icloud|protonmail)"
_EMAIL = regex.compile(
    rf"(?<!{_IN_NAME}){_NAME}(?:{_AT}{_LABEL}{_ENDING}*|"
    rf"(?:[\s_-]at[\s_-]{_LABEL}|\s?{_PROVIDER}){_ENDING}+|\sat\s{_PROVIDER})"
    rf"|[@＠]{_LABEL}(?:[._]{_LABEL})*",
    regex.IGNORECASE,
)

_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"20[1-4]\d"  # Earlier years are birthdays.
_DAY_AND_MONTH = rf"(?:{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})"
_DATE = rf"{_DAY_AND_MONTH}[-/.]{_YEAR}|{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}|{_DAY}/{_DAY}(?:/[2-4]\d)?"
_HOUR = r"(?:[01]?\d|2[0-4])"
_TIME = rf"{_HOUR}[:h][0-5]\d(?:\s?-\s?{_HOUR}[:h][0-5]\d)?|{_HOUR}\.[03]0\s?-\s?{_HOUR}\.[03]0"
_PRICE = r"\d{1,2}[.,]?\d{3}(?:[.,]\d\d)?(?=\s?(?:\p{Sc}|euro))"
_HARMLESS = rf"(?<!\p{{N}}[^\s\p{{L}}]?|[A-Za-z])(?:{_DATE}|{_TIME}|(?<!\p{{N}}\s){_PRICE})(?![^\s\p{{L}}]?\p{{N}})"
_FIGURES = r"\p{N}零一二三四五六七八九幺"
_TOKEN = regex.compile(
    rf"(?P<harmless>{_HARMLESS}[a-z]*(?!\p{{N}}))"
    rf"|(?P<group>[A-Za-z]*[{_FIGURES}][A-Za-z{_FIGURES}]*)|[\p{{Latin}}\p{{M}}]+|\p{{L}}"
)
_FIGURE = regex.compile(f"[{_FIGURES}]")
_LINKS = {"y", "e", "i", "et", "eta", "and", "und", "guion", "dash", "punto", "dot", "barra"}
_NUMBER_WORDS = frozenset(Path(__file__).with_name("number_words.txt").read_text("utf-8").partition("\n")[2].split())
_SECRET = regex.compile(r"\b(?:pin(?:a|ak|ik)?|cv[vc]2?|clave|contrasena|pass(?:word|code)|pasahitz\w*|otp)\b")
_LONGEST_GAP = 4  # characters between the groups of one number, as in `(943) - 12`


def masked(text: str) -> str:
    text = _EMAIL.sub(ADDRESS, text.replace(DIGIT, "·").replace(LETTER, "·"))
    names_a_secret = bool(_SECRET.search(lower_unaccented(text)))
    for run in reversed(_runs(text)):
        if _is_personal(run) or (names_a_secret and any(token["group"] for token in run)):
            text = _hide(text, run)
    return text


def _runs(text: str) -> list[list[regex.Match]]:
    """Each number, as its groups of digits and its number words."""
    runs: list[list[regex.Match]] = [[]]
    end = 0
    for token in _TOKEN.finditer(text):
        word = lower_unaccented(token[0])
        is_part = token["group"] or word in _NUMBER_WORDS
        if token.start() - end > _LONGEST_GAP or not (is_part or token["harmless"] or word in _LINKS):
            runs.append([])
        if is_part:
            runs[-1].append(token)
        end = token.end()
    return list(filter(None, runs))


def _is_personal(run: list[regex.Match]) -> bool:
    if len(run) == 1 and regex.fullmatch(rf"{_YEAR}[a-z]{{2,}}|{_YEAR}", run[0][0]):
        return False
    digits = [len(_FIGURE.findall(token[0])) for token in run]
    return max(digits) >= LONG_GROUP or sum(digits) >= LONG_RUN or len(run) >= MANY_GROUPS


def _hide(text: str, run: list[regex.Match]) -> str:
    """An identity number's letters go too, but not an ending such as Basque's `-ko`."""
    start, end = run[0].start(), run[-1].end()
    text = text[:end] + regex.sub(r"^([ -])[A-Z]\b(?!['’])", rf"\1{LETTER}", text[end:])
    for token in reversed(run):
        code, ending = regex.fullmatch(r"(.*?)([a-z]{2,})?", token[0]).groups("")
        hidden = regex.sub("[A-Za-z]", LETTER, _FIGURE.sub(DIGIT, code)) + ending if token["group"] else DIGIT
        text = text[: token.start()] + hidden + text[token.end() :]
    return regex.sub(r"\b[A-Z]([ -])$", rf"{LETTER}\1", text[:start]) + text[start:]
