"""`rasa run` under `wrk`, on /model/parse and on whole conversations, beside DIET.

It needs `wrk` and `redis-server`, and starts everything itself on 127.0.0.1. Run it on an idle machine.
"""

import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from benchmarks.corpora import Corpora, Results, arguments
from benchmarks.speed import NAMES, configs

RASA = [sys.executable, "-m", "rasa"]
CORES = os.cpu_count() or 1
SET_UPS = [  # a config, its workers, and each worker's threads, where 0 leaves them to the plugin
    ("diet", 1, 0),
    ("default", 1, 0),
    ("fast", 1, 0),
    ("default", CORES, 0),
    ("default", CORES, CORES),
]
CONNECTIONS = 8
TURNS = 5  # of a conversation
PATHS = {"parse": "/model/parse", "conversations": "/webhooks/rest/webhook"}
# A new connection for each request spreads the load over the workers. No text comes again soon, so none is cached.
SCRIPT = """
local texts, sent = {}, 0
for line in io.lines("texts.jsonl") do texts[#texts + 1] = line end
request = function()
  sent = sent + 1
  local text, sender = texts[sent %% #texts + 1], (sent %% %(open)d) .. "-" .. math.floor(sent / %(messages)d)
  local body = string.format('{"text": %%s, "message": %%s, "sender": "%%s"}', text, text, sender)
  return wrk.format("POST", nil, {["Content-Type"] = "application/json", ["Connection"] = "close"}, body)
end
done = function(all, latency)
  local e = all.errors
  local failed = e.connect + e.read + e.write + e.status + e.timeout
  print(string.format("[%%f, %%d]", all.requests / all.duration * 1e6, failed))
end
""" % {"open": 10 * CONNECTIONS, "messages": 10 * CONNECTIONS * TURNS}  # noqa: UP031 (Lua is full of braces)


def train(corpora: Corpora, config: Path, folder: Path) -> None:
    """Task `small`, with a rule and a reply for each intent."""
    yardstick, yaml = corpora.yardstick, YAML(typ="safe")
    rows, tests = yardstick["task"]("small", 1)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    yardstick["write_nlu"](rows, folder / "data" / "nlu.yml", True)
    texts = [json.dumps(row["text"]) for name in tests for row in yardstick["read"](name)]
    (folder / "texts.jsonl").write_text("\n".join(random.Random(0).sample(texts, len(texts))))
    intents = sorted({yardstick["label"](row["intent"]) for row in rows})
    entities = sorted({yardstick["label"](span["entity"]) for row in rows for span in row["entities"] or []})
    replies = {name: f"utter_{name}" for name in [*intents, "nlu_fallback"]}
    rules = [{"rule": name, "steps": [{"intent": name}, {"action": reply}]} for name, reply in replies.items()]
    responses = {reply: [{"text": reply}] for reply in replies.values()}
    settings = {**yaml.load(config), "assistant_id": "load", "policies": [{"name": "RulePolicy"}]}
    for step in settings["pipeline"]:
        if step["name"] == "DIETClassifier":
            step["epochs"] = 10  # They do not change what a message costs.
    yaml.dump(settings, folder / "config.yml")
    yaml.dump({"version": "3.1", "rules": rules}, folder / "data" / "rules.yml")
    yaml.dump(
        {"version": "3.1", "intents": intents, "entities": entities, "responses": responses}, folder / "domain.yml"
    )
    subprocess.run([*RASA, "train"], cwd=folder, env={**os.environ, "RASA_MAX_CACHE_SIZE": "0"}, check=True)


@contextmanager
def started(command: list[str], sign: str, times: int = 1, **options: Any) -> Iterator[None]:
    """A server, once its log has shown the sign so many times."""
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=log, **options) as server:
        try:
            while (text := Path(log.name).read_text()).count(sign) < times:
                if server.poll() is not None:
                    sys.exit(text)
                time.sleep(0.2)
            yield
        finally:
            server.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def measure(folder: Path, workers: int, threads: int, seconds: int) -> dict[str, list[float]]:
    """For each path, the requests a second and the failures."""
    port, redis, stores = free_port(), free_port(), {}
    with ExitStack() as servers:
        if workers > 1:
            command = ["redis-server", "--bind", "127.0.0.1", "--port", str(redis), "--save", ""]
            servers.enter_context(started(command, "Ready to accept", cwd=folder))
            for number, store in enumerate(("lock_store", "tracker_store")):
                stores[store] = {"type": "redis", "url": "127.0.0.1", "port": redis, "db": number}
        (folder / "endpoints.yml").write_text(json.dumps(stores))
        (folder / "load.lua").write_text(SCRIPT)
        command = [*RASA, "run", "--enable-api", "--connector", "rest", "-i", "127.0.0.1", "-p", str(port)]
        environment = {**os.environ, "SANIC_WORKERS": str(workers), "NLUXFER_THREADS": str(threads)}
        servers.enter_context(started(command, "up and running", workers, cwd=folder, env=environment))

        def load(path: str, seconds: int) -> list[float]:
            wrk = f"wrk -t1 -c{CONNECTIONS} -d{seconds}s --timeout 10s -s load.lua http://127.0.0.1:{port}{path}"
            return json.loads(subprocess.check_output(wrk.split(), cwd=folder).splitlines()[-1])

        load(PATHS["parse"], 2)  # to warm up
        return {name: load(path, seconds) for name, path in PATHS.items()}


def main() -> None:
    parser = arguments(__doc__, "load")
    parser.add_argument("--seconds", type=int, default=20, help="of each load")
    options = parser.parse_args()
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    corpora, results, rows = Corpora(options.shared), Results(options.results), []
    for name, workers, threads in SET_UPS:
        folder = options.results.with_suffix("") / name  # Its model is kept for the next run.
        if not (folder / "models").exists():
            train(corpora, configs(options.shared)[name], folder)
        found = results.get(f"{name} {workers} {threads}", measure, folder, workers, threads, options.seconds)
        rates = [f"{rate:.0f}" + (f" ({failed} failed)" if failed else "") for rate, failed in found.values()]
        rows.append(f"| {NAMES[name]} | {workers} | {threads or 'unset'} | {' | '.join(rates)} |")
    print("| | Workers | `NLUXFER_THREADS` | Parses a second | Turns a second |", "| --- " * 5 + "|", *rows, sep="\n")


if __name__ == "__main__":
    main()
