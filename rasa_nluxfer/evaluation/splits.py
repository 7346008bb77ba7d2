"""Which examples belong together, and dealing them into folds."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example, fold


def spelling(text: str) -> str:
    """Equal for texts that differ only in case, accents or punctuation. `?` and `!` stay apart."""
    return fold(text) or text


def group_examples(examples: Sequence[Example]) -> dict[Example, str]:
    """One name for a sentence, its repeats, and all that came from them, however indirectly."""
    sets = DisjointSet()
    for example in examples:
        for name in (example.id, example.family, f"~{spelling(example.text)}"):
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
