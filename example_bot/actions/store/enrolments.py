"""Who is in which course."""

import sqlite3

from ..town import Town
from .database import Refused, transaction


def free_places(town: Town) -> dict[str, int]:
    with transaction() as database:
        return _free_places(database, town)


def enrol(town: Town, card: str, course: str) -> None:
    with transaction() as database:
        is_full = not _free_places(database, town)[course]
        if not database.execute("INSERT OR IGNORE INTO enrolments VALUES (?, ?)", (course, card)).rowcount:
            raise Refused("already_enrolled")
        if is_full:
            raise Refused("course_full")  # The exception rolls the row back.


def courses_of(town: Town, card: str) -> list[str]:
    with transaction() as database:
        taken = {course for (course,) in database.execute("SELECT course FROM enrolments WHERE card = ?", (card,))}
    return [course for course in town.courses if course in taken]


def leave(card: str, course: str) -> None:
    with transaction() as database:
        if not database.execute("DELETE FROM enrolments WHERE course = ? AND card = ?", (course, card)).rowcount:
            raise Refused("not_enrolled")


def _free_places(database: sqlite3.Connection, town: Town) -> dict[str, int]:
    taken = dict(database.execute("SELECT course, count(*) FROM enrolments GROUP BY course"))
    return {key: max(0, course.places - taken.get(key, 0)) for key, course in town.courses.items()}
