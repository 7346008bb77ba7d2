"""Who has which court when. Times are the town's own, stored as ISO text, which sorts by time."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime

from ..town import Town
from .database import Refused, transaction


@dataclass(frozen=True)
class Booking:
    id: int
    facility: str
    court: int
    starts: datetime
    ends: datetime


def free_starts(town: Town, facility: str, starts: list[datetime]) -> list[datetime]:
    with transaction() as database:
        return [start for start in starts if _free_court(database, town, facility, start)]


def book(town: Town, card: str, facility: str, start: datetime, now: datetime) -> Booking:
    with transaction() as database:
        if len(_upcoming(database, card, now)) >= town.bookings_per_card:
            raise Refused("too_many_bookings")
        court, end = _free_court(database, town, facility, start), start + town.booking_length
        if not court:
            raise Refused("time_taken")
        row = (card, facility, court, start.isoformat(), end.isoformat())
        number = database.execute("INSERT INTO bookings VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
    return Booking(number, facility, court, start, end)


def upcoming_bookings(card: str, now: datetime) -> list[Booking]:
    with transaction() as database:
        return _upcoming(database, card, now)


def cancel(card: str, booking: int) -> None:
    with transaction() as database:
        if not database.execute("DELETE FROM bookings WHERE id = ? AND card = ?", (booking, card)).rowcount:
            raise Refused("no_such_booking")


def _upcoming(database: sqlite3.Connection, card: str, now: datetime) -> list[Booking]:
    query = "SELECT id, facility, court, starts, ends FROM bookings WHERE card = ? AND starts > ? ORDER BY starts"
    return [
        Booking(number, facility, court, datetime.fromisoformat(starts), datetime.fromisoformat(ends))
        for number, facility, court, starts, ends in database.execute(query, (card, now.isoformat()))
    ]


def _free_court(database: sqlite3.Connection, town: Town, facility: str, start: datetime) -> int | None:
    query = "SELECT court FROM bookings WHERE facility = ? AND ends > ? AND starts < ?"
    overlapping = database.execute(query, (facility, start.isoformat(), (start + town.booking_length).isoformat()))
    return min(set(range(1, town.facilities[facility].courts + 1)) - {court for (court,) in overlapping}, default=None)
