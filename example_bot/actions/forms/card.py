"""Applying for a card."""

from itertools import dropwhile, takewhile

from rasa_sdk.events import FollowupAction

from ..reading.names import read_full_name
from ..store.cards import issue_card, sign_in, sign_out
from ..turn import UNCLEAR, Event, Turn
from ..wording import LANGUAGES
from .procedure import SURE, Procedure

# The forms that go on by themselves once the user, who had no card, has one.
RESUMED = ("booking_form", "enrolment_form")
# What a name tends to be taken for.
MISTAKEN_FOR = ("out_of_scope", "contact_staff", "card_change_details")


class CardForm(Procedure):
    form, intent = "card_form", "card_apply"
    slots = ("holder", "fare")
    verbs = ("haz", "tarjeta", "egin", "txartel")
    correctable = True

    def act(self, turn: Turn) -> list[Event]:
        name, language = read_full_name(turn.text), _language_before_message(turn)
        is_name_alone = name and not name.introduced and not turn.since_message("active_loop") and _holder(turn)
        if is_name_alone and turn.slots["language"] != language:
            # The detector takes `juan antonio perez garcia` for a Spanish sentence.
            # Rasa words replies before it sets slots, so ask in a second pass.
            turn.slots.update(holder=_holder(turn), language=language)
            return [FollowupAction(self.form)]
        return super().act(turn)

    def form_to_resume(self, turn: Turn) -> str | None:
        forms = [event["name"] for event in turn.tracker.events if event["event"] == "active_loop"]
        return forms[-2] if len(forms) > 1 and forms[-2] in RESUMED else None

    def is_bare(self, turn: Turn) -> bool:
        names_a_fare = turn.asked == "fare" and turn.details.fares and "?" not in turn.text  # `estoy en paro`
        return bool(turn.details.is_bare or names_a_fare or _holder(turn))

    def take_details(self, turn: Turn) -> bool:
        holder = _holder(turn)
        fares = [fare for fare in turn.details.fares if not (holder and turn.asked == "holder")]  # Ana Mayor
        if holder:
            turn.slots["holder"] = holder
        if fares:
            turn.slots["fare"] = fares[0]
        return bool(holder or fares)

    def ask(self, turn: Turn) -> str | None:
        wording, fares = turn.wording, turn.town.fares
        if not turn.slots["holder"]:
            turn.say("which_name")
            return "holder"
        if turn.slots["fare"] not in fares:
            titles = {key: f"{wording.pick(fare.name)}: {wording.price(fare.price)}" for key, fare in fares.items()}
            turn.offer("which_fare", "choice", titles)
            return "fare"
        return "confirmed"

    def summarise(self, turn: Turn) -> None:
        wording, fare = turn.wording, turn.town.fares[turn.slots["fare"]]
        turn.say(
            "confirm_card", holder=turn.slots["holder"], fare=wording.pick(fare.name), price=wording.price(fare.price)
        )

    def commit(self, turn: Turn) -> None:
        number, pin = issue_card(turn.slots["holder"], turn.slots["fare"])
        sign_out(turn.slots["session"])
        turn.slots.update(card_number=number, session=sign_in(number, pin))
        turn.say("card_issued", card=number, pin=turn.confidential(pin))


def _holder(turn: Turn) -> str | None:
    """Capitals make a name, whatever the intent. Without them, the message must be nothing else."""
    name, details = read_full_name(turn.text), turn.details
    if not name or not (name.introduced or turn.asked):
        return None
    if name.capitalised:
        return name.text
    is_other_detail = details.slot_named or (details.fares and name.introduced)  # `soy estudiante de grado`
    is_request = turn.intent not in (*UNCLEAR, *MISTAKEN_FOR) and turn.confidence >= SURE
    is_expected = turn.asked and (name.introduced or turn.asked in ("holder", "correction"))
    return name.text if is_expected and not is_other_detail and not is_request else None


def _language_before_message(turn: Turn) -> str:
    earlier = dropwhile(lambda event: event["event"] != "user", reversed(turn.tracker.events))
    session = takewhile(lambda event: event["event"] not in ("session_started", "restart"), earlier)
    return next((e["value"] for e in session if e["event"] == "slot" and e["name"] == "language"), LANGUAGES[0])
