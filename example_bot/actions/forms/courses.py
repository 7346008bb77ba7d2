"""Enrolling in a course, and leaving one."""

from ..store.enrolments import courses_of, enrol, free_places, leave
from ..turn import Turn
from .procedure import Procedure
from .sign_in import ask_to_sign_in, take_card


class EnrolmentForm(Procedure):
    form, intent = "enrolment_form", "course_enrol"
    slots = ("course",)
    verbs = ("apunt", "inscrib", "izena")
    correctable = True

    def take_details(self, turn: Turn) -> bool:
        unknown = not turn.details.courses and bool(turn.entities("sport"))
        if unknown:
            turn.say("not_offered")
        return any([_take_course(turn), take_card(turn), unknown])

    def ask(self, turn: Turn) -> str | None:
        card, course, places = turn.card, turn.slots["course"], free_places(turn.town)
        if card and course in courses_of(turn.town, card):
            turn.say("already_enrolled", **_describe(turn))
            return None
        if places.get(course):
            return "confirmed" if card else ask_to_sign_in(turn)
        if course in places:
            turn.say("course_full", **_describe(turn))
        with_room = [key for key, free in places.items() if free]
        if not with_room:
            turn.say("all_courses_full")
            return None
        return _ask_course(turn, "which_course", with_room)

    def summarise(self, turn: Turn) -> None:
        turn.say("confirm_enrolment", **_describe(turn))

    def commit(self, turn: Turn) -> None:
        enrol(turn.town, turn.card, turn.slots["course"])
        turn.say("enrolled", **_describe(turn))


class LeavingForm(Procedure):
    form, intent = "leaving_form", "course_leave"
    slots = ("course",)
    verbs = ("baja", "borra", "quita", "utzi", "kendu")

    def take_details(self, turn: Turn) -> bool:
        return any([_take_course(turn), take_card(turn)])

    def ask(self, turn: Turn) -> str | None:
        if not turn.card:
            return ask_to_sign_in(turn)
        courses = courses_of(turn.town, turn.card)
        if not courses:
            turn.say("no_enrolments")
            return None
        if not turn.slots["course"] and len(courses) == 1:
            turn.slots["course"] = courses[0]
        if turn.slots["course"] in courses:
            return "confirmed"
        if turn.slots["course"]:
            turn.say("not_enrolled")
        return _ask_course(turn, "which_enrolment", courses)

    def summarise(self, turn: Turn) -> None:
        turn.say("confirm_leaving", **_describe(turn))

    def commit(self, turn: Turn) -> None:
        leave(turn.card, turn.slots["course"])
        turn.say("left", **_describe(turn))


def _take_course(turn: Turn) -> bool:
    """A sport with several groups leaves the slot empty, so that the user picks one."""
    named = turn.details.courses
    if named:
        turn.slots["course"] = named[0] if len(named) == 1 else None
    return bool(named)


def _ask_course(turn: Turn, question: str, courses: list[str]) -> str:
    turn.clear("course")
    turn.offer(question, "choice", {key: turn.wording.name(turn.town.courses, key) for key in courses})
    return "course"


def _describe(turn: Turn) -> dict[str, str]:
    return turn.wording.course(turn.town.courses[turn.slots["course"]])
