"""Enrolling in a course, and leaving one."""

from ..store.cards import holder_of
from ..store.enrolments import courses_of, enrol, free_places, leave
from .procedure import Form
from .sign_in import ask_to_sign_in


class CourseForm(Form):
    kinds = ("course",)

    def say(self, response: str) -> None:
        turn = self.turn
        course = turn.wording.course(turn.town.courses[self.request["course"]])
        turn.say(response, holder=holder_of(turn.card) if turn.card else "", **course)

    def ask_course(self, question: str, courses: list[str]) -> str:
        turn = self.turn
        self.request.pop("course", None)
        turn.offer(question, "course", {key: turn.wording.name(turn.town.courses, key) for key in courses})
        return "course"


class EnrolmentForm(CourseForm):
    continued_by, ended_by = ("course_change",), "course_leave"

    def ask(self) -> str | None:
        turn, course = self.turn, self.request.get("course", "")
        places = free_places(turn.town)
        if turn.card and course in courses_of(turn.town, turn.card):
            self.say("already_enrolled")
            return None
        if places.get(course):
            return "confirmed" if turn.card else ask_to_sign_in(turn)
        if course in places:
            self.say("course_full")
        if with_room := [key for key, free in places.items() if free]:
            return self.ask_course("which_course", with_room)
        turn.say("all_courses_full")
        return None

    def summarise(self) -> None:
        self.say("confirm_enrolment")

    def commit(self) -> None:
        enrol(self.turn.town, self.turn.card, self.request["course"])
        self.say("enrolled")


class LeavingForm(CourseForm):
    continued_by, is_correctable, undoes = ("card_cancel",), False, True  # `dame de baja` does not say from what

    def ask(self) -> str | None:
        turn = self.turn
        if not turn.card:
            return ask_to_sign_in(turn)
        courses = courses_of(turn.town, turn.card)
        if not courses:
            turn.say("no_enrolments")
            return None
        if not self.request.get("course") and len(courses) == 1:
            self.request["course"] = courses[0]
        if self.request.get("course") in courses:
            return "confirmed"
        if self.request.get("course"):
            turn.say("not_enrolled")
        return self.ask_course("which_enrolment", courses)

    def summarise(self) -> None:
        self.say("confirm_leaving")

    def commit(self) -> None:
        leave(self.turn.card, self.request["course"])
        self.say("left")
