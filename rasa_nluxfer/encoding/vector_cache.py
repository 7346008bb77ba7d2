"""Training sentences' vectors on disk, so that only new sentences are encoded."""

import hashlib
import logging
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import safetensors.numpy

from rasa_nluxfer.encoding.encoder import Encoder, Encoding, as_read
from rasa_nluxfer.files import cache_folder

MOST_SENTENCES = 100_000  # Beyond this, the oldest are dropped.
SAVE_EVERY = 256
REPORT_SECONDS = 10

logger = logging.getLogger(__name__)


def encode_cached(encoder: Encoder, texts: list[str]) -> list[Encoding]:
    folder = Path(os.environ.get("NLUXFER_VECTOR_CACHE") or cache_folder() / "vectors")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "vectors.sqlite"
    try:
        return _encode_through(path, encoder, texts)
    except (sqlite3.DatabaseError, safetensors.SafetensorError) as error:
        logger.warning("Dropping the vector cache %s (%s). The next run makes it again.", path, error)
        path.unlink(missing_ok=True)
        return encoder.encode(texts)


def _encode_through(path: Path, encoder: Encoder, texts: list[str]) -> list[Encoding]:
    keys = {text: hashlib.sha256(f"{encoder.key} {as_read(text)}".encode()).digest() for text in texts}
    found = {}
    with closing(sqlite3.connect(path, timeout=120)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, arrays BLOB)")
        for text, key in keys.items():
            if row := database.execute("SELECT arrays FROM vectors WHERE key = ?", [key]).fetchone():
                found[text] = Encoding(text, encoder, **safetensors.numpy.load(row[0]))
        missing = [text for text in keys if text not in found]
        reported = time.monotonic()
        for start in range(0, len(missing), SAVE_EVERY):
            if time.monotonic() - reported > REPORT_SECONDS:
                logger.info("Encoded %d of %d new sentences.", start, len(missing))
                reported = time.monotonic()
            new = {encoding.text: encoding for encoding in encoder.encode(missing[start : start + SAVE_EVERY])}
            found.update(new)
            with database:
                rows = [(keys[text], _pack(encoding)) for text, encoding in new.items()]
                database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                newest = database.execute("SELECT max(rowid) FROM vectors").fetchone()[0]
                database.execute("DELETE FROM vectors WHERE rowid <= ?", [newest - MOST_SENTENCES])
    return [found[text] for text in texts]


def _pack(encoding: Encoding) -> bytes:
    return safetensors.numpy.save({part: getattr(encoding, part) for part in ("sentence", "offsets", "vectors")})
