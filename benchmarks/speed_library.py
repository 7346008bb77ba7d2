"""The library's start, shared memory, lists, slowest messages and edit loop. Run it on an idle Linux machine."""

import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase

from benchmarks.corpora import Corpora, arguments
from benchmarks.growth import cost
from benchmarks.speed_commands import EXAMPLE_BOT, LIBRARY
from rasa_nluxfer import NLU

RUNS = 3
START = LIBRARY + "nlu = NLU.load('model'); nlu.parse('hola, quiero una pista')"
LENGTHS = (100, 200, 300, 450, 700, 1_000, 5_000)


def seconds(work: Callable[..., object], *given: object) -> float:
    started = time.perf_counter()
    work(*given)
    return time.perf_counter() - started


def started(code: str, folder: Path, before: Callable[[], object] = list) -> dict[str, float]:
    """Medians, in new processes."""
    runs = [(before(), cost([sys.executable, "-c", code], folder))[1] for _ in range(RUNS)]
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def private_megabytes(folder: Path) -> int:
    """What a second process adds."""
    command = [sys.executable, "-c", f"{START}; print(flush=True); input()"]
    servers = [subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
    for server in servers:
        server.stdout.readline()
    memory = Path(f"/proc/{servers[1].pid}/smaps_rollup").read_text()
    for server in servers:
        server.communicate(b"\n")
    return sum(map(int, re.findall(r"Private_\w+: +(\d+)", memory))) // 1024


def long_messages(texts: list[str]) -> dict[str, str]:
    rng, words = random.Random(0), " ".join(texts).split()
    return {
        "sentences": ". ".join(texts),
        "words between commas": ", ".join(rng.choices(words, k=5_000)),
        "random letters": " ".join("".join(rng.choices(ascii_lowercase, k=6)) for _ in range(5_000)),
        "digits and marks": "".join(rng.choices("0123456789,.;!?-", k=20_000)),
        "Chinese": "".join(chr(rng.randrange(0x4E00, 0x6000)) for _ in range(20_000)),
    }


def main() -> None:
    corpora = Corpora(arguments(__doc__, "speed_library").parse_args().shared)
    tests = corpora.task("small", 1)[1]
    texts = random.Random(0).sample([example.text for rows in tests.values() for example in rows], 500)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A process of its own: on Linux a child's peak memory starts from its parent's.
        corpora.yardstick["write_nlu"](corpora.yardstick["task"]("small", 1)[0], folder / "nlu.yml", True)
        cost([sys.executable, "-c", LIBRARY + "NLU.train('nlu.yml').save('model')"], folder)
        print("Start to first answer:", started(f"{START}; import os; os._exit(0)", folder))  # with no clearing up
        print("A second process's own memory, MB:", private_megabytes(folder))

        def edit() -> None:
            example = f"nlu:\n- intent: greet\n  examples: |\n    - muy buenas {random.randrange(10**4)}\n"
            (folder / "data" / "edited.yml").write_text(example)

        shutil.copytree(EXAMPLE_BOT / "data", folder / "data")
        cost([sys.executable, "-c", code := LIBRARY + "NLU.train('data')"], folder)
        print("The example bot after one edit:", started(code, folder, edit))

        nlu = NLU.load(folder / "model")
        pairs = [(seconds(list, map(nlu.parse, texts)), seconds(nlu.parse, texts)) for _ in range(RUNS)]
        single, listed = (1000 * statistics.median(times) / len(texts) for times in zip(*pairs))
        print(f"ms a text: {single:.1f} one by one, and {listed:.1f} in a list, {single / listed:.2f} times as fast")
        for kind, text in long_messages(texts).items():
            # Each run takes another stretch, since recent clauses are remembered.
            times = {n: [seconds(nlu.parse, text[5_000 * run :][:n]) for run in range(RUNS)] for n in LENGTHS}
            print(f"{kind}, ms by length:", {n: round(1000 * statistics.median(own)) for n, own in times.items()})


if __name__ == "__main__":
    main()
