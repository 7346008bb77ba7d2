"""Days as people say them. Babel knows the names of months and weekdays; dateutil does the arithmetic."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, timedelta

from babel.dates import get_day_names, get_month_names
from dateutil.relativedelta import relativedelta

from ..wording import LANGUAGES
from .numbers import NUMBER, value_of
from .scanner import Scanner, plain


def _stems(names_in: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    """Basque names come with the article `-a`, which other endings replace: ostirala, ostiralean."""
    return {plain(name).removesuffix("a"): n for code in LANGUAGES for n, name in names_in(locale=code).items()}


MONTHS = _stems(get_month_names)
WEEKDAYS = _stems(get_day_names) | {"eguazten": 2, "eguen": 3, "barik": 4, "zapatu": 5, "domek": 6}
OFFSETS = {
    "pasado manana": 2,
    r"manana|bihar(?:ko|koa|tik|rera)?": 1,
    r"hoy|gaur(?:ko|koa)?|esta(?=  )": 0,  # `esta tarde`, once the reader of times has taken `tarde`
    r"etzi(?:ko|koa|rako)?": 2,
    r"etzidamu\w*": 3,
    r"ayer|atzo(?:ko)?": -1,
    r"anteayer|herenegun": -2,
}

MONTH = rf"(?P<month>{'|'.join(MONTHS)})"
WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})\w*"
ON = r"-?(?:r?e?an|n|r?e?rako|r?e?ko|r?a)"
DAY = rf"(?P<day>{NUMBER})"
NEXT_WEEK = r"(?:la )?(?:semana que viene|proxima semana|semana proxima)|(?:datorren|hurrengo) aste(?:an|ko|rako)"

DATE_PATTERNS = [
    r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)\w*",
    r"(?P<day>\d\d?)[-/](?P<month>\d\d?)(?:[-/](?P<year>\d{4}|\d\d))?",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    rf"{DAY} (?:de )?{MONTH}(?: (?:del? )?(?P<year>\d{{4}}))?",
    rf"(?:(?P<year>\d{{4}})e?ko )?{MONTH}(?:aren|ak|a)? {DAY}(?:{ON})?",
]
DAY_OF_MONTH = [
    rf"(?:el dia|dia|d?el|hilaren|hilak) (?!un){DAY}(?:{ON})?",
    rf"(?:(?<=es )|(?<=ado )|(?<=ngo ))(?P<day>\d\d?)|(?P<number>\d\d?){ON}",  # martes 5; 5ean
]


def read_day(scanner: Scanner, today: date) -> date | None:
    """Raises ValueError for a date like 31 February."""
    dates = [(match, _date(match, today)) for pattern in DATE_PATTERNS for match in scanner.take(pattern)]
    for match in scanner.take(rf"dentro de (?P<n>{NUMBER}) (dias?|semanas?)|(?P<m>{NUMBER}) (egun|aste) barru"):
        days = 7 if re.search("semana|aste", match[0]) else 1
        dates.append((match, today + timedelta(days * value_of(match["n"] or match["m"]))))
    dates += [(match, today + timedelta(7)) for match in scanner.take("astebete barru")]
    dates += [(match, _day_of_month(match, today)) for pattern in DAY_OF_MONTH for match in scanner.take(pattern)]

    next_week = bool(scanner.take(NEXT_WEEK))
    named = [(match, today + timedelta(days)) for pattern, days in OFFSETS.items() for match in scanner.take(pattern)]
    which = rf"(?:(?P<before>este|joan den|aurreko|pasado) |proximo |datorren )?{WEEKDAY}"
    for match in scanner.take(rf"{which}(?: (?P<after>honetan|honetarako|pasado)| que viene)?"):
        named.append((match, _weekday(match, today, next_week)))
    # In `el martes 12` and `hoy sábado`, the weekday only repeats the other mention.
    if len(named) == 2 and named[0][1].weekday() == named[1][1].weekday():
        named.pop()
    meant = scanner.meant(dates or named)
    return meant[1] if meant else None


def read_bare_day(scanner: Scanner, today: date) -> date | None:
    """A number alone, in answer to `which day?`."""
    meant = scanner.meant([(match, None) for match in scanner.take(r"(?P<day>\d\d?)")])
    return _day_of_month(meant[0], today) if meant else None


def _date(match: re.Match[str], today: date) -> date:
    month, day = MONTHS.get(match["month"]) or int(match["month"]), value_of(match["day"])
    if match["year"]:
        return date(int(match["year"]) + (2000 if len(match["year"]) == 2 else 0), month, day)
    # The nearest year, so that a day just gone is refused as past.
    year = min(range(today.year - 1, today.year + 2), key=lambda y: abs((y - today.year) * 12 + month - today.month))
    return date(year, month, day)


def _day_of_month(match: re.Match[str], today: date) -> date:
    number = value_of(match["day"] or match["number"])
    for months in range(3):
        with suppress(ValueError):
            if (day := (today + relativedelta(months=months)).replace(day=number)) >= today:
                return day
    raise ValueError(f"No month has a day {number}.")


def _weekday(match: re.Match[str], today: date, next_week: bool) -> date:
    weekday, which = WEEKDAYS[match["weekday"]], match["before"] or match["after"]
    if next_week:
        return today + relativedelta(days=7 - today.weekday(), weekday=weekday)
    if which in ("joan den", "aurreko", "pasado"):
        return today + relativedelta(days=-7, weekday=weekday)
    return today + relativedelta(days=0 if which else 1, weekday=weekday)
