"""Answers to questions, from town.yml and the database. Any other intent gets the response named after it."""

from datetime import date, timedelta

from .reading.message import Clause, Details
from .store.enrolments import free_places
from .turn import Turn

HOLIDAYS_SHOWN = 3
ABOUT_COURSES = ("course_catalogue", "course_schedule", "course_price", "course_places", "course_requirements")


def answer(turn: Turn, wish: Clause) -> None:
    """A question that names nothing is about the last answer's subject, or else the request in hand."""
    intent, request = wish.intent, turn.requests[0] if turn.requests else {}
    facilities, courses = wish.values("facility"), wish.values("course")
    if intent == "other_hours" and facilities:
        intent = "opening_hours"
    if not (facilities or courses or wish.values("unknown")) and intent != "course_catalogue":
        about = turn.last_topic.get("about") or request
        subject = (turn.last_topic.get("question") or request.get("intent") or "").partition("_")[0]
        subject = subject or ("course" if about.get("course") and not about.get("facility") else "")
        is_short = len(wish.text.split()) <= 4  # `¿y cuánto cuesta?`, but not `¿cuánto cuesta alquilar una pista?`
        if intent == "facility_price" and is_short and subject in ("course", "card"):
            intent = f"{subject}_price"
        elif intent == "course_schedule" and subject in ("facility", "opening") and not wish.values("detail"):
            intent = "opening_hours"
        if is_short or request:
            facilities, courses = ([about[kind]] if about.get(kind) else [] for kind in ("facility", "course"))
    elif intent in ("facility_price", "opening_hours") and courses and not facilities:
        intent = "course_schedule"
    elif intent in ("course_price", "course_schedule") and facilities and not courses:
        intent = "facility_price" if intent == "course_price" else "opening_hours"

    day = next(filter(None, wish.values("day")), None)
    if intent in ABOUT_COURSES:
        if wish.values("unknown") and not courses:
            turn.say("not_offered")
        _show_courses(turn, intent, courses or list(turn.town.courses))
        _offer(turn, intent, "course_next_step", "course_enrol", {"course": courses})
    elif intent == "opening_hours":
        _show_hours(turn, facilities or list(turn.town.facilities), date.fromisoformat(day) if day else None)
        year_ahead = (turn.now.date() + timedelta(days) for days in range(366))
        holidays = turn.wording.dates([day for day in year_ahead if turn.town.is_holiday(day)][:HOLIDAYS_SHOWN])
        about = {"facility": facilities, "day": [day] if day else []}
        _offer(turn, intent, intent if holidays else None, None, about, holidays=holidays)
    elif intent == "facility_price":
        _show_prices(turn, facilities or list(turn.town.facilities))
        _offer(turn, intent, intent, "facility_book", {"facility": facilities})
    elif intent == "card_price":
        for fare in turn.town.fares.values():
            turn.say("fare_line", fare=turn.wording.pick(fare.name), price=turn.wording.price(fare.price))
        turn.topic["listed"] = [["fare", key] for key in turn.town.fares]
        _offer(turn, intent, intent, "card_apply", {})
    else:
        turn.say("out_of_scope" if intent.startswith("other_") else intent)


def _offer(turn: Turn, question: str, response: str | None, offered: str | None, named: Details, **values: str) -> None:
    """Remember the subject for a follow-up. Outside a form, close with the next step."""
    about = {kind: found[0] for kind, found in named.items() if len(found) == 1}
    turn.topic.update(question=question, about=about, offered=offered)
    if response and not turn.requests:
        turn.say(response, **values)


def _show_courses(turn: Turn, intent: str, courses: list[str]) -> None:
    places = free_places(turn.town)
    for key in courses:
        line = "course_line" if places[key] else "full_course_line"
        line = "requirement_line" if intent == "course_requirements" else line
        turn.say(line, places=places[key], **turn.wording.course(turn.town.courses[key]))
    turn.topic["listed"] = [["course", key] for key in courses]


def _show_hours(turn: Turn, facilities: list[str], day: date | None) -> None:
    town, wording = turn.town, turn.wording
    if day:
        turn.say("hours_on_day", day=wording.day(day))
    for key in facilities:
        name = wording.name(town.facilities, key)
        if not day:
            turn.say("hours_line", facility=name, hours=wording.week(town.facilities[key].hours))
        elif hours := town.hours_on(key, day):
            turn.say("hours_line", facility=name, hours=wording.span(*hours))
        else:
            turn.say("closed_line", facility=name)


def _show_prices(turn: Turn, facilities: list[str]) -> None:
    for facility in map(turn.town.facilities.__getitem__, facilities):
        turn.say(
            "booking_price_line" if facility.courts else "entry_price_line",
            facility=turn.wording.pick(facility.name),
            price=turn.wording.price(facility.price),
            minutes=turn.town.booking_minutes,
        )
