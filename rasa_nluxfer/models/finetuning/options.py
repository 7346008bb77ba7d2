"""The options of a fine-tuning, and the examples that it holds out."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from rasa_nluxfer.core.examples import Example

WHOLE_RATE, TOP_RATE = 2e-5, 1e-4
BATCH_SIZE = 16
SCHEDULED = ("learning_rate", "batch_size", "weight_decay")
# With no `epochs`: as many as show about this many examples, within these bounds.
USUAL_EXAMPLES, FEWEST_EPOCHS, MOST_EPOCHS = 4_000, 3, 35

Number = TypeVar("Number", int, float)

MOST_HELD_OUT = 500


@dataclass(frozen=True)
class TuningOptions:
    """A list is a schedule: one value for each equal share of the epochs."""

    model: str | None = None  # an encoder of the head's own; without it, the shared one's top layers
    tune_layers: int = 0  # with `model`, 0 is all of it
    learning_rate: float | list[float] | None = None
    batch_size: int | list[int] | None = None
    weight_decay: float | list[float] | None = None
    epochs: int = 0
    seed: int = 0
    held_out: float = 0.1
    finetuning_epoch_fraction: float = 1.0  # Rasa adds it, and has applied it to `epochs`.

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "TuningOptions":
        return cls(**{field.name: options[field.name] for field in fields(cls) if field.name in options})

    @property
    def tunes(self) -> bool:
        return bool(self.model or self.tune_layers)

    @property
    def usual_rate(self) -> float:
        return TOP_RATE if self.tune_layers else WHOLE_RATE

    def epochs_for(self, examples: int) -> int:
        usual = min(max(round(USUAL_EXAMPLES / examples), FEWEST_EPOCHS), MOST_EPOCHS)
        return self.epochs or math.ceil(usual * self.finetuning_epoch_fraction)

    def at(self, epoch: int, epochs: int) -> tuple[float, int, float]:
        """The learning rate before its decay, the batch size and the weight decay."""

        def now(values: Number | list[Number]) -> Number:
            return values[stage_of(epoch, epochs, len(values))] if isinstance(values, list) else values

        return (
            now(self.learning_rate or self.usual_rate),
            now(self.batch_size or BATCH_SIZE),
            now(self.weight_decay or 0.0),
        )


def stage_of(epoch: int, epochs: int, stages: int) -> int:
    return epoch * stages // epochs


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
