"""Text to vectors, with no PyTorch: a tokenizer, an embedding table and an ONNX graph."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.text import Edit, edited
from rasa_nluxfer.core.threads import thread_count
from rasa_nluxfer.encoder.tokenization import Windows, split_into_windows
from rasa_nluxfer.encoder.word_table import WordTable

DEPTHS = (2 / 3, 1)  # the layers whose sub-word vectors an encoding keeps, as shares of the model's depth


class Layers:
    """Runs converted layers with ONNX Runtime."""

    def __init__(self, graph: np.ndarray | bytes, threads: int = 0) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or thread_count()
        options.log_severity_level = 3
        # The graph is fused as written, and each processor should do the same arithmetic.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Idle threads would otherwise keep a core busy between messages.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        start = partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
        try:
            with TemporaryDirectory() as folder:  # A session made from bytes keeps them: a second copy of the weights.
                (path := Path(folder, "layers.onnx")).write_bytes(bytes(graph))
                self._session = start(str(path))
        except OSError:
            self._session = start(bytes(graph))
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
    corrections: tuple[Edit, ...] = ()  # of its spelling, before it was encoded

    def as_read(self, start: int = 0, end: int | None = None) -> str:
        """The corrected text, or that of some whole words."""
        end = len(self.text) if end is None else end
        return edited(self.text[start:end], self.corrections_in(start, end))

    def corrections_in(self, start: int, end: int) -> tuple[Edit, ...]:
        """With offsets from `start`."""
        return tuple((a - start, b - start, new) for a, b, new in self.corrections if start <= a and b <= end)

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
    """A text's `Windows`, with each window's (tokens, width) states after some layer."""

    offsets: np.ndarray
    ids: list[list[int]]
    kept: list[slice]
    windows: list[np.ndarray]


def probes() -> list[str]:
    """A few texts in many languages, on no one topic."""
    return Path(__file__).with_name("probes.txt").read_text("utf-8").splitlines()


class Encoder:
    """Safe to call from several threads."""

    def __init__(self, key: str, stored: dict[str, Any]) -> None:
        self.key = key
        self.name: str = stored["name"]
        self.depth: int = stored["depth"]
        self.is_cut: bool = stored["is_cut"]
        self.sentence_width: int = stored["sentence_width"]
        self.layers = Layers(stored["graph"])
        self.kept_layers = [round(share * self.depth) for share in DEPTHS]
        self._words = WordTable(*(stored[field.name] for field in fields(WordTable)))
        self.layer_width: int = stored.get("layer_width", len(self._words.centre))
        self.width = self.layer_width * len(DEPTHS)
        self._positions: np.ndarray = stored["places"]
        self._prefix: np.ndarray = stored["opening"]  # the exact embeddings of the tokens that go around each text
        self._suffix: np.ndarray = stored["closing"]
        try:
            self._tokenizer = Tokenizer.from_buffer(stored["tokenizer"].tobytes())
        except Exception as error:  # Its type depends on the version.
            remedy = "Train the model again here, or serve it with the version that trained it."
            raise UserError(f"This version of `tokenizers` cannot read {self.name}'s ({error}). {remedy}") from error
        self._tokenizer.encode_special_tokens = True  # It is not stored.
        self._read_layers: frozenset[int] = frozenset()  # those that `read` has been called for
        self._latest = threading.local()  # their states, for the text that each thread encoded last

    def encode(self, texts: list[str]) -> list[Encoding]:
        """One text at a time: in a batch, 8-bit rounding would make a text's vectors depend on its neighbours."""
        return [self.encode_with(self.layers, text) for text in texts]

    def read(self, text: str, layer: int) -> LayerStates:
        """The states after that many layers. For the text that was encoded last, they cost no second pass."""
        if (text, layer) not in getattr(self._latest, "states", ()):
            self._read_layers |= {layer}
            self.encode_with(self.layers, text, layer)
        return self._latest.states[text, layer]

    @cached_property
    def unrelated(self) -> list[Encoding]:
        """What off-topic messages look like, for any bot."""
        return self.encode(probes())

    def piece_count(self, word: str) -> int:
        """How many sub-words it takes. Common words take fewer."""
        return len(self._tokenizer.encode(word, add_special_tokens=False))

    def split(self, text: str) -> Windows:
        return split_into_windows(self._tokenizer, text, len(self._positions) - len(self._prefix) - len(self._suffix))

    def embed(self, ids: list[int]) -> np.ndarray:
        """A window's word embeddings."""
        inside = self._words.look_up(ids[len(self._prefix) : len(ids) - len(self._suffix)])
        return np.concatenate([self._prefix, inside, self._suffix])

    def join(self, text: str, parts: Windows, windows: Sequence[Sequence[np.ndarray]]) -> Encoding:
        """From each window's sentence vector, followed by its states in `kept_layers`."""
        sentence = np.zeros(self.sentence_width, np.float32)
        vectors = [np.zeros((0, self.width), np.float16)]
        for (pooled, *states), kept in zip(windows, parts.kept):
            vectors.append(np.hstack([state[kept] for state in states[: len(DEPTHS)]]).astype(np.float16))
            sentence += pooled * len(vectors[-1])
        sentence /= max(float(np.linalg.norm(sentence)), 1e-12)
        return Encoding(text, self, sentence, parts.offsets, np.concatenate(vectors))

    def encode_with(self, layers: Layers, text: str, *also_read: int) -> Encoding:
        parts, read = self.split(text), [*self._read_layers, *also_read]
        outputs = [0, *(layer + 1 for layer in self.kept_layers + read)]
        windows = [layers.run(self.embed(ids) + self._positions[: len(ids)], outputs) for ids in parts.ids]
        self._latest.states = {
            (text, layer): LayerStates(*parts, [window[index] for window in windows])
            for index, layer in enumerate(read, 1 + len(DEPTHS))
        }
        return self.join(text, parts, windows)


def l2_normalize(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-12))
