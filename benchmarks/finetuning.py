"""What tuning top layers gains, and whether `paper.yml`'s heads score like a plain `transformers` fine-tuning."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks import plain_finetuning
from benchmarks.corpora import Corpora, Results, arguments, encode
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.models.finetuning.entities import TunedEntities
from rasa_nluxfer.models.finetuning.intents import TopIntents, TunedIntents
from rasa_nluxfer.models.finetuning.options import hold_out
from rasa_nluxfer.models.options import IntentOptions

MBERT = "google-bert/bert-base-multilingual-cased"
THRESHOLD = 0.5  # the presets'
OFF_TOPIC = 100  # messages in each language, from another bot


class Bench:
    def __init__(self, corpora: Corpora, seed: int, dev: bool) -> None:
        self.corpora = corpora
        self.train, self.tests = corpora.task("small", seed, dev)
        self.off_topic = [row for code in ("es", "eu") for row in corpora.read(f"basco/{code}.train")[::3][:OFF_TOPIC]]

    def ours(self, head: str, settings: IntentOptions) -> dict[str, float]:
        def inputs(rows: list[Example]) -> list[Any]:
            return [row.text for row in rows] if settings.model else encode(rows)

        if head == "intents" and settings.model:
            model, scores = _timed(lambda: TunedIntents.fit(self.train, settings))
        else:
            kind, given = TopIntents if head == "intents" else TunedEntities, inputs(self.train)
            model, scores = _timed(lambda: kind.fit(self.train, given, settings))
        # Without its tuned half, a model on the shared encoder is the default one.
        frozen = None if settings.model else model.frozen if head == "intents" else model.base
        for label, scored in [("", model), *([("frozen ", frozen)] if frozen else [])]:
            for name, rows in self.tests.items():
                if head == "slots":
                    found = ([each.span for each in scored.predict(message)] for message in inputs(rows))
                    scores[label + name] = self.corpora.slot_f1(rows, found)
                    continue
                chances = scored.classify(inputs(rows))[0]
                scores[label + name] = _accuracy(rows, [scored.intents[n] for n in chances.argmax(axis=1)])
                scores[f"{label}{name} confidence"] = 100 * chances.max(axis=1).mean()
                scores[f"{label}{name} answered"] = 100 * np.mean(chances.max(axis=1) >= THRESHOLD)
            if head == "intents":
                chances = scored.classify(inputs(self.off_topic))[0]
                scores[f"{label}off-topic refused"] = 100 * np.mean(chances.max(axis=1) < THRESHOLD)
        return scores

    def plain(self, head: str, settings: IntentOptions) -> dict[str, float]:
        if head == "intents":
            learnt, _ = hold_out(self.train, settings.held_out)
            predict, scores = _timed(lambda: plain_finetuning.classifier(learnt, settings))
            return scores | {name: _accuracy(rows, predict(rows)) for name, rows in self.tests.items()}
        tag, scores = _timed(lambda: plain_finetuning.tagger(self.train, settings))
        return scores | {name: self.corpora.slot_f1(rows, tag(rows)) for name, rows in self.tests.items()}


def _timed(train: Callable[[], Any]) -> tuple[Any, dict[str, float]]:
    started = time.process_time()
    return train(), {"training CPU s": time.process_time() - started}


def _accuracy(rows: list[Example], found: list[str]) -> float:
    return 100 * float(np.mean([row.intent == intent for row, intent in zip(rows, found, strict=True)]))


def main() -> None:
    parser = arguments(__doc__, "finetuning")
    parser.add_argument("what", choices=["parity", "layers"])
    parser.add_argument("--heads", nargs="+", choices=["intents", "slots"], default=["intents", "slots"])
    parser.add_argument("--model", default=MBERT, help="for parity")
    parser.add_argument("--layers", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=0)
    options = parser.parse_args()
    corpora, results = Corpora(options.shared), Results(options.results)
    for seed in range(1, options.seeds + 1):
        bench = Bench(corpora, seed, options.dev)
        if options.what == "parity":
            bench.tests = {name: rows[::2] for name, rows in bench.tests.items()}  # The float model reads slowly.
            settings, ways = (
                IntentOptions(options.model, 0, 2e-5, 16, 0.0, options.epochs, seed),
                [bench.ours, bench.plain],
            )
        else:
            settings, ways = IntentOptions(tune_layers=options.layers, epochs=options.epochs, seed=seed), [bench.ours]
        for head in options.heads:
            for way in ways:
                scores = results.get(f"{way.__name__} {head} {settings} dev={options.dev}", way, head, settings)
                print(f"seed {seed}, {head}, {way.__name__}:", {k: round(v, 1) for k, v in scores.items()}, flush=True)


if __name__ == "__main__":
    main()
