"""What augmentation adds to our classifier and tagger on FMTOD, with real translators.

It measures one-way translation, value swaps, and the defaults with a poor translator. Translations are kept beside the
results, so only the first run needs the translators.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.corpora import Corpora, Results, arguments, interval, paired_interval
from rasa_nluxfer.augmentation.augment import augmentation_report
from rasa_nluxfer.augmentation.options import AugmentationOptions

FLAN = "google/flan-t5-base"
APERTIUM = {"translator": "apertium", "swaps": 0}
DEFAULTS = {
    "no options": {},
    "defaults, flan-t5-base": {"translator": FLAN, "pivots": {"es": ["en"]}},
    "defaults, Apertium": {"translator": "apertium", "pivots": {"es": ["en"]}, "translate_to": ["es"]},
}
ONE_WAY = {
    "Apertium into es": APERTIUM | {"translate_to": ["es"]},
    "Apertium into es, with swaps": {"translator": "apertium", "translate_to": ["es"]},
}
PLANS: dict[str, dict[str, dict[str, Any]]] = {"small-eu": ONE_WAY, "small": DEFAULTS}


def measure(
    corpora: Corpora, head: str, task: str, seed: int, dev: bool, options: dict[str, Any] | None, stored: Path
) -> dict[str, Any]:
    train, tests = corpora.task(task, seed, dev)
    added, dropped = [], {}
    if options is not None:
        report = augmentation_report(train, AugmentationOptions(**options, translation_file=str(stored), seed=seed))
        if report.untranslated:
            raise SystemExit(f"A translator is missing for {options}.")
        added, dropped = report.kept, report.dropped
    rows = train + added
    scores = corpora.intent_scores(rows, tests) if head == "intents" else corpora.slot_scores(rows, tests, seed)
    return {name.split("/")[1][:2]: score for name, score in scores.items()} | {"added": len(added), "dropped": dropped}


def cells(runs: list[dict[str, Any]], plain: list[dict[str, Any]]) -> Iterator[str]:
    yield f"{interval([run['added'] for run in runs]).mean:.0f}"
    for language in ("es", "eu"):
        ours, theirs = ([run[language] for run in side] for side in (runs, plain))
        yield str(interval(ours))
        yield "" if runs is plain else str(paired_interval(ours, theirs))


def main() -> None:
    parser = arguments(__doc__, "augmentation")
    parser.add_argument("head", choices=["intents", "slots"])
    parser.add_argument("--without", default="", help="leave out the plans with this in their name, such as flan")
    args = parser.parse_args()
    corpora, results = Corpora(args.shared), Results(args.results)
    stored = args.results.with_name("translations.jsonl")
    print(f"| Task | Added by | Rows added | es | gain | eu | gain |\n{'| --- ' * 7}|")
    for task, plans in PLANS.items():
        runs = {}
        for name, options in {"nothing": None, **plans}.items():
            if args.without and args.without in name:
                continue
            trials = [(args.head, task, seed, args.dev, options) for seed in range(1, args.seeds + 1)]
            runs[name] = [results.get(repr(trial), measure, corpora, *trial, stored) for trial in trials]
            print(f"| `{task}` | {name} | {' | '.join(cells(runs[name], runs['nothing']))} |", flush=True)


if __name__ == "__main__":
    main()
