import multiprocessing
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from example_bot.actions.store import cards
from example_bot.actions.store.bookings import book, cancel, upcoming_bookings
from example_bot.actions.store.database import Refused, database_path, transaction
from example_bot.actions.store.enrolments import courses_of, enrol, free_places, leave
from rasa_nluxfer.core.errors import UserError

SIX = datetime(2027, 3, 9, 18)


def outcome(function, *arguments):
    try:
        function(*arguments)
    except Refused as refusal:
        return refusal.reason
    return "done"


def new_processes(count):
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def test_one_request_books_once(town):
    first, again, other = (book(town, "a", "padel", SIX, town.now(), request) for request in ("one", "one", "two"))
    assert first == again and (first.court, other.court) == (1, 2)


def test_processes_racing_for_two_courts_get_one_each_and_the_bookings_outlive_them(town):
    with new_processes(3) as pool:
        tries = [pool.submit(book, town, f"card {n}", "padel", SIX, town.now()) for n in range(40)]
    assert {type(each.exception()) for each in tries} == {Refused, type(None)}
    kept = [booking for n in range(40) for booking in upcoming_bookings(f"card {n}", town.now())]
    assert sorted(booking.court for booking in kept) == [1, 2]


def test_overlapping_bookings_clash_and_adjacent_ones_do_not(town):
    book(town, "a", "fronton", SIX, town.now())
    results = [outcome(book, town, "b", "fronton", SIX + timedelta(minutes=m), town.now()) for m in (-30, 30, -60, 60)]
    assert results == ["time_taken", "time_taken", "done", "done"]


def test_only_its_owner_cancels_a_booking_and_that_frees_the_court(town):
    booking = book(town, "a", "fronton", SIX, town.now())
    assert outcome(cancel, "b", booking.id) == "no_such_booking"
    cancel("a", booking.id)
    assert book(town, "b", "fronton", SIX, town.now()).id != booking.id


def test_a_card_cannot_hoard_courts(town):
    results = [outcome(book, town, "a", "fronton", SIX + timedelta(days), town.now()) for days in range(4)]
    assert results == ["done"] * 3 + ["too_many_bookings"]


def test_a_course_never_takes_more_than_its_places(town):
    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(lambda n: outcome(enrol, town, f"card {n}", "tennis"), range(20)))
    assert sorted(results) == ["course_full"] * 14 + ["done"] * 6
    member = f"card {results.index('done')}"
    assert outcome(enrol, town, member, "tennis") == "already_enrolled"
    leave(member, "tennis")
    assert (free_places(town)["tennis"], courses_of(town, member)) == (1, [])


def test_guessing_in_parallel_gets_five_tries_and_the_lock_ends(card, monkeypatch):
    number, pin = card
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: outcome(cards.sign_in, number, "wrong"), range(8)))
    assert sorted(results) == ["card_locked"] * 3 + ["wrong_pin"] * 5
    assert outcome(cards.sign_in, number, pin) == "card_locked"
    later = time.time() + cards.ATTEMPT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert cards.signed_in_card(cards.sign_in(number, pin)) == number


def test_an_unknown_card_looks_like_a_wrong_pin(town):
    assert [outcome(cards.sign_in, "00000000", "123456") for _ in range(6)] == ["wrong_pin"] * 5 + ["card_locked"]


def test_sessions_end(card, monkeypatch):
    first, second = cards.sign_in(*card), cards.sign_in(*card)
    cards.sign_out(first)
    assert (cards.signed_in_card(first), cards.signed_in_card(second)) == (None, card[0])
    later = time.time() + cards.SESSION_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert cards.signed_in_card(second) is None


def test_the_file_is_private_and_holds_no_secret(card):
    token = cards.sign_in(*card)
    with transaction() as database:
        values = [value for table in ("cards", "sessions") for value in database.execute(f"SELECT * FROM {table}")]
    assert not {card[1], token} & {value for row in values for value in row}
    assert database_path().stat().st_mode & 0o077 == 0


def test_a_newer_database_is_refused(town):
    sqlite3.connect(database_path()).execute("PRAGMA user_version = 2")
    with pytest.raises(UserError, match="format 2"):
        free_places(town)
