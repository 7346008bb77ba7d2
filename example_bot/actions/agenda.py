"""The requests of a conversation: starting, correcting, queueing, committing and dropping them."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from .answers import answer
from .forms.booking import BookingForm, details_of
from .forms.card import CardForm
from .forms.courses import EnrolmentForm, LeavingForm
from .forms.held import CancellationForm, MoveForm, OverviewForm
from .forms.procedure import Form
from .reading.message import NO_TASK, SURE, Clause, Details
from .reading.scanner import Mention
from .store.bookings import upcoming_bookings
from .store.database import Refused
from .turn import Turn

FORMS: dict[str, type[Form]] = {
    "facility_book": BookingForm,
    "facility_cancel": CancellationForm,
    "facility_change": MoveForm,
    "my_bookings": OverviewForm,
    "course_enrol": EnrolmentForm,
    "course_leave": LeavingForm,
    "card_apply": CardForm,
}
DETOURS = ("my_bookings", "card_apply")  # The request in hand goes on after these.
MOST_REQUESTS = 6
RIVAL = 0.1  # the least confidence of a second reading


def in_hand(turn: Turn) -> Form | None:
    return FORMS[turn.requests[0]["intent"]](turn, turn.requests[0]) if turn.requests else None


def go_on(turn: Turn, agreed: bool = False) -> bool:
    """Ask the next question. Or, given a yes, commit and return True."""
    while form := in_hand(turn):
        # It is a move if the card holds that court that day.
        if turn.card and form.request.pop("may_be_a_move", False) and form.request.get("times"):
            old = {kind: form.request.get(kind) for kind in ("facility", "day")}
            if any(old.items() <= details_of(each).items() for each in upcoming_bookings(turn.card, turn.now)):
                turn.requests[0] = {"intent": "facility_change", "old": old, "new": {"times": form.request["times"]}}
                continue
        missing = form.ask()
        # A yes covers only what was shown, and checking may have changed a detail since.
        if agreed and missing == "confirmed" and turn.slots["shown"] == [turn.card, form.request]:
            with suppress(Refused):  # Another conversation came first. Checking again tells how.
                form.commit()
                del turn.requests[0]
                return True
            missing = form.ask()
        if form.request.pop("is_questioned", False) and missing == "confirmed":
            turn.say("what_to_change")
            missing = "correction"
        elif missing == "confirmed":
            form.summarise()
            turn.slots["shown"] = [turn.card, form.request]
        if missing:
            turn.slots["requested_slot"] = missing
            return False
        del turn.requests[0]
        agreed = False
    turn.slots["requested_slot"] = None
    return False


def apply_to(form: Form, wish: Clause, gave_card: bool) -> bool:
    """Apply the wish to the request in hand. False if it is about something else."""
    turn, message, request = form.turn, form.turn.message, form.request
    is_question, at_summary = "?" in wish.text, turn.asked in ("confirmed", "correction")
    if is_question and wish.intent in NO_TASK and turn.last_topic.get("question") and wish.mentions:
        answer(turn, replace(wish, intent=turn.last_topic["question"]))  # `¿y el domingo?`
        return True
    is_undoing = wish.intent == form.ended_by or (wish.intent == "facility_cancel" and len(wish.text.split()) == 1)
    if is_undoing and wish.text and wish.intent != request["intent"] and not wish.is_bare and not form.differs(wish):
        return _give_up(turn, 1)
    # The classifier cannot know what was asked: here `frontoian` and `estoy en paro` are answers.
    is_answer = wish.is_bare or (wish.values(turn.asked or "") and turn.asked in CardForm.kinds and not is_question)
    is_answer = is_answer or (gave_card and turn.asked in ("card_number", "session") and wish.intent not in FORMS)
    is_doubtful = wish.confidence < SURE and bool(wish.values("times") if is_question else wish.intent not in FORMS)
    if wish.intent not in (*NO_TASK, request["intent"], *form.continued_by) and not is_answer and not is_doubtful:
        return False

    if _take(form, wish) or gave_card:
        pass
    elif message.says("stop"):
        _give_up(turn, len(turn.requests))
    elif message.says("hesitate"):
        turn.say("take_your_time")
    elif message.says("deny") and turn.asked == "card_number":
        turn.say("card_needed")
    elif message.says("deny") and turn.asked == "confirmed" and form.is_correctable:
        request["is_questioned"] = True
    elif message.says("deny") and (at_summary or turn.asked in ("booking", "course", "facility")):
        _give_up(turn, 1)
    elif wish.intent == "affirm" and len(listed := turn.last_topic.get("listed", [])) == 1 and not at_summary:
        _take(form, replace(wish, mentions=[Mention(*listed[0])]))
    elif wish.intent == "nlu_fallback" and is_question:
        return False
    elif at_summary:
        turn.say("nothing_done_yet")
    elif (wish.intent in ("inform", "nlu_fallback", "deny") and turn.asked != "holder") or is_doubtful:
        turn.say("not_understood")
    return True


def _take(form: Form, wish: Clause) -> bool:
    """Put the wish's details in the request, and say which have changed. False if it has none."""
    turn, request, before = form.turn, form.request, deepcopy(form.request)
    replies = len(turn.dispatcher.messages)
    first, *others = form.read(wish)
    dropped = [m.kind for m in wish.mentions if m.role == "old" and form.has(m.kind, m.value) and m.kind not in first]
    if not first and not turn.message.says("affirm", "stop", "hesitate") and turn.asked in ("confirmed", "correction"):
        dropped += form.kinds if wish.values("detail") == ["which"] and not form.is_correctable else []  # `la otra`
        dropped += [kind for kind in wish.values("detail") if kind in form.kinds and form.is_correctable]
    for kind in dropped:
        request.pop(kind, None)
    _note_limits(form, wish, first)
    form.take(first)
    changed = {kind: request[kind] for kind in form.kinds if before.get(kind) and request.get(kind)}
    changed = {k: v for k, v in changed.items() if v != before[k] and not (k == "times" and set(v) <= set(before[k]))}
    if form.is_correctable and (words := turn.in_words(changed)):
        turn.say("changed", details=words)
    queue(turn, [_request(turn, before, details) for details in others], is_added=True)
    is_answer = first and turn.asked not in ("confirmed", "correction")
    return bool(is_answer or request != before or len(turn.dispatcher.messages) > replies)


def _note_limits(form: Form, wish: Clause, details: Details) -> None:
    """Say what the bot cannot do of what was asked."""
    turn, needed = form.turn, {"facility", "course"} & set(form.kinds)
    if needed and wish.values("unknown") and not needed & {*details, *details.get("old", ())}:
        turn.say("not_offered")
    if wish.values("several") and isinstance(form, BookingForm):
        turn.say("one_at_a_time", minutes=turn.town.booking_minutes)


def start(turn: Turn, wish: Clause) -> list[Details]:
    """A request for each thing that the wish names."""
    intent = wish.intent
    if intent == "facility_cancel" and wish.values("course") and not (wish.values("facility") + wish.values("booking")):
        intent = "course_leave"
    form = FORMS[intent](turn, {"intent": intent})
    # `Anúlala` and a button are about what was last spoken of. `Muévela al jueves` names only the news.
    is_move = intent == "facility_change"
    telling = ("facility", "booking") if is_move else (*form.kinds, "unknown")
    if len(wish.text.split()) <= 4 and not any(m.role or m.kind in telling for m in wish.mentions):
        about = turn.last_topic.get("about") or {"booking": turn.requests and turn.requests[0].get("booking")}
        kinds = ("booking",) if is_move else form.kinds
        wish = replace(wish, mentions=[*wish.mentions, *(Mention(k, v) for k, v in about.items() if v and k in kinds)])
    each = form.read(wish)
    _note_limits(form, wish, each[0])
    if (0, None) in wish.values("position") and not any(each) and not form.is_correctable:
        turn.say("one_by_one")
    ranking = turn.tracker.latest_message.get("intent_ranking") or []
    if intent == "facility_book" and any(r["name"] == "facility_change" and r["confidence"] >= RIVAL for r in ranking):
        form.request["may_be_a_move"] = True
    return [_request(turn, form.request, details) for details in each]


def _request(turn: Turn, base: Details, details: Details) -> Details:
    form = FORMS[base["intent"]](turn, deepcopy(base))
    form.take(details)
    return form.request


def queue(turn: Turn, started: list[Details], is_added: bool) -> None:
    """Every request that waits or is dropped is named."""
    if not started:
        return
    if is_added and turn.requests:
        turn.requests[1:1], waiting = started, started
    else:
        if started[0]["intent"] not in DETOURS:
            drop(turn, len(turn.requests))
        others = [request for request in turn.requests if request["intent"] != started[0]["intent"]]
        turn.requests[:], waiting = started + others, started[1:]
    for request in waiting:
        is_kept = any(request is kept for kept in turn.requests[:MOST_REQUESTS])
        turn.say("queued" if is_kept else "left_undone", request=_title(turn, request))
    del turn.requests[MOST_REQUESTS:]


def drop(turn: Turn, count: int) -> None:
    for request in turn.requests[:count]:
        turn.say("left_undone", request=_title(turn, request))
    del turn.requests[:count]


def _give_up(turn: Turn, count: int) -> bool:
    turn.say("given_up")
    del turn.requests[0]
    drop(turn, count - 1)
    return True


def _title(turn: Turn, request: Details) -> str:
    details = turn.in_words(request.get("old") or request)
    return turn.titles[request["intent"]] + (f" ({details})" if details else "")
