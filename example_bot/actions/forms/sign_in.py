"""Asking for a card and its PIN. The `card_number` slot proves nothing: only the session's token does."""

from ..store.cards import sign_in, sign_out
from ..store.database import Refused
from ..turn import Turn


def take_card(turn: Turn) -> bool:
    numbers, pins = ([m.value for m in turn.message.whole.mentions if m.kind == k] for k in ("card_number", "pin"))
    if numbers and numbers[-1] != turn.slots["card_number"]:
        sign_out(turn.slots["session"])
        turn.slots.update(card_number=numbers[-1], session=None)
    if not (pins and turn.slots["card_number"]):
        return bool(numbers)
    try:
        turn.slots["session"] = sign_in(turn.slots["card_number"], pins[-1])
    except Refused as refusal:
        turn.say(refusal.reason, card=turn.slots["card_number"])
        if refusal.reason == "card_locked":
            turn.slots.update(card_number=None, session=None)
    return True


def ask_to_sign_in(turn: Turn) -> str:
    turn.say("which_pin" if turn.slots["card_number"] else "which_card")
    return "session" if turn.slots["card_number"] else "card_number"
