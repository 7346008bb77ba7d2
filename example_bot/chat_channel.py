"""A Rasa channel that serves the chat page, and answers each message with its replies and its parse."""

import hashlib
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from actions.sealing import CHANNEL, TYPED, seal, secret, unseal, without_numbers
from actions.turn import LONGEST_TEXT
from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.events import UserUttered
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
                sender, text = _read(request)
            except ValueError as error:
                return response.json({"error": str(error)}, status=400)
            replies = CollectingOutputChannel()
            # The actions read a button's values from the parse, and the page puts no PIN in one.
            shown = text if text.startswith("/") else without_numbers(text)
            metadata = {TYPED: seal(text, sender)} if shown != text else None
            message = UserMessage(shown, replies, sender, input_channel=self.name(), metadata=metadata)
            await on_new_message(message)
            tracker = await request.app.ctx.agent.tracker_store.retrieve(sender)
            said = (e for e in reversed(tracker.events) if isinstance(e, UserUttered))
            parse: dict[str, Any] = next(
                (event.parse_data for event in said if event.message_id == message.message_id), {}
            )
            return response.json(
                {
                    "replies": [
                        {"text": unseal(reply.get("text", ""), sender), "buttons": reply.get("buttons", [])}
                        for reply in replies.messages
                    ],
                    "language": tracker.get_slot("language"),
                    "asks_for_pin": tracker.get_slot("requested_slot") == "session",
                    "parse": _summary(parse, text),
                }
            )

        return chat


def _read(request: Request) -> tuple[str, str]:
    # Another site's page cannot send this content type without asking first, and is not allowed to.
    body = request.json if request.content_type.startswith("application/json") else None
    if not isinstance(body, dict) or not all(isinstance(body.get(key), str) for key in ("conversation", "text")):
        raise ValueError('Send application/json like {"conversation": "<a random UUID>", "text": "Kaixo"}.')
    if len(body["text"]) > LONGEST_TEXT:
        raise ValueError(f"`text` is too long. Send at most {LONGEST_TEXT} characters.")
    # Whoever knows a conversation's id is signed in with it, so ids like "default" are refused.
    try:
        conversation = uuid.UUID(body["conversation"])
    except ValueError:
        raise ValueError("`conversation` is not a UUID. Make a random one for each conversation.") from None
    # Rasa gets only a hash of it, so reading the tracker signs nobody in.
    return hashlib.sha256(conversation.bytes).hexdigest(), body["text"].encode(errors="replace").decode().strip()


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
