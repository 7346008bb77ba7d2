"""Scripted users of the example bot, who note every reply that is not as it should be."""

import asyncio
import random
import re
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache

import aiohttp
from ruamel.yaml import YAML

from example_bot.actions.town import BOT_FOLDER, load_town
from rasa_nluxfer.core.training_data import read_nlu

LANGUAGES = ("es", "eu")
ASKED_ABOUT = ("opening_hours", "facility_price", "card_price", "card_renew", "card_lost", "course_pay", "course_price")
REQUESTS = {"es": "Quiero reservar {} el {} a las {}", "eu": "{} erreserbatu nahi dut, {}, {}"}
YES = {"es": "sí", "eu": "bai"}


@dataclass
class Tally:
    budget: int  # No conversation starts after this many messages.
    seconds: list[float] = field(default_factory=list)  # of each message
    conversations: int = 0
    wrong_language: list[str] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    responses: Counter[str] = field(default_factory=Counter)
    sent_twice: int = 0
    held: set[tuple[str, str, str]] = field(default_factory=set)  # card, facility and start, as the replies promised


class Visitor:
    """One card's holder, who has one conversation after another."""

    def __init__(self, client: aiohttp.ClientSession, tally: Tally, card: tuple[str, str], seed: int) -> None:
        self.client, self.tally, self.card, self.random = client, tally, card, random.Random(seed)
        self.town = load_town()

    async def visit(self) -> None:
        while len(self.tally.seconds) < self.tally.budget:
            self.conversation = str(uuid.uuid4())
            self.tally.conversations += 1
            for _ in range(2):
                self.language = self.random.choice(LANGUAGES)
                await self.say(self.random.choice(_questions()[self.language]))
                await self.say(self.random.choice(["ok", "👍", "/thanks"]))
            if self.random.random() < 0.5:
                await self.book()

    async def book(self) -> None:
        mine = sorted(booking for booking in self.tally.held if booking[0] == self.card[0])
        facility = self.random.choice([key for key, facility in self.town.facilities.items() if facility.courts])
        day = self.town.now().date() + timedelta(self.random.randrange(2, self.town.booking_days_ahead))
        hour = f"{self.random.randrange(16, 21)}:00"  # Few hours, so that visitors compete for them.
        if (booking := (self.card[0], facility, f"{day}T{hour}:00")) in mine:
            return
        self.language = self.random.choice(LANGUAGES)
        name = self.town.facilities[facility].name[self.language]
        if "utter_which_card" not in await self.say(REQUESTS[self.language].format(name, day, hour)):
            return  # It is taken, or closed.
        await self.say(self.card[0])
        if "utter_confirm_booking" not in await self.say(self.card[1]):
            return
        times = 2 if self.tally.responses["utter_confirm_booking"] % 5 == 1 else 1  # as after a double click
        self.tally.sent_twice += times - 1
        if "utter_booked" in set().union(*await asyncio.gather(*(self.say(YES[self.language]) for _ in range(times)))):
            self.tally.held.add(booking)
            if len(mine) + 1 == self.town.bookings_per_card:
                await self.cancel(mine[0])

    async def cancel(self, booking: tuple[str, str, str]) -> None:
        _, facility, start = booking
        await self.say(f'/facility_cancel{{"facility": "{facility}", "day": "{start[:10]}", "time": "{start[11:16]}"}}')
        if "utter_cancelled" in await self.say(YES[self.language]):
            self.tally.held.remove(booking)

    async def say(self, text: str) -> set[str]:
        """The names of the responses that came back."""
        started, replies, failure = time.perf_counter(), [], "no reply"
        message = {"conversation": self.conversation, "text": text}
        try:
            async with self.client.post("/chat/messages", json=message, raise_for_status=True) as answer:
                replies = [reply["text"] for reply in (await answer.json())["replies"]]
        except (aiohttp.ClientError, asyncio.TimeoutError) as error:
            failure = f"{type(error).__name__}: {error}"
        self.tally.seconds.append(time.perf_counter() - started)
        if not replies:
            self.tally.unanswered.append(f"{text} -> {failure}")
        names = set()
        for reply in replies:
            fitting = responses_fitting(reply)
            names |= {name for name, _ in fitting}
            if self.language not in {language for _, language in fitting}:
                self.tally.wrong_language.append(f"{text} -> {reply}")
        self.tally.responses.update(names)
        return names


def responses_fitting(reply: str) -> list[tuple[str, str]]:
    """The name and language of each response that the reply may have been made from."""
    return [(name, language) for name, language, pattern in _templates() if pattern.fullmatch(reply)]


@cache
def _questions() -> dict[str, list[str]]:
    """Training examples, since this measures the serving and not the model."""
    examples = [e for e in read_nlu(BOT_FOLDER / "data").examples if e.intent in ASKED_ABOUT and e.text.count(" ") > 2]
    return {language: [e.text for e in examples if e.language == language] for language in LANGUAGES}


@cache
def _templates() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (name, language, re.compile(".*".join(map(re.escape, re.split(r"{\w+}", variation["text"].strip()))), re.S))
        for name, variations in YAML(typ="safe").load(BOT_FOLDER / "domain.yml")["responses"].items()
        for language, variation in zip(LANGUAGES, variations)
    ]
