"""Training and test data: which examples belong together, folds, and overlap between the two."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from rasa_nluxfer.bot.labelling import guess_languages
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.text import duplicate_key
from rasa_nluxfer.core.training_data import LocatedExample, NluData, parse_nlu
from rasa_nluxfer.core.yaml_file import files_under, read_yaml_files


def group_examples(examples: Sequence[Example]) -> dict[Example, str]:
    """One name for a sentence, its repeats, and all that came from them, however indirectly."""
    sets = DisjointSet()
    for example in examples:
        for name in (example.id, example.family, f"~{duplicate_key(example.text)}"):
            sets.add(name)
            sets.merge(example.id, name)
    names = {member: name for subset in sets.subsets() for name in [min(subset)] for member in subset}
    return {example: names[example.id] for example in examples}


def deal_folds(examples: Sequence[Example], count: int, seed: int) -> dict[Example, int]:
    """Each intent is spread evenly in each language, as far as groups allow. The files' order does not matter.

    A machine's example whose source is gone gets -1: no fold holds it out.
    """
    groups = group_examples(examples)
    cells = defaultdict(list)
    for example in examples:
        if not example.made_by:
            cells[groups[example]].append((example.base_intent, example.language))
    if len(cells) < count:
        raise UserError(
            f"{count} folds need {count} unrelated examples by people, and the data has {len(cells)}. "
            "Add examples, or lower --folds."
        )

    def order(group: str) -> tuple[int, str, bytes]:
        return -len(cells[group]), min(map(repr, cells[group])), hashlib.sha256(f"{seed} {group}".encode()).digest()

    loads: list[Counter[object]] = [Counter() for _ in range(count)]
    folds = {}
    for group in sorted(cells, key=order):
        # By intent and language first, then by intent, then by size.
        levels: list[Sequence[object]] = [cells[group], [intent for intent, _ in cells[group]], [None]]
        crowding = [[sum(load[key] for key in keys) for keys in levels] for load in loads]
        folds[group] = crowding.index(min(crowding))
        loads[folds[group]].update([*levels[0], *levels[1], *[None] * len(cells[group])])
    return {example: folds.get(groups[example], -1) for example in examples}


def read_tests(paths: Iterable[Path]) -> NluData:
    tests = NluData()
    for path in paths:
        if not path.exists():
            raise UserError(f"{path} does not exist. Name a file or folder of test examples with --test.")
        entries = parse_nlu(read_yaml_files(path, "nlu"), files_under(path, ".json")).entries
        if not entries:
            raise UserError(f"{path} has no examples. Give --test a file or folder with intents under `nlu:`.")
        tests.entries += entries
    return tests


def detect_languages(tests: NluData, training: NluData, main: str) -> dict[Example, str]:
    """For unlabelled test examples, file by file, among the bot's languages. No model under test has a say."""
    labels = {example.language for example in (*training.examples, *tests.examples) if example.language}
    files = defaultdict(list)
    for entry in tests.entries:
        if not entry.example.language:
            files[entry.place.path].append(entry)
    detected: dict[Example, str] = {}
    for entries in files.values():
        guesses = guess_languages(entries, [main, *sorted(labels - {main})])
        usual = Counter(guesses.values()).most_common(1)[0][0] if guesses else main  # for texts too short to tell
        detected |= {entry.example: guesses.get(entry.example.text, usual) for entry in entries}
    return detected


def without(data: NluData, held_out: set[Example]) -> NluData:
    """Also drops the synonyms that only held-out examples give, which would hand the model their answers."""
    entries = [entry for entry in data.entries if entry.example not in held_out]
    texts_and_spans = [(entry.example.text, span) for entry in entries for span in entry.example.spans]
    given = {span.text_in(text): span.value for text, span in texts_and_spans if span.value is not None}
    return replace(data, entries=entries, synonyms=given | data.listed_synonyms)


@dataclass(frozen=True)
class Overlap:
    test: LocatedExample
    training: LocatedExample
    relation: str

    def __str__(self) -> str:
        test, training = self.test, self.training
        return f"{test.place}: {test.example.text!r} {self.relation} {training.example.text!r} ({training.place})"


def find_overlap(training: NluData, tests: NluData) -> list[Overlap]:
    """For each test row that training gives away, the first training row that does."""
    by_spelling = {duplicate_key(entry.example.text): entry for entry in reversed(training.entries)}
    relatives = defaultdict(list)
    for entry in training.entries:
        for name in {entry.example.id, entry.example.family}:
            relatives[name].append(entry)
    found = []
    for entry in tests.entries:
        if twin := by_spelling.get(duplicate_key(entry.example.text)):
            found.append(Overlap(entry, twin, "repeats"))
        elif kin := relatives[entry.example.id] + relatives[entry.example.family]:
            found.append(Overlap(entry, kin[0], "is a translation or paraphrase of"))
    return found
