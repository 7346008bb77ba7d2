"""Makes docs/papers.md: the two papers' tables beside ours. A stopped run resumes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean
from string import Template
from typing import Any

from benchmarks import papers_cells
from benchmarks.corpora import Corpora, Results, arguments, interval, paired_interval
from benchmarks.papers_cells import FROZEN, ROOT, TUNED, Cells

# For each method: our name for it, and the paper's scores at the small and the large budget, for intents and then
# for slots. Each is mBERT / IXAmBERT. A method that picks nothing has one score for each head.
FIRST = {
    "direct, from English": ("en", "31.48 / 72.49", "22.62 / 74.33"),
    "direct, from Spanish": ("es", "", ""),
    "mixed-language": ("mixed", "56.61 / 77.55", "64.63 / 84.29"),
    "random": ("random", "40.61 / 71.72", "53.59 / 75.73", "37.35 / 79.87", "71.30 / 83.21"),
    "class-based": ("class", "61.18 / 84.54", "73.82 / 87.91", "61.08 / 83.66", "67.55 / 84.07"),
    "k-means, TF-IDF": ("kmeans tfidf", "49.11 / 73.17", "60.10 / 81.23", "42.69 / 78.50", "66.33 / 84.34"),
    "k-means, fastText": ("kmeans fasttext", "42.43 / 72.04", "59.67 / 84.09", "54.26 / 80.85", "70.21 / 85.12"),
    "k-means, SBERT": ("kmeans sbert", "48.42 / 74.90", "64.64 / 76.98", "58.69 / 80.12", "69.08 / 84.04"),
    "hybrid, TF-IDF": ("hybrid tfidf", None, "80.62 / 92.49", None, "70.59 / 85.54"),
    "hybrid, fastText": ("hybrid fasttext", None, "78.23 / 93.25", None, "68.88 / 86.06"),
    "hybrid, SBERT": ("hybrid sbert", None, "82.94 / 94.05", None, "69.16 / 84.46"),
    "`coverage`, ours": ("coverage", "", "", "", ""),
}
BUDGETS = {"intents": (12, 48), "slots": (11, 44)}
FIRST_TUNED = {"es": 0, "random": 1, "hybrid sbert": 1}  # with which of their rows

FLAN = "google/flan-t5-base"
MODELS = [FROZEN, TUNED, FLAN]
APERTIUM = {"translator": "apertium", "pivots": {"es": ["en", "ca", "gl"]}}
# For each system, the paper's scores on SportServ in Basque and in Spanish, then on FMTOD.
SECOND = {
    "zero-shot": (24.68, 36.00, 46.75, 66.22),
    "monolingual": (68.83, 65.33, 91.34, 87.39),
    "monolingual, own encoder": (75.75, 68.67, 86.15, 90.54),
    "bilingual": (71.43, 74.67, 92.21, 93.72),
    "monolingual + back-translation": (79.22, 75.68, 92.12, 92.79),
    "monolingual + paraphrase model": (75.76, 67.88, 87.88, 89.68),
    "bilingual + back-translation": (82.25, 74.32, 93.08, 91.91),
}
AUGMENTERS: dict[str, dict[str, dict[str, Any]]] = {
    "back-translation": {
        "Apertium": APERTIUM,
        **{f"flan-t5, n = {n}": {"translator": FLAN, "pivots": {"es": ["en"]}, "n": n} for n in (1, 3, 5, 10)},
    },
    "paraphrase model": {"flan-t5, n = 3": {"paraphraser": FLAN, "n": 3}},
}
OTHER = {"eu": "es", "es": "eu"}


class Page:
    """Measures a cell when a table asks for it, if its model is wanted."""

    def __init__(self, cells: Cells, seeds: dict[str, int], wanted: Iterable[str]) -> None:
        self.cells, self.seeds, self.wanted = cells, seeds, set(wanted)

    def runs(self, paper: str, model: str, *cell: Any, language: str = "eu") -> list[float]:
        """A score for each seed. None at all unless every seed has been measured."""
        results, found = self.cells.results, []
        for seed in range(1, self.seeds[model] + 1):
            key = repr((paper, self.cells.dev, model, *cell, seed))
            if (FLAN if FLAN in key else model) not in self.wanted and key not in results.values:
                return []
            found.append(results.get(key, getattr(self.cells, paper), model, *cell, seed)[language])
        return found

    def first_table(self, head: str) -> str:
        direct = self.runs("first", FROZEN, head, "es", 0)
        rows = []
        for title, (method, *published) in FIRST.items():
            half = len(published) // 2
            figures = published[:half] if head == "intents" else published[half:]
            for place, (budget, figure) in enumerate(zip(BUDGETS[head] if half == 2 else [0], figures)):
                if figure is not None:
                    frozen = self.runs("first", FROZEN, head, method, budget)
                    is_tuned = FIRST_TUNED.get(method) == place
                    tuned = shown(self.runs("first", TUNED, head, method, budget)) if is_tuned else ""
                    gained = "" if method == "es" else gain(frozen, direct)
                    rows.append([title, budget or "", figure, shown(frozen), gained, tuned])
        return table(["Method", "Picks", "Paper", "Frozen", "Gain over direct Spanish", "`paper.yml`"], rows)

    def second_table(self, corpus: str) -> str:
        columns = [f"{name} {code}" for code in OTHER for name in ("Paper", "Frozen", "Gain", "`paper.yml`")]
        return table(["System", *columns], self._second_rows(corpus))

    def _second_rows(self, corpus: str) -> Iterator[list[Any]]:
        for system, published in SECOND.items():
            regime, _, addition = system.partition(" + ")
            augmenters = AUGMENTERS[addition] if addition else {"": {}}
            for place, (name, options) in enumerate(augmenters.items()):
                if corpus == "bot" and options.get("translator") == FLAN:
                    continue
                row: list[Any] = [f"{system}, {name}" if name else system]
                for code, figure in zip(OTHER, published[2:] if corpus == "fmtod" else published[:2]):
                    row += ["" if place else f"{figure:.2f}", *self._second_cells(corpus, regime, code, options)]
                if not (place and "not run" in row):
                    yield row

    def _second_cells(self, corpus: str, regime: str, code: str, options: dict[str, Any]) -> list[str]:
        languages = {"zero-shot": OTHER[code], "monolingual": code, "bilingual": "es eu"}.get(regime)
        if languages is None or (options and languages == "eu"):
            return ["", "", ""]
        plain, ours = (self.runs("second", FROZEN, corpus, languages, o, language=code) for o in ({}, options))
        if options:
            return [shown(ours), gain(ours, plain), ""]
        tuned = shown(self.runs("second", TUNED, corpus, languages, {}, language=code)) if corpus == "fmtod" else ""
        return [shown(ours), "", tuned]

    def text(self) -> str:
        tables = {head: self.first_table(head) for head in BUDGETS}
        tables |= {corpus: self.second_table(corpus) for corpus in ("fmtod", "bot")}
        sizes = {name: value for name, value in vars(papers_cells).items() if isinstance(value, int)}
        template = Template(Path(__file__).with_suffix(".md.in").read_text("utf-8"))
        return template.substitute(**tables, **sizes, seeds=self.seeds[FROZEN], tuned_seeds=self.seeds[TUNED])


def shown(runs: list[float]) -> str:
    return "not run" if not runs else str(interval(runs)) if len(runs) > 1 else f"{mean(runs):.1f}"


def gain(ours: list[float], theirs: list[float]) -> str:
    """In bold if its interval leaves out zero."""
    if len(ours) < 2 or len(theirs) < 2:
        return ""
    found = paired_interval(ours, theirs)
    text = f"{found.mean:+.1f} ± {found.margin:.1f}"
    return f"**{text}**" if abs(found.mean) > found.margin else text


def table(columns: list[str], rows: Iterable[list[Any]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |".replace("  ", " ") for line in lines)


def main() -> None:
    parser = arguments(__doc__, "papers")
    parser.add_argument("--tuned-seeds", type=int, default=1, help="seeds of paper.yml")
    parser.add_argument("--only", nargs="*", choices=MODELS, default=MODELS, help="models to measure")
    parser.add_argument("--page", type=Path, help="by default docs/papers.md, or with --dev the terminal")
    args = parser.parse_args()
    cells = Cells(Corpora(args.shared), Results(args.results), args.dev)
    text = Page(cells, {FROZEN: args.seeds, TUNED: args.tuned_seeds}, args.only).text()
    if args.dev and not args.page:
        print(text)
    else:
        (args.page or ROOT / "docs/papers.md").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
