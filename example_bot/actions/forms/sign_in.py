"""Asking for a card and its PIN. The `card_number` slot proves nothing: only the session's token does."""

from ..store.cards import sign_in, sign_out
from ..store.database import Refused
from ..turn import Turn


def take_card(turn: Turn) -> bool:
    number, pin = turn.details.card_number, turn.details.pin
    if number and number != turn.slots["card_number"]:
        sign_out(turn.slots["session"])
        turn.slots.update(card_number=number, session=None)
    if not (pin and turn.slots["card_number"]):
        return bool(number)
    try:
        turn.slots["session"] = sign_in(turn.slots["card_number"], pin)
    except Refused as refusal:
        turn.say(refusal.reason, card=turn.slots["card_number"])
        if refusal.reason == "card_locked":
            turn.clear("card_number", "session")
    return True


def ask_to_sign_in(turn: Turn) -> str:
    if not turn.slots["card_number"]:
        turn.say("which_card")
        return "card_number"
    turn.say("which_pin")
    return "session"
