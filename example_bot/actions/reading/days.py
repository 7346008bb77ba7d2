"""Days as people say them. Babel knows the names of months and weekdays; dateutil does the arithmetic."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from babel.dates import get_day_names, get_month_names
from dateutil.relativedelta import relativedelta

from ..wording import LANGUAGES
from .numbers import NUMBER, value_of
from .scanner import Mention, Scanner, plain


def _stems(names_in: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    """Basque names come with the article `-a`, which other endings replace: ostirala, ostiralean."""
    return {plain(name).removesuffix("a"): n for code in LANGUAGES for n, name in names_in(locale=code).items()}


MONTHS = _stems(get_month_names)
WEEKDAYS = _stems(get_day_names) | {"eguazten": 2, "eguen": 3, "barik": 4, "zapatu": 5, "domek": 6}
OFFSETS = {
    "pasado manana": 2,
    r"manana|bihar(?:ko|koa|tik|rera|ko?ra)?": 1,
    r"hoy|gaur(?:ko|koa|tik|rera)?|esta(?=  )": 0,  # `esta tarde`, once the reader of times has taken `tarde`
    r"etzi(?:ko|koa|tik|ra|rako)?": 2,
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
    rf"(?:el dia|dia|d?el|al|hilaren|hilak) (?!un){DAY}(?:{ON})?",
    rf"(?:(?<=es )|(?<=ado )|(?<=ngo ))(?P<day>\d\d?)|(?P<number>\d\d?){ON}",  # martes 5; 5ean
]


def read_days(scanner: Scanner, today: date, is_asked: bool) -> list[Mention]:
    """If the bot has asked for the day, a number alone is one."""
    days: list[Mention] = []

    def take(pattern: str, read: Callable[[re.Match[str], date], date]) -> None:
        for match in scanner.take(pattern):
            days.append(Mention("day", None, *match.span()))
            with suppress(ValueError):  # 31 February
                days[-1].value = read(match, today).isoformat()

    for pattern in DATE_PATTERNS:
        take(pattern, _date)
    take(rf"dentro de (?P<n>{NUMBER}) (dias?|semanas?)|(?P<m>{NUMBER}) (egun|aste) barru|astebete barru", _ahead)
    for pattern in DAY_OF_MONTH:
        take(pattern, _day_of_month)
    for pattern, offset in OFFSETS.items():
        take(pattern, lambda *_: today + timedelta(offset))  # noqa: B023
    dated, next_week = list(days), bool(scanner.take(NEXT_WEEK))
    which = rf"(?:(?P<before>este|joan den|aurreko|pasado) |proximo |datorren )?{WEEKDAY}"
    take(rf"{which}(?: (?P<after>honetan|honetarako|pasado)| que viene)?", partial(_weekday, next_week=next_week))
    if is_asked and not days:
        take(r"(?P<day>\d\d?)", _day_of_month)
    # In `el martes 12` and `hoy sábado`, the weekday only repeats its neighbour.
    return [day for day in days if day in dated or not any(_repeats(day, other) for other in dated)]


def _repeats(weekday: Mention, day: Mention) -> bool:
    gap = max(weekday.start - day.end, day.start - weekday.end)
    is_same = day.value and date.fromisoformat(day.value).weekday() == date.fromisoformat(weekday.value).weekday()
    return gap <= (2 if is_same else 1)


def _ahead(match: re.Match[str], today: date) -> date:
    return today + timedelta(
        (7 if re.search("semana|aste", match[0]) else 1) * value_of(match["n"] or match["m"] or "1")
    )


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
