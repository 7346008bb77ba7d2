"""The example bot on two Rasa workers and Redis, under many conversations at once: `python -m benchmarks.workers`.

It needs Linux and `redis-server`, and starts everything itself on 127.0.0.1.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import aiohttp
import redis

from benchmarks.visitors import Tally, Visitor
from example_bot.actions.store.cards import issue_card
from example_bot.actions.town import BOT_FOLDER

WORKERS = 2
SAMPLES = 10
SIX_DIGITS = re.compile(r"(?<![\w.-])\d{6}(?![\w-])")  # standing alone, unlike those in timestamps and ids


def measure(bot: Path, conversations: int, messages: int) -> dict[str, Any]:
    """Runs a copy of the bot, which trains first unless it has a current model."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SPORTS_DATABASE=f"{folder}/sports.db"):
        copy = shutil.copytree(bot, Path(folder, "bot"), ignore=shutil.ignore_patterns(".rasa", "results", "*.db"))
        cards, tally = [issue_card("Ane Agirre", "general") for _ in range(conversations)], Tally(messages)
        with _serving(copy) as (url, launcher, trackers):
            started = time.perf_counter()
            samples = asyncio.run(_load(url, cards, tally, launcher, trackers))
            seconds = time.perf_counter() - started
            numbers = {n for key in trackers.scan_iter() for n in SIX_DIGITS.findall(trackers.get(key) or "")}
        with closing(sqlite3.connect(os.environ["SPORTS_DATABASE"])) as database:
            stored = Counter(database.execute("SELECT card, facility, starts FROM bookings"))
            courts = Counter(database.execute("SELECT facility, court, starts FROM bookings"))
    return {
        "messages": len(tally.seconds),
        "conversations": tally.conversations,
        "messages_a_second": round(len(tally.seconds) / seconds, 1),
        "median_seconds": round(statistics.median(tally.seconds), 2),
        "wrong_language": tally.wrong_language,
        "unanswered": tally.unanswered,
        "booked": len(tally.held) + tally.responses["utter_cancelled"],
        "cancelled": tally.responses["utter_cancelled"],
        "refused_as_taken": tally.responses["utter_time_taken"],
        "yes_sent_twice": tally.sent_twice,
        "lost": list(Counter(tally.held) - stored),
        "doubled": [*(stored - Counter(tally.held)), *(court for court, count in courts.items() if count > 1)],
        "pins_in_redis": len(numbers & {pin for _, pin in cards}),
        "samples": samples,
    }


async def _load(url: str, cards: list[tuple[str, str]], tally: Tally, launcher: int, trackers: Any) -> list[Any]:
    samples: list[dict[str, Any]] = []

    async def watch() -> None:
        for share in range(SAMPLES + 1):
            while len(tally.seconds) < tally.budget * share / SAMPLES:
                await asyncio.sleep(0.1)
            sample = {"messages": len(tally.seconds), "redis_mb": trackers.info()["used_memory"] // 10**6}
            samples.append(sample | dict(_servers(launcher)))
            faults = tally.wrong_language + tally.unanswered
            print(samples[-1], f"{len(faults)} faults", *faults[-1:], file=sys.stderr)

    # A new connection for each message, so that a conversation moves between the workers.
    connector, timeout = aiohttp.TCPConnector(limit=0, force_close=True), aiohttp.ClientTimeout(total=600)
    async with aiohttp.ClientSession(url, connector=connector, timeout=timeout) as client:
        await asyncio.gather(watch(), *(Visitor(client, tally, card, seed).visit() for seed, card in enumerate(cards)))
    return samples


def _servers(launcher: int) -> Iterator[tuple[str, dict[str, int]]]:
    actions, rasa = sorted(_children(launcher), key=lambda child: len(_children(child)))
    for name, pid in [("actions", actions), *((f"worker_{n}", pid) for n, pid in enumerate(_children(rasa), 1))]:
        stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        ticks, pages = int(stat[11]) + int(stat[12]), int(stat[21])
        yield name, {"mb": pages * os.sysconf("SC_PAGE_SIZE") // 10**6, "cpu_s": ticks // os.sysconf("SC_CLK_TCK")}


def _children(pid: int) -> list[int]:
    return list(map(int, subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()))


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def _serving(bot: Path) -> Iterator[tuple[str, int, Any]]:
    port, actions_port, redis_port = map(str, free_ports(3))
    endpoints = bot / "endpoints.yml"
    endpoints.write_text(re.sub(r"# (\w+_store:)", r"\1", endpoints.read_text()).replace("6379", redis_port))
    store = ["redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", ""]
    serve = [sys.executable, "serve.py", "--no-browser", "--port", port, "--actions-port", actions_port]
    with running(store, bot, "Ready to accept"), running([*serve, f"--workers={WORKERS}"], bot, "Ready:") as launcher:
        yield f"http://127.0.0.1:{port}", launcher, redis.Redis("127.0.0.1", int(redis_port), decode_responses=True)


@contextmanager
def running(command: list[str], folder: Path, ready: str) -> Iterator[int]:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any(ready in line for line in process.stdout):
                raise RuntimeError(f"{' '.join(command)} did not start.")
            yield process.pid
        finally:
            process.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", type=Path, default=BOT_FOLDER, help="a copy of the example bot")
    parser.add_argument("--conversations", type=int, default=200, help="how many go on at once")
    parser.add_argument("--messages", type=int, default=20_000)
    print(json.dumps(measure(**vars(parser.parse_args())), indent=1, ensure_ascii=False))
