"""Time and memory of `rasa-nluxfer select --budget 200` on small and large bots, with the vectors cached."""

import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from benchmarks.corpora import Corpora, arguments
from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import is_writable

FILES = ("clinc150/en.train", "banking77/en.train", "xsid/en.train", "fmtod/en.train", "fmtod/es.train")
SIZES = (500, 50_000)
METHODS = ("coverage", "class", "kmeans --representation tfidf", "hybrid --representation tfidf")


def bot_of(rows: list[Example], size: int) -> str:
    """The corpora have too few rows, so some come again with a number at the end."""
    again = (replace(row, text=f"{row.text} {turn}") if turn else row for turn in count() for row in rows)
    examples = sorted(islice(again, size), key=lambda example: example.intent)
    print(f"{size} examples of {len({example.intent for example in examples})} intents")
    return dump_nlu(replace(example, language=None, spans_known=True) for example in examples)


def measure(data: Path, method: str) -> str:
    command = [Path(sys.executable).with_name("rasa-nluxfer"), "select", "--data", data, "--budget", "200", "--method"]
    started = time.perf_counter()
    process = subprocess.Popen([*command, *method.split()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"select failed on {data} with {method}")
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"


def main() -> None:
    corpora = Corpora(arguments(__doc__, "selection_speed").parse_args().shared)
    rows = list({row.text: row for name in FILES for row in corpora.read(name) if is_writable(row)}.values())
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            data = Path(folder, "nlu.yml")
            data.write_text(bot_of(rows, size), "utf-8")
            os.environ["NLUXFER_VECTOR_CACHE"] = str(Path(folder, str(size)))
            print(f"  coverage, encoding included: {measure(data, 'coverage')}")
            for method in METHODS:
                print(f"  {method}: {measure(data, method)}", flush=True)


if __name__ == "__main__":
    main()
