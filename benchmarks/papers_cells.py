"""One measurement of the papers' tables: its training rows, its model and its score."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.corpora import Corpora, Results, encode
from benchmarks.parallel import ParallelRows
from rasa_nluxfer.augmentation.augment import augment, augmentation_report
from rasa_nluxfer.augmentation.glossary import rank_words
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.core.config import is_step
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.training_data import LocatedExample, NluData, read_nlu
from rasa_nluxfer.core.yaml_file import Place
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.runs import to_prediction
from rasa_nluxfer.evaluation.splits import read_tests
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.pool import shuffled

ROOT = Path(__file__).parents[1]
FROZEN, TUNED = "frozen", "paper.yml"
SOURCE_ROWS, BOT_ROWS = 20, 5  # for each intent
GLOSSARY_WORDS = 48
FIRST_EPOCHS, SECOND_EPOCHS = 6, 10  # of paper.yml
TAGGER_EPOCHS = 8
Tests = dict[str, list[Example]]


class Cells:
    def __init__(self, corpora: Corpora, results: Results, dev: bool) -> None:
        self.corpora, self.results, self.dev = corpora, results, dev
        self.parallel = ParallelRows(corpora)

    def first(self, model: str, head: str, method: str, budget: int, seed: int) -> dict[str, float]:
        """`method` is `es` or `en` for direct, `mixed`, or a selection method with any representation after a space."""
        source = self.corpora.read("fmtod/en.train") if method == "en" else self.parallel.spanish
        train = per_intent(source, SOURCE_ROWS, seed)
        if method == "mixed":
            glossary = self.parallel.glossary(rank_words(train, GLOSSARY_WORDS))
            terms = [
                {"language": "eu", "source": word, "translations": list(found)} for word, found in glossary.items()
            ]
            (path := self.results.path.with_name("glossary.yml")).write_text(json.dumps({"terms": terms}))
            train += augment(train, swaps=0, glossary=str(path))
        elif budget:
            train += [self.parallel.basque[self.parallel.spanish[n]] for n in self.picks(head, method, budget, seed)]
        return self._scores(model, head, train, {"eu": self.parallel.tests(self.dev)}, seed, FIRST_EPOCHS)

    def picks(self, head: str, method: str, budget: int, seed: int) -> list[int]:
        """Stored, as both models train on them."""
        name, _, representation = method.partition(" ")
        options = {"representation": representation} if representation else {}
        options |= {"classes": head} if name in ("class", "hybrid") else {}

        def pick() -> list[int]:
            spanish = self.parallel.spanish
            return list(map(spanish.index, select(spanish, budget, method=name, seed=seed, **options)))

        return self.results.get(repr(("picks", name, options, budget, seed)), pick)

    def second(self, model: str, corpus: str, languages: str, options: dict[str, Any], seed: int) -> dict[str, float]:
        """Intents, trained on `languages` with the augmenter's `options`, if any."""
        if corpus == "fmtod":
            rows, named = self.corpora.task("small", seed, self.dev)
            tests = {name.split("/")[1][:2]: examples for name, examples in named.items()}
        else:
            rows, tests = self._bot(seed)
        train = [row for row in rows if row.language in languages.split()]
        if options:
            stored = str(self.results.path.with_name("translations.jsonl"))
            report = augmentation_report(
                train, AugmentationOptions(**options, swaps=0, translation_file=stored, seed=seed)
            )
            if report.untranslated:
                raise SystemExit(f"A translator is missing for {options}.")
            train += report.kept
        return self._scores(model, "intents", train, tests, seed, SECOND_EPOCHS)

    def _bot(self, seed: int) -> tuple[list[Example], Tests]:
        written, tests = self._bot_files
        rows = [row for code in ("es", "eu") for row in per_intent(in_language(written, code), BOT_ROWS, seed)]
        if self.dev:
            tests = [example for example in written if example not in rows]
        return rows, {code: in_language(tests, code) for code in ("es", "eu")}

    @cached_property
    def _bot_files(self) -> tuple[list[Example], list[Example]]:
        return read_nlu(ROOT / "example_bot/data/nlu").examples, read_tests([ROOT / "example_bot/tests/nlu"]).examples

    def _scores(self, model: str, head: str, train: list[Example], tests: Tests, seed: int, epochs: int) -> Any:
        if model == TUNED:
            scores = self._tuned_scores(head, train, tests, seed, epochs)
        elif head == "intents":
            scores = self.corpora.intent_scores(train, tests)
        else:
            tagger = EntityModel.fit(train, encode(train), {}, {}, {}, seed, TAGGER_EPOCHS)
            found = {code: ([p.span for p in tagger.predict(e)] for e in encode(rows)) for code, rows in tests.items()}
            scores = {code: self.corpora.slot_f1(rows, found[code]) for code, rows in tests.items()}
        return scores | {"rows": len(train)}

    def _tuned_scores(self, head: str, train: list[Example], tests: Tests, seed: int, epochs: int) -> dict[str, float]:
        """The preset's tokenizer and one of its heads, in Rasa's graph."""
        from rasa_nluxfer.evaluation.graphs import trained

        preset = Config.read(ROOT / "rasa_nluxfer/presets/paper.yml")
        name = "IntentClassifier" if head == "intents" else "SlotExtractor"
        steps = [step | {"epochs": epochs} for step in preset.pipeline if is_step(step, name)]
        data = NluData([LocatedExample(example, Place(Path())) for example in train])
        scores = {}
        with trained(preset.with_pipeline([preset.pipeline[0], *steps]), data, seed) as parser:
            for code, rows in tests.items():
                found = [to_prediction(parser.parse(row.text), row, ()) for row in rows]
                if head == "intents":
                    scores[code] = 100 * mean(guess.intent == row.base_intent for guess, row in zip(found, rows))
                else:
                    scores[code] = self.corpora.slot_f1(rows, (guess.spans for guess in found))
        return scores


def per_intent(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    taken: Counter[str] = Counter()
    picked = []
    for example in shuffled(set(examples), seed):
        taken[example.intent] += 1
        if taken[example.intent] <= count:
            picked.append(example)
    return picked


def in_language(examples: Sequence[Example], code: str) -> list[Example]:
    return [example for example in examples if example.language == code]
