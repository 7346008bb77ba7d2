"""One call from Rasa: what the user said, the slots, and the replies to send."""

import json
from collections.abc import Mapping
from copy import deepcopy
from datetime import date
from functools import cache
from itertools import dropwhile
from typing import Any

from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher
from ruamel.yaml import YAML

from .reading.message import Details, read_message
from .sealing import CHANNEL, TYPED, seal, unseal
from .store.cards import signed_in_card
from .town import BOT_FOLDER, load_town
from .wording import LANGUAGES, Wording

LONGEST_TEXT = 1000  # The chat refuses more. From another channel, the rest is not read.


class Turn:
    def __init__(self, dispatcher: CollectingDispatcher, tracker: Tracker) -> None:
        self.dispatcher, self.tracker, self.town = dispatcher, tracker, load_town()
        self.now = self.town.now()
        self.slots: dict[str, Any] = deepcopy(tracker.slots)
        self.wording = Wording(self.slots["language"] if self.slots.get("language") in LANGUAGES else LANGUAGES[0])
        self.asked: str | None = self.slots["requested_slot"]
        self.requests: list[Details] = self.slots["requests"] or []  # the first is in hand, and the rest wait
        # Of the last reply and of this one: the `question` answered, the details it was `about`, the things `listed`
        # and the intent `offered`.
        self.last_topic: dict[str, Any] = self.slots["topic"] or {}
        self.topic: dict[str, Any] = {}

        parse = tracker.latest_message
        typed = (parse.get("metadata") or {}).get(TYPED)
        text = unseal(str(typed), tracker.sender_id) if typed else parse.get("text") or ""
        expected = self.asked or next((kind for kind, _ in self.last_topic.get("listed", [])), None)
        self.message = read_message(parse, text[:LONGEST_TEXT], self.town, self.now.date(), expected)

    @property
    def card(self) -> str:
        """The card whose PIN the user has given, or ""."""
        return signed_in_card(self.slots["session"]) or ""

    @property
    def question_id(self) -> str | None:
        """Names the bot's last message before the user's. Two answers to one question share it."""
        earlier = dropwhile(lambda event: event["event"] != "user", reversed(self.tracker.events))
        return next((f"{self.tracker.sender_id} {e['timestamp']}" for e in earlier if e["event"] == "bot"), None)

    def confidential(self, text: str) -> str:
        """For a reply that Rasa must not keep. Only the chat channel can open what is sealed."""
        return seal(text, self.tracker.sender_id) if self.tracker.get_latest_input_channel() == CHANNEL else text

    def say(self, response: str, /, **values: Any) -> None:
        contact = self.town.dict(include={"service", "phone", "email", "address"})
        self.dispatcher.utter_message(response=f"utter_{response}", **contact, **values)

    def offer(self, response: str, kind: str, titles: Mapping[Any, str], /, **values: str) -> None:
        """Say it with a button for each value in `titles`. `La segunda` picks one too."""
        entity = {"day": "day", "times": "time"}.get(kind, "choice")
        payloads = [f"/{key}" if kind == "intent" else f"/inform{json.dumps({entity: str(key)})}" for key in titles]
        self.topic["listed"] = [[kind, [key] if kind == "times" else key] for key in titles]
        self.say(response, buttons=[{"title": t, "payload": p} for t, p in zip(titles.values(), payloads)], **values)

    def in_words(self, details: Details) -> str:
        wording = self.wording
        words = [wording.name(items, details[kind]) for kind, items in self.town.lists.items() if details.get(kind)]
        words += [wording.day(date.fromisoformat(details["day"]))] if details.get("day") else []
        words += [" / ".join(details["times"])] if 0 < len(details.get("times") or []) < 3 else []
        return ", ".join([*words, *filter(None, [details.get("holder")])])

    @property
    def titles(self) -> dict[str, str]:
        """What `utter_topics` calls each intent."""
        variation = responses()["utter_topics"][LANGUAGES.index(self.wording.language)]
        return {button["payload"][1:]: button["title"] for button in variation["buttons"]}


@cache
def responses() -> dict[str, Any]:
    """Read once here, since Rasa would send the whole domain with each message."""
    return YAML(typ="safe").load(BOT_FOLDER / "domain.yml")["responses"]
