"""Showing a card's bookings and courses."""

from ..store.bookings import upcoming_bookings
from ..store.enrolments import courses_of
from ..turn import Turn
from .booking import describe
from .procedure import Procedure
from .sign_in import ask_to_sign_in, take_card


class OverviewForm(Procedure):
    form, intent = "overview_form", "my_bookings"

    def take_details(self, turn: Turn) -> bool:
        return take_card(turn)

    def ask(self, turn: Turn) -> str | None:
        if not turn.card:
            return ask_to_sign_in(turn)
        bookings, courses = upcoming_bookings(turn.card, turn.now), courses_of(turn.town, turn.card)
        for each in bookings:
            turn.say("booking_line", court=str(each.court), **describe(turn, each.facility, each.starts, each.ends))
        for course in courses:
            turn.say("enrolment_line", **turn.wording.course(turn.town.courses[course]))
        turn.say("my_bookings" if bookings or courses else "nothing_booked")
        return None
