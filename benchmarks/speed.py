"""Latency, training time, start-up, memory and size on task `small`, beside Rasa's own pipelines, and a plot of them.

Run it on an idle machine. The peer with LaBSE needs transformers 4.36: name that environment with --peer-python.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.corpora import Results, arguments
from rasa_nluxfer.core.config import PRESETS
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import load_encoder

ROOT = Path(__file__).parents[1]
LANGUAGES = ("eu", "es")
COSTS = {
    "p50_ms": "Latency, median (ms)",
    "p99_ms": "Latency, 99th percentile (ms)",
    "train_s": "`rasa train nlu` (s)",
    "load_s": "Start-up to first answer (s)",
    "serve_rss_mb": "Serving memory (MB)",
    "train_rss_mb": "Training memory (MB)",
    "model_mb": "Archive (MB)",
}
SCORES = {"intent": "Intent accuracy", "slot_f1": "Slot F1"}
NAMES = {"diet": "DIET", "diet-labse": "DIET with LaBSE", "default": "default.yml", "fast": "fast.yml"}


def configs(shared: Path) -> dict[str, Path]:
    return {name: PRESETS.get(name, shared / "peers" / f"{name}.yml") for name in NAMES}


def prepare_encoders() -> None:
    """Converting is done once for each user, so it is no part of training time."""
    load_encoder()
    load_encoder(EncoderOptions(layers=3, small_table=True))


def measure(python: str, shared: Path, config: Path, every: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        tests = [Path(folder, f"{code}.test.jsonl") for code in LANGUAGES]
        for test in tests:
            rows = (shared / "data" / "fmtod" / test.name).read_text("utf-8").splitlines(keepends=True)
            test.write_text("".join(rows[::every]), "utf-8")
        command = [python, shared / "tools" / "yardstick.py", config, "small", "--test", *tests]
        run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        sys.exit(f"{config}: {run.stderr[-3000:]}")
    return json.loads(run.stdout.splitlines()[-1])


def scores(run: dict[str, Any], key: str) -> list[float]:
    return [run[f"{code}.test"][key] for code in LANGUAGES]


def table(runs: dict[str, dict[str, Any]]) -> str:
    diet = runs["diet"]
    rows = [["", *(NAMES[name] for name in runs)], ["---"] * (len(runs) + 1)]
    for key, title in COSTS.items():
        ratios = [
            "" if run is diet or key == "model_mb" else f" ({run[key] / diet[key]:.2f} x)" for run in runs.values()
        ]
        rows.append([title, *(f"{run[key]:,}{ratio}" for run, ratio in zip(runs.values(), ratios))])
    for key, title in SCORES.items():
        rows.append([f"{title}, eu / es", *(" / ".join(map(str, scores(run, key))) for run in runs.values())])
        errors = [zip(scores(run, key), scores(diet, key)) for run in runs.values()]
        shares = [" / ".join(f"{(100 - own) / (100 - theirs):.2f}" for own, theirs in pairs) for pairs in errors]
        rows.append(["Its errors as a share of DIET's", *shares])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def draw(runs: dict[str, dict[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), tight_layout=True)
    latencies = [run["p50_ms"] for run in runs.values()]
    for panel, (key, title) in zip(figure.subplots(1, len(SCORES)), SCORES.items()):
        for name, run in runs.items():
            point = run["p50_ms"], sum(scores(run, key)) / len(LANGUAGES)
            colour = "#6b6b6b" if name.startswith("diet") else "#0b62a4"
            panel.scatter(*point, s=60, color=colour)
            panel.annotate(NAMES[name], point, (0, 8), textcoords="offset points", ha="center", color=colour)
        panel.set(title=f"{title}, mean of Basque and Spanish", xlabel="Median latency (ms)", xscale="log")
        panel.margins(y=0.2)
        panel.set_xlim(min(latencies) / 2, max(latencies) * 2)
        ticks = [tick for tick in (2, 5, 10, 20, 50, 100, 200, 500) if panel.viewLim.containsx(tick)]
        panel.set_xticks(ticks, list(map(str, ticks)))
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = arguments(__doc__, "speed")
    parser.add_argument("--peer-python", help="the Python for DIET with LaBSE, which is left out without it")
    parser.add_argument("--peer-every", type=int, default=1, help="test that slow peer on every Nth row only")
    parser.add_argument("--runs", type=int, default=3, help="of each config in turn, for medians")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs" / "images" / "accuracy-latency.png")
    options = parser.parse_args()
    results, repeats = Results(options.results), defaultdict(list)
    prepare_encoders()
    for run, (name, config) in product(range(options.runs), configs(options.shared).items()):
        python, every = (options.peer_python, options.peer_every) if name == "diet-labse" else (sys.executable, 1)
        if python:
            repeats[name].append(results.get(f"{name} {run}", measure, python, options.shared, config, every))
    runs = {
        name: own[0] | {key: statistics.median(run[key] for run in own) for key in COSTS}
        for name, own in repeats.items()
    }
    print(table(runs))
    draw(runs, options.plot)


if __name__ == "__main__":
    main()
