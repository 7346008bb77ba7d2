"""Training the tagger, with PyTorch."""

import logging
import time
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from torchcrf import CRF

from rasa_nluxfer.slots.batches import BATCH, Sentence, batches
from rasa_nluxfer.slots.tagger import Tagger
from rasa_nluxfer.slots.tags import barriers

WIDTH = 128
LEARNING_RATE, CRF_LEARNING_RATE = 5e-3, 2e-2
FEATURE_DROPOUT, DROPOUT, WORD_DROPOUT = 0.3, 0.2, 0.12
HINT_DROPOUT = 0.5  # Half the time a sentence has no hints, so that unlisted names are still found.
HINTED_WORD_DROPOUT = 0.5  # and when it has, often nothing else, so that listed names are found anywhere
REPORT_SECONDS = 10

logger = logging.getLogger(__name__)


class Network(nn.Module):
    def __init__(self, sentences: list[Sentence], parts: np.ndarray) -> None:
        super().__init__()
        sample = np.vstack([s.vectors for s in sentences[:: len(sentences) // 2000 + 1]]).astype(np.float32)
        spread = sample.std(axis=0)
        self.mean, self.spread = torch.tensor(sample.mean(axis=0)), torch.tensor(spread + 0.05 * spread.mean() + 1e-3)
        self.parts = torch.tensor(parts)
        self.words = nn.Linear(sample.shape[1], WIDTH)
        self.flags = nn.Linear(sentences[0].shapes.shape[1] + sentences[0].hints.shape[1], WIDTH, bias=False)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.output = nn.Linear(WIDTH, len(parts))
        self.shortcut = nn.Parameter(torch.zeros(sentences[0].hints.shape[1], len(parts)))
        self.crf = CRF(parts.shape[1], batch_first=True)
        first, later = barriers(parts.shape[1])
        self.crf.start_transitions.data += torch.tensor(first)
        self.crf.transitions.data += torch.tensor(later)

    def forward(self, batch: list[Sentence]) -> tuple[torch.Tensor, torch.Tensor]:
        """Tag scores, and the mask of units that are not padding."""
        vectors, shapes, hints = (_padded(batch, part).float() for part in ("vectors", "shapes", "hints"))
        lengths = torch.tensor([len(sentence) for sentence in batch])
        count, longest, width = vectors.shape
        vectors = (vectors - self.mean) / self.spread
        if self.training:
            hints = hints * (torch.rand(count, 1, 1) > HINT_DROPOUT)
            dropout = torch.where(hints.any(dim=2, keepdim=True), HINTED_WORD_DROPOUT, WORD_DROPOUT)
            vectors = vectors * nn.functional.dropout(torch.ones(count, 1, width), FEATURE_DROPOUT)
            vectors = vectors * (torch.rand(count, longest, 1) > dropout)
        projected = self.words(vectors) + self.flags(torch.cat([shapes, hints], dim=2))
        packed = pack_padded_sequence(self._dropped(projected), lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        scores = self.output(self._dropped(states)) + hints @ self.shortcut
        return scores @ self.parts, torch.arange(longest) < lengths[:, None]

    def log_likelihoods(self, batch: list[Sentence]) -> torch.Tensor:
        scores, mask = self(batch)
        return self.crf(scores, _padded(batch, "tags"), mask, reduction="none")

    def _dropped(self, values: torch.Tensor) -> torch.Tensor:
        return nn.functional.dropout(values, DROPOUT, self.training)

    def for_serving(self) -> Tagger:
        own = {name: value.numpy() for name, value in self.state_dict().items()}
        words = own["words.weight"].T / self.spread.numpy()[:, None]
        ways = ("l0", "l0_reverse")
        biases = [own[f"lstm.bias_ih_{way}"] + own[f"lstm.bias_hh_{way}"] for way in ways]
        return Tagger(
            np.vstack([words, own["flags.weight"].T, own["words.bias"] - self.mean.numpy() @ words]),
            np.stack([np.vstack([own[f"lstm.weight_ih_{way}"].T, bias]) for way, bias in zip(ways, biases)]),
            np.stack([own[f"lstm.weight_hh_{way}"].T for way in ways]),
            np.vstack([own["output.weight"].T, own["output.bias"]]) @ self.parts.numpy(),
            own["shortcut"] @ self.parts.numpy(),
            *(own[f"crf.{part}"] for part in ("start_transitions", "transitions", "end_transitions")),
        )


def train(sentences: list[Sentence], weights: np.ndarray, parts: np.ndarray, epochs: int | None, seed: int) -> Tagger:
    """With no `epochs`, larger data gets fewer."""
    batches_an_epoch = max(1.0, weights.sum() / BATCH)
    steps = round(epochs * batches_an_epoch if epochs else max(250, 90 * batches_an_epoch**0.5))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # Batches this small gain nothing from more, and one thread always adds up alike.
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            network = Network(sentences, parts)
            _optimise(network, batches(sentences, weights, np.random.default_rng(seed)), steps)
    finally:
        torch.set_num_threads(threads)
    return network.for_serving()


def _optimise(network: Network, supply: Iterator[list[Sentence]], steps: int) -> None:
    groups = [
        {"params": [value for name, value in network.named_parameters() if not name.startswith(("crf", "shortcut"))]},
        {"params": [*network.crf.parameters(), network.shortcut], "lr": CRF_LEARNING_RATE, "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, lr=LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(10 * (n + 1), steps - n) / steps)
    reported = -np.inf
    for step in range(steps):
        loss = -network.log_likelihoods(next(supply)).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        if time.monotonic() - reported > REPORT_SECONDS:
            logger.info("Training the slot tagger: step %d of %d, loss %.2f.", step + 1, steps, loss.item())
            reported = time.monotonic()


def _padded(batch: list[Sentence], part: str) -> torch.Tensor:
    return pad_sequence([torch.from_numpy(getattr(sentence, part)) for sentence in batch], batch_first=True)
