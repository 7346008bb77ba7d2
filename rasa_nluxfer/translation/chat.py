"""Any chat server that speaks OpenAI's protocol."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any

from rasa_nluxfer.core.errors import missing_extra
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed, english_name

# Not OPENAI_API_KEY: a key meant for one company must not travel to whichever server a bot's config names.
KEY_VARIABLE = "NLUXFER_CHAT_KEY"
PARALLEL_REQUESTS = 4
TIMEOUT_S = 120

_THOUGHTS = re.compile(r"<think>.*?(</think>|$)", re.DOTALL)
_LINE = re.compile(r"""(?:(?:\d{1,2}[.)]|[-*•])\s+)?(?:["“«]([^"“«]*)["”»]|(.*))""")


class Chat:
    def __init__(self, url: str, model: str) -> None:
        self.url = url
        self.model = model
        self.name = f"chat:{model}"

    def is_installed(self, source: str, target: str) -> bool:
        return find_spec("openai") is not None

    def translate(self, texts: Sequence[str], source: str, target: str, n: int) -> Iterator[tuple[str, list[str]]]:
        if not self.is_installed(source, target):
            raise NotInstalled(missing_extra("A chat server", "chat"))
        import openai

        # At debug level the client logs the server's answers, and an error may quote the key.
        for library in ("openai", "httpx", "httpcore"):
            logging.getLogger(library).setLevel(logging.WARNING)
        key = os.environ.get(KEY_VARIABLE, "").strip()
        client = openai.OpenAI(base_url=self.url, api_key=key or "none", timeout=TIMEOUT_S, max_retries=2)
        with client, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            for first in range(0, len(texts), PARALLEL_REQUESTS):
                batch = texts[first : first + PARALLEL_REQUESTS]
                answers = {text: pool.submit(self._ask, client, text, source, target, n) for text in batch}
                failures = {text: error for text, answer in answers.items() if (error := answer.exception())}
                yield from ((t, _versions(_hide(key, answers[t].result()))[:n]) for t in batch if t not in failures)
                for text, error in failures.items():
                    advice = f"Check `chat_url`, `chat_model` and the key in {KEY_VARIABLE}"
                    cause = f"{self.url} gave: {_hide(key, str(error))[:300].rstrip('.')}. {advice}"
                    raise TranslatorFailed(self.name, text, cause)

    def _ask(self, client: Any, text: str, source: str, target: str, n: int) -> str:
        messages = [
            {"role": "system", "content": _instructions(source, target, n, "[" in text)},
            {"role": "user", "content": text},
        ]
        # Generous, since some models think aloud first; bounded, since small ones can loop.
        limit = 1024 + n * len(text)
        answer = client.chat.completions.create(
            model=self.model, messages=messages, temperature=0, seed=0, max_completion_tokens=limit
        )
        if not getattr(answer, "choices", None):
            raise ValueError("an answer that is no chat completion")
        return answer.choices[0].message.content or ""


def _instructions(source: str, target: str, n: int, has_markers: bool) -> str:
    task = f"Translate it from {english_name(source)} into {english_name(target)}"
    if source == target:
        task = f"Say the same in other words, in {english_name(source)}"
    amount = "one version" if n == 1 else f"{n} different versions, one a line"
    markers = " Keep each marker such as [words](1), with its number, around the same information." * has_markers
    return f"The user's message was written to a chatbot. Do not answer it. {task}.{markers} Write only {amount}."


def _versions(answer: str) -> list[str]:
    """Its lines, without the numbers, quotes, fences and headings that models add."""
    lines = (line.strip() for line in _THOUGHTS.sub("", answer).splitlines())
    found = (_LINE.fullmatch(line) for line in lines if line and not line.endswith(":") and not line.startswith("```"))
    return [match[1] or match[2] or "" for match in found if match]


def _hide(key: str, text: str) -> str:
    return text.replace(key, "(key hidden)") if key else text
