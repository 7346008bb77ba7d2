"""Basque case endings, which change with the word they are glued to: Getxo-n, Irun-en, Eibar-ren, tenis-ean."""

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
