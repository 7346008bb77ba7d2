"""One call from Rasa: what the user said, the slots, and the replies to send."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from .reading.details import Details, read_details
from .sealing import CHANNEL, TYPED, seal, unseal
from .store.cards import signed_in_card
from .town import Item, load_town
from .wording import LANGUAGES, Wording

Event = dict[str, Any]

LONGEST_TEXT = 1000  # The chat refuses more. From another channel, the rest is not read.
# The intents that say nothing of what the user wants.
UNCLEAR = ("nlu_fallback", "inform")
PASS_DETAILS_ON = ("action_offer_guesses", "action_show_courses", "action_show_hours", "action_show_prices")


class Turn:
    def __init__(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> None:
        self.dispatcher, self.tracker, self.domain = dispatcher, tracker, domain
        self.town = load_town()
        self.now = self.town.now()
        self.slots: dict[str, Any] = dict(tracker.slots)
        self.asked: str | None = self.slots.get("requested_slot")
        self.form: str | None = tracker.active_loop_name
        self.wording = Wording(self.slots["language"] if self.slots.get("language") in LANGUAGES else LANGUAGES[0])
        intent = tracker.latest_message.get("intent") or {}
        self.intent: str = intent.get("name") or "nlu_fallback"
        self.confidence: float = intent.get("confidence") or 0.0

    @cached_property
    def _message(self) -> dict[str, Any]:
        """The user's message. For a button under a guess or an answer, the details are in the one before."""
        latest, events = self.tracker.latest_message, self.tracker.events
        if not _is_payload(latest) or latest.get("entities"):
            return latest
        places = [place for place, event in enumerate(events) if event["event"] == "user"][-2:]
        between = events[places[0] : places[-1]] if places else []
        # If a form stepped aside for that answer, the button may be the form's own.
        in_form = any(event["event"] == "action_execution_rejected" for event in between)
        if not in_form and any(event.get("name") in PASS_DETAILS_ON for event in between):
            return between[0]["parse_data"]
        return latest

    @cached_property
    def text(self) -> str:
        """What was typed, or a button's values. Entity values come from the client: they are read like any text."""
        if _is_payload(self._message):
            return " ".join(self.entities("sport", "facility", "day", "time", "card_number"))[:LONGEST_TEXT]
        if typed := (self._message.get("metadata") or {}).get(TYPED):
            return unseal(str(typed), self.tracker.sender_id)[:LONGEST_TEXT]
        return (self._message.get("text") or "")[:LONGEST_TEXT]

    @cached_property
    def details(self) -> Details:
        details = read_details(self.text, self.town, self.now.date(), self.asked)
        details.facilities = details.facilities or self._keys_of(self.town.facilities)
        details.courses = details.courses or self._keys_of(self.town.courses)
        details.fares = details.fares or self._keys_of(self.town.fares)
        return details

    def _keys_of(self, items: Mapping[str, Item]) -> list[str]:
        """Buttons, and the synonyms in the training data, give town.yml's own keys."""
        return [key for key in self.entities("choice", "sport", "facility") if key in items][-1:]

    @cached_property
    def card(self) -> str:
        """The card whose PIN the user has given, or "". Read it only after the message's details are taken."""
        return signed_in_card(self.slots["session"]) or ""

    @property
    def question_id(self) -> str | None:
        """Names the bot's last message before the user's. Two answers to one question share it."""
        earlier = dropwhile(lambda event: event["event"] != "user", reversed(self.tracker.events))
        return next((f"{self.tracker.sender_id} {e['timestamp']}" for e in earlier if e["event"] == "bot"), None)

    def confidential(self, text: str) -> str:
        """For a reply that Rasa must not keep. Only the chat channel can open what is sealed."""
        return seal(text, self.tracker.sender_id) if self.tracker.get_latest_input_channel() == CHANNEL else text

    def entities(self, *names: str) -> list[str]:
        return [str(found.get("value")) for found in self._message.get("entities") or [] if found["entity"] in names]

    def since_message(self, *kinds: str) -> bool:
        """Whether an event of these kinds has come after the user's message."""
        recent = takewhile(lambda event: event["event"] != "user", reversed(self.tracker.events))
        return any(event["event"] in kinds for event in recent)

    def say(self, response: str, /, **values: str) -> None:
        self.offer(response, "choice", {}, **values)

    def offer(self, response: str, entity: str, titles: Mapping[str, str], /, **values: str) -> None:
        """Send `utter_<response>`, with a button for each of the entity's values in `titles`."""
        buttons = [{"title": titles[value], "payload": f"/inform{json.dumps({entity: value})}"} for value in titles]
        contact = self.town.dict(include={"service", "phone", "email", "address"})
        self.dispatcher.utter_message(response=f"utter_{response}", buttons=buttons, **contact, **values)

    def clear(self, *slots: str) -> None:
        self.slots.update(dict.fromkeys(slots))

    def changed_slots(self) -> dict[str, Any]:
        return {name: value for name, value in self.slots.items() if value != self.tracker.slots.get(name)}


class TurnAction(Action, ABC):
    """An action that works on a `Turn`. Changes to `turn.slots` reach Rasa by themselves."""

    action_name: str

    def name(self) -> str:
        return self.action_name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: dict[str, Any]) -> list[Event]:
        turn = Turn(dispatcher, tracker, domain)
        # In a thread, so that waiting for the database or hashing a PIN holds up no other conversation.
        events = await asyncio.to_thread(self.act, turn)
        return [*(SlotSet(name, value) for name, value in turn.changed_slots().items()), *(events or [])]

    @abstractmethod
    def act(self, turn: Turn) -> list[Event] | None: ...


def _is_payload(message: dict[str, Any]) -> bool:
    return (message.get("text") or "").startswith("/")
