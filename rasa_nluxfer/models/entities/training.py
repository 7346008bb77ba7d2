"""Training the tagger, with PyTorch."""

import logging
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torchcrf import CRF

from rasa_nluxfer.core.progress import Pacer
from rasa_nluxfer.encoder.conversion import gpu
from rasa_nluxfer.models.entities.batches import BATCH, Sentence, batches, standard_scale
from rasa_nluxfer.models.entities.tagger import Tagger
from rasa_nluxfer.models.entities.tokens import Label, barriers, shared_parts

WIDTH = 128
LEARNING_RATE, CRF_LEARNING_RATE = 5e-3, 2e-2
FEATURE_DROPOUT, DROPOUT, WORD_DROPOUT = 0.3, 0.2, 0.12
EMBEDDING_SCALE = 0.2  # Scales down the wide embedding input, which would otherwise dominate Adam's first steps.
SENTENCE_SHIFT = 0.3  # All of a sentence's embeddings move together, as they do in another language.
HINT_DROPOUT = 0.5  # Half the time a sentence has no hints, so that unlisted names are still found.
HINTED_WORD_DROPOUT = 0.5  # A hinted token often loses its embedding, so that listed names are found anywhere.

logger = logging.getLogger(__name__)


class Network(nn.Module):
    def __init__(self, sentences: list[Sentence], parts: np.ndarray) -> None:
        super().__init__()
        sample = np.vstack([s.embeddings for s in sentences[:: len(sentences) // 2000 + 1]]).astype(np.float32)
        self.mean, self.spread = map(torch.tensor, standard_scale(sample))
        self.parts = torch.tensor(parts)
        self.words = nn.Linear(sample.shape[1], WIDTH, bias=False)
        self.flags = nn.Linear(sentences[0].shapes.shape[1] + sentences[0].hints.shape[1], WIDTH)
        # One bidirectional LSTM would need packed sequences, which take twice as long on a CPU.
        self.ahead, self.back = (nn.LSTM(WIDTH, WIDTH // 2, batch_first=True) for _ in range(2))
        self.output = nn.Linear(WIDTH, len(parts))
        self.shortcut = nn.Parameter(torch.zeros(sentences[0].hints.shape[1], len(parts)))
        self.crf = CRF(parts.shape[1], batch_first=True)
        first, later = barriers(parts.shape[1])
        self.crf.start_transitions.data += torch.tensor(first)
        self.crf.transitions.data += torch.tensor(later)

    def forward(self, batch: list[Sentence]) -> tuple[torch.Tensor, torch.Tensor]:
        """Tag logits, and the mask of tokens that are not padding."""
        embeddings, shapes, hints = (_padded(batch, part).float() for part in ("embeddings", "shapes", "hints"))
        lengths = torch.tensor([len(sentence) for sentence in batch])
        count, longest, width = embeddings.shape
        embeddings, scale = embeddings - self.mean, torch.tensor(EMBEDDING_SCALE)
        if self.training:
            hints = hints * (torch.rand(count, 1, 1) > HINT_DROPOUT)
            dropout = torch.where(hints.any(dim=2, keepdim=True), HINTED_WORD_DROPOUT, WORD_DROPOUT)
            scale = scale * (torch.rand(count, longest, 1) > dropout)
            embeddings *= nn.functional.dropout(torch.ones(count, 1, width), FEATURE_DROPOUT) / self.spread
            embeddings += SENTENCE_SHIFT * torch.randn(count, 1, width)
        else:
            embeddings /= self.spread
        projected = self._dropped(self.words(embeddings) * scale + self.flags(torch.cat([shapes, hints], dim=2)))
        positions = torch.arange(longest)
        mask = positions < lengths[:, None]
        backwards = torch.arange(count)[:, None], torch.where(mask, lengths[:, None] - 1 - positions, positions)
        states = torch.cat([self.ahead(projected)[0], self.back(projected[backwards])[0][backwards]], dim=2)
        logits = self.output(self._dropped(states)) + hints @ self.shortcut
        return logits @ self.parts, mask

    def log_likelihoods(self, batch: list[Sentence]) -> torch.Tensor:
        logits, mask = self(batch)
        return self.crf(logits, _padded(batch, "tags"), mask, reduction="none")

    def _dropped(self, values: torch.Tensor) -> torch.Tensor:
        return nn.functional.dropout(values, DROPOUT, self.training)

    def for_serving(self) -> Tagger:
        own = {name: value.numpy() for name, value in self.state_dict().items()}
        words = EMBEDDING_SCALE * own["words.weight"].T / self.spread.numpy()[:, None]
        ways = ("ahead", "back")
        biases = [own[f"{way}.bias_ih_l0"] + own[f"{way}.bias_hh_l0"] for way in ways]
        return Tagger(
            np.vstack([words, own["flags.weight"].T, own["flags.bias"] - self.mean.numpy() @ words]),
            np.stack([np.vstack([own[f"{way}.weight_ih_l0"].T, bias]) for way, bias in zip(ways, biases)]),
            np.stack([own[f"{way}.weight_hh_l0"].T for way in ways]),
            np.vstack([own["output.weight"].T, own["output.bias"]]) @ self.parts.numpy(),
            own["shortcut"] @ self.parts.numpy(),
            *(own[f"crf.{part}"] for part in ("start_transitions", "transitions", "end_transitions")),
        )


def train(sentences: list[Sentence], weights: np.ndarray, labels: list[Label], epochs: int | None, seed: int) -> Tagger:
    """With no `epochs`, larger data gets fewer."""
    batches_an_epoch = max(1.0, weights.sum() / BATCH)
    steps = round(epochs * batches_an_epoch if epochs else max(250, 70 * batches_an_epoch**0.5))
    ordered = {number for number, (_, role, group) in enumerate(labels) if role or group}
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # Batches this small gain nothing from more, and one thread makes results repeatable.
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            network = Network(sentences, shared_parts(labels))
            _optimise(network, batches(sentences, weights, ordered, np.random.default_rng(seed)), steps)
    finally:
        torch.set_num_threads(threads)
    return network.for_serving()


def _optimise(network: Network, stream: Iterator[list[Sentence]], steps: int) -> None:
    groups = [
        {"params": [value for name, value in network.named_parameters() if not name.startswith(("crf", "shortcut"))]},
        {"params": [*network.crf.parameters(), network.shortcut], "lr": CRF_LEARNING_RATE, "weight_decay": 0},
    ]
    gpu.torch_device()  # It hides an unusable GPU, on which the optimiser would crash even for weights on the CPU.
    optimiser = torch.optim.AdamW(groups, lr=LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(10 * (n + 1), steps - n) / steps)
    pacer = Pacer()
    for step in range(steps):
        loss = -network.log_likelihoods(next(stream)).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        if pacer.is_due():
            logger.info("Training the entity tagger: step %d of %d, loss %.2f.", step + 1, steps, loss.item())


def _padded(batch: list[Sentence], part: str) -> torch.Tensor:
    arrays = [getattr(sentence, part) for sentence in batch]
    padded = np.zeros((len(batch), max(map(len, batch)), *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in zip(padded, arrays):
        row[: len(array)] = array
    return torch.from_numpy(padded)
