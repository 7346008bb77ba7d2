"""How training grows with the examples. Nothing is cached at first."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.corpora import Corpora, Results, arguments
from benchmarks.selection_speed import FILES
from benchmarks.speed import prepare_encoders
from rasa_nluxfer.core.markup import annotate, is_writable


def cost(command: list[object], folder: Path, status: int = 0, **environment: str) -> dict[str, float]:
    with tempfile.TemporaryFile() as log:
        started, variables = time.perf_counter(), {**os.environ, "RASA_TELEMETRY_ENABLED": "false", **environment}
        process = subprocess.Popen(list(map(str, command)), cwd=folder, env=variables, stdout=log, stderr=log)
        _, ending, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(ending) != status:
            log.seek(0)
            sys.exit(log.read().decode()[-3000:])
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return {"s": round(seconds, 2), "cpu_s": round(cpu, 2), "mb": usage.ru_maxrss // 1024}


def large_bot(corpora: Corpora, size: int) -> str:
    """Several corpora at once. They have too few rows, so some come again with a number at the end."""
    rows = list({row.text: row for name in FILES for row in corpora.read(name) if is_writable(row)}.values())
    random.Random(0).shuffle(rows)
    blocks = defaultdict(list)
    for number, row in zip(range(size), cycle(rows)):
        words = [*annotate(row).split(), str(number // len(rows) or "")]
        blocks[row.intent].append(f"    - {' '.join(words).rstrip()}\n")
    intents = (f"- intent: {json.dumps(name)}\n  examples: |\n{''.join(lines)}" for name, lines in blocks.items())
    return 'version: "3.1"\nnlu:\n' + "".join(intents)


def train(folder: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "rasa", "train", "nlu", "-u", "nlu.yml", "--fixed-model-name", "model"]
    return cost(command, folder, NLUXFER_VECTOR_CACHE=str(folder))


def measure(corpora: Corpora, config: str, size: str, edit: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = folder / "nlu.yml"
        (folder / "config.yml").write_text(config)
        if size.isdecimal():
            data.write_text(large_bot(corpora, int(size)), "utf-8")
        else:
            corpora.yardstick["write_nlu"](corpora.yardstick["task"](size, 1)[0], data, True)
        found: dict[str, object] = {"training": train(folder)}
        if edit:
            data.write_text(data.read_text("utf-8").rstrip() + " otra vez\n", "utf-8")
            found["after one edit"] = train(folder)
            found["Rasa's cache, MB"] = sum(file.stat().st_size for file in folder.glob(".rasa/**/*")) // 10**6
        return found


def main() -> None:
    parser = arguments(__doc__, "growth")
    parser.add_argument("config", type=Path)
    parser.add_argument("sizes", nargs="+", help="numbers of examples, or tasks such as `full`")
    parser.add_argument("--edit", action="store_true", help="then edit an example, and train again")
    parser.add_argument("--epochs", type=int, default=100, help="DIET's")
    options = parser.parse_args()
    corpora, results = Corpora(options.shared), Results(options.results)
    config = options.config.read_text().replace("epochs: 100", f"epochs: {options.epochs}")
    prepare_encoders()
    for size in options.sizes:
        key = f"{options.config} {size} {options.epochs} {options.edit}"
        print(size, results.get(key, measure, corpora, config, size, options.edit), flush=True)


if __name__ == "__main__":
    main()
