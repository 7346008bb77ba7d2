"""The paper's three ways to turn sentences into vectors for k-means. Rows have unit length, or are zero."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from rasa_nluxfer.encoding.source import model_version, refuse_foreign_code
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.extras import missing_extra
from rasa_nluxfer.selection.settings import Settings

Matrix = Any  # a NumPy array or a SciPy sparse matrix


def represent(texts: Sequence[str], settings: Settings) -> Matrix:
    return {"tfidf": tfidf, "fasttext": fasttext, "sbert": sbert}[settings.representation](texts, settings)


def tfidf(texts: Sequence[str], settings: Settings) -> Matrix:
    return TfidfVectorizer(analyzer=_words).fit_transform(texts)


def fasttext(texts: Sequence[str], settings: Settings) -> Matrix:
    """The mean of the words' unit vectors, as fastText itself represents a sentence."""
    try:
        from gensim.models import FastText
    except ImportError as error:
        raise UserError(missing_extra("The representation `fasttext`", "fasttext")) from error

    sentences = [_words(text) for text in texts]
    if settings.vectors is None:
        # One worker and a stable hash make it repeatable. Small bots need many passes to learn anything.
        words = FastText(
            sentences,
            sg=1,
            min_count=1,
            bucket=50_000,
            epochs=min(50, max(5, 30_000 // len(texts))),
            workers=1,
            seed=settings.seed % 2**32,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv
    else:
        words = _read_vectors(Path(settings.vectors))
    vectors = np.array([words.get_mean_vector(sentence, ignore_missing=True) for sentence in sentences])
    if not vectors.any():
        raise UserError(f"{settings.vectors} knows no word of the examples. Name vectors for their language.")
    return normalize(vectors)


def sbert(texts: Sequence[str], settings: Settings) -> Matrix:
    known = _sbert_vectors(settings.model, model_version(settings.model), frozenset(texts))
    return np.array([known[text] for text in texts])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", unicodedata.normalize("NFC", text).lower()) or [text]


def _read_vectors(path: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    read = load_facebook_vectors if ".bin" in map(str.lower, path.suffixes) else KeyedVectors.load_word2vec_format
    try:
        return read(str(path.resolve()))
    except Exception as error:  # gensim fails in many ways on a file of another kind
        raise UserError(
            f"{path} cannot be read as fastText vectors ({error}). Name a .vec or .bin file, plain or gzipped."
        ) from error


@lru_cache(maxsize=1)  # Training selects from the same texts twice when it also thins them.
def _sbert_vectors(model: str, version: str, texts: frozenset[str]) -> dict[str, np.ndarray]:
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()  # Its report of unused weights reads like a fault.
    try:
        refuse_foreign_code(name := str(Path(model).expanduser()))
        transformer = SentenceTransformer(name, model_kwargs={"weights_only": True})
    except (OSError, ValueError) as error:
        raise UserError(
            f"sentence-transformers cannot load {model}: {error}\nSet `model` to a Hugging Face name or a folder."
        ) from error
    ordered = sorted(texts)
    return dict(zip(ordered, transformer.encode(ordered, normalize_embeddings=True, show_progress_bar=False)))
