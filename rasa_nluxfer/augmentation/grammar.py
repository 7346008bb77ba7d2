"""Words, and the little grammar that augmentation needs."""

import regex

from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import UNSPACED, normalized_words

_LETTER = rf"[\w--[{UNSPACED}]]"  # In scripts without spaces, each character counts as a word.
# A hyphen, the colon of a time and the apostrophe of `Ankara'da` join. That of `l'eau` or `Mary's` does not.
_JOINT = r"(?:-|(?<=\d)[:.,/](?=\d)|(?:(?<=\w\w\w)|(?<=[\dA-Z]\w)|(?<=\d))(?<!ll)['’](?!s\b))"
WORD = regex.compile(rf"(?V1){_LETTER}+(?:{_JOINT}{_LETTER}+)*|\S")

_NEGATIONS = {
    "ca": "no ni mai tampoc sense",
    "de": "nicht nichts nie niemals nein kein keine keinen keinem keiner ohne",
    "en": "no not t never cannot dont cant wont didnt doesnt isnt nor neither without unable",
    "es": "no ni nunca jamas tampoco sin",
    "eu": "ez ezin ezetz ezta ezean gabe gabeko barik",
    "fr": "ne n pas non jamais ni sans",
    "gl": "non nin nunca tampouco sen",
    "it": "non no mai nemmeno neanche senza",
    "nl": "niet geen nee nooit zonder",
    "pt": "nao nem nunca jamais sem",
}
_ARTICLES = {
    "ca": "el la els les un una",
    "de": "der die das den dem ein eine einen einem einer",
    "en": "the a an",
    "es": "el la los las un una unos unas",
    "fr": "le la les un une",
    "gl": "o a os as un unha",
    "it": "il lo la i gli le un uno una",
    "pt": "o a os as um uma",
}
# Words that agree with the next one, as articles do. English ones are too nearly invariable to matter.
_AGREEING = {
    "ca": "del al aquest aquesta",
    "de": "im zum zur",
    "es": "del al este esta mis",
    "fr": "du au ce cette mon ma mes",
    "gl": "do da ao no na",
    "it": "del della al alla nel nella",
    "pt": "do da ao no na",
}

# For each case: a name after a vowel and after a consonant, then a common noun after each.
_CASES = [
    ("n", "en", "an", "ean"),
    ("ko", "ko", "ko", "eko"),
    ("koa", "koa", "koa", "ekoa"),
    ("koak", "koak", "koak", "ekoak"),
    ("tik", "tik", "tik", "etik"),
    ("ra", "era", "ra", "era"),
    ("rako", "erako", "rako", "erako"),
    ("raino", "eraino", "raino", "eraino"),
    ("rantz", "erantz", "rantz", "erantz"),
    ("ren", "en", "aren", "aren"),
    ("rena", "ena", "arena", "arena"),
    ("ri", "i", "ari", "ari"),
    ("rekin", "ekin", "arekin", "arekin"),
    ("rentzat", "entzat", "arentzat", "arentzat"),
    ("rengatik", "engatik", "agatik", "agatik"),
    ("k", "ek", "ak", "ak"),
    ("z", "ez", "z", "ez"),
    ("z", "ez", "az", "az"),
    ("rik", "ik", "rik", "ik"),
    ("", "", "a", "a"),
]
_VOWELS = tuple("aeiouáéíóú")


def word_ranges(text: str) -> list[tuple[int, int]]:
    """Each mark of punctuation is a word of its own."""
    return [match.span() for match in WORD.finditer(text)]


def word_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The range, widened to whole words."""
    touched = [word for word in word_ranges(text) if word[0] < end and start < word[1]] or [(start, end)]
    return min(start, touched[0][0]), max(end, touched[-1][1])


def is_negated(text: str, language: str | None) -> bool | None:
    """None for a language whose negation we cannot see."""
    negations = _NEGATIONS.get(base_code(language or ""))
    return None if negations is None else not set(normalized_words(text).split()).isdisjoint(negations.split())


def starts_with_article(text: str, language: str | None) -> bool:
    return text.partition(" ")[0].casefold() in _ARTICLES.get(base_code(language or ""), "").split()


def agreeing_word_before(text: str, start: int, language: str | None) -> str | None:
    word = "".join(text[:start].casefold().split()[-1:]).lstrip("¿¡")
    code = base_code(language or "")
    return word if code in _AGREEING and word in f"{_ARTICLES[code]} {_AGREEING[code]}".split() else None


def basque_endings(stem: str, is_name: bool) -> list[str]:
    """The stem's ending in each case."""
    last = stem[-1].lower()
    endings = [case[2 * (not is_name) + (last not in _VOWELS)] for case in _CASES]
    if last == "a":
        return [ending.removeprefix("a") for ending in endings]
    if last == "r":
        return ["r" + ending if ending.startswith(_VOWELS) else ending for ending in endings]
    if last in "nl":
        return [{"k": "g", "t": "d"}.get(ending[:1], ending[:1]) + ending[1:] for ending in endings]
    return endings


def is_basque_ending(stem: str, ending: str) -> bool:
    return _case_of(stem, ending) is not None


def move_basque_ending(old: str, ending: str, new: str) -> str | None:
    """The ending that `new` takes in the case that `old` had, or None when that case is not known."""
    case = _case_of(old, ending)
    if case is None or not new[-1].isalpha():
        return None
    return basque_endings(new, new[0].isupper())[case]


def _case_of(stem: str, ending: str) -> int | None:
    # A capital may only mean the start of a sentence, and people type names without one.
    for is_name in (stem[0].isupper(), not stem[0].isupper()):
        endings = basque_endings(stem, is_name)
        if ending in endings and stem[-1].isalpha():
            return endings.index(ending)
    return None
