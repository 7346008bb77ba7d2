"""Which examples the tuned weights never learn, so that confidences can be calibrated on them."""

from collections import defaultdict
from collections.abc import Collection

from rasa_nluxfer.examples import Example

MOST_HELD_OUT = 500


def hold_out(examples: list[Example], share: float, seen: Collection[str] = ()) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those to calibrate on. A sentence is held out with all that came from it.

    The share is taken from each intent in each mix of languages, so a new language's first few examples all stay.
    No family in `seen`, which earlier weights have learnt, is held out.
    """
    kinds = defaultdict(set)
    for example in examples:
        if not example.made_by:
            kinds[example.family].add((example.base_intent, example.language))
    cells = defaultdict(list)
    for family in sorted(kinds):
        cells[frozenset(kinds[family])].append(family)
    share = min(share, MOST_HELD_OUT / max(len(kinds), 1))
    held: set[str] = set()
    for families in cells.values():
        held.update([family for family in families if family not in seen][: round(share * len(families))])
    written = sorted((example for example in examples if not example.made_by), key=repr)
    return [e for e in examples if e.family not in held], [e for e in written if e.family in held]
