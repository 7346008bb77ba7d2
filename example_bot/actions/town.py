"""The contents of town.yml."""

import re
import time as clock
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import Any, Literal

from dateutil import tz
from pydantic import BaseModel, Field, NonNegativeFloat, NonNegativeInt, PositiveInt, ValidationError, validator
from ruamel.yaml import YAML, YAMLError

from rasa_nluxfer.core.errors import UserError

BOT_FOLDER = Path(__file__).resolve().parents[1]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
BOOKING_STEP = timedelta(minutes=30)

Hours = tuple[time, time]


def weekdays_in(written: str) -> range:
    """`mon` or `mon-fri` as weekday numbers."""
    ends = [end.strip() for end in str(written).lower().split("-")]
    if not set(ends) <= set(WEEKDAYS) or WEEKDAYS.index(ends[0]) > WEEKDAYS.index(ends[-1]):
        raise ValueError(f"`{written}` is not a day or a run of days. Write `mon-fri`, or one of {', '.join(WEEKDAYS)}")
    return range(WEEKDAYS.index(ends[0]), WEEKDAYS.index(ends[-1]) + 1)


def hours_in(written: str) -> Hours:
    ends = re.fullmatch(r"(\d\d?):(\d\d) *- *(\d\d?):(\d\d)", str(written))
    if ends:
        opens, closes = time(int(ends[1]), int(ends[2])), time(int(ends[3]), int(ends[4]))
        if opens < closes:
            return opens, closes
    raise ValueError(f"`{written}` is not a span within one day. Write it like 08:00-22:00")


class Section(BaseModel):
    class Config:
        extra = "forbid"


class Item(Section):
    """Something that people ask for by name."""

    name: dict[str, str]
    words: list[str]
    price: NonNegativeFloat

    @validator("name")
    def _has_a_name(cls, name: dict[str, str]) -> dict[str, str]:
        if not name:
            raise ValueError("give a name in each language, like {es: Piscina, eu: Igerilekua}")
        return name


class Facility(Item):
    courts: NonNegativeInt = 0
    hours: dict[int, Hours]

    @validator("hours", pre=True)
    def _by_weekday(cls, written: Any) -> dict[int, Hours]:
        if not isinstance(written, dict):
            raise ValueError("give a line for each run of days, like `mon-fri: 08:00-22:00`")
        hours = [(day, hours_in(span)) for days, span in written.items() for day in weekdays_in(days)]
        if len(dict(hours)) < len(hours):
            raise ValueError("a day is listed twice. Give each day one span")
        return dict(sorted(hours))


class Course(Item):
    days: list[int] = Field(min_items=1)
    time: Hours
    places: NonNegativeInt
    minimum_age: NonNegativeInt
    bring: dict[str, str] = {}

    @validator("days", pre=True)
    def _as_numbers(cls, written: Any) -> list[int]:
        return [day for days in (written if isinstance(written, list) else [written]) for day in weekdays_in(days)]

    @validator("time", pre=True)
    def _as_hours(cls, written: str) -> Hours:
        return hours_in(written)


class Town(Section):
    format: Literal[1]
    service: str
    phone: str
    email: str
    address: str
    timezone: str
    holidays: list[str] = []
    booking_minutes: PositiveInt
    booking_days_ahead: PositiveInt
    bookings_per_card: PositiveInt
    facilities: dict[str, Facility]
    courses: dict[str, Course]
    fares: dict[str, Item]

    @validator("timezone")
    def _is_known(cls, name: str) -> str:
        if not tz.gettz(name):
            raise ValueError(f"`{name}` is not a time zone. Write it like Europe/Madrid")
        return name

    @validator("holidays", each_item=True)
    def _is_a_month_and_day(cls, written: str) -> str:
        try:
            return f"{datetime.strptime(f'2000-{written}', '%Y-%m-%d'):%m-%d}"  # a leap year
        except ValueError:
            raise ValueError(f"`{written}` is not a month and day. Write it like 12-25") from None

    @property
    def booking_length(self) -> timedelta:
        return timedelta(minutes=self.booking_minutes)

    @property
    def lists(self) -> dict[str, Mapping[str, Item]]:
        return {"facility": self.facilities, "course": self.courses, "fare": self.fares}

    def now(self) -> datetime:
        """What the town's clocks show, wherever the server stands."""
        return datetime.fromtimestamp(clock.time(), tz.gettz(self.timezone)).replace(tzinfo=None)

    def is_holiday(self, day: date) -> bool:
        return f"{day:%m-%d}" in self.holidays

    def hours_on(self, facility: str, day: date) -> Hours | None:
        return None if self.is_holiday(day) else self.facilities[facility].hours.get(day.weekday())

    def is_open_for(self, facility: str, start: datetime) -> bool:
        """Whether a whole booking fits in that day's hours."""
        hours = self.hours_on(facility, start.date())
        if not hours:
            return False
        opens, closes = (datetime.combine(start.date(), end) for end in hours)
        return opens <= start <= closes - self.booking_length

    def starts_on(self, facility: str, day: date) -> list[datetime]:
        midnight = datetime.combine(day, time())
        starts = (midnight + step * BOOKING_STEP for step in range(timedelta(days=1) // BOOKING_STEP))
        return [start for start in starts if self.is_open_for(facility, start)]


@cache
def load_town(path: Path = BOT_FOLDER / "town.yml") -> Town:
    try:
        return Town.parse_obj(YAML(typ="safe", pure=True).load(path))
    except YAMLError as error:
        raise UserError(f"{path} is not valid YAML in UTF-8: {error}") from error
    except ValidationError as error:
        faults = [f"  {' > '.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
        raise UserError("\n".join([f"Correct these entries of {path}:", *faults])) from error
