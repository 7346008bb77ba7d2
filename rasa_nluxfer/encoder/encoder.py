"""Text to vectors, with no PyTorch: a tokenizer, an embedding table and an ONNX graph."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnxruntime
from tokenizers import Tokenizer
from tokenizers.models import WordPiece

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.scratch import scratch_folder
from rasa_nluxfer.core.text import Edit, edited
from rasa_nluxfer.core.threads import core_count, thread_count
from rasa_nluxfer.encoder.tokenization import Windows, split_into_windows
from rasa_nluxfer.encoder.word_table import WordTable

DEPTHS = (2 / 3, 1)  # the layers whose sub-word vectors an encoding keeps, as shares of the model's depth
WEIGHTS_FILE = "weights"  # beside a graph that `Layers` saves
RECENT_TEXTS = 64
MANY_FOR_THREADS = 16  # Fewer texts take less time than a second session of the layers takes to start.

Result = TypeVar("Result")


class Layers:
    """Runs converted layers with ONNX Runtime."""

    def __init__(self, graph: np.ndarray | bytes | Path, threads: int = 0, save_as: Path | None = None) -> None:
        """`save_as` writes the graph with its weights laid out for this processor. From that file they are mapped."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or thread_count()
        options.log_severity_level = 3
        # The graph is fused as written, and each processor should do the same arithmetic.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Idle threads would otherwise keep a core busy between messages.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if save_as:
            options.optimized_model_filepath = str(save_as)
            options.add_session_config_entry("session.optimized_model_external_initializers_file_name", WEIGHTS_FILE)
            options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
        start = partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
        if isinstance(graph, Path):
            self._session = start(str(graph))
        else:
            try:
                with scratch_folder() as folder:  # A session made from bytes keeps them: a second copy of the weights.
                    (path := folder / "layers.onnx").write_bytes(bytes(graph))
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
        self._graph_file = stored["graph"] if isinstance(stored["graph"], Path) else None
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
        if "vocabulary" in stored:
            names = ("unk_token", "continuing_subword_prefix", "max_input_chars_per_word")
            settings = {name: getattr(self._tokenizer.model, name) for name in names}
            self._tokenizer.model = WordPiece.from_file(str(stored["vocabulary"]), **settings)
        self._tokenizer.encode_special_tokens = True  # It is not stored.
        self._read_layers: frozenset[int] = frozenset()  # those that `read` has been called for
        self._thread = threading.local()  # their `states` for the text that it encoded last, and its own `layers`
        # For pieces of messages: several heads ask for the same one, and greetings come again and again.
        self.recall = lru_cache(RECENT_TEXTS)(lambda text: self.encode([text])[0])

    def encode(self, texts: list[str]) -> list[Encoding]:
        """One text at a time: in a batch, 8-bit rounding would make a text's vectors depend on its neighbours."""
        return [self._encode(text) for text in texts]

    def map(self, work: Callable[[str], Result], texts: Sequence[str]) -> Iterator[Result]:
        """For work that encodes. Cores that share one short text mostly wait, so each gets a text of its own."""
        if len(texts) < MANY_FOR_THREADS or core_count() == 1:
            yield from map(work, texts)
            return
        own_layers = partial(setattr, self._thread, "layers", self._one_thread_layers)
        with ThreadPoolExecutor(core_count(), initializer=own_layers) as threads:
            yield from threads.map(work, texts)

    @cached_property
    def _one_thread_layers(self) -> Layers:
        """They give the same vectors. Only from a mapped file do they cost no second copy of the weights."""
        with suppress(Exception):  # The cache has been deleted meanwhile.
            return Layers(self._graph_file, threads=1) if self._graph_file else self.layers
        return self.layers

    def read(self, text: str, layer: int) -> LayerStates:
        """The states after that many layers. For the text that was encoded last, they cost no second pass."""
        if (text, layer) not in getattr(self._thread, "states", ()):
            self._read_layers |= {layer}
            self._encode(text, layer)
        return self._thread.states[text, layer]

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

    def _encode(self, text: str, *also_read: int) -> Encoding:
        layers = getattr(self._thread, "layers", self.layers)
        parts, read = self.split(text), [*self._read_layers, *also_read]
        outputs = [0, *(layer + 1 for layer in self.kept_layers + read)]
        windows = [layers.run(self.embed(ids) + self._positions[: len(ids)], outputs) for ids in parts.ids]
        self._thread.states = {
            (text, layer): LayerStates(*parts, [window[index] for window in windows])
            for index, layer in enumerate(read, 1 + len(DEPTHS))
        }
        return self.join(text, parts, windows)


def l2_normalize(rows: np.ndarray) -> np.ndarray:
    return rows / (np.sqrt((rows * rows).sum(axis=1, keepdims=True)) + np.float32(1e-12))
