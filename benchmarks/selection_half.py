"""Do 2 picks an intent by `coverage` train as good a classifier as 4 by `hybrid`?"""

from benchmarks.corpora import Corpora, arguments, interval
from rasa_nluxfer.selection.methods import select


def main() -> None:
    args = arguments(__doc__, "selection_half").parse_args()
    corpora = Corpora(args.shared)
    for task in ("hint3", "banking77"):
        for method, each in ("coverage", 2), ("coverage", 3), ("coverage", 4), ("hybrid", 2), ("hybrid", 4):
            scores = []
            for seed in range(1, args.seeds + 1):
                pool, tests = corpora.task(task, seed, args.dev)
                picks = select(pool, each * len({example.intent for example in pool}), method=method, seed=seed)
                scores += corpora.intent_scores(picks, tests).values()
            print(f"{task}, {method}, {len(picks)} picks: {interval(scores)}", flush=True)


if __name__ == "__main__":
    main()
