"""Cancelling a booking."""

from ..store.bookings import Booking, cancel, upcoming_bookings
from ..turn import Turn
from .booking import describe
from .procedure import Procedure
from .sign_in import ask_to_sign_in, take_card


class CancellationForm(Procedure):
    form, intent = "cancellation_form", "facility_cancel"
    slots = ("booking", "facility", "day", "times")  # the last three tell which booking is meant
    verbs = ("anul", "cancel", "quita", "reserva", "ezezta", "kendu", "erreserba")

    def take_details(self, turn: Turn) -> bool:
        details = turn.details
        described = {
            "booking": next(iter(turn.entities("choice")), None),
            "facility": next(iter(details.facilities), None),
            "day": details.day and details.day.isoformat(),
            "times": [f"{each:%H:%M}" for each in details.times] or None,
        }
        if any(described.values()):
            turn.slots.update(described)
        return take_card(turn) or any(described.values())

    def ask(self, turn: Turn) -> str | None:
        if not turn.card:
            return ask_to_sign_in(turn)
        bookings = upcoming_bookings(turn.card, turn.now)
        if not bookings:
            turn.say("no_bookings")
            return None
        meant = [booking for booking in bookings if _fits(turn, booking)]
        if len(meant) == 1:
            turn.slots["booking"] = str(meant[0].id)
            return "confirmed"
        if not meant:
            turn.say("no_such_booking")
            turn.clear(*self.slots)
        titles = {str(each.id): ", ".join(_describe(turn, each).values()) for each in meant or bookings}
        turn.offer("which_booking", "choice", titles)
        return "booking"

    def summarise(self, turn: Turn) -> None:
        for booking in _chosen(turn):
            turn.say("confirm_cancellation", **_describe(turn, booking))

    def commit(self, turn: Turn) -> None:
        chosen = _chosen(turn)
        cancel(turn.card, int(turn.slots["booking"]))
        turn.say("cancelled", **_describe(turn, chosen[0]))


def _fits(turn: Turn, booking: Booking) -> bool:
    slots, start = turn.slots, f"{booking.starts:%H:%M}"
    return (
        slots["booking"] in (None, str(booking.id))
        and slots["facility"] in (None, booking.facility)
        and slots["day"] in (None, booking.starts.date().isoformat())
        and start in (slots["times"] or [start])
    )


def _chosen(turn: Turn) -> list[Booking]:
    """The booking in the slot, or nothing if it has just been cancelled elsewhere."""
    return [booking for booking in upcoming_bookings(turn.card, turn.now) if _fits(turn, booking)]


def _describe(turn: Turn, booking: Booking) -> dict[str, str]:
    return describe(turn, booking.facility, booking.starts, booking.ends)
