"""Any chat server that speaks OpenAI's protocol.

It is called with plain HTTP, because OpenAI's client would send the user's OPENAI_* settings to every server.
"""

import logging
import os
import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any

from rasa_nluxfer.core.errors import missing_extra
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed, english_name

_log = logging.getLogger(__name__)

KEY_VARIABLE = "NLUXFER_CHAT_KEY"
PARALLEL_REQUESTS = 4
TIMEOUT_S = 120
MAX_WAIT_S = {429: 900, 500: 3, 502: 3, 503: 15, 504: 3}  # in all, for one request that gets this status

_REASONING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)
_NUMBER = re.compile(r"(\d{1,2})[.)]\s+")
_BULLET_AND_QUOTES = re.compile(r"""(?:[-*•]\s+)?(?:["“«]([^"“«]*)["”»]|(.*))""")


class Chat:
    may_refuse = True

    def __init__(self, url: str, model: str) -> None:
        self.url = url
        self.model = model
        self.name = f"chat:{model}"
        self._rejected: set[str] = set()  # the optional parameters that this server does not take

    def is_installed(self, source: str, target: str) -> bool:
        return find_spec("httpx") is not None

    def translate(self, texts: Sequence[str], source: str, target: str, n: int) -> Iterator[tuple[str, list[str]]]:
        if not self.is_installed(source, target):
            raise NotInstalled(missing_extra("A chat server", "chat"))
        import httpx

        for library in ("httpx", "httpcore"):  # They log every request, and at debug level the answer's headers.
            logging.getLogger(library).setLevel(logging.WARNING)
        key = os.environ.get(KEY_VARIABLE, "").strip()
        headers = {b"Authorization": f"Bearer {key}".encode()} if key else {}
        client = httpx.Client(base_url=self.url, headers=headers, timeout=TIMEOUT_S)
        with client, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            for first in range(0, len(texts), PARALLEL_REQUESTS):
                batch = texts[first : first + PARALLEL_REQUESTS]
                answers = {text: pool.submit(self._ask, client, text, source, target, n) for text in batch}
                failures = {text: error for text, answer in answers.items() if (error := answer.exception())}
                yield from ((t, _versions(_hide(key, answers[t].result()), t)[:n]) for t in batch if t not in failures)
                for text, error in failures.items():
                    advice = f"Check `chat_url`, `chat_model` and the key in {KEY_VARIABLE}"
                    cause = f"{self.url} gave: {_hide(key, str(error))[:300].rstrip('.')}. {advice}"
                    raise TranslatorFailed(self.name, text, cause)

    def _ask(self, client: Any, text: str, source: str, target: str, n: int) -> str:
        """The answer's text, which is empty when the model refused or was cut off."""
        messages = [
            {"role": "system", "content": _instructions(source, target, n, "[" in text)},
            {"role": "user", "content": text},
        ]
        limit = 4096 + n * len(text)  # Room for reasoning, and an end for a small model that loops.
        rejected = set(self._rejected)
        while True:
            limit_name = "max_tokens" if "max_completion_tokens" in rejected else "max_completion_tokens"
            wanted = {"temperature": 0, "seed": 0, limit_name: limit}
            optional = {name: value for name, value in wanted.items() if name not in rejected}
            response = _post(client, {"model": self.model, "messages": messages, **optional})
            if response.status_code == 400 and "content_filter" in response.text:
                return ""
            if response.status_code not in (400, 422) or not optional:
                break
            # Most servers name the parameter that they reject. If this one does not, try without any.
            rejected |= {name for name in optional if name in response.text} or optional.keys()
        if not response.is_success:
            raise ValueError(f"status {response.status_code}, {response.text}")
        self._rejected |= rejected
        return _content(response)


def _post(client: Any, request: dict[str, Any]) -> Any:
    """Waits out a rate limit or a busy server, for as long as it asks or else twice as long each time."""
    waited = 0.0
    while True:
        response = client.post("chat/completions", json=request)
        asked = re.fullmatch(r"\d+(\.\d+)?", response.headers.get("Retry-After", ""))
        pause = max(float(asked[0]), 1) if asked else min(waited + 1, 60)
        waited += pause
        if waited > MAX_WAIT_S.get(response.status_code, 0) or "insufficient_quota" in response.text:
            return response
        _log.info("The chat server is busy (status %d). Waiting %.0f s.", response.status_code, pause)
        time.sleep(pause)


def _content(response: Any) -> str:
    try:
        choice = response.json()["choices"][0]
        content = choice["message"].get("content") or ""
        if not isinstance(content, str):  # Some servers give a list of parts, with the reasoning in one of its own.
            content = "".join(part["text"] for part in content if part["type"] == "text")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"an answer that is no chat completion: {response.text}") from None
    is_complete = re.match("stop|eos|end|complete", choice.get("finish_reason") or "stop", re.IGNORECASE)
    return content if is_complete and not choice["message"].get("refusal") else ""


def _instructions(source: str, target: str, n: int, has_markers: bool) -> str:
    task = f"Translate it from {english_name(source)} into {english_name(target)}"
    if source == target:
        task = f"Say the same in other words, in {english_name(source)}"
    amount = "one version" if n == 1 else f"{n} different versions, one a line, without numbering them"
    markers = " Keep each marker such as [words](1), with its number, around the same information." * has_markers
    return f"The user's message was written to a chatbot. Do not answer it. {task}.{markers} Write only {amount}."


def _versions(answer: str, source: str) -> list[str]:
    """The answer's lines, without the reasoning, headings, fences, numbering and quotes that models add."""
    lines = [line.strip() for line in _REASONING.sub("", answer).splitlines()]
    lines = [line for line in lines if not line.startswith("```") and (source.endswith(":") or not line.endswith(":"))]
    numbers = [_NUMBER.match(line) for line in lines]
    # Only a count from 1 is numbering. Basque and German, among others, write an ordinal as `2.`.
    if [number[1] for number in numbers if number][:2] == ["1", "2"]:
        lines = [line[number.end() :] if number else line for line, number in zip(lines, numbers)]
    found = (_BULLET_AND_QUOTES.fullmatch(line) for line in lines)
    return [text for match in found if match and (text := match[1] or match[2])]


def _hide(key: str, text: str) -> str:
    return text.replace(key, "(key hidden)") if key else text
