"""Booking a facility."""

from datetime import date, datetime, time, timedelta
from typing import ClassVar

from ..reading.message import Details
from ..reading.times import clock, minutes_of
from ..store.bookings import Booking, book, free_starts, upcoming_bookings
from ..store.cards import holder_of
from ..turn import Turn
from .procedure import Form
from .sign_in import ask_to_sign_in

DAYS_OFFERED = 6
NEARBY_MINUTES = 180  # From 19:00, `a las ocho` is 20:00.


class BookingForm(Form):
    kinds: ClassVar[tuple[str, ...]] = ("facility", "day", "times", "until", "period", "shift")
    continued_by, ended_by = ("facility_change",), "facility_cancel"

    def take(self, details: Details) -> None:
        details, before = dict(details), self.request.get("times") or []
        until, period, shift = (details.pop(kind, None) for kind in ("until", "period", "shift"))
        for kind in ("day", "times"):
            if kind in details and not details[kind]:
                self.turn.say(f"no_such_{kind.rstrip('s')}")
        if times := details.get("times"):
            if until and set(before) & set(times):  # `de las 7 a las 8`, when it is at seven
                times = until
            elif until and self.turn.town.booking_minutes not in (_gap(a, b) for a in times for b in until):
                self.turn.say("one_at_a_time", minutes=self.turn.town.booking_minutes)
            nearby = [each for each in times if len(before) == 1 and _gap(each, before[0]) <= NEARBY_MINUTES]
            details["times"] = nearby or times
        elif period:  # `De la noche` picks among the readings of an earlier `a las nueve`.
            details["times"] = [each for each in before if each in period] or period
        elif shift and before:
            details["times"] = [clock(minutes_of(each) + shift) for each in before]
        self.request.update(details)

    def ask(self) -> str | None:
        turn = self.turn
        if missing := self.ask_details():
            return missing
        if not turn.card:
            return ask_to_sign_in(turn)
        if len(upcoming_bookings(turn.card, turn.now)) >= turn.town.bookings_per_card:
            turn.say("too_many_bookings", limit=turn.town.bookings_per_card)
            return None
        return "confirmed"

    def summarise(self) -> None:
        turn = self.turn
        for held in map(details_of, upcoming_bookings(turn.card, turn.now)):  # in case a move was taken for a booking
            if all(held[kind] == self.request[kind] for kind in ("facility", "day")):
                turn.say("has_one_that_day", old=turn.in_words(held))
        turn.say("confirm_booking", holder=holder_of(turn.card), **self.described())

    def commit(self) -> None:
        turn = self.turn
        booking = book(turn.town, turn.card, self.request["facility"], self.starts()[0], turn.now, turn.question_id)
        turn.say("booked", **describe(turn, booking))
        turn.topic["about"] = {"booking": booking.id}

    def described(self) -> dict[str, str]:
        town, facility, start = self.turn.town, self.request["facility"], self.starts()[0]
        price = self.turn.wording.price(town.facilities[facility].price)
        return describe(self.turn, Booking(0, facility, 0, start, start + town.booking_length)) | {"price": price}

    def starts(self) -> list[datetime]:
        day = date.fromisoformat(self.request["day"])
        return [datetime.combine(day, time.fromisoformat(each)) for each in self.request.get("times") or []]

    def ask_details(self) -> str | None:
        return self._ask_facility() or self._ask_day() or self._ask_time()

    def _ask_facility(self) -> str | None:
        turn, facilities = self.turn, self.turn.town.facilities
        bookable = {key: turn.wording.pick(facility.name) for key, facility in facilities.items() if facility.courts}
        if self.request.get("facility") in bookable:
            return None
        if (facility := self.request.pop("facility", None)) in facilities:
            turn.say("no_booking_needed", facility=turn.wording.name(facilities, facility))
        turn.offer("which_facility", "facility", bookable)
        return "facility"

    def _ask_day(self) -> str | None:
        turn, today = self.turn, self.turn.now.date()
        last_day = today + timedelta(turn.town.booking_days_ahead)
        if self.request.get("day"):
            day = date.fromisoformat(self.request["day"])
            if day < today:
                turn.say("day_past", day=turn.wording.day(day))
            elif day > last_day:
                turn.say("day_too_far", day=turn.wording.day(last_day))
            elif not turn.town.hours_on(self.request["facility"], day):
                turn.say("day_closed", day=turn.wording.day(day))
            elif not self._free_on(day):
                turn.say("day_full", day=turn.wording.day(day))
            else:
                return None
            del self.request["day"]
        days = [today + timedelta(ahead) for ahead in range(min(DAYS_OFFERED, turn.town.booking_days_ahead + 1))]
        turn.offer("which_day", "day", {day.isoformat(): turn.wording.day(day) for day in days if self._free_on(day)})
        return "day"

    def _ask_time(self) -> str | None:
        turn, town, facility = self.turn, self.turn.town, self.request["facility"]
        day, meant = date.fromisoformat(self.request["day"]), self.starts()
        free, while_open = self._free_on(day), [start for start in meant if town.is_open_for(facility, start)]
        to_come = [start for start in while_open if start > turn.now]
        offered = [start for start in to_come if start in free]
        # Opening hours may settle which seven o'clock is meant. Other people's bookings may not.
        if len(to_come) == 1 and offered:
            self.request["times"] = [f"{offered[0]:%H:%M}"]
            return None
        if meant and not offered:
            del self.request["times"]
            if not while_open and (hours := town.hours_on(facility, day)):
                turn.say("time_closed", hours=turn.wording.span(*hours), minutes=town.booking_minutes)
            elif not to_come:
                turn.say("time_past")
            else:
                turn.say("time_taken" if to_come[0] in town.starts_on(facility, day) else "time_off_grid")
        offered = offered or [start for start in free if not start.minute] or free
        choices, name = {f"{start:%H:%M}": f"{start:%H:%M}" for start in offered}, town.facilities[facility].name
        turn.offer("which_time", "times", choices, facility=turn.wording.pick(name), day=turn.wording.day(day))
        return "times"

    def _free_on(self, day: date) -> list[datetime]:
        town, facility = self.turn.town, self.request["facility"]
        starts = [start for start in town.starts_on(facility, day) if start > self.turn.now]
        return free_starts(town, facility, starts, self.request.get("booking") or 0)


def describe(turn: Turn, booking: Booking) -> dict[str, str]:
    return {
        "facility": turn.wording.name(turn.town.facilities, booking.facility),
        "court": str(booking.court),
        "day": turn.wording.day(booking.starts.date()),
        "time": turn.wording.span(booking.starts.time(), booking.ends.time()),
    }


def details_of(booking: Booking) -> Details:
    return {"facility": booking.facility, "day": f"{booking.starts:%Y-%m-%d}", "times": [f"{booking.starts:%H:%M}"]}


def _gap(first: str, second: str) -> int:
    return abs(minutes_of(first) - minutes_of(second))
