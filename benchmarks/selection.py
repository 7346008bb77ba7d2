"""Basque scores against the number of translated examples, for each selection method."""

from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.corpora import Corpora, Results, arguments, interval, paired_interval
from benchmarks.parallel import ParallelRows
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.selection.methods import select

METHODS: dict[str, dict[str, Any]] = {
    "coverage": {},
    "hybrid": {"method": "hybrid"},
    "hybrid by slots": {"method": "hybrid", "classes": "slots"},
    "class": {"method": "class"},
    "kmeans": {"method": "kmeans"},
    "random": {"method": "random"},
}
CURVE = (12, 24, 48, 100, 200)
# The budgets measured, by head and by whether the Spanish rows are in training. The last kind costs the most.
PLAN: dict[tuple[str, bool], dict[str, tuple[int, ...]]] = {
    ("intents", False): {name: (48,) if "slots" in name else CURVE for name in METHODS},
    ("intents", True): {"coverage": CURVE, "hybrid": CURVE, "hybrid by slots": (48,), "random": (48,)},
    ("slots", False): {"coverage": CURVE, "hybrid": (48,), "hybrid by slots": CURVE, "random": (48,)},
    ("slots", True): {"coverage": (24, 48), "hybrid": (48,), "hybrid by slots": (48,)},
}
Scores = dict[tuple[str, bool], dict[str, dict[int, list[float]]]]  # as PLAN, with a score for each seed


class Experiment:
    def __init__(self, corpora: Corpora, dev: bool) -> None:
        self.corpora = corpora
        parallel = ParallelRows(corpora)
        self.translations, self.spanish, self.tests = parallel.basque, parallel.spanish, {"eu": parallel.tests(dev)}
        self._select = cache(lambda method, budget, seed: select(self.spanish, budget, seed=seed, **METHODS[method]))

    def picks(self, method: str, budget: int, seed: int) -> list[Example]:
        return self._select(method, max(CURVE) if method == "coverage" else budget, seed)[:budget]

    def words(self, method: str, budget: int, seed: int) -> int:
        return sum(len(pick.text.split()) for pick in self.picks(method, budget, seed))

    def score(self, head: str, with_spanish: bool, method: str, budget: int, seed: int) -> float:
        train = [self.translations[pick] for pick in self.picks(method, budget, seed)] + self.spanish * with_spanish
        if head == "intents":
            return self.corpora.intent_scores(train, self.tests)["eu"]
        return self.corpora.slot_scores(train, self.tests, seed)["eu"]


def title(head: str, with_spanish: bool) -> str:
    score = "Intent accuracy" if head == "intents" else "Slot F1"
    return f"{score}, {'with the Spanish rows' if with_spanish else 'picks alone'}"


def report(scores: Scores) -> None:
    for setting, methods in scores.items():
        print(f"\n{title(*setting)}")
        for method, budgets in methods.items():
            print(f"  {method:18}", "   ".join(f"{budget}: {interval(runs)}" for budget, runs in budgets.items()))
        for rival in ("hybrid", "hybrid by slots"):
            for budget in (48, 24):
                gain = paired_interval(methods["coverage"][budget], methods[rival][48])
                print(f"  coverage at {budget} minus {rival} at 48: {gain}")


def plot(scores: Scores, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 7), layout="constrained")
    lines = {}
    for axes, (setting, methods) in zip(figure.subplots(2, 2).flat, scores.items()):
        for number, method in enumerate(METHODS):
            if budgets := methods.get(method):
                means, margins = zip(*map(interval, budgets.values()))
                shifted = [budget * 1.025 ** (number - 1) for budget in budgets]  # so that intervals do not overlap
                style = {"color": f"C{number}", "marker": "os^vDx"[number], "linewidth": 1.2 if number else 2.4}
                lines[method] = axes.errorbar(shifted, means, margins, elinewidth=0.8, markersize=5, **style)
        axes.set(title=title(*setting), xscale="log", xlim=(10, 250), xlabel="Examples translated", ylabel="Basque, %")
        axes.set_xticks(CURVE, map(str, CURVE))
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    figure.axes[-1].legend(list(lines.values()), list(lines), loc="lower right")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = arguments(__doc__, "selection")
    parser.add_argument("--plot", type=Path, help="write the plot to this file")
    args = parser.parse_args()
    experiment, results = Experiment(Corpora(args.shared), args.dev), Results(args.results)
    seeds = range(1, args.seeds + 1)

    def runs(measure: Any, *cell: Any) -> list[float]:
        return [results.get(repr((args.dev, *cell, seed)), measure, *cell, seed) for seed in seeds]

    scores = {
        setting: {name: {n: runs(experiment.score, *setting, name, n) for n in plan[name]} for name in plan}
        for setting, plan in PLAN.items()
    }
    report(scores)
    print("\nWords to translate in 48 picks")
    for method in ("coverage", "hybrid", "hybrid by slots"):
        print(f"  {method:18} {mean(runs(experiment.words, method, 48)):.0f}")
    if args.plot:
        plot(scores, args.plot)


if __name__ == "__main__":
    main()
