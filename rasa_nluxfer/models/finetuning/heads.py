"""What is trained on top of the tuned layers."""

from abc import abstractmethod
from collections.abc import Hashable
from functools import cache

import numpy as np
import torch
from torch import nn
from torchcrf import CRF

from rasa_nluxfer.core.examples import Example, example_weights
from rasa_nluxfer.encoder.conversion.pretrained import as_array, padded
from rasa_nluxfer.models.entities.model import EntityModel
from rasa_nluxfer.models.entities.tagger import Decoder
from rasa_nluxfer.models.entities.tokens import barriers, covered, to_runs, to_tags, tokenize
from rasa_nluxfer.models.entities.training import HINT_DROPOUT
from rasa_nluxfer.models.finetuning.body import Output
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.serving import Crf, lexicon_flags
from rasa_nluxfer.models.intents.model import balanced_weights

DROPOUT, INITIAL_STD = 0.1, 0.02  # BERT's own

Answers = set[Hashable]


class OutputLayer(nn.Module):
    task: str

    def __init__(self, outputs: int, layout: object) -> None:
        """Two heads with the same `layout` can take each other's weights."""
        super().__init__()
        self.outputs, self.layout, self.dropout = outputs, repr(layout), nn.Dropout(DROPOUT)

    def start(self, width: int, seed: int) -> None:
        self.linear = nn.Linear(width, self.outputs)
        nn.init.zeros_(self.linear.bias)
        self.draw_weights(seed)

    def draw_weights(self, seed: int) -> None:
        drawn = torch.randn(self.linear.weight.shape, generator=torch.Generator().manual_seed(seed))
        self.linear.weight.data.copy_(INITIAL_STD * drawn)

    def matrix(self) -> np.ndarray:
        """The linear layer, with its bias as the last row."""
        return np.vstack([as_array(self.linear.weight).T, as_array(self.linear.bias)])

    def weigh(self, examples: list[Example], settings: TuningOptions) -> np.ndarray:
        return np.array(example_weights(examples), np.float32)

    @abstractmethod
    def losses(self, outputs: list[Output], examples: list[Example]) -> torch.Tensor:
        """One for each example."""

    @abstractmethod
    def answers(self, output: Output, example: Example) -> tuple[Answers, Answers]:
        """The predicted answers, and the true ones."""


class IntentLayer(OutputLayer):
    """A linear layer on [CLS]."""

    task = "intents"

    def __init__(self, intents: list[str]) -> None:
        super().__init__(len(intents), intents)
        self.numbers = {intent: number for number, intent in enumerate(intents)}

    def weigh(self, examples: list[Example], settings: TuningOptions) -> np.ndarray:
        """Balanced like the frozen model's. With a `model` of its own it follows the papers, which do not balance."""
        return super().weigh(examples, settings) if settings.model else balanced_weights(examples)

    def losses(self, outputs: list[Output], examples: list[Example]) -> torch.Tensor:
        logits = self.linear(self.dropout(torch.stack([output.sentence for output in outputs])))
        targets = torch.tensor([self.numbers[example.base_intent] for example in examples], device=logits.device)
        return nn.functional.cross_entropy(logits, targets, reduction="none")

    def answers(self, output: Output, example: Example) -> tuple[Answers, Answers]:
        return {int(self.linear(output.sentence).argmax())}, {self.numbers[example.base_intent]}


class CrfLayer(OutputLayer):
    """A CRF on the mean of each token's sub-words, plus features from the bot's lookup tables and regexes."""

    task = "entities"

    def __init__(self, outline: EntityModel) -> None:
        lexicon = outline.lexicon
        super().__init__(2 * len(outline.labels) + 1, (outline.labels, lexicon.tables, list(lexicon.regexes)))
        self.outline = outline
        self.crf = CRF(self.outputs, batch_first=True)
        first, later = barriers(self.outputs)
        self.crf.start_transitions.data, self.crf.transitions.data = torch.tensor(first), torch.tensor(later)
        nn.init.zeros_(self.crf.end_transitions)
        self.shortcut = nn.Parameter(torch.zeros(lexicon_flags(lexicon, "a", tokenize("a", {})).shape[1], self.outputs))
        self._prepared = cache(self._prepare)

    def _prepare(self, example: Example, is_training: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        tokens = tokenize(example.text, self.outline.compounds)
        flags = lexicon_flags(self.outline.lexicon, example.text, tokens, example.spans if is_training else ())
        return tokens, flags, to_tags(example.spans, tokens, self.outline.labels)

    def _logits(self, output: Output, example: Example) -> tuple[torch.Tensor, torch.Tensor]:
        """Each token's logits, and its true tag."""
        tokens, flags, targets = self._prepared(example, self.training)
        means = np.zeros((len(tokens), len(output.offsets)), np.float32)
        for row, (start, end) in zip(means, tokens.tolist()):
            inside = covered(output.offsets, start, end)
            row[inside] = 1 / max(len(inside), 1)
        if self.training and flags.size and torch.rand(()) < HINT_DROPOUT:
            flags = np.zeros_like(flags)
        tensor = output.vectors.new_tensor
        logits = self.linear(self.dropout(tensor(means) @ output.vectors)) + tensor(flags) @ self.shortcut
        return logits, torch.tensor(targets, device=logits.device)

    def losses(self, outputs: list[Output], examples: list[Example]) -> torch.Tensor:
        logits, targets = zip(*map(self._logits, outputs, examples))
        present = [torch.ones_like(row, dtype=torch.bool) for row in targets]
        return -self.crf(*map(padded, (logits, targets, present)), reduction="none")

    def answers(self, output: Output, example: Example) -> tuple[Answers, Answers]:
        logits, targets = self._logits(output, example)
        crf = self.for_serving()
        best = Decoder(crf.start, crf.transitions, crf.end).best_tags(as_array(logits))
        return set(to_runs(best)), set(to_runs(targets.tolist()))

    def for_serving(self) -> Crf:
        parts = self.shortcut, self.crf.start_transitions, self.crf.transitions, self.crf.end_transitions
        return Crf(self.matrix(), *map(as_array, parts))
