"""Rasa's actions. One answers every message, since a rule sees one intent and a message may hold several."""

import asyncio
from dataclasses import replace
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from .agenda import FORMS, apply_to, drop, go_on, in_hand, queue, start
from .answers import answer
from .forms.held import list_held
from .forms.sign_in import take_card
from .reading.message import SURE, UNDERSTOOD, Clause, Details
from .reading.scanner import Mention
from .store.cards import sign_out
from .turn import Turn
from .wording import LANGUAGES

LIKELY = 0.4  # the least confidence that starts a form


class Respond(Action):
    def name(self) -> str:
        return "action_respond"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        turn = Turn(dispatcher, tracker)
        # In a thread, so that waiting for the database or hashing a PIN holds up no other conversation.
        await asyncio.to_thread(respond, turn)
        slots = turn.slots | {"requests": turn.requests, "topic": turn.topic}
        return [SlotSet(name, value) for name, value in slots.items() if value != tracker.slots.get(name)]


class ChangeLanguage(Action):
    """It runs first, as Rasa words an action's replies before it sets that action's slots."""

    def name(self) -> str:
        return "action_change_language"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        return [SlotSet(slot, code) for code in _requested(tracker)[:1] for slot in ("language", "requested_language")]


def _requested(tracker: Tracker) -> list[str]:
    return [code for code in tracker.get_latest_entity_values("requested_language") if code in LANGUAGES]


def respond(turn: Turn) -> None:
    message, gave_card, form = turn.message, take_card(turn), in_hand(turn)
    _resolve_positions(turn)
    wishes = message.wishes()
    if form and turn.asked == "confirmed" and form.is_agreed():
        if not go_on(turn, agreed=True):
            return
        wishes = [clause for clause in message.clauses if form.is_another_request(clause)]
        is_leaving, form = message.says("goodbye") and not (wishes or turn.requests), None
    else:  # After `vale, adiós` at a summary, the bot asks rather than lose the request.
        has_more = any(clause.is_task or clause.is_bare for clause in message.clauses)
        is_leaving = message.says("goodbye", least=SURE) and not has_more and not (form and message.says("affirm"))
        is_leaving &= message.whole.intent in ("goodbye", "affirm", "thanks", "deny", "stop", "hesitate")
    if is_leaving:
        drop(turn, len(turn.requests))
        sign_out(turn.slots["session"])
        turn.slots.update(session=None, card_number=None)
        turn.say("goodbye")

    started: list[Details] = []
    for wish in () if is_leaving else wishes:
        if form and form.request in turn.requests[:1] and not started and apply_to(form, wish, gave_card):
            continue
        wish = wish if form else _follow_up(turn, wish)
        if wish.intent in FORMS:
            started += start(turn, wish)
        else:
            _reply(turn, wish)
    queue(turn, started, is_added=any(wish.is_added for wish in wishes[:1]))
    go_on(turn)


def _resolve_positions(turn: Turn) -> None:
    """`La segunda` becomes what stood second in the last reply."""
    listed, message = turn.last_topic.get("listed", []), turn.message
    for clause in {id(each): each for each in (message.whole, *message.clauses)}.values():
        if clause.intent not in ("deny", "stop", "hesitate") or clause.is_bare:
            picked = [Mention(*each) for at in clause.values("position") for each in listed[slice(*at)]]
            clause.mentions = clause.mentions + picked


def _follow_up(turn: Turn, wish: Clause) -> Clause:
    """Outside a form, a yes or a bare detail takes its meaning from the last reply."""
    topic, message = turn.last_topic, turn.message
    if (picked := wish.values("intent")) and not wish.is_task:
        return replace(wish, intent=picked[0], text="", mentions=[])
    likeliest = (turn.tracker.latest_message.get("intent_ranking") or [])[1:2]
    for guess in likeliest if wish.intent == "nlu_fallback" else ():
        if guess["name"] in FORMS and guess["confidence"] >= LIKELY:  # A form shows what it understood before it acts.
            return replace(wish, intent=guess["name"])
    if wish.intent not in ("affirm", "inform", "nlu_fallback") and not wish.is_bare:
        return wish
    has_details = any(mention.kind != "detail" for mention in wish.mentions)
    is_pick = has_details and (wish.values("position") or "?" not in wish.text) and wish.intent != "nlu_fallback"
    is_yes = wish.intent == "affirm" and not message.says("thanks", "goodbye", "deny", "stop", "hesitate")
    if topic.get("offered") and (is_yes or (is_pick and topic.get("listed"))):
        offered = FORMS[topic["offered"]]
        if is_yes or any(m.kind in (*offered.kinds, "course") for m in wish.mentions):
            return replace(wish, intent=topic["offered"])
    if has_details and topic.get("question") and (wish.is_bare or wish.intent == "inform"):
        return replace(wish, intent=topic["question"])
    return wish


def _reply(turn: Turn, wish: Clause) -> None:
    if wish.intent in ("inform", "nlu_fallback") or (wish.confidence < UNDERSTOOD and not turn.last_topic):
        _offer_guesses(turn, wish)
    elif wish.intent == "affirm":  # It may be for a summary that the bot no longer has.
        turn.say("nothing_to_confirm")
        list_held(turn)
    elif wish.intent in ("deny", "stop", "hesitate"):
        turn.say("nothing_to_stop" if wish.intent == "stop" and not turn.last_topic else "anything_else")
    elif wish.intent == "change_language":
        turn.say("language_in_use" if _requested(turn.tracker) else "languages")
        if _requested(turn.tracker) and not turn.requests:  # The first buttons come again, in the new language.
            turn.say("help")
    else:
        answer(turn, wish)


def _offer_guesses(turn: Turn, wish: Clause) -> None:
    """The two likeliest intents. Details with no request, such as `pádel mañana`, say more than the ranking's tail."""
    about = turn.topic["about"] = wish.each(("facility", "course", "day", "times"))[0]
    when, likely = about.keys() & {"day", "times"}, []
    if wish.intent == "inform":
        likely += ["facility_book", "opening_hours"] if "facility" in about or when else []
        likely += ["course_enrol", "course_schedule"] if "course" in about else []
    elif "facility" in about and when:
        likely += ["facility_book"]
    likely[:0] = [clause.intent for clause in turn.message.clauses if len(turn.message.clauses) > 1]
    likely += [intent["name"] for intent in turn.tracker.latest_message.get("intent_ranking") or []]
    guesses = [name for name in dict.fromkeys([*likely, "facility_book", "course_catalogue"]) if name in turn.titles]
    turn.offer("guesses", "intent", {name: turn.titles[name] for name in guesses[:2]})
