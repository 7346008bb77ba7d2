"""The details in a message. Patterns and town.yml give their values, and the extractor tells what each is for."""

import re
from datetime import date
from typing import Any

from ..town import Town
from .days import read_days
from .names import PARTICLES, full_name, nearest_key, read_keys
from .scanner import Mention, Scanner, plain
from .times import read_times
from .vocabulary import example_words, words_in

# How people name the detail that they want to change.
DETAIL_WORDS = {
    "times": ["hora", "ordu"],
    "day": ["día", "fecha", "egun", "data"],
    "facility": ["pista", "instalación", "instalazio"],
    "course": ["curso", "cursillo", "ikastaro"],
    "holder": ["nombre", "apellido", "titular", "izen", "abizen"],
    "fare": ["tarifa"],
    "which": ["la otra", "el otro", "bestea"],
}
# Places in a list, as the bounds of a slice.
POSITIONS = {
    r"primer[oa]?|lehen(?:a|ean|engo\w*)|1[.oa]": (0, 1),
    r"segund[oa]|bigarren\w*|2[.oa]": (1, 2),
    r"tercer[oa]?|hirugarren\w*|3[.oa]": (2, 3),
    r"(?:la|el) cuart[oa]|laugarren\w*": (3, 4),
    r"ultim[oa]|azken(?:a|eko\w*|engo\w*)": (-1, None),
    r"tod[oa]s|amb[oa]s|(?<!a )l[oa]s dos|biak|guztiak|denak": (0, None),
}
SEVERAL = r"(?:dos|tres|bi|hiru|[23]) (?:horas|pistas|canchas|plazas|ordu|pista|kantxa|plaza)\w*|(?:pista|ordu) biz?"


def read_mentions(
    text: str, entities: list[dict[str, Any]], town: Town, today: date, asked: str | None = None
) -> list[Mention]:
    """`asked` is the detail that the bot asked for, which tells what a number or a name alone means."""
    scanner = Scanner(text)
    found = [
        Mention(kind, re.sub("[ -]", "", match[1]), *match.span())
        for kind, digits in (("card_number", "[0-9]{4}[ -]?[0-9]{4}"), ("pin", "[0-9]{3} ?[0-9]{3}"))
        for match in scanner.take(rf"({digits})-?[a-z]{{0,5}}")
    ]
    if asked in ("booking", "course", "facility"):  # Elsewhere `las dos` is an hour.
        found += _read_positions(scanner)
    found += [Mention("several", True, *match.span()) for match in re.finditer(rf"\b(?:{SEVERAL})\b", scanner.rest)]
    found += read_times(scanner, asked == "times") + read_days(scanner, today, asked == "day")
    found += _read_positions(scanner) + read_keys(scanner, "detail", DETAIL_WORDS)
    if any(mention.kind == "shift" for mention in found):
        found = [mention for mention in found if mention.kind != "several"]

    tagged = [
        Mention(e["entity"], text[start:end], len(plain(text[:start])), len(plain(text[:end])), e.get("role"))
        for e in entities
        for start, end in [(e["start"], e["end"])]
    ]
    # One word can name a facility and a course, so each list reads the message for itself.
    words = {
        kind: {key: item.words or [*item.name.values()] for key, item in items.items()}
        for kind, items in town.lists.items()
    }
    named = [mention for kind in words for mention in read_keys(Scanner(text), kind, words[kind])]
    for entity in tagged:
        if entity.kind in ("sport", "facility", "fare") and not any(_overlap(entity, each) for each in named):
            keys = {kind: key for kind in words if (key := nearest_key(entity.value, words[kind]))}
            keys = keys or ({"unknown": entity.value} if entity.kind == "sport" else {})
            named += [Mention(kind, key, entity.start, entity.end) for kind, key in keys.items()]
    # In `campo de tenis`, the extractor marks only the word that tells which.
    marked = [each for each in named if any(_overlap(each, entity) for entity in tagged)]
    found += [a for a in named if a in marked or not any(a.kind == b.kind and _overlap(a, b, 5) for b in marked)]

    for mention in found:
        mention.role = next((entity.role for entity in tagged if _overlap(entity, mention)), None)
    for span in (
        mention for mention in found if mention.kind == "until"
    ):  # In `de 7 a 8`, the form knows which is old.
        for mention in found:
            mention.role = None if mention.start == span.start and mention.role == "old" else mention.role
    if holder := _read_holder(text, entities, asked):
        found = [holder, *(mention for mention in found if not _overlap(mention, holder))]  # Ana Mayor
    return sorted(found, key=lambda mention: mention.start)


def _read_positions(scanner: Scanner) -> list[Mention]:
    return [Mention("position", at, *match.span()) for words, at in POSITIONS.items() for match in scanner.take(words)]


def _read_holder(text: str, entities: list[dict[str, Any]], asked: str | None) -> Mention | None:
    """The extractor's person. Asked for a name, also words that are no ordinary ones, as in `es para mi hijo`."""
    people = [entity for entity in entities if entity["entity"] == "person"]
    words = list(re.finditer(r"[^\s,.!]+", text))
    is_plain = [words_in(word[0]) <= example_words("inform") and word[0] not in PARTICLES for word in words]
    if not (asked == "holder" and words and not any(is_plain) and not words_in(words[0][0]) <= example_words()):
        words = [
            word for word in words if people and people[0]["start"] < word.end() and word.start() < people[-1]["end"]
        ]
        words = words[1:] if words and words_in(words[0][0]) <= example_words("inform") else words  # `Soy Ana`
    if words and words[-1][0].islower() and words_in(words[-1][0]) <= example_words("inform"):  # `Ana naiz`
        words.pop()
    if not words:
        return None
    start, end = words[0].start(), words[-1].end()
    if people and re.fullmatch("r?en|r?entzat", text[people[-1]["end"] : end]):  # `Ane Lasaren izenean`
        end = people[-1]["end"]
    name = full_name(text[start:end])
    return Mention("holder", name, len(plain(text[:start])), len(plain(text[:end]))) if name else None


def _overlap(a: Mention, b: Mention, margin: int = 0) -> bool:
    return a.start < b.end + margin and b.start < a.end + margin
