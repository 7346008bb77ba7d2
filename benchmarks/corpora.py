"""What the benchmarks share: the corpora as examples, scores of our heads, intervals and a file of results.

Run a benchmark from the repository's root, as `python -m benchmarks.NAME`.
"""

import argparse
import copy
import json
import runpy
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from scipy.stats import t as student

from rasa_nluxfer import NLU
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.encoder.cache import encode_cached


def arguments(description: str | None, name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="holds data/ and tools/yardstick.py")
    results = cache_folder() / "benchmarks" / f"{name}.jsonl"
    parser.add_argument("--results", type=Path, default=results, help="a run resumes from it; delete it to start anew")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--dev", action="store_true", help="score on development rows, for choosing settings")
    return parser


class Corpora:
    """The yardstick's data, tasks and scorer, in terms of `Example`."""

    def __init__(self, shared: Path = Path("../shared")) -> None:
        self.yardstick = runpy.run_path(str(shared / "tools" / "yardstick.py"))

    def read(self, name: str, language: str | None = None) -> list[Example]:
        """A file such as `fmtod/es.train`, row for row."""
        return self._examples(self.yardstick["read"](name, language))

    def task(self, name: str, seed: int, dev: bool = False) -> tuple[list[Example], dict[str, list[Example]]]:
        """A task's training examples, and its test or development sets by name."""
        rows, names = self.yardstick["task"](name, seed)
        if not dev:
            return self._examples(rows), {name: self.read(name) for name in names}
        rows, sets = self.yardstick["development"](rows, names, seed)
        return self._examples(rows), {name: self._examples(held_out) for name, held_out in sets.items()}

    def slot_f1(self, gold: Sequence[Example], found: Iterable[Iterable[Span]]) -> float:
        """Exact-span F1 in percent, over the examples whose spans are known."""
        spans = self.yardstick["spans"]
        pairs = [
            (spans(example.text, map(vars, example.spans)), spans(example.text, map(vars, guess)))
            for example, guess in zip(gold, found, strict=True)
            if example.spans_known
        ]
        return 100 * self.yardstick["f1"](pairs)

    def value_f1(self, gold: Sequence[Example], found: Iterable[Iterable[Span]]) -> float:
        """The same over types and values, wherever they stand."""
        pairs = [
            tuple({(span.entity, span.value_in(example.text)) for span in spans} for spans in (example.spans, guess))
            for example, guess in zip(gold, found, strict=True)
        ]
        return 100 * self.yardstick["f1"](pairs)

    def intent_scores(self, train: Sequence[Example], tests: dict[str, list[Example]]) -> dict[str, float]:
        """Our classifier's accuracy in percent on each set's rows that are in scope."""
        from rasa_nluxfer.models.intents.model import IntentModel

        model = IntentModel.fit(train, encode(train))
        scores = {}
        for name, rows in tests.items():
            rows = [row for row in rows if row.intent != self.yardstick["OUT_OF_SCOPE"]]
            best = model.probabilities(encode(rows)).argmax(axis=1)
            scores[name] = 100 * statistics.mean(model.intents[i] == row.intent for i, row in zip(best, rows))
        return scores

    def slot_scores(self, train: Sequence[Example], tests: dict[str, list[Example]], seed: int) -> dict[str, float]:
        """Our tagger's F1 on each set."""
        from rasa_nluxfer.models.entities.model import EntityModel

        tagger = EntityModel.fit(train, encode(train), synonyms={}, lookups={}, regexes={}, seed=seed)
        return {
            name: self.slot_f1(rows, ([each.span for each in tagger.predict(encoding)] for encoding in encode(rows)))
            for name, rows in tests.items()
        }

    def _examples(self, rows: list[dict[str, Any]]) -> list[Example]:
        label = self.yardstick["label"]
        examples = []
        for row in rows:
            entities = sorted(row["entities"] or [], key=lambda entity: entity["start"])
            spans = tuple(Span(e["start"], e["end"], label(e["entity"]), e.get("value")) for e in entities)
            known = row["entities"] is not None
            examples.append(Example(row["text"], label(row["intent"]), spans, row["language"], spans_known=known))
        return examples


def encode(examples: Iterable[Example]) -> list[Any]:
    """The default encoder's encodings, through its disk cache."""
    from rasa_nluxfer.encoder.cache import encode_cached
    from rasa_nluxfer.encoder.loading import load_encoder

    return encode_cached(load_encoder(), [example.text for example in examples])


def trained(data: Iterable[Example] | str, preset: str | Path = "default", **options: Any) -> NLU:
    """It parses through the vector cache, so that a second run encodes nothing. It is no use for timing."""
    nlu = NLU.train(data, preset, **options)
    if (encoder := nlu._encoder) and "encode" not in vars(encoder):
        plain = copy.copy(encoder)
        cached = lru_cache(5_000)(lambda text: replace(encode_cached(plain, [text])[0], encoder=encoder))
        encoder.encode = lambda texts: list(map(cached, texts))
    return nlu


class Interval(NamedTuple):
    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.margin:.1f}"


def interval(values: Sequence[float]) -> Interval:
    """The mean over seeds, with the margin of its 95% t-interval."""
    if len(values) < 2:
        return Interval(values[0], float("nan"))
    margin = student.ppf(0.975, len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5
    return Interval(statistics.mean(values), float(margin))


def paired_interval(ours: Sequence[float], theirs: Sequence[float]) -> Interval:
    """The gain of `ours`, seed by seed."""
    return interval([a - b for a, b in zip(ours, theirs, strict=True)])


class Results:
    """Measurements by key, saved as they come, so that an interrupted benchmark resumes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = path.read_text("utf-8").splitlines() if path.exists() else []
        self.values = {row["key"]: row["value"] for row in map(json.loads, lines)}

    def get(self, key: str, measure: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The stored value, or else `measure(*args, **kwargs)`, which must give JSON data."""
        if key not in self.values:
            started = time.process_time()
            self.values[key] = measure(*args, **kwargs)
            row = {"key": key, "value": self.values[key], "cpu_s": round(time.process_time() - started, 1)}
            with self.path.open("a", encoding="utf-8") as stream:
                print(json.dumps(row), file=stream)
        return self.values[key]
