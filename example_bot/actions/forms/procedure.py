"""What every form does: take details, ask for the missing ones, show a summary, and commit."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from ..reading.message import AND, COURTESIES, NEGATION, REFUSALS, SURE, Clause, Details
from ..reading.scanner import Mention
from ..reading.vocabulary import example_words, is_example, words_in
from ..turn import Turn

# Whatever the classifier says, a message with one of these is no plain yes. `Venga, adiós` only takes leave.
DOUBT = re.compile(r"[?👎❌🤔]|\b(?:pero|otr[oa]s?|mejor|baina|beste\w*|hobe\w*)\b")
PARTING = re.compile(r"\b(?:venga|bueno|voy|tira|beno|banoa)\b")
AS_IT_IS = re.compile(r"\b(?:asi|horrela)\b")  # `Está bien así` may mean the booking, not the summary.
REASON = re.compile(r"\b(?:(?P<so>asi que|beraz)|porque|que(?= (?!sea)\w{4}))\b")
THUMBS_UP = re.compile(r"(?:👍[🏻-🏿]? ?)+")


@dataclass
class Form:
    turn: Turn
    request: Details  # the intent that started it, and the details so far. It is kept in the slot `requests`.

    kinds: ClassVar[tuple[str, ...]] = ()  # the details that it takes
    continued_by: ClassVar[tuple[str, ...]] = ()  # intents that go on with it, besides its own
    ended_by: ClassVar[str | None] = None  # the intent that would undo it, and so gives it up
    is_correctable: ClassVar[bool] = True  # whether a no asks what to change, or gives up
    undoes: ClassVar[bool] = False  # whether it takes away something that the user holds

    def read(self, wish: Clause) -> list[Details]:
        """The details of each thing that is asked for."""
        meant = [mention for kind in self.kinds for mention in self._meant(wish, kind)]
        return replace(wish, mentions=[replace(mention, role=None) for mention in meant]).each(self.kinds)

    def _meant(self, wish: Clause, kind: str) -> list[Mention]:
        """The extractor's roles, checked against the request: `old` also falls on a booking to cancel."""
        found = [mention for mention in wish.mentions if mention.kind == kind]
        between = wish.text[found[0].end - wish.start : found[-1].start - wish.start] if found else ""
        if (reason := REASON.search(between)) and not NEGATION.search(
            wish.text
        ):  # The extractor often has `aside` the wrong way round here.
            return found[-1:] if reason["so"] else found[:1]
        if "," in between and re.search(r"(?: eta|lako)\W*$", wish.text):  # Basque ends a reason so.
            return [m for m in found if not m.role][:1]
        found = [mention for mention in found if mention.role != "aside"]
        wanted, new = [m for m in found if not m.role], [m for m in found if not self.has(kind, m.value)]
        is_negative = NEGATION.search(wish.text)
        if all(mention.value == found[0].value for mention in found):
            return wanted if self.is_correctable and (is_negative or not new) else found
        if len(new) == 1 and (not is_negative or wanted in ([], found)):  # `a las siete mejor que a las seis`
            return new
        if len(wanted) == 1 and is_negative:
            return wanted
        if re.search(rf"\b{AND}\b", between) or not found[0].end:  # Those picked from a list have no place.
            return found
        if kind in ("day", "times") and wanted != found[:1]:
            self.turn.say(f"which_of_{kind}")
            return []
        return (wanted or found)[:1]

    def take(self, details: Details) -> None:
        self.request.update(details)

    def ask(self) -> str | None:
        """Check the details, drop those that cannot be, and ask for the first one missing.

        Returns that detail; `confirmed`, still unasked, when none is missing; None when the form has ended.
        """
        raise NotImplementedError

    def summarise(self) -> None:
        """Ask for the user's yes."""

    def commit(self) -> None:
        """Do the work and say so, or raise `Refused`."""

    def differs(self, clause: Clause) -> bool:
        """Whether it has a detail that the request lacks, or turns down one that it has."""
        return any(
            m.kind in (*self.kinds, "unknown", "several") and self.has(m.kind, m.value) == (m.role == "old")
            for m in clause.mentions
            if m.role != "aside"
        )

    def has(self, kind: str, value: object) -> bool:
        own = self.request.get("times" if kind == "period" else kind)
        return bool(set(own or []) & set(value)) if isinstance(value, list) else value is not None and own == value

    def is_another_request(self, clause: Clause) -> bool:
        is_own = self.request["intent"].startswith(clause.subject) or clause.intent in self.continued_by
        return clause.is_added and clause.is_task and not is_own

    def is_agreed(self) -> bool:
        """Whether it has a yes, and every other clause repeats the request, is a courtesy or adds another request.

        The classifier takes many a short phrase for a yes, so each word must also be in the examples of its intent.
        """
        message, intent, agreed = self.turn.message, self.request["intent"], False
        if THUMBS_UP.fullmatch(message.whole.text):
            return True
        if DOUBT.search(message.whole.text) or message.whole.intent in REFUSALS:
            return False
        for clause in message.clauses:
            if agreed and self.is_another_request(clause):
                continue
            if self.differs(clause) or NEGATION.search(clause.text):
                return False
            if message.says("goodbye") and PARTING.search(clause.text):
                return False
            if self.undoes and AS_IT_IS.search(clause.text):
                return False
            if clause.is_task and clause.values("day"):  # `vale, mañana reservo`
                return False
            is_fitting = clause.intent in ("affirm", intent, *COURTESIES)
            known = example_words("affirm", "greet", clause.intent if is_fitting else "affirm")
            stems = tuple(word[:5] for word in known if len(word) > 5 and clause.intent == intent)  # `reservarla`
            unknown = [word for word in words_in(clause.without(*self.kinds)) - known if not word.startswith(stems)]
            if any(len(word) > 3 or not clause.is_bare for word in unknown) or (clause.is_task and not is_fitting):
                return False
            agreed |= clause.intent == "affirm" and clause.confidence >= SURE and not clause.is_bare
            agreed |= clause.intent in COURTESIES and is_example(clause.text.split(" ")[0], "affirm")  # `sí gracias`
        return agreed
