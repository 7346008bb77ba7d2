"""Makes the small encoder that is served. Run as a program, with a model's name and the file to write."""

import logging
import sys
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
import transformers

from rasa_nluxfer import storage
from rasa_nluxfer.encoding.encoder import probes, start_session
from rasa_nluxfer.encoding.pretrained import Pretrained
from rasa_nluxfer.encoding.quantisation import quantised_graphs
from rasa_nluxfer.encoding.word_table import WordTable

LEAST_COSINE = 0.985  # to the float model, as a mean over sentence vectors and over sub-word vectors


def convert(name: str, path: Path) -> None:
    model = Pretrained(name)
    texts = [model.tokenizer.encode(line, add_special_tokens=False).ids[: model.positions] for line in probes()]
    calibration, checks = texts[::2], texts[1::2]

    def run(words: np.ndarray) -> list[np.ndarray]:
        with torch.no_grad():
            return [output.numpy() for output in model(torch.from_numpy(model.framed(words)))]

    expected = [run(model.words[ids]) for ids in checks]
    table = WordTable.pack(model.words, 4)
    # The table may use up half of the allowance.
    if 1 - _agreement(expected, [run(table.look_up(ids)) for ids in checks]) > (1 - LEAST_COSINE) / 2:
        table = WordTable.pack(model.words, 8)
    for graph in quantised_graphs(model.graph(), [model.framed(model.words[ids]) for ids in calibration]):
        session = start_session(graph)
        found = [session.run(None, {"words": model.framed(table.look_up(ids))}) for ids in checks]
        cosine = _agreement(expected, found)
        if cosine >= LEAST_COSINE:
            break
    else:
        raise ValueError(f"its converted vectors differ from the original's (cosine {cosine:.3f})")
    sentence, vectors = expected[0]
    fields = {
        "name": name,
        "cosine": cosine,
        "graph": np.frombuffer(graph, np.uint8),
        "tokenizer": np.frombuffer(model.tokenizer.to_str().encode(), np.uint8),
        "opening": model.opening,
        "closing": model.closing,
        "positions": model.positions,
        "sentence_width": len(sentence),
        "layer_width": model.body.config.hidden_size,
        "width": vectors.shape[1],
    }
    storage.save(path, {**fields, **asdict(table)})


def _agreement(expected: list[list[np.ndarray]], found: list[list[np.ndarray]]) -> float:
    cosines = []
    for exact, rounded in zip(zip(*expected), zip(*found)):
        a, b = np.vstack(exact), np.vstack(rounded)
        cosines.append(np.mean((a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)))
    return float(min(cosines))


if __name__ == "__main__":
    # Reports of unused weights and of tracing mean nothing to users; the cosine check is what counts.
    warnings.simplefilter("ignore")
    transformers.logging.set_verbosity_error()
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    try:
        convert(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:
        sys.exit(f"{sys.argv[1]}: {type(error).__name__}: {error}")
