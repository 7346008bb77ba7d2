"""Text to vectors, with no PyTorch: a tokenizer, a word table and an ONNX graph."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from rasa_nluxfer.encoding.word_table import WordTable
from rasa_nluxfer.threads import thread_count

MAX_CHARACTERS = 5_000
WINDOW = 128  # sub-words read at once, so that time grows with a text's length and not its square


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


def is_readable(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and any(unicodedata.category(c)[0] not in "CZ" for c in text)


def as_read(text: str) -> str:
    """What the model is shown of a text. Every character keeps its place."""
    if not is_readable(text):
        return ""
    text = text.encode(errors="replace").decode()  # JSON can carry half an emoji.
    if text.isupper() and len(text.lower()) == len(text):
        text = text.lower()  # A cased vocabulary shreds capitals into letters.
    # Two card numbers mean the same to a bot, and quite different things to an encoder.
    return re.sub(r"\d{5,}", lambda number: "1".ljust(len(number[0]), "0"), text)


def probes() -> list[str]:
    """A few texts in many languages, on no one topic."""
    return Path(__file__).with_name("probes.txt").read_text("utf-8").splitlines()


def start_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.log_severity_level = 3
    # Idle threads would otherwise keep a core busy between messages.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Encoder:
    def __init__(self, key: str, stored: dict[str, Any]) -> None:
        self.key = key
        self.sentence_width: int = stored["sentence_width"]
        self.layer_width: int = stored["layer_width"]
        self.width: int = stored["width"]
        self._opening: np.ndarray = stored["opening"]  # the vectors of the special tokens around a text
        self._closing: np.ndarray = stored["closing"]
        self._window = min(WINDOW, stored["positions"])
        self._words = WordTable(*(stored[part] for part in ("codes", "steps", "centre", "spread")))
        self._session = start_session(stored["graph"].tobytes())
        self._tokenizer = Tokenizer.from_buffer(stored["tokenizer"].tobytes())
        self._tokenizer.encode_special_tokens = True  # A user's "[SEP]" is text.

    def encode(self, texts: list[str]) -> list[Encoding]:
        """One text at a time: in a batch, 8-bit rounding would make a text's vectors depend on its neighbours."""
        return [self._encode(text) for text in texts]

    @cached_property
    def unrelated(self) -> list[Encoding]:
        """What off-topic messages look like, for any bot."""
        return self.encode(probes())

    def piece_count(self, word: str) -> int:
        """The fewer sub-words it takes, the commoner the word."""
        return len(self._tokenizer.encode(word, add_special_tokens=False))

    def _encode(self, text: str) -> Encoding:
        pieces = self._tokenizer.encode(as_read(text), add_special_tokens=False)
        ids = pieces.ids
        sentence = np.zeros(self.sentence_width, np.float32)
        vectors = np.zeros((len(ids), self.width), np.float16)
        margin = self._window // 8
        done = 0
        while done < len(ids):
            start = max(0, done - margin)
            end = min(len(ids), start + self._window)
            kept = end if end == len(ids) else end - margin
            words = np.concatenate([self._opening, self._words.look_up(ids[start:end]), self._closing])
            whole, parts = self._session.run(None, {"words": words})
            vectors[done:kept] = parts[len(self._opening) + done - start :][: kept - done]
            sentence += whole * (kept - done)
            done = kept
        sentence /= max(float(np.linalg.norm(sentence)), 1e-12)
        return Encoding(text, self, sentence, np.array(pieces.offsets, np.int32).reshape(-1, 2), vectors)
