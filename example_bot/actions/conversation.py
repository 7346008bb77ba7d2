"""Actions about the conversation itself: its language, doubts, giving up and leaving."""

from rasa_sdk.events import ActiveLoop

from .store.cards import sign_out
from .turn import Event, Turn, TurnAction
from .wording import LANGUAGES


class ChangeLanguage(TurnAction):
    action_name = "action_change_language"

    def act(self, turn: Turn) -> None:
        chosen = [code for code in turn.entities("requested_language") if code in LANGUAGES]
        if language := next(iter(chosen), None):
            turn.slots.update(language=language, requested_language=language)
        else:
            turn.say("languages")


class OfferGuesses(TurnAction):
    """Offers the two likeliest intents, with the titles that `utter_topics` gives them."""

    action_name = "action_offer_guesses"

    def act(self, turn: Turn) -> None:
        variations = turn.domain["responses"]["utter_topics"]
        by_language = {next((c["value"] for c in each.get("condition", [])), None): each for each in variations}
        topics = by_language.get(turn.wording.language, by_language[None])
        buttons = {button["payload"]: button for button in topics["buttons"]}

        guesses = [buttons[f"/{name}"] for name in dict.fromkeys(_likely_intents(turn)) if f"/{name}" in buttons]
        turn.dispatcher.utter_message(response="utter_guesses", buttons=guesses[:2])


def _likely_intents(turn: Turn) -> list[str]:
    """Details with no request, such as "pádel mañana", say more than the tail of the ranking does."""
    details, likely = turn.details, []
    when = details.day or details.times
    if turn.intent == "inform":
        likely += ["facility_book", "opening_hours"] if details.facilities or when else []
        likely += ["course_enrol", "course_schedule"] if details.courses else []
    elif details.facilities and when:
        likely += ["facility_book"]
    ranked = [intent["name"] for intent in turn.tracker.latest_message.get("intent_ranking") or []]
    return [*likely, *ranked, "facility_book", "course_catalogue"]


class GiveUp(TurnAction):
    action_name = "action_give_up"

    def act(self, turn: Turn) -> list[Event]:
        if not turn.form:
            turn.say("nothing_to_stop" if turn.intent == "stop" else "anything_else")
            return []
        turn.say("given_up")
        return end_form(turn)


class SayGoodbye(TurnAction):
    action_name = "action_say_goodbye"

    def act(self, turn: Turn) -> list[Event]:
        sign_out(turn.slots["session"])
        turn.clear("session", "card_number")
        turn.say("goodbye")
        return end_form(turn)


def end_form(turn: Turn) -> list[Event]:
    turn.clear("requested_slot", "paused_form")
    return [ActiveLoop(None)] if turn.form else []
