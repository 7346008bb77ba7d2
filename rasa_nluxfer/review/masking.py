"""Hiding e-mail addresses, and numbers that could identify someone or open their account.

Each country writes its numbers differently and users make slips, so no format is checked: a number is hidden unless it
has one or two digits, or is plainly a date, a time or a price.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import regex

from rasa_nluxfer.core.text import UNSPACED, lower_unaccented
from rasa_nluxfer.workbook.layout import locale_of
from rasa_nluxfer.workbook.marks import ADDRESS, DIGIT, LETTER

LONG_GROUP = 3  # digits in a row, as in a card's security code
LONG_RUN = 5  # digits in groups
MANY_GROUPS = 3  # of digits or number words, with no word between them
LONGEST_GAP = 4  # characters between the groups of one number, as in `(943) - 12`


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

# Numbers that stay readable
_DAY, _MONTH, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"20[1-4]\d"  # Earlier years are birthdays.
_EXPIRY = r"(?:(?:0[1-9]|1[0-2])\s?[-/.\s]|[1-9]\s?/)\s?(?:2[1-9]|[34]\d)(?!\p{N})"
_DAY_AND_MONTH = rf"(?:{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})"
_DATE = (
    rf"{_DAY_AND_MONTH}[-/.]{_YEAR}|{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}|{_DAY}/{_DAY}/[2-4]\d|(?!{_EXPIRY}){_DAY}/{_DAY}"
)
_HOUR = r"(?:[01]?\d|2[0-4])"
_TIME = rf"(?:{_HOUR}[:h][0-5]\d|(?<!\p{{N}}\s){_HOUR}\.(?:[03]0|[14]5))(?:\s?-\s?{_HOUR}[:h.][0-5]\d)?"
_AMOUNT = r"(?:\d{1,2}[.,]?\d{3}|\d{1,3})(?:[.,]\d\d)?"
_CURRENCY = r"(?:\p{Sc}|(?i:eur|usd|gbp|chf|d[oó]ll?ar|pound|peso|reais|rupe|zł|kr\b|руб|грн|元|円|원))"
_PRICE = rf"(?<!\p{{N}}\s){_AMOUNT}(?=\s?{_CURRENCY})|(?<=\p{{Sc}}\s?){_AMOUNT}(?!\s\p{{N}})"
# A year alone may be a one-time code, so it needs a word before it, or an ending, that makes it a year.
_BEFORE_YEAR = r"(?<=\b(?i:in|en|em|im|nel|de|del|of|since|desde|until|hasta|year|año|w|в)\s)"
_PLAIN_YEAR = rf"(?:{_BEFORE_YEAR}{_YEAR}(?!\s\p{{N}})|{_YEAR}(?=e?ko|e?an|年|년))"

# Numbers to hide, and the letters that belong to them
_FIGURES = r"\p{N}零一二三四五六七八九幺"
_FIGURE = regex.compile(f"[{_FIGURES}]")
_IBAN_START = (
    r"\b[A-Za-z]{2}(?:[ -]?\d\d[ -]?(?:[A-Za-z]{4}|[A-Z])(?=(?:[ -]?\d){7})"
    r"|[ -]\d\d(?=(?:[ -]\w?\d{3}\w?){3}|\d{18}))"
)
_MIXED_CODE = r"[A-Za-z]*\d+[A-Za-z]+\d[A-Za-z\d]*"
_GROUP = rf"[A-Za-z]*[{_FIGURES}][A-Za-z{_FIGURES}]*|(?<=\d{{4}}[ -])[A-Z]{{4}}(?=[ -]\w*\d)"
_LETTERS_BEFORE = regex.compile(r"\b(?:(?!ID)[A-Z]{1,2}|[a-z](?=\s?-)|[xz]|(?<=(?i:nie):?\s)y)(?=(?:\s?-\s?|\s)$)")
_LETTER_AFTER = regex.compile(
    r"(?<=^\s?[\p{Pd}/_]\s?|^[.\s]|^\W+(?:con |y )?(?i:letra|letter)\s)(?!(?<=^\s)[aeiouy]\s\w)[A-Za-z]\b(?!['’])"
)
_LINKS = {"y", "e", "i", "et", "eta", "and", "und", "guion", "dash", "punto", "dot", "barra"}
_NUMBER_WORDS = frozenset(Path(__file__).with_name("number_words.txt").read_text("utf-8").partition("\n")[2].split())
_SECRET = regex.compile(
    r"\b(?:pin(?:a|ak|ik)?|c[vs][vcn]2?|clave|contrasena|pass(?:word|code)|otp|exp|[ck]od(?:e|ea|igo|ice)?)\b"
    r"|\b(?:pasahitz|expir|caduc|venc[ei]|valid(?:ade|ez)|thru|valable|scad|gultig|ablauf|iraungi|срок|код)|验证码|有效期|有効期限"
)


def masked(text: str, languages: Sequence[str] = ()) -> str:
    """Months are known by their names in English and in `languages`."""
    text = _EMAIL.sub(ADDRESS, text.replace(DIGIT, "·").replace(LETTER, "·"))
    names_a_secret = bool(_SECRET.search(lower_unaccented(text)))
    for run in reversed(_runs(text, _tokenizer(tuple(languages), names_a_secret))):
        if _is_personal(run) or (names_a_secret and (len(run) > 1 or run[0]["group"])):
            text = _hide(text, run)
    return text


@cache
def _tokenizer(languages: tuple[str, ...], names_a_secret: bool) -> regex.Pattern:
    """Splits a text into harmless numbers, other groups of digits, and words."""
    forms = [form for locale in filter(None, map(locale_of, ("en", *languages))) for form in locale.months.values()]
    names = {name.rstrip(".") for form in forms for width in ("wide", "abbreviated") for name in form[width].values()}
    month, of = rf"\b(?i:{'|'.join(map(regex.escape, sorted(names)))})\.?,?\s", r"(?:\w{2,3}\s)?"
    written_date = rf"(?<=\b{_DAY}\S{{0,2}}\s{of}{month}{of}){_YEAR}|(?<={month}){_DAY}[a-z]{{0,2}},?\s{_YEAR}"
    year = rf"(?<!{month}{of}){_PLAIN_YEAR}"  # After a month with no day, it may be a card's expiry date.
    harmless = "|".join([rf"{_HOUR}:[0-5]\d", _PRICE] if names_a_secret else [_DATE, _TIME, _PRICE, written_date, year])
    return regex.compile(
        rf"(?P<harmless>(?<!\p{{N}}[^\s\p{{L}}]?|[A-Za-z])(?:{harmless})(?![^\s\p{{L}}]?\p{{N}})[a-z]*+(?!\p{{N}}))"
        rf"|(?P<group>(?P<code>{_IBAN_START}|{_EXPIRY}|{_MIXED_CODE})|{_GROUP})|[\p{{Latin}}\p{{M}}]+|\p{{L}}"
    )


def _runs(text: str, tokenizer: regex.Pattern) -> list[list[regex.Match]]:
    """Each number, as its groups of digits and its number words."""
    runs: list[list[regex.Match]] = [[]]
    end = 0
    for token in tokenizer.finditer(text):
        word = lower_unaccented(token[0])
        is_part = token["group"] or word in _NUMBER_WORDS
        if token.start() - end > LONGEST_GAP or not (is_part or token["harmless"] or word in _LINKS):
            runs.append([])
        if is_part:
            runs[-1].append(token)
        end = token.end()
    return list(filter(None, runs))


def _is_personal(run: list[regex.Match]) -> bool:
    digits = [len(_FIGURE.findall(token[0])) for token in run]
    links = sum(any(map(str.isalpha, left.string[left.end() : right.start()])) for left, right in pairwise(run))
    is_long = max(digits) >= LONG_GROUP or sum(digits) >= LONG_RUN or len(run) - min(links, 1) >= MANY_GROUPS
    return is_long or any(token["code"] for token in run)


def _hide(text: str, run: list[regex.Match]) -> str:
    """An identity number's letters go too, but not an ending such as Basque's `-ko`, nor a word such as `y` or `a`."""
    start, end = run[0].start(), run[-1].end()
    if len(_FIGURE.findall(text[start:end])) >= LONG_RUN:
        before = _LETTERS_BEFORE.sub(lambda match: LETTER * len(match[0]), text[:start])
        text = before + text[start:end] + _LETTER_AFTER.sub(LETTER, text[end:])
    for token in reversed(run):
        code, ending = (token[0], "") if token["code"] else regex.fullmatch(r"(.*?)([a-z]{2,})?", token[0]).groups("")
        hidden = regex.sub("[A-Za-z]", LETTER, _FIGURE.sub(DIGIT, code)) + ending if token["group"] else DIGIT
        text = text[: token.start()] + hidden + text[token.end() :]
    return text
