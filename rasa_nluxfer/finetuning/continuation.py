"""A whole tuning, and what it leaves for `rasa train --finetune` to go on from.

The served weights are rounded more coarsely than tuning moves them, so the moves are stored apart, at 8 bits each.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from rasa_nluxfer.encoding.encoder import Encoder
from rasa_nluxfer.encoding.pretrained import as_array
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example
from rasa_nluxfer.finetuning.heads import Head
from rasa_nluxfer.finetuning.settings import Settings
from rasa_nluxfer.finetuning.training import Training
from rasa_nluxfer.finetuning.tuned_encoder import TunedEncoder


def tune(
    head: Head,
    examples: list[Example],
    settings: Settings,
    shared: Encoder | None,
    earlier: Mapping[str, Any],
) -> tuple[TunedEncoder, dict[str, Any]]:
    training = Training(head, examples, settings, shared, word_ids=earlier.get("word_ids", ()))
    weights = {name: value.data for name, value in training.body.named_parameters()}
    pretrained = {name: as_array(value).copy() for name, value in weights.items()}
    if earlier:
        _go_on(training, weights, earlier)
    training.run()
    training.optimiser.state.clear()

    seen = sorted({*earlier.get("seen", ()), *(example.family for example in examples)})
    progress = {"layout": head.layout, "word_ids": training.body.word_ids, "seen": seen}
    progress |= {f"head.{name}": as_array(value) for name, value in head.state_dict().items()}
    for name, value in training.body.named_parameters():
        moves = as_array(value) - pretrained.pop(name)
        steps = np.abs(moves).max(axis=-1, keepdims=True) / 127 + np.float32(1e-20)
        progress |= {f"moves.{name}": np.rint(moves / steps).astype(np.int8), f"steps.{name}": steps}
    return training.body.for_serving(), progress


def _go_on(training: Training, weights: dict[str, torch.Tensor], earlier: Mapping[str, Any]) -> None:
    for name, value in weights.items():
        rows = training.body.word_ids.searchsorted(earlier["word_ids"]) if name == "words" else slice(None)
        if f"moves.{name}" not in earlier or earlier[f"moves.{name}"].shape != value[rows].shape:
            raise UserError("The encoder is not the one that this model was tuned from. Train without --finetune.")
        value[rows] += value.new_tensor(earlier[f"moves.{name}"] * earlier[f"steps.{name}"])
    head = training.head
    if earlier["layout"] == head.layout:  # A new table or role needs a new head, on the same tuned layers.
        head.load_state_dict({name: torch.tensor(earlier[f"head.{name}"]) for name in head.state_dict()})
