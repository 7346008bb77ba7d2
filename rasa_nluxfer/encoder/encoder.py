"""Text to vectors, with no PyTorch: a tokenizer, an embedding table and an ONNX graph."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from rasa_nluxfer.core.threads import thread_count
from rasa_nluxfer.encoder.tokenization import Windows, split_into_windows
from rasa_nluxfer.encoder.word_table import WordTable

DEPTHS = (2 / 3, 1)  # the layers whose sub-word vectors an encoding keeps, as shares of the model's depth


class Layers:
    def __init__(self, graph: np.ndarray | bytes, threads: int = 0) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or thread_count()
        options.log_severity_level = 3
        # The graph is fused as written, and each processor should do the same arithmetic.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Idle threads would otherwise keep a core busy between messages.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(bytes(graph), options, providers=["CPUExecutionProvider"])
        self._session._model_bytes = None  # a second copy of the weights, kept for a change of provider
        self._input = self._session.get_inputs()[0].name
        self._outputs = [output.name for output in self._session.get_outputs()]

    def __call__(self, window: np.ndarray) -> np.ndarray:
        """From (tokens, width) states to those of the top layer."""
        return self.run(window, [-1])[0]

    def run(self, window: np.ndarray, outputs: Sequence[int]) -> list[np.ndarray]:
        """The graph's outputs with these numbers."""
        names = list(dict.fromkeys(self._outputs[number] for number in outputs))
        found = dict(zip(names, self._session.run(names, {self._input: window[None]})))
        return [found[self._outputs[number]][0] for number in outputs]


@dataclass(frozen=True, eq=False)
class Encoding:
    text: str
    encoder: "Encoder"
    sentence: np.ndarray  # unit length, or zero when there is nothing to read
    offsets: np.ndarray  # (sub-words, 2), in characters
    vectors: np.ndarray  # (sub-words, width), float16: several layers side by side, the top one last

    def __len__(self) -> int:
        return len(self.offsets)

    def __deepcopy__(self, memo: object) -> "Encoding":
        return self  # Rasa copies messages; an encoding never changes.

    def pool(self, ranges: np.ndarray) -> np.ndarray:
        """For each (start, end), the mean of the sub-words that it overlaps, or zero."""
        first = np.searchsorted(self.offsets[:, 1], ranges[:, 0], side="right")
        last = np.maximum(first, np.searchsorted(self.offsets[:, 0], ranges[:, 1]))
        vectors, means = self.vectors.astype(np.float32), np.zeros((len(ranges), self.vectors.shape[1]), np.float32)
        for mean, start, end in zip(means, first.tolist(), last.tolist()):
            vectors[start:end].sum(axis=0, out=mean)
        return means / np.maximum(last - first, 1, dtype=np.float32)[:, None]

    def fingerprint(self) -> str:
        """Rasa calls this to tell whether later components must train again."""
        return hashlib.sha256(f"{self.encoder.key} {self.text}".encode(errors="surrogatepass")).hexdigest()


class LayerStates(NamedTuple):
    """A text's `Split`, with each window's (tokens, width) states after some layer."""

    offsets: np.ndarray
    ids: list[list[int]]
    kept: list[slice]
    windows: list[np.ndarray]


def probes() -> list[str]:
    """A few texts in many languages, on no one topic."""
    return Path(__file__).with_name("probes.txt").read_text("utf-8").splitlines()


class Encoder:
    def __init__(self, key: str, stored: dict[str, Any]) -> None:
        self.key = key
        self.name: str = stored["name"]
        self.depth: int = stored["depth"]
        self.is_cut: bool = stored["is_cut"]
        self.sentence_width: int = stored["sentence_width"]
        self.layers = Layers(stored["graph"])
        self.kept_layers = [round(share * self.depth) for share in DEPTHS]
        self._words = WordTable(*(stored[field.name] for field in fields(WordTable)))
        self.layer_width = len(self._words.centre)
        self.width = self.layer_width * len(DEPTHS)
        self._places: np.ndarray = stored["places"]
        self._opening: np.ndarray = stored["opening"]  # the exact vectors of the special tokens around a text
        self._closing: np.ndarray = stored["closing"]
        self._tokenizer = Tokenizer.from_buffer(stored["tokenizer"].tobytes())
        self._tokenizer.encode_special_tokens = True  # It is not stored.
        self._asked: set[int] = set()  # the layers that `read` is called for
        self._latest: dict[tuple[str, int], LayerStates] = {}

    def encode(self, texts: list[str]) -> list[Encoding]:
        """One text at a time: in a batch, 8-bit rounding would make a text's vectors depend on its neighbours."""
        return [self.encode_with(self.layers, text) for text in texts]

    def read(self, text: str, layer: int) -> LayerStates:
        """The states after that many layers. For the text that was encoded last, they cost no second pass."""
        if (text, layer) not in self._latest:
            self._asked.add(layer)
            self.encode([text])
        return self._latest[text, layer]

    @cached_property
    def unrelated(self) -> list[Encoding]:
        """What off-topic messages look like, for any bot."""
        return self.encode(probes())

    def piece_count(self, word: str) -> int:
        """The fewer sub-words it takes, the commoner the word."""
        return len(self._tokenizer.encode(word, add_special_tokens=False))

    def split(self, text: str) -> Windows:
        return split_into_windows(self._tokenizer, text, len(self._places) - len(self._opening) - len(self._closing))

    def words(self, ids: list[int]) -> np.ndarray:
        """A window's word vectors."""
        inside = self._words.look_up(ids[len(self._opening) : len(ids) - len(self._closing)])
        return np.concatenate([self._opening, inside, self._closing])

    def placed(self, ids: list[int]) -> np.ndarray:
        """A window as the graph reads it."""
        return self.words(ids) + self._places[: len(ids)]

    def join(self, text: str, parts: Windows, windows: Sequence[Sequence[np.ndarray]]) -> Encoding:
        """From each window's sentence vector, followed by its states in `kept_layers`."""
        sentence = np.zeros(self.sentence_width, np.float32)
        vectors = [np.zeros((0, self.width), np.float16)]
        for (whole, *states), kept in zip(windows, parts.kept):
            vectors.append(np.hstack([state[kept] for state in states[: len(DEPTHS)]]).astype(np.float16))
            sentence += whole * len(vectors[-1])
        sentence /= max(float(np.linalg.norm(sentence)), 1e-12)
        return Encoding(text, self, sentence, parts.offsets, np.concatenate(vectors))

    def encode_with(self, layers: Layers, text: str) -> Encoding:
        parts, wanted = self.split(text), [*self.kept_layers, *self._asked]
        outputs = [0, *(layer + 1 for layer in wanted)]
        windows = [layers.run(self.placed(ids), outputs) for ids in parts.ids]
        self._latest = {
            (text, layer): LayerStates(*parts, [window[place] for window in windows])
            for place, layer in enumerate(wanted, 1)
            if layer in self._asked
        }
        return self.join(text, parts, windows)


def l2_normalize(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-12))
