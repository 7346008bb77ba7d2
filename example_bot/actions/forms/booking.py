"""Booking a facility."""

from datetime import date, datetime, time, timedelta

from ..reading.replies import rules_out
from ..store.bookings import book, free_starts, upcoming_bookings
from ..turn import Turn
from .procedure import Procedure
from .sign_in import ask_to_sign_in, take_card

DAYS_OFFERED = 6


class BookingForm(Procedure):
    form, intent = "booking_form", "facility_book"
    slots = ("facility", "day", "times")
    verbs = ("reserv", "haz", "erreserba", "egin")
    correctable = True

    def take_details(self, turn: Turn) -> bool:
        details = turn.details
        if (details.day or details.times) and rules_out(turn.text):
            turn.clear("times" if details.times else "day")
            return True
        unknown = not details.facilities and not turn.slots["facility"] and turn.entities("sport")
        if unknown:
            turn.say("not_offered")
        if details.facilities:
            turn.slots["facility"] = details.facilities[0]
        if details.day:
            turn.slots["day"] = details.day.isoformat()
        if details.times:
            times = [f"{each:%H:%M}" for each in details.times]
            # "De la noche" picks among the readings of an earlier "a las nueve".
            narrowed = [] if details.names_an_hour else [each for each in turn.slots["times"] or [] if each in times]
            turn.slots["times"] = narrowed or times
        for part in details.impossible:
            turn.say(f"no_such_{part}")
            turn.clear("day" if part == "day" else "times")
        return any([take_card(turn), unknown, details.facilities, details.day, details.times, details.impossible])

    def ask(self, turn: Turn) -> str | None:
        if missing := _ask_facility(turn) or _ask_day(turn) or _ask_time(turn):
            return missing
        if not turn.card:
            return ask_to_sign_in(turn)
        if len(upcoming_bookings(turn.card, turn.now)) >= turn.town.bookings_per_card:
            turn.say("too_many_bookings", limit=str(turn.town.bookings_per_card))
            return None
        return "confirmed"

    def summarise(self, turn: Turn) -> None:
        facility, start = turn.slots["facility"], _starts_meant(turn)[0]
        price = turn.wording.price(turn.town.facilities[facility].price)
        turn.say("confirm_booking", price=price, **describe(turn, facility, start, start + turn.town.booking_length))

    def commit(self, turn: Turn) -> None:
        booking = book(turn.town, turn.card, turn.slots["facility"], _starts_meant(turn)[0], turn.now, turn.question_id)
        turn.say("booked", court=str(booking.court), **describe(turn, booking.facility, booking.starts, booking.ends))


def describe(turn: Turn, facility: str, starts: datetime, ends: datetime) -> dict[str, str]:
    return {
        "facility": turn.wording.name(turn.town.facilities, facility),
        "day": turn.wording.day(starts.date()),
        "time": turn.wording.span(starts.time(), ends.time()),
    }


def _ask_facility(turn: Turn) -> str | None:
    facilities = turn.town.facilities
    bookable = {key: turn.wording.pick(facility.name) for key, facility in facilities.items() if facility.courts}
    if turn.slots["facility"] in bookable:
        return None
    if turn.slots["facility"] in facilities:
        turn.say("no_booking_needed", facility=turn.wording.name(facilities, turn.slots["facility"]))
    turn.clear("facility")
    turn.offer("which_facility", "choice", bookable)
    return "facility"


def _ask_day(turn: Turn) -> str | None:
    today = turn.now.date()
    last_day = today + timedelta(turn.town.booking_days_ahead)
    if turn.slots["day"]:
        day = date.fromisoformat(turn.slots["day"])
        if day < today:
            turn.say("day_past", day=turn.wording.day(day))
        elif day > last_day:
            turn.say("day_too_far", day=turn.wording.day(last_day))
        elif not turn.town.hours_on(turn.slots["facility"], day):
            turn.say("day_closed", day=turn.wording.day(day))
        elif not _free_on(turn, day):
            turn.say("day_full", day=turn.wording.day(day))
        else:
            return None
        turn.clear("day")
    days = [today + timedelta(ahead) for ahead in range(min(DAYS_OFFERED, turn.town.booking_days_ahead + 1))]
    turn.offer("which_day", "day", {day.isoformat(): turn.wording.day(day) for day in days if _free_on(turn, day)})
    return "day"


def _ask_time(turn: Turn) -> str | None:
    town, facility, day = turn.town, turn.slots["facility"], date.fromisoformat(turn.slots["day"])
    free, meant = _free_on(turn, day), _starts_meant(turn)
    while_open = [start for start in meant if town.is_open_for(facility, start)]
    to_come = [start for start in while_open if start > turn.now]
    offered = [start for start in to_come if start in free]
    # Opening hours may settle which seven o'clock is meant. Other people's bookings may not.
    if len(to_come) == 1 and offered:
        turn.slots["times"] = [f"{offered[0]:%H:%M}"]
        return None
    if meant and not offered:
        turn.clear("times")
        if not while_open and (hours := town.hours_on(facility, day)):
            turn.say("time_closed", hours=turn.wording.span(*hours), minutes=str(town.booking_minutes))
        elif not to_come:
            turn.say("time_past")
        else:
            turn.say("time_taken" if to_come[0] in town.starts_on(facility, day) else "time_off_grid")
    offered = offered or [start for start in free if not start.minute] or free
    choices = {f"{start:%H:%M}": f"{start:%H:%M}" for start in offered}
    name = turn.wording.name(town.facilities, facility)
    turn.offer("which_time", "time", choices, facility=name, day=turn.wording.day(day))
    return "times"


def _starts_meant(turn: Turn) -> list[datetime]:
    day = date.fromisoformat(turn.slots["day"])
    return [datetime.combine(day, time.fromisoformat(each)) for each in turn.slots["times"] or []]


def _free_on(turn: Turn, day: date) -> list[datetime]:
    starts = [start for start in turn.town.starts_on(turn.slots["facility"], day) if start > turn.now]
    return free_starts(turn.town, turn.slots["facility"], starts)
