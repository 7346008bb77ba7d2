"""All that one message says which a form could use."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, time

from ..town import Item, Town
from .days import read_bare_day, read_day
from .names import ENDING, read_keys
from .scanner import Scanner
from .times import read_bare_time, read_times

# How people name the detail that they want to change.
SLOT_WORDS = {
    "times": ["hora", "ordu"],
    "day": ["día", "fecha", "egun", "data"],
    "facility": ["pista", "instalación", "instalazio"],
    "course": ["curso", "cursillo", "ikastaro"],
    "holder": ["nombre", "apellido", "titular", "izen", "abizen"],
    "fare": ["tarifa"],
}
# Words that add nothing to an answer. Those of up to three letters need no listing.
FILLERS = (
    "mejor|prefiero|quiero|queria|favor|pues|para|pero|entonces|sobre|punto|otro|otra|cambia|cambiar|cambialo|perdon|"
    "vale|gracias|numero|tarjeta|reserva|clase|hobe|hobeto|nahiago|nahi|nuke|mesedez|baina|baizik|orduan|aldera|"
    "puntuan|beste|aldatu|barkatu|nire|zenbaki|txartel|erreserba|pin|"
    "esta|puedo|espera|gaizki|oker|dago|dezaket|itxaron"
)


@dataclass
class Details:
    card_number: str | None = None
    pin: str | None = None
    day: date | None = None
    times: list[time] = field(default_factory=list)
    names_an_hour: bool = False  # rather than a part of the day
    impossible: list[str] = field(default_factory=list)  # `day` for 31 February, `time` for 25:00
    facilities: list[str] = field(default_factory=list)
    courses: list[str] = field(default_factory=list)
    fares: list[str] = field(default_factory=list)
    slot_named: str | None = None
    is_bare: bool = False  # the message holds details and nothing else


def read_details(text: str, town: Town, today: date, asked: str | None = None) -> Details:
    """`asked` is the slot that the bot asked for, which tells what a number alone means."""
    scanner, details = Scanner(text), Details()
    details.card_number = _digits(scanner, r"[0-9]{4}[ -]?[0-9]{4}")
    details.pin = _digits(scanner, r"[0-9]{3} ?[0-9]{3}")
    try:
        details.times, details.names_an_hour = read_times(scanner)
    except ValueError:
        details.impossible.append("time")
    try:
        details.day = read_day(scanner, today) or (read_bare_day(scanner, today) if asked == "day" else None)
    except ValueError:
        details.impossible.append("day")
    if asked == "times" and not details.times:
        with suppress(ValueError):
            details.times = read_bare_time(scanner)
            details.names_an_hour = bool(details.times)

    # One word can name a facility and a course, so each list reads the message for itself.
    scanners = [Scanner(text) for _ in range(3)]
    details.facilities = _items(scanners[0], town.facilities)
    details.courses = _items(scanners[1], town.courses)
    details.fares = _items(scanners[2], town.fares)
    details.slot_named = next(iter(read_keys(scanner, SLOT_WORDS)), None)
    scanner.take(f"(?:{FILLERS}){ENDING}")
    unread = set.intersection(*(set(re.findall(r"[^\W\d]{4,}", each.rest)) for each in [scanner, *scanners]))
    details.is_bare = not unread
    return details


def _digits(scanner: Scanner, pattern: str) -> str | None:
    meant = scanner.meant([(match, None) for match in scanner.take(rf"({pattern})-?[a-z]{{0,5}}")])
    return re.sub("[ -]", "", meant[0][1]) if meant else None


def _items(scanner: Scanner, items: Mapping[str, Item]) -> list[str]:
    return read_keys(scanner, {key: [*item.words, *item.name.values()] for key, item in items.items()})
