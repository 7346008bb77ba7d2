"""Encoding many sentences: on a GPU if there is one, or else with each core on a sentence of its own."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from rasa_nluxfer import storage
from rasa_nluxfer.encoding.encoder import Encoder, Encoding
from rasa_nluxfer.encoding.layers import Layers
from rasa_nluxfer.encoding.loading import encoder_file
from rasa_nluxfer.threads import core_count

CHUNK = 256
MANY = 1_000  # Fewer take less time than a second copy of the layers takes to load.
VERY_MANY = 5_000  # and the same for the full-size model


def encode_in_chunks(encoder: Encoder, texts: list[str]) -> Iterator[list[Encoding]]:
    chunks = [texts[start : start + CHUNK] for start in range(0, len(texts), CHUNK)]
    # An encoder that came in an archive may have no converted file here, and no pretrained model.
    at_hand = len(texts) >= MANY and encoder_file(encoder.key).exists()
    if at_hand and len(texts) >= VERY_MANY and not encoder.is_cut:
        from rasa_nluxfer.encoding import gpu  # It imports PyTorch.

        if device := gpu.device():
            return gpu.encode_chunks(encoder, chunks, device)
    return _side_by_side(encoder, chunks) if at_hand and core_count() > 1 else map(encoder.encode, chunks)


def _side_by_side(encoder: Encoder, chunks: list[list[str]]) -> Iterator[list[Encoding]]:
    """Threads that share one short sentence mostly wait for each other. The vectors are the same either way."""
    layers = Layers(storage.load(encoder_file(encoder.key))["graph"], threads=1)
    with ThreadPoolExecutor(core_count()) as threads:
        for chunk in chunks:
            yield list(threads.map(lambda text: encoder.encode_with(layers, text), chunk))
