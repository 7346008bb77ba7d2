"""The options of a fine-tuning, and the examples that it holds out."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import Count, Name, Options

WHOLE_RATE, TOP_RATE = 2e-5, 1e-4
BATCH_SIZE = 16
SCHEDULED = ("learning_rate", "batch_size", "weight_decay")
# With no `epochs`: as many as show about this many examples, within these bounds.
USUAL_EXAMPLES, FEWEST_EPOCHS, MOST_EPOCHS = 4_000, 3, 35

Number = TypeVar("Number", int, float)
Schedule: TypeAlias = Number | Annotated[list[Number], Meta(min_length=1)] | None
Rate = Annotated[float, Meta(gt=0, lt=1)]
Size = Annotated[int, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, le=1)]

MOST_HELD_OUT = 500


@dataclass(frozen=True)
class TuningOptions(Options):
    """A list is a schedule: one value for each equal share of the epochs."""

    COMPONENT = "A head"

    model: Annotated[Name | None, "a Hugging Face name or a folder"] = None  # an encoder of the head's own
    tune_layers: Annotated[Count, "a whole number from 0 up"] = 0  # with `model`, 0 is all of it
    learning_rate: Annotated[Schedule[Rate], "a number between 0 and 1, such as 2.0e-5, or a list of them"] = None
    batch_size: Annotated[Schedule[Size], "a whole number from 1 up, or a list of them"] = None
    weight_decay: Annotated[Schedule[Share], "a number from 0 to 1, or a list of them"] = None
    epochs: Annotated[Count, "a whole number from 0 up"] = 0
    seed: Annotated[Count, "a whole number from 0 up"] = 0
    finetuning_epoch_fraction: float = field(default=1.0, repr=False)  # Rasa adds it, and has applied it to `epochs`.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_tuning(*SCHEDULED)

    def require_tuning(self, *names: str) -> None:
        for name in () if self.tunes else self.changed(*names):
            raise UserError(
                f"{self.COMPONENT} tunes nothing, so `{name}` would have no effect. "
                "Remove it, or set `tune_layers` or `model`."
            )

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
