"""Where PyTorch computes, and encoding in batches on a GPU."""

import logging
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch

from rasa_nluxfer.encoder.encoder import Encoder, Encoding

BATCH = 64  # windows

logger = logging.getLogger(__name__)


@cache
def torch_device() -> torch.device:
    """A CUDA device if it really computes: PyTorch also lists cards that its build has no kernels for."""
    try:
        if torch.cuda.is_available():
            ones = torch.ones(2, 2, device="cuda")
            (ones @ ones).sum().item()
            return ones.device
    except Exception as error:  # The driver, cuBLAS and PyTorch each raise their own types.
        logger.warning("Using the CPU, since PyTorch cannot use the GPU: %s", str(error).partition("\n")[0])
        torch.cuda.is_available = lambda: False  # Optimisers call into a listed GPU even for weights on the CPU.
    return torch.device("cpu")


@cache
def supports_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    processor = Path("/proc/cpuinfo")
    return processor.exists() and b"avx512_bf16" in processor.read_bytes()


def encode_chunks(encoder: Encoder, chunks: list[list[str]]) -> Iterator[list[Encoding]]:
    """The float layers read the served word table, so the vectors differ from served ones by the layers' rounding."""
    from rasa_nluxfer.encoder.conversion.pretrained import Pretrained, as_array, padded  # It imports transformers.

    logger.info("Encoding on the GPU. Set CUDA_VISIBLE_DEVICES to nothing to use the CPU.")
    model = Pretrained(encoder.name)
    model.body.set_input_embeddings(None)  # It is most of the weights, and is not read.
    model.to(device := torch_device())

    @torch.no_grad()
    def run(windows: list[list[int]]) -> list[tuple[np.ndarray, ...]]:
        words = padded([torch.from_numpy(encoder.embed(ids)) for ids in windows])
        mask = padded([torch.ones(len(ids), dtype=torch.long) for ids in windows])
        sentences, *states = model(words.to(device), mask.to(device))
        return list(zip(*map(as_array, [sentences, *(states[layer] for layer in encoder.kept_layers)])))

    for chunk in chunks:
        splits = [encoder.split(text) for text in chunk]
        windows = [ids for parts in splits for ids in parts.ids]
        found = (row for start in range(0, len(windows), BATCH) for row in run(windows[start : start + BATCH]))
        yield [encoder.join(text, parts, [next(found) for _ in parts.ids]) for text, parts in zip(chunk, splits)]
