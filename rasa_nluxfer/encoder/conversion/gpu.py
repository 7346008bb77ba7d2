"""Encoding in batches on a GPU, which has no use for the 8-bit graph: the float layers read the served word table."""

import logging
from collections.abc import Iterator

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from rasa_nluxfer.encoder.encoder import Encoder, Encoding

BATCH = 64  # windows

logger = logging.getLogger(__name__)


def device() -> str | None:
    return "cuda" if torch.cuda.is_available() else None


def encode_chunks(encoder: Encoder, chunks: list[list[str]], device: str) -> Iterator[list[Encoding]]:
    """The vectors differ from the served ones by the layers' rounding, which the conversion has found small."""
    from rasa_nluxfer.encoder.conversion.pretrained import Pretrained, as_array

    logger.info("Encoding on the GPU. Set CUDA_VISIBLE_DEVICES to nothing to use the CPU.")
    model = Pretrained(encoder.name)
    model.body.set_input_embeddings(None)  # It is most of the weights, and is not read.
    model.to(device)

    @torch.no_grad()
    def run(windows: list[list[int]]) -> list[tuple[np.ndarray, ...]]:
        words = pad_sequence([torch.from_numpy(encoder.words(ids)) for ids in windows], batch_first=True)
        mask = pad_sequence([torch.ones(len(ids), dtype=torch.long) for ids in windows], batch_first=True)
        sentences, *states = model(words.to(device), mask.to(device))
        return list(zip(*map(as_array, [sentences, *(states[layer] for layer in encoder.kept_layers)])))

    for chunk in chunks:
        splits = [encoder.split(text) for text in chunk]
        windows = [ids for parts in splits for ids in parts.ids]
        found = (row for start in range(0, len(windows), BATCH) for row in run(windows[start : start + BATCH]))
        yield [encoder.join(text, parts, [next(found) for _ in parts.ids]) for text, parts in zip(chunk, splits)]
