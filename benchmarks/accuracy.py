"""A config's scores on the yardstick's tasks, as the means of seeds where a task samples its examples.

It trains and parses with `NLU`, which is the pipeline's own code, through the vector cache, and so measures no times.
"""

import hashlib
import statistics
import tempfile
from pathlib import Path

from benchmarks.corpora import Corpora, Results, arguments, trained

SAMPLED = ("small", "transfer", "banking77", "clinc150")
TASKS = ("small", "basco", "hint3", "banking77", "clinc150", "zero-es", "zero-en", "xsid", "transfer", "full")
DEFAULT = Path("rasa_nluxfer/presets/default.yml")


def measure(corpora: Corpora, path: Path, task: str, seed: int, dev: bool) -> dict[str, dict[str, float]]:
    yardstick = corpora.yardstick
    rows, names = yardstick["task"](task, seed)
    rows, tests = (
        yardstick["development"](rows, names, seed) if dev else (rows, {n: yardstick["read"](n) for n in names})
    )
    with tempfile.TemporaryDirectory() as folder:
        yardstick["write_nlu"](rows, Path(folder) / "nlu.yml", True)
        nlu = trained(folder, path)
    return {
        Path(name).name: yardstick["score"](test, [nlu.parse(row["text"].strip()).to_dict() for row in test])
        for name, test in tests.items()
    }


def main() -> None:
    parser = arguments(__doc__, "accuracy")
    parser.set_defaults(seeds=3)
    parser.add_argument("--config", type=Path, default=DEFAULT)
    parser.add_argument("--tasks", nargs="+", default=TASKS)
    args = parser.parse_args()
    corpora, results = Corpora(args.shared), Results(args.results)
    version = hashlib.sha256(args.config.read_bytes()).hexdigest()[:8]
    for task in args.tasks:
        runs = [
            results.get(f"{version} {task} {seed} {args.dev}", measure, corpora, args.config, task, seed, args.dev)
            for seed in range(1, args.seeds + 1 if args.dev or task in SAMPLED else 2)
        ]
        for name, scores in runs[0].items():
            means = (f"{score} {statistics.mean(run[name][score] for run in runs):.1f}" for score in scores)
            print(f"{args.config.name}, {task}, {name}, {len(runs)} run(s):", ", ".join(means), flush=True)


if __name__ == "__main__":
    main()
