"""Names, dates and prices as each language writes them, ready to go into a response."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from itertools import groupby

from babel.dates import format_date, get_day_names
from babel.lists import format_list
from babel.numbers import format_currency

from .town import Course, Hours, Item

# Babel's own Basque pattern leaves endings in brackets: "urtarrilaren 5(a)".
DAY_PATTERNS = {"es": "EEEE d 'de' MMMM", "eu": "MMMM'k' d, EEEE"}
DATE_PATTERNS = {"es": "d 'de' MMMM", "eu": "MMMM'k' d"}
LANGUAGES = list(DAY_PATTERNS)


@dataclass(frozen=True)
class Wording:
    language: str

    def pick(self, texts: dict[str, str]) -> str:
        return texts.get(self.language) or next(iter(texts.values()), "")

    def name(self, items: Mapping[str, Item], key: str) -> str:
        """A booking can outlive its facility's entry in town.yml."""
        return self.pick(items[key].name) if key in items else key

    def day(self, day: date) -> str:
        return format_date(day, DAY_PATTERNS[self.language], self.language)

    def dates(self, days: list[date]) -> str:
        return self.listed([format_date(day, DATE_PATTERNS[self.language], self.language) for day in days])

    def weekday(self, number: int) -> str:
        return get_day_names(locale=self.language)[number]

    def span(self, start: time, end: time) -> str:
        return f"{start:%H:%M}–{end:%H:%M}"

    def price(self, amount: float) -> str:
        return format_currency(amount, "EUR", locale=self.language)

    def listed(self, parts: list[str]) -> str:
        return format_list(parts, locale=self.language)

    def week(self, hours: dict[int, Hours]) -> str:
        """Days in a row with the same hours are told once."""
        runs = [(list(days), span) for span, days in groupby(range(7), hours.get) if span]
        return "; ".join(
            f"{'–'.join(map(self.weekday, sorted({days[0], days[-1]})))} {self.span(*span)}" for days, span in runs
        )

    def course(self, course: Course) -> dict[str, str]:
        return {
            "course": self.pick(course.name),
            "days": self.listed([self.weekday(day) for day in course.days]),
            "time": self.span(*course.time),
            "price": self.price(course.price),
            "age": str(course.minimum_age),
            "bring": self.pick(course.bring),
        }
