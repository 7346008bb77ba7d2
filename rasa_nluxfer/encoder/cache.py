"""Training sentences' vectors on disk, so that only new sentences are encoded. Several processes may share it."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import safetensors.numpy

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.core.progress import Pacer
from rasa_nluxfer.core.threads import core_count
from rasa_nluxfer.encoder.encoder import Encoder, Encoding, Layers
from rasa_nluxfer.encoder.loading import encoder_file
from rasa_nluxfer.encoder.tokenization import preprocess

MOST_SENTENCES = 100_000  # Beyond this, the oldest are dropped.
WAIT_SECONDS = 30  # for another process to finish writing
CHUNK = 256
MANY_FOR_THREADS = 1_000  # Fewer sentences take less time than a second copy of the layers takes to load.
MANY_FOR_GPU = 5_000  # The same, for the full-size model.

logger = logging.getLogger(__name__)


def encode_cached(encoder: Encoder, texts: list[str], lasting: bool = False) -> list[Encoding]:
    """`lasting` is for the built-in texts, which are kept beside the converted encoder."""
    cache, encode = VectorCache(encoder, lasting=lasting), _encode_on_cpu
    found = cache.read(set(texts))
    # An encoder that came in an archive may have no converted file here, and no pretrained model.
    if len(unseen := set(texts) - set(found)) >= MANY_FOR_GPU and not encoder.is_cut and _has_file(encoder):
        from rasa_nluxfer.encoder.conversion import gpu  # It imports PyTorch.

        if gpu.torch_device().type == "cuda":
            cache, encode = VectorCache(encoder, "gpu"), gpu.encode_chunks
            found |= cache.read(unseen)
    missing = [text for text in dict.fromkeys(texts) if text not in found]
    chunks = [missing[start : start + CHUNK] for start in range(0, len(missing), CHUNK)]
    done, pacer = 0, Pacer(at_once=False)
    for chunk in encode(encoder, chunks) if chunks else ():
        cache.write(chunk)
        found.update((encoding.text, encoding) for encoding in chunk)
        done += len(chunk)
        if pacer.is_due():
            logger.info("Encoded %d of %d new sentences.", done, len(missing))
    return [found[text] for text in texts]


class VectorCache:
    """A failure only costs time. Vectors that differ from the served ones are kept apart, under a `variant`."""

    def __init__(self, encoder: Encoder, variant: str = "", lasting: bool = False) -> None:
        self.encoder, self.variant = encoder, variant
        self.path = Path(os.environ.get("NLUXFER_VECTOR_CACHE") or cache_folder() / "vectors") / "vectors.sqlite"
        self.path = encoder_file(encoder.key).with_suffix(".sqlite") if lasting else self.path
        self.usable = True

    def read(self, texts: set[str]) -> dict[str, Encoding]:
        found = {}

        def select(database: sqlite3.Connection) -> None:
            for text in texts:
                if row := database.execute("SELECT arrays FROM vectors WHERE key = ?", [self._key(text)]).fetchone():
                    with suppress(safetensors.SafetensorError):  # A damaged row is encoded again, and replaced.
                        found[text] = Encoding(text, self.encoder, **safetensors.numpy.load(row[0]))

        self._attempt(select)
        return found

    def write(self, encodings: list[Encoding]) -> None:
        def insert(database: sqlite3.Connection) -> None:
            rows = [(self._key(encoding.text), _pack(encoding)) for encoding in encodings]
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            database.execute(
                "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [MOST_SENTENCES]
            )

        self._attempt(insert)

    def _key(self, text: str) -> bytes:
        described = f"{self.encoder.key}{self.variant} {self.encoder.kept_layers} {preprocess(text)}"
        return hashlib.sha256(described.encode()).digest()

    def _attempt(self, work: Callable[[sqlite3.Connection], None]) -> None:
        if not self.usable:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, arrays BLOB)")
                work(database)
        except (sqlite3.OperationalError, OSError) as error:  # It is locked or read-only, or the disk is full.
            logger.warning("Going on without the vector cache %s (%s).", self.path, error)
            self.usable = False
        except sqlite3.DatabaseError as error:
            logger.warning("The vector cache %s is damaged (%s), and will be made again.", self.path, error)
            with suppress(OSError):
                self.path.unlink()


def _pack(encoding: Encoding) -> bytes:
    return safetensors.numpy.save({part: getattr(encoding, part) for part in ("sentence", "offsets", "vectors")})


def _has_file(encoder: Encoder) -> bool:
    return encoder_file(encoder.key).exists()


def _encode_on_cpu(encoder: Encoder, chunks: list[list[str]]) -> Iterator[list[Encoding]]:
    if sum(map(len, chunks)) < MANY_FOR_THREADS or core_count() == 1 or not _has_file(encoder):
        yield from map(encoder.encode, chunks)
        return
    # Threads that share one short sentence mostly wait, so each gets its own. The vectors are the same either way.
    layers = Layers(storage.load(encoder_file(encoder.key))["graph"], threads=1)
    with ThreadPoolExecutor(core_count()) as threads:
        for chunk in chunks:
            yield list(threads.map(lambda text: encoder.encode_with(layers, text), chunk))
