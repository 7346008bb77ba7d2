"""Answers to questions, from town.yml and the database."""

from datetime import timedelta

from .store.enrolments import free_places
from .turn import Turn, TurnAction

HOLIDAYS_SHOWN = 3


class Answer(TurnAction):
    """Sends the response named after the intent, which may hold the town's contact details."""

    action_name = "action_answer"

    def act(self, turn: Turn) -> None:
        turn.say(turn.intent)


class ShowFares(TurnAction):
    action_name = "action_show_fares"

    def act(self, turn: Turn) -> None:
        for fare in turn.town.fares.values():
            turn.say("fare_line", fare=turn.wording.pick(fare.name), price=turn.wording.price(fare.price))
        if not turn.form:
            turn.say("card_price")


class ShowCourses(TurnAction):
    action_name = "action_show_courses"

    def act(self, turn: Turn) -> None:
        named = turn.details.courses
        if not named and turn.entities("sport"):
            turn.say("not_offered")
        elif not named and turn.form == "enrolment_form" and turn.intent != "course_catalogue":
            named = [key for key in turn.town.courses if key == turn.slots["course"]]
        places = free_places(turn.town)
        for key in named or turn.town.courses:
            line = "course_line" if places[key] else "full_course_line"
            line = "requirement_line" if turn.intent == "course_requirements" else line
            turn.say(line, places=str(places[key]), **turn.wording.course(turn.town.courses[key]))
        if not turn.form:
            turn.say("course_next_step")


class ShowHours(TurnAction):
    action_name = "action_show_hours"

    def act(self, turn: Turn) -> None:
        town, wording, day = turn.town, turn.wording, turn.details.day
        if day:
            turn.say("hours_on_day", day=wording.day(day))
        for key in facilities_in_question(turn):
            name = wording.name(town.facilities, key)
            if not day:
                turn.say("hours_line", facility=name, hours=wording.week(town.facilities[key].hours))
            elif hours := town.hours_on(key, day):
                turn.say("hours_line", facility=name, hours=wording.span(*hours))
            else:
                turn.say("closed_line", facility=name)
        year_ahead = (turn.now.date() + timedelta(days) for days in range(366))
        holidays = [day for day in year_ahead if town.is_holiday(day)][:HOLIDAYS_SHOWN]
        if holidays and not turn.form:
            turn.say("opening_hours", holidays=wording.dates(holidays))


class ShowPrices(TurnAction):
    action_name = "action_show_prices"

    def act(self, turn: Turn) -> None:
        # A bare "how much is it?" is about whatever the user is in the middle of.
        if not turn.details.facilities:
            if turn.form == "card_form":
                return ShowFares().act(turn)
            if turn.form == "enrolment_form" or turn.details.courses:
                return ShowCourses().act(turn)
        for key in facilities_in_question(turn):
            facility = turn.town.facilities[key]
            turn.say(
                "booking_price_line" if facility.courts else "entry_price_line",
                facility=turn.wording.pick(facility.name),
                price=turn.wording.price(facility.price),
                minutes=str(turn.town.booking_minutes),
            )
        if not turn.form:
            turn.say("facility_price")


def facilities_in_question(turn: Turn) -> list[str]:
    being_booked = [
        key for key in turn.town.facilities if turn.form == "booking_form" and key == turn.slots["facility"]
    ]
    return turn.details.facilities or being_booked or list(turn.town.facilities)
