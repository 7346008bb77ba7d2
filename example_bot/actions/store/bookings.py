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


def free_starts(town: Town, facility: str, starts: list[datetime], moving: int = 0) -> list[datetime]:
    """The booking that is `moving` is in nobody's way."""
    with transaction() as database:
        return [start for start in starts if _free_court(database, town, facility, start, moving)]


def book(town: Town, card: str, facility: str, start: datetime, now: datetime, request: str | None = None) -> Booking:
    """One `request` books once: Rasa's Redis lock can let a yes that was sent twice into two workers together."""
    with transaction() as database:
        if made := _bookings(database, "request = ?", request):
            return made[0]
        if len(_upcoming(database, card, now)) >= town.bookings_per_card:
            raise Refused("too_many_bookings")
        court, end = _free_court(database, town, facility, start), start + town.booking_length
        if not court:
            raise Refused("time_taken")
        row = (card, facility, court, start.isoformat(), end.isoformat(), request)
        number = database.execute("INSERT INTO bookings VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    return Booking(number, facility, court, start, end)


def move(town: Town, card: str, booking: int, facility: str, start: datetime) -> Booking:
    """If the new time is taken, the booking stays as it was."""
    with transaction() as database:
        court, end = _free_court(database, town, facility, start, booking), start + town.booking_length
        if not court:
            raise Refused("time_taken")
        query = "UPDATE bookings SET facility = ?, court = ?, starts = ?, ends = ? WHERE id = ? AND card = ?"
        if not database.execute(query, (facility, court, start.isoformat(), end.isoformat(), booking, card)).rowcount:
            raise Refused("no_such_booking")
    return Booking(booking, facility, court, start, end)


def upcoming_bookings(card: str, now: datetime) -> list[Booking]:
    with transaction() as database:
        return _upcoming(database, card, now)


def cancel(card: str, booking: int) -> None:
    with transaction() as database:
        if not database.execute("DELETE FROM bookings WHERE id = ? AND card = ?", (booking, card)).rowcount:
            raise Refused("no_such_booking")


def _upcoming(database: sqlite3.Connection, card: str, now: datetime) -> list[Booking]:
    return _bookings(database, "card = ? AND starts > ?", card, now.isoformat())


def _bookings(database: sqlite3.Connection, condition: str, *values: str | None) -> list[Booking]:
    query = f"SELECT id, facility, court, starts, ends FROM bookings WHERE {condition} ORDER BY starts"
    return [
        Booking(number, facility, court, datetime.fromisoformat(starts), datetime.fromisoformat(ends))
        for number, facility, court, starts, ends in database.execute(query, values)
    ]


def _free_court(
    database: sqlite3.Connection, town: Town, facility: str, start: datetime, moving: int = 0
) -> int | None:
    query = "SELECT court FROM bookings WHERE facility = ? AND ends > ? AND starts < ? AND id != ?"
    taken = database.execute(query, (facility, start.isoformat(), (start + town.booking_length).isoformat(), moving))
    return min(set(range(1, town.facilities[facility].courts + 1)) - {court for (court,) in taken}, default=None)
