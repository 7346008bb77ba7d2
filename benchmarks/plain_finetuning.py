"""The papers' two models as a tutorial would train them: padded batches, every weight, float32, no conversion.

It starts from our output layer's weights and takes our batches, so that chance enters only through dropout.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.models.entities.tokens import to_tags
from rasa_nluxfer.models.finetuning.options import TuningOptions


class Network(nn.Module):
    def __init__(self, settings: TuningOptions, outputs: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(settings.model)
        self.bert = AutoModel.from_pretrained(settings.model)
        self.dropout, self.linear = nn.Dropout(0.1), nn.Linear(self.bert.config.hidden_size, outputs)
        generator = torch.Generator().manual_seed(settings.seed)
        self.linear.weight.data = 0.02 * torch.randn(self.linear.weight.shape, generator=generator)
        nn.init.zeros_(self.linear.bias)
        self.crf = CRF(outputs, batch_first=True)

    def forward(self, rows: list[Example]) -> tuple[torch.Tensor, Any]:
        batch = self.tokenizer([row.text for row in rows], padding=True, return_tensors="pt")
        return self.linear(self.dropout(self.bert(**batch).last_hidden_state)), batch

    def learn(
        self, rows: list[Example], settings: TuningOptions, loss: Callable[[list[Example]], torch.Tensor]
    ) -> None:
        rows, epochs = sorted(rows, key=lambda row: (row.id, repr(row))), settings.epochs_for(len(rows))
        orders = (np.random.default_rng([settings.seed, epoch]).permutation(len(rows)) for epoch in range(epochs))
        batches = [batch for order in orders for batch in _batches([rows[n] for n in order], settings.batch_size)]
        optimiser = torch.optim.AdamW(self.parameters(), settings.learning_rate, weight_decay=0, fused=True)
        schedule = get_linear_schedule_with_warmup(optimiser, 0, len(batches))
        torch.manual_seed(settings.seed)
        self.train()
        for batch in batches:
            loss(batch).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self.eval().requires_grad_(False)


def classifier(train: list[Example], settings: TuningOptions) -> Callable[[list[Example]], list[str]]:
    intents = sorted({row.intent for row in train})
    network = Network(settings, len(intents))

    def loss(rows: list[Example]) -> torch.Tensor:
        return nn.functional.cross_entropy(
            network(rows)[0][:, 0], torch.tensor([intents.index(r.intent) for r in rows])
        )

    network.learn(train, settings, loss)
    return lambda rows: [intents[n] for batch in _batches(rows, 8) for n in network(batch)[0][:, 0].argmax(dim=1)]


def tagger(train: list[Example], settings: TuningOptions) -> Callable[[list[Example]], list[list[Span]]]:
    """A word is tagged at its first sub-word."""
    labels: list[Any] = sorted({(span.entity, None, None) for row in train for span in row.spans}, key=repr)
    network = Network(settings, 2 * len(labels) + 1)

    def read(rows: list[Example]) -> tuple[torch.Tensor, torch.Tensor, list[np.ndarray]]:
        """Each word's scores, the mask of words, and their offsets."""
        scores, batch = network(rows)
        numbers = [sorted(set(batch.word_ids(n)) - {None}) for n in range(len(rows))]
        firsts = [scores[n, [batch.word_to_tokens(n, w).start for w in own]] for n, own in enumerate(numbers)]
        mask = pad_sequence([torch.ones(len(own), dtype=torch.bool) for own in numbers], batch_first=True)
        words = [np.array([batch.word_to_chars(n, w) for w in own]) for n, own in enumerate(numbers)]
        return pad_sequence(firsts, batch_first=True), mask, words

    def loss(rows: list[Example]) -> torch.Tensor:
        scores, mask, words = read(rows)
        tags = [torch.from_numpy(to_tags(row.spans, own, labels)) for row, own in zip(rows, words)]
        return -network.crf(scores, pad_sequence(tags, batch_first=True), mask, reduction="mean")

    def spans(tags: list[int], words: np.ndarray) -> list[Span]:
        """As CoNLL's scorer reads tags: an entity may also begin with its inside tag."""
        found: list[Span] = []
        for before, tag, (start, end) in zip([0, *tags], tags, words.tolist()):
            if tag:
                goes_on = tag % 2 == 0 and before in (tag - 1, tag)
                found.append(Span(found.pop().start if goes_on else start, end, labels[(tag - 1) // 2][0]))
        return found

    def predict(rows: list[Example]) -> list[list[Span]]:
        batches = map(read, _batches(rows, 8))
        return [s for scores, mask, words in batches for s in map(spans, network.crf.decode(scores, mask), words)]

    network.learn([row for row in train if row.spans_known], settings, loss)
    return predict


def _batches(rows: list[Example], size: Any) -> Iterator[list[Example]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))
