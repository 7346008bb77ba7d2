"""Times of day. `a las siete` may be 07:00 or 19:00, so a reading is a list, for opening hours to narrow."""

import re
from contextlib import suppress
from datetime import time

from .numbers import NUMBER, value_of
from .scanner import Mention, Scanner

# Spanish `mañana` alone is tomorrow, and `buenas tardes` and `arratsalde on` are greetings.
PART_OF_DAY = r"(?:(?:por|de|a|en) la|(?<=esta )) ?"
PERIODS = {
    rf"{PART_OF_DAY}manana|(?<=nes |tes |les |ves |ado |ngo )de manana|goiz(?:ean|eko|ez|erako)|a\.?m": [*range(1, 13)],
    r"mediodia|eguerdi(?:an|ko|rako| aldean| aldera)": [12, 13, 14, 15],
    rf"{PART_OF_DAY}tarde|de tarde|arrats(?:alde)?e?(?:an|ko|z|rako)|p\.?m": [*range(13, 22)],
    rf"{PART_OF_DAY}noche|gau(?:ean|eko|ez|erako)|iluntze(?:an|ko|rako)": [0, *range(19, 24)],
}

HOUR = rf"(?P<hour>{NUMBER})(?:[:.,h'](?P<clock>\d\d))?"
CLOCK = r"(?P<hour>\d\d?)[:.,h'](?P<clock>\d\d)"
AT = r"-?r?e?ta(?:n|ko|rako|tik|ra)"  # the Basque plural endings that only hours take: 6etan, hiruretan
ENDING = rf"(?:{AT}|-?r?(?:ak|a|e?an|e?ra|e?rako|e?ko)| ?h| horas?)?"
PLUS = rf"(?: (?:y|eta|ta) | ?t'?)(?P<plus>{NUMBER}){ENDING}"
MINUS = rf" menos (?P<minus>{NUMBER})| (?P<less>{NUMBER}) gutxi\w*"
FRACTION = rf"(?:{PLUS}|{MINUS})"
UNTIL = rf"(?: ?- ?| a | a las? | hasta las? )(?P<until>{NUMBER}(?:[:.,]\d\d| y media)?)"

# Each pattern needs a sign that its number is an hour. A span, such as `de 6 a 7`, gives its start and its end.
PATTERNS = [
    rf"(?:de|desde)(?: las?)? {HOUR}{FRACTION}?{UNTIL}(?! de (?!la ))",
    rf"{HOUR}{FRACTION}?-?r?e?tatik (?P<until>{NUMBER}(?::\d\d| eta erdi)?)-?\w*",
    rf"(?:las|la(?= una| 1\b)|ordu(?! bat\b(?! eta| t)|batez|bete)) ?{HOUR}{ENDING}{FRACTION}?",
    rf"(?:(?<=goizeko )|(?<=ldeko )|(?<=gaueko )|(?<=tzeko )|(?<=erdiko )){HOUR}{ENDING}{FRACTION}?",
    rf"{CLOCK}{ENDING}(?: ?- ?\d\d?:\d\d)?(?![./]\d)",
    rf"{HOUR}(?:r?ak)?(?= y (?:media|cuarto)| e?t[a']? ?(?:erdi|laurden)|terdi| menos | \w+ gutxi){FRACTION}",
    rf"(?!bi(?:ak|eta)|bat){HOUR}(?:{AT}|r?ak| ?h)",
    rf"{HOUR}(?= ?[ap]\.?m\b| de la (?:manana|tarde|noche)| del mediodia)",
]
LENGTH = rf"(?P<count>{NUMBER}) (?:horas?|orduz?|minutos|minutuz?)|ordu (?:erdiz?|batez|bat(?! e?t))|ordubetez?"
LATER = r"mas tarde|despues|(?:re|a)tras\w+|aplaz\w+|beranduago\w*|geroago\w*|atzera\w+"
EARLIER = r"antes|mas (?:temprano|pronto)|adelanta\w*|lehenago\w*|goizago\w*|aurrerat\w+"


def read_times(scanner: Scanner, is_asked: bool) -> list[Mention]:
    """Hours, or else a part of the day. If the bot has asked for the time, a number alone is one."""
    scanner.rest = re.sub(r"(?<=\d)(?=[ap]m\b)", " ", scanner.rest)
    found = _read_shift(scanner)
    hours = [match for pattern in PATTERNS for match in scanner.take(pattern)]
    periods = [(match, span) for pattern, span in PERIODS.items() for match in scanner.take(pattern)]
    if is_asked and not hours:
        hours = scanner.take(rf"(?<!el )(?<![-/])(?!una? |bat){HOUR}{ENDING}(?![-/]| de )")
    for hour in hours:
        period = min(periods, key=lambda period: abs(period[0].start() - hour.start()))[1] if periods else []
        found.append(Mention("times", _readings(hour, period), *hour.span()))
        if until := re.fullmatch(rf"{HOUR}{FRACTION}?", hour.groupdict().get("until") or ""):
            found.append(Mention("until", _readings(until, period), *hour.span()))
    for match, span in periods if not hours else ():
        found.append(Mention("period", [f"{h:02}:{m}" for h in span for m in ("00", "30")], *match.span()))
    return found


def _read_shift(scanner: Scanner) -> list[Mention]:
    """`Una hora más tarde`, in minutes."""
    if not re.search(rf"\b(?:{LENGTH})\b", scanner.rest):
        return []
    sign = 1 if scanner.take(LATER) else -1 if scanner.take(EARLIER) else 0
    shifts = []
    for match in scanner.take(LENGTH) if sign else ():
        count = 30 if re.search("media|erdi", match[0]) else value_of(match["count"] or "1")
        minutes = count if re.search("media|erdi|minut", match[0]) else 60 * count
        shifts.append(Mention("shift", sign * minutes, *match.span()))
    return shifts


def _readings(match: re.Match[str], period_hours: list[int]) -> list[str] | None:
    parts = {name: value_of(part) for name, part in match.groupdict().items() if part and name != "until"}
    with suppress(ValueError):  # 25:00
        named = time(0 if parts["hour"] == 24 else parts["hour"], parts.get("clock", 0))
        minute = named.minute + parts.get("plus", 0) - parts.get("minus", 0) - parts.get("less", 0)
        is_24h = not 1 <= named.hour <= 12 or ("clock" in parts and len(match["hour"]) == 2 and not period_hours)
        hours = [named.hour] if is_24h else [named.hour % 12, named.hour % 12 + 12]
        hours = [hour for hour in hours if hour in period_hours] or hours
        return [clock(hour * 60 + minute) for hour in hours]
    return None


def clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def minutes_of(clock: str) -> int:
    return 60 * int(clock[:2]) + int(clock[3:])
