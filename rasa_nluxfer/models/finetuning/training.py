"""The one training loop, which can stop after any epoch and go on elsewhere."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.progress import Pacer
from rasa_nluxfer.encoder.conversion import gpu
from rasa_nluxfer.encoder.conversion.pretrained import as_array
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.models.finetuning.body import Body, Output
from rasa_nluxfer.models.finetuning.heads import OutputLayer
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.serving import TunedEncoder

LEXICON_RATE = (
    2e-2  # The weights of lexicon features start at zero, and at an encoder's learning rate would stay there.
)
MAX_GRADIENT_NORM = 1.0
VALIDATION_BATCH = 64

logger = logging.getLogger(__name__)


class Training:
    """AdamW, with a learning rate that decays linearly to zero, as in the `transformers` Trainer."""

    def __init__(
        self,
        head: OutputLayer,
        examples: list[Example],
        settings: TuningOptions,
        shared: Encoder | None,
        other_texts: Iterable[str] = (),
        word_ids: Iterable[int] = (),
    ) -> None:
        """`other_texts` are encoded for validation, and not trained on."""
        self.settings, self.head = settings, head
        self.body = Body(settings, shared, [*(example.text for example in examples), *other_texts], word_ids)
        # The order of the files must not matter.
        self.examples = sorted(self.readable(examples), key=lambda example: (example.id, repr(example)))
        weights = head.weigh(self.examples, settings)
        self.weights = torch.from_numpy(weights / weights.mean())
        self.device = gpu.torch_device()
        head.start(self.body.width, settings.seed)
        self.network = nn.ModuleDict({"body": self.body, "head": head}).to(self.device)

        named = dict(self.network.named_parameters())
        lexicon = [named.pop("head.shortcut")] if "head.shortcut" in named else []
        decayed = [named.pop(name) for name in list(named) if named[name].dim() > 1 and ".crf." not in name]
        groups = [{"params": part} for part in (decayed, list(named.values()), lexicon)]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)

    def readable(self, examples: list[Example]) -> list[Example]:
        return [example for example in examples if len(self.body.encoded[example.text].offsets)]

    def run(self, epochs: Iterable[int] | None = None) -> None:
        """All epochs, or these. Each is seeded by its number, so it does not matter where a run was cut."""
        total, pacer = self.settings.epochs_for(len(self.examples)), Pacer()
        self.network.train()
        for epoch in range(total) if epochs is None else epochs:
            rate, size, decay = self.settings.at(epoch, total)
            self.optimiser.param_groups[0]["weight_decay"] = decay
            random = np.random.default_rng([self.settings.seed, epoch])
            order = torch.from_numpy(random.permutation(len(self.examples)))
            with torch.random.fork_rng(devices=[self.device] if self.device.type == "cuda" else []):
                torch.manual_seed(int(random.integers(2**31)))
                for step, batch in enumerate(batches := order.split(size)):
                    left = 1 - (epoch + step / len(batches)) / total
                    loss = self._step(batch, [rate * left, rate * left, LEXICON_RATE * left])
                    if pacer.is_due():
                        place = f"epoch {epoch + 1} of {total}, step {step + 1} of {len(batches)}"
                        logger.info("Tuning for %s on %s: %s, loss %.2f.", self.head.task, self.device, place, loss)

    def _step(self, batch: torch.Tensor, rates: list[float]) -> float:
        for group, rate in zip(self.optimiser.param_groups, rates):
            group["lr"] = rate
        examples = [self.examples[number] for number in batch.tolist()]
        loss = (self.head.losses(self._read(examples), examples) * self.weights[batch].to(self.device)).mean()
        if not loss.isfinite():
            raise UserError(f"config.yml: tuning for {self.head.task} diverged. Lower `learning_rate`.")
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT_NORM)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return loss.item()

    def _read(self, examples: list[Example]) -> list[Output]:
        """Multiplies in bfloat16 where the hardware has it. Weights and their updates stay in float32."""
        with torch.autocast(self.device.type, torch.bfloat16, enabled=gpu.supports_bfloat16(self.device)):
            return self.body([example.text for example in examples])

    @torch.no_grad()
    def validate(self, examples: list[Example]) -> tuple[float, float]:
        """Micro-F1, which for intents is accuracy, and the mean loss. The texts must be among `other_texts`."""
        self.network.eval()
        examples, loss, hits, count = self.readable(examples), 0.0, 0, 0
        for start in range(0, len(examples), VALIDATION_BATCH):
            outputs = self._read(batch := examples[start : start + VALIDATION_BATCH])
            loss += self.head.losses(outputs, batch).sum().item() / len(examples)
            for found, wanted in map(self.head.answers, outputs, batch):
                hits, count = hits + len(found & wanted), count + len(found) + len(wanted)
        return 2 * hits / max(count, 1), loss

    def state(self) -> dict[str, Any]:
        """The weights and the optimiser's state, as arrays."""
        state = dict(self.network.state_dict())
        for number, memory in self.optimiser.state_dict()["state"].items():
            state |= {f"optimiser.{number}.{part}": value for part, value in memory.items()}
        return {name: value.cpu().numpy() for name, value in state.items()}

    def resume(self, state: dict[str, Any]) -> None:
        weights = {name: torch.from_numpy(state[name]) for name in self.network.state_dict()}
        self.network.load_state_dict(weights)
        memory: dict[int, dict[str, torch.Tensor]] = {}
        for name in state.keys() - weights.keys():
            _, number, part = name.split(".")
            memory.setdefault(int(number), {})[part] = torch.tensor(
                state[name].squeeze() if part == "step" else state[name]
            )
        self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": memory})


def finetune(
    head: OutputLayer,
    examples: list[Example],
    settings: TuningOptions,
    shared: Encoder | None,
    earlier: Mapping[str, Any],
) -> tuple[TunedEncoder, dict[str, Any]]:
    """Also gives what `rasa train --finetune` resumes from, as `earlier`.

    The served weights are rounded more coarsely than tuning changes them, so the changes are stored apart, at 8 bits.
    """
    training = Training(head, examples, settings, shared, word_ids=earlier.get("word_ids", ()))
    weights = {name: value.data for name, value in training.body.named_parameters()}
    pretrained = {name: as_array(value).copy() for name, value in weights.items()}
    if earlier:
        _restore(training, weights, earlier)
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


def _restore(training: Training, weights: dict[str, torch.Tensor], earlier: Mapping[str, Any]) -> None:
    for name, value in weights.items():
        rows = training.body.word_ids.searchsorted(earlier["word_ids"]) if name == "words" else slice(None)
        if f"moves.{name}" not in earlier or earlier[f"moves.{name}"].shape != value[rows].shape:
            raise UserError("The encoder is not the one that this model was tuned from. Train without --finetune.")
        value[rows] += value.new_tensor(earlier[f"moves.{name}"] * earlier[f"steps.{name}"])
    head = training.head
    if earlier["layout"] == head.layout:  # A new table or role needs a new head, on the same tuned layers.
        head.load_state_dict({name: torch.tensor(earlier[f"head.{name}"]) for name in head.state_dict()})
