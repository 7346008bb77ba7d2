"""Seeing, cancelling and moving the bookings that a card holds."""

from typing import Any

from ..reading.message import Clause, Details
from ..store.bookings import Booking, cancel, move, upcoming_bookings
from ..store.enrolments import courses_of
from ..turn import Turn
from .booking import BookingForm, describe, details_of
from .procedure import Form
from .sign_in import ask_to_sign_in

IDENTIFYING = ("facility", "day", "times")


class OverviewForm(Form):
    def ask(self) -> str | None:
        turn = self.turn
        if not turn.card:
            return ask_to_sign_in(turn)
        if listed := list_held(turn):
            turn.topic.update(listed=listed, offered="facility_cancel" if listed[0][0] == "booking" else "course_leave")
        if len(turn.requests) == 1:
            turn.say("my_bookings" if listed else "nothing_booked")
        elif not listed:
            turn.say("nothing_booked_yet")
        return None


class CancellationForm(Form):
    kinds, is_correctable, undoes = ("booking", "period", *IDENTIFYING), False, True

    def take(self, details: Details) -> None:
        if details:  # A new description replaces the last one whole.
            self.request.update(dict.fromkeys(self.kinds), **details)

    def ask(self) -> str | None:
        found = _choose(self.turn, self.request, "which_booking")
        if not isinstance(found, Booking):
            return found
        self.booking = found
        self.request.update(details_of(found), booking=found.id)
        return "confirmed"

    def summarise(self) -> None:
        self.turn.say("confirm_cancellation", **describe(self.turn, self.booking))

    def commit(self) -> None:
        cancel(self.turn.card, self.booking.id)
        self.turn.say("cancelled", **describe(self.turn, self.booking))
        for waiting in self.turn.requests[1:2]:  # `y hazme otra` is for the same facility
            if waiting["intent"] == "facility_book":
                waiting.setdefault("facility", self.booking.facility)


class MoveForm(BookingForm):
    """Until the booking is known, `old` describes it and `new` holds what is to change."""

    kinds, continued_by, undoes = ("booking", *BookingForm.kinds), ("facility_book",), True

    def read(self, wish: Clause) -> list[Details]:
        if self.request.get("booking"):
            return super().read(wish)[:1]
        old, new = {}, {kind: values[-1] for kind in BookingForm.kinds if (values := wish.values(kind))}
        for kind in ("booking", *IDENTIFYING):
            values = wish.values(kind)
            if tagged := wish.values(kind, "old"):
                old[kind] = tagged[0]
            elif len(values) > 1 or (values and (kind in ("booking", "facility") or self.turn.asked == "booking")):
                old[kind] = values[0]
                new = {key: value for key, value in new.items() if key != kind or len(values) > 1}
        return [{key: value for key, value in (("old", old), ("new", new)) if value}]

    def ask(self) -> str | None:
        request, known = self.request, self.request.get("booking")
        found = _choose(self.turn, {"booking": known} if known else request.setdefault("old", {}), "which_to_move")
        if not isinstance(found, Booking):
            if found == "booking":
                request.pop("booking", None)
            return found
        self.booking = found
        if not known:
            request.update(details_of(found), booking=found.id)
            self.take(request.pop("new", {}))
        if missing := self.ask_details():
            return missing
        if (request["facility"], self.starts()[0]) == (found.facility, found.starts):
            self.turn.say("move_to_when", **describe(self.turn, found))
            return "correction"
        return "confirmed"

    def summarise(self) -> None:
        self.turn.say("confirm_move", old=self.turn.in_words(details_of(self.booking)), **self.described())

    def commit(self) -> None:
        turn = self.turn
        booking = move(turn.town, turn.card, self.booking.id, self.request["facility"], self.starts()[0])
        turn.say("moved", **describe(turn, booking))
        turn.topic["about"] = {"booking": booking.id}


def list_held(turn: Turn) -> list[list[Any]]:
    """Say a line for each booking and course, and return their kinds and keys."""
    bookings, courses = upcoming_bookings(turn.card, turn.now), courses_of(turn.town, turn.card)
    for each in bookings:
        turn.say("booking_line", **describe(turn, each))
    for course in courses:
        turn.say("enrolment_line", **turn.wording.course(turn.town.courses[course]))
    return [["booking", each.id] for each in bookings] + [["course", course] for course in courses]


def _choose(turn: Turn, description: Details, question: str) -> Booking | str | None:
    """The one booking that fits, or else what `Form.ask` returns."""
    if not turn.card:
        return ask_to_sign_in(turn)
    bookings = upcoming_bookings(turn.card, turn.now)
    if not bookings:
        turn.say("no_bookings")
        turn.topic["offered"] = "facility_book"
        return None
    meant = [booking for booking in bookings if _fits(description, booking)]
    if len(meant) == 1:
        return meant[0]
    if not meant:
        turn.say("no_such_booking")
    turn.offer(question, "booking", {each.id: turn.in_words(details_of(each)) for each in meant or bookings})
    return "booking"


def _fits(description: Details, booking: Booking) -> bool:
    own: Details = details_of(booking) | {"booking": booking.id}
    spans = [description.get(kind) or own["times"] for kind in ("times", "period")]
    return all(own["times"][0] in span for span in spans) and all(
        description.get(kind) in (None, own[kind]) for kind in ("booking", "facility", "day")
    )
