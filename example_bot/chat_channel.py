"""A Rasa channel that serves the chat page, and answers each message with its replies and its parse."""

import hashlib
import re
import uuid
from collections.abc import Awaitable, Callable
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from actions.sealing import CHANNEL, TYPED, seal, secret, unseal, without_numbers
from actions.turn import LONGEST_TEXT
from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from sanic import Blueprint, Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

PAGE = Path(__file__).parent / "page"
INTENTS_SHOWN = 3
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ChatChannel(InputChannel):
    @classmethod
    def name(cls) -> str:
        return CHANNEL

    def url_prefix(self) -> str:
        return "/chat"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        secret()  # Without one, the server does not start.
        chat = Blueprint("chat")
        chat.static("/page", PAGE)

        @chat.listener("before_server_start")
        def send_visitors_to_the_chat(app: Sanic, _: Any) -> None:
            app.register_middleware(lambda request: response.redirect("/chat/") if request.path == "/" else None)

        @chat.middleware("response")
        def add_headers(_: Request, answer: HTTPResponse) -> None:
            answer.headers.update(HEADERS)

        @chat.get("/")
        async def page(_: Request) -> HTTPResponse:
            return await response.file(PAGE / "index.html", mime_type="text/html; charset=utf-8")

        @chat.post("/messages")
        async def receive(request: Request) -> HTTPResponse:
            try:
                sender, text, body = _read(request)
            except ValueError as error:
                return response.json({"error": str(error)}, status=400)
            agent = request.app.ctx.agent
            if "id" not in body:
                return response.json(await send(agent, sender, text, uuid.uuid4().hex))
            # Under a lock, so that a retry waits for the first try and then gets its answer.
            async with agent.lock_store.lock(f"{sender} {CHANNEL}"):
                tracker = await agent.tracker_store.retrieve(sender)
                ids = [e.message_id for e in tracker.events if isinstance(e, UserUttered)] if tracker else []
                if body["id"] in ids:
                    return response.json(_answer(tracker, body["id"], text))
                if ids and body.get("after", ids[-1]) != ids[-1]:  # It cannot answer a reply that never arrived.
                    return response.json(_answer(tracker, ids[-1], ""))
                if not text and "after" not in body:  # It only asked for an old answer, which is gone.
                    return response.json({"replies": []})
                return response.json(await send(agent, sender, text, body["id"]))

        async def send(agent: Agent, sender: str, text: str, message_id: str) -> dict[str, Any]:
            # The actions read a button's values from the parse, and the page puts no PIN in one.
            shown = text if text.startswith("/") else without_numbers(text)
            metadata = {TYPED: seal(text, sender)} if shown != text else None
            replies = CollectingOutputChannel()
            await on_new_message(UserMessage(shown, replies, sender, None, CHANNEL, message_id, metadata))
            return _answer(await agent.tracker_store.retrieve(sender), message_id, text, replies.messages)

        return chat


def _answer(
    tracker: DialogueStateTracker, message_id: str | None, text: str, sent: list[dict[str, Any]] | None = None
) -> dict[str, Any]:
    """Without `sent`, the replies are those that the tracker has for that message."""
    events = dropwhile(lambda event: getattr(event, "message_id", None) != message_id, tracker.events)
    parse = getattr(next(events, None), "parse_data", {})
    own = takewhile(lambda event: not isinstance(event, UserUttered), events)
    sent = sent or [{"text": event.text, **event.data} for event in own if isinstance(event, BotUttered)]
    answer = {
        "id": message_id,
        "replies": [{"text": reply.get("text") or "", "buttons": reply.get("buttons") or []} for reply in sent],
        "language": tracker.get_slot("language"),
        "asks_for_pin": tracker.get_slot("requested_slot") == "session",
        "parse": _summary(parse, text or parse.get("text") or ""),
    }
    for reply in answer["replies"]:
        sealed, reply["text"] = reply["text"], unseal(reply["text"], tracker.sender_id)
        if sealed != reply["text"] and (card := re.search(r"(?P<number>\d{8})\D+(?P<pin>\d{6})", reply["text"])):
            answer["card"] = card.groupdict()
    return answer


def _read(request: Request) -> tuple[str, str, dict[str, Any]]:
    # Another site's page cannot send this content type without asking first, and is not allowed to.
    body = request.json if request.content_type.startswith("application/json") else None
    if not isinstance(body, dict) or not all(isinstance(body.get(key), str) for key in ("conversation", "text")):
        raise ValueError('Send application/json like {"conversation": "<a random UUID>", "text": "Kaixo"}.')
    if len(body["text"]) > LONGEST_TEXT:
        raise ValueError(f"`text` is too long. Send at most {LONGEST_TEXT} characters.")
    if not (isinstance(body.get("id", "0"), str) and re.fullmatch(r"[\w-]{1,64}", body.get("id", "0"), re.ASCII)):
        raise ValueError("`id` is not up to 64 letters, digits and hyphens. Make a random UUID for each message.")
    # Whoever knows a conversation's id is signed in with it, so ids like "default" are refused.
    try:
        conversation = uuid.UUID(body["conversation"])
    except ValueError:
        raise ValueError("`conversation` is not a UUID. Make a random one for each conversation.") from None
    # Rasa gets only a hash of it, so reading the tracker signs nobody in.
    return hashlib.sha256(conversation.bytes).hexdigest(), body["text"].encode(errors="replace").decode().strip(), body


def _summary(parse: dict[str, Any], text: str) -> dict[str, Any]:
    """The parse, with the numbers that Rasa was not shown."""
    entities = [dict(entity) for entity in parse.get("entities", []) if entity["end"] > entity["start"]]
    for entity in entities:
        if entity["value"] == parse["text"][entity["start"] : entity["end"]]:
            entity["value"] = text[entity["start"] : entity["end"]]
    return {
        "text": text,
        "language": parse.get("language"),
        "intents": (parse.get("intent_ranking") or [])[:INTENTS_SHOWN],
        "entities": entities,
    }
