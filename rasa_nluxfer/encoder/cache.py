"""Training sentences' vectors on disk, so that only new sentences are encoded. Several processes may share it."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import safetensors.numpy

from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.core.options import environment_count
from rasa_nluxfer.core.progress import Pacer
from rasa_nluxfer.encoder.encoder import Encoder, Encoding, probes
from rasa_nluxfer.encoder.loading import encoder_file
from rasa_nluxfer.encoder.tokenization import preprocess

DEFAULT_MEGABYTES = 1_000
WAIT_SECONDS = 30  # for another process to finish writing
CHUNK = 256
PAGE_COUNTS = ("page_count", "freelist_count", "page_size")
MANY_FOR_GPU = 5_000  # Fewer sentences take less time than the full-size model takes to load.

logger = logging.getLogger(__name__)


def encode_cached(encoder: Encoder, texts: list[str], lasting: bool = False) -> list[Encoding]:
    """`lasting` is for the built-in texts, which are kept beside the converted encoder."""
    cache, encode = VectorCache(encoder, lasting=lasting), _encode_on_cpu
    found = cache.read(set(texts))
    # An encoder that came in an archive may have no converted file here, and no pretrained model.
    unseen = set(texts) - set(found)
    if len(unseen) >= MANY_FOR_GPU and not encoder.is_cut and encoder_file(encoder.key).exists():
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


def unrelated(encoder: Encoder) -> list[Encoding]:
    """What off-topic messages look like, for any bot."""
    return encode_cached(encoder, probes(), lasting=True)


class VectorCache:
    """A failure only costs time. Vectors that differ from the served ones are kept apart, under a `variant`."""

    def __init__(self, encoder: Encoder, variant: str = "", lasting: bool = False) -> None:
        self.encoder, self.variant = encoder, variant
        self.path = Path(os.environ.get("NLUXFER_VECTOR_CACHE") or cache_folder() / "vectors") / "vectors.sqlite"
        self.path = encoder_file(encoder.key).with_suffix(".sqlite") if lasting else self.path
        self.usable = True
        self.most_bytes = 10**6 * (environment_count("NLUXFER_VECTOR_CACHE_MB") or DEFAULT_MEGABYTES)
        self._in_use: set[bytes] = set()  # the keys that were read

    def read(self, texts: set[str]) -> dict[str, Encoding]:
        found = {}

        def select(database: sqlite3.Connection) -> None:
            for text in texts:
                key = self._key(text)
                if row := database.execute("SELECT arrays FROM vectors WHERE key = ?", [key]).fetchone():
                    with suppress(safetensors.SafetensorError):  # A damaged row is encoded again, and replaced.
                        found[text] = Encoding(text, self.encoder, **safetensors.numpy.load(row[0]))
                        self._in_use.add(key)

        self._attempt(select)
        return found

    def write(self, encodings: list[Encoding]) -> None:
        def insert(database: sqlite3.Connection) -> None:
            rows = [(self._key(encoding.text), _pack(encoding)) for encoding in encodings]
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            if _size(database, with_free=False) > self.most_bytes:
                self._make_room(database)

        self._attempt(insert)

    def _make_room(self, database: sqlite3.Connection) -> None:
        """The oldest go first, but not those that this training uses: the next would encode them again."""
        rows = database.execute("SELECT rowid, key FROM vectors ORDER BY rowid").fetchall()
        for number, _ in sorted(rows, key=lambda row: row[1] in self._in_use):
            if _size(database, with_free=False) <= 0.9 * self.most_bytes:
                break
            database.execute("DELETE FROM vectors WHERE rowid = ?", [number])
        if _size(database, with_free=True) > 1.2 * self.most_bytes:  # Otherwise the freed pages are soon filled again.
            database.commit()
            database.execute("VACUUM")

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


def _size(database: sqlite3.Connection, with_free: bool) -> int:
    pages, free, size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in PAGE_COUNTS)
    return size * (pages if with_free else pages - free)


def _encode_on_cpu(encoder: Encoder, chunks: list[list[str]]) -> Iterator[list[Encoding]]:
    for chunk in chunks:
        yield list(encoder.map(lambda text: encoder.encode([text])[0], chunk))
