"""A Rasa channel that serves the chat page, and answers each message with its replies and its parse."""

import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.events import UserUttered
from sanic import Blueprint, Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

PAGE = Path(__file__).parent / "page"
LONGEST_MESSAGE = 1000
INTENTS_SHOWN = 3
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ChatChannel(InputChannel):
    @classmethod
    def name(cls) -> str:
        return "chat"

    def url_prefix(self) -> str:
        return "/chat"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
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
                conversation, text = _read(request)
            except ValueError as error:
                return response.json({"error": str(error)}, status=400)
            replies = CollectingOutputChannel()
            message = UserMessage(text, replies, conversation, input_channel=self.name())
            await on_new_message(message)
            tracker = await request.app.ctx.agent.tracker_store.retrieve(conversation)
            said = (e for e in reversed(tracker.events) if isinstance(e, UserUttered))
            parse: dict[str, Any] = next(
                (event.parse_data for event in said if event.message_id == message.message_id), {}
            )
            return response.json(
                {
                    "replies": [{"text": r.get("text", ""), "buttons": r.get("buttons", [])} for r in replies.messages],
                    "language": tracker.get_slot("language"),
                    "asks_for_pin": tracker.get_slot("requested_slot") == "session",
                    "parse": _shown(parse),
                }
            )

        return chat


def _read(request: Request) -> tuple[str, str]:
    # Another site's page cannot send this content type without asking first, and is not allowed to.
    body = request.json if request.content_type.startswith("application/json") else None
    if not isinstance(body, dict) or not all(isinstance(body.get(key), str) for key in ("conversation", "text")):
        raise ValueError('Send application/json like {"conversation": "<a random UUID>", "text": "Kaixo"}.')
    if len(body["text"]) > LONGEST_MESSAGE:
        raise ValueError(f"`text` is too long. Send at most {LONGEST_MESSAGE} characters.")
    # Whoever knows a conversation's id is signed in with it, so ids like "default" are refused.
    try:
        conversation = uuid.UUID(body["conversation"])
    except ValueError:
        raise ValueError("`conversation` is not a UUID. Make a random one for each conversation.") from None
    return str(conversation), body["text"].encode(errors="replace").decode()


def _shown(parse: dict[str, Any]) -> dict[str, Any]:
    return {
        "text": parse.get("text"),
        "language": parse.get("language"),
        "intents": (parse.get("intent_ranking") or [])[:INTENTS_SHOWN],
        "entities": [entity for entity in parse.get("entities", []) if entity["end"] > entity["start"]],
    }
