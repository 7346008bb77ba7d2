"""Times of day. `a las siete` may be 07:00 or 19:00, so a reading is a list, for opening hours to narrow."""

import re
from datetime import time

from .numbers import NUMBER, value_of
from .scanner import Scanner

# Spanish `mañana` alone is tomorrow, and `buenas tardes` and `arratsalde on` are greetings.
PART_OF_DAY = r"(?:(?:por|de|a|en) la|(?<=esta )) ?"
PERIODS = {
    rf"{PART_OF_DAY}manana|goiz(?:ean|eko|ez|erako)|a\.?m": [*range(1, 13)],
    r"mediodia|eguerdi(?:an|ko|rako| aldean| aldera)": [12, 13, 14, 15],
    rf"{PART_OF_DAY}tarde|arrats(?:alde)?e?(?:an|ko|z|rako)|p\.?m": [*range(13, 22)],
    rf"{PART_OF_DAY}noche|gau(?:ean|eko|ez|erako)|iluntze(?:an|ko|rako)": [0, *range(19, 24)],
}

HOUR = rf"(?P<hour>{NUMBER})(?:[:.h'](?P<clock>\d\d))?"
CLOCK = r"(?P<hour>\d\d?)[:.h'](?P<clock>\d\d)"
AT = r"-?r?e?ta(?:n|ko|rako|tik|ra)"  # the Basque plural endings that only hours take: 6etan, hiruretan
ENDING = rf"(?:{AT}|-?r?(?:ak|a|e?an|e?ra|e?rako|e?ko)| ?h| horas?)?"
PLUS = rf"(?: (?:y|eta|ta) | ?t'?)(?P<plus>{NUMBER}){ENDING}"
MINUS = rf" menos (?P<minus>{NUMBER})| (?P<less>{NUMBER}) gutxi\w*"
FRACTION = rf"(?:{PLUS}|{MINUS})"
UNTIL = rf"(?: ?- ?| a | a las? | hasta las? ){NUMBER}(?:[:.]\d\d| y media)?"

# Each pattern needs a sign that its number is an hour. A span, such as `de 6 a 7`, gives its start.
PATTERNS = [
    rf"(?:de|desde)(?: las?)? {HOUR}{FRACTION}?{UNTIL}",
    rf"{HOUR}{FRACTION}?-?r?e?tatik {NUMBER}[\w:]*",
    rf"(?:las|la(?= una| 1\b)|ordu(?! bat\b(?! eta| t)|batez|bete)) ?{HOUR}{ENDING}{FRACTION}?",
    rf"(?:(?<=goizeko )|(?<=ldeko )|(?<=gaueko )|(?<=tzeko )|(?<=erdiko )){HOUR}{ENDING}{FRACTION}?",
    rf"{CLOCK}{ENDING}(?: ?- ?\d\d?:\d\d)?(?![./]\d)",
    rf"{HOUR}(?:r?ak)?(?= y (?:media|cuarto)| e?t[a']? ?(?:erdi|laurden)|terdi| menos | \w+ gutxi){FRACTION}",
    rf"(?!bi(?:ak|eta)|bat){HOUR}(?:{AT}|r?ak| ?h)",
    rf"{HOUR}(?= ?[ap]\.?m\b| de la (?:manana|tarde|noche)| del mediodia)",
]


def read_times(scanner: Scanner) -> tuple[list[time], bool]:
    """The times that may be meant, and whether an hour was named. Raises ValueError for one like 25:00."""
    scanner.rest = re.sub(r"(?<=\d)(?=[ap]m\b)", " ", scanner.rest)
    hour = scanner.meant([(match, None) for pattern in PATTERNS for match in scanner.take(pattern)])
    period = scanner.meant([(match, hours) for pattern, hours in PERIODS.items() for match in scanner.take(pattern)])
    period_hours = period[1] if period else []
    if hour:
        return _readings(hour[0], period_hours), True
    return [time(hour, minute) for hour in period_hours for minute in (0, 30)], False


def read_bare_time(scanner: Scanner) -> list[time]:
    """A number alone, in answer to `at what time?`."""
    hour = scanner.meant([(match, None) for match in scanner.take(rf"(?!una? |bat){HOUR}{ENDING}")])
    return _readings(hour[0], []) if hour else []


def _readings(match: re.Match[str], period_hours: list[int]) -> list[time]:
    parts = {name: value_of(part) for name, part in match.groupdict().items() if part}
    named = time(0 if parts["hour"] == 24 else parts["hour"], parts.get("clock", 0))
    shift = parts.get("plus", 0) - parts.get("minus", 0) - parts.get("less", 0)
    written_as_24h = "clock" in parts and len(match["hour"]) == 2 and not period_hours
    hours = [named.hour] if written_as_24h or not 1 <= named.hour <= 12 else [named.hour % 12, named.hour % 12 + 12]
    hours = [hour for hour in hours if hour in period_hours] or hours
    return [time(*divmod((hour * 60 + named.minute + shift) % (24 * 60), 60)) for hour in hours]
