"""The methods of López de Lacalle, Saralegi and López, stretched to any budget."""

import heapq
import re
import unicodedata
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from rasa_nluxfer.core.errors import UserError, missing_extra
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.selection.options import SelectionOptions
from rasa_nluxfer.selection.pool import Pool, members_by_class

Matrix = Any  # a NumPy array or a SciPy sparse matrix

# Centres are fitted on a sample of this many rows: more would cost time and hardly move them.
CLUSTERED_ROWS = 5000
CHUNK = 2000


def at_random(pool: Pool, count: int, options: SelectionOptions, encoder: EncoderOptions) -> list[int]:
    return list(range(count))


def by_class(pool: Pool, count: int, options: SelectionOptions, encoder: EncoderOptions) -> list[int]:
    """One at random from each class in turn."""
    turns = list(islice(_turns(pool, options.classes), count))
    return _fill([position for _, position in turns], count)


def kmeans(pool: Pool, count: int, options: SelectionOptions, encoder: EncoderOptions) -> list[int]:
    """The example nearest each of `count` centres."""
    vectors = _vectors(pool, options, encoder)
    return _nearest_to_centres(vectors, list(range(vectors.shape[0])), len(pool.examples), count, set(), options.seed)


def hybrid(pool: Pool, count: int, options: SelectionOptions, encoder: EncoderOptions) -> list[int]:
    """k-means inside each class, with the budget shared equally between the classes."""
    turns = [name for name, _ in islice(_turns(pool, options.classes), count)]
    vectors = _vectors(pool, options, encoder)
    members = members_by_class(pool.examples + pool.existing, options.classes)
    taken: set[int] = set()
    picks = {}
    # Small classes choose first, as an example can be in several.
    for name, share in sorted(Counter(turns).items(), key=lambda item: len(members[item[0]])):
        picks[name] = _nearest_to_centres(vectors, members[name], len(pool.examples), share, taken, options.seed)
        taken.update(picks[name])
    return _fill([picks[name].pop(0) for name in turns if picks[name]], count)


def _turns(pool: Pool, classes: str) -> Iterator[tuple[tuple[str, str], int]]:
    """The class with the fewest so far, the largest among equals, with an example of it that is still free."""
    members = members_by_class(pool.examples, classes)
    existing = members_by_class(pool.existing, classes)
    if not members and not existing:
        raise UserError("No example has an entity, so entity types cannot be the classes. Set `classes` to intents.")
    queue = sorted((len(existing.get(name, ())), -len(rows), name, iter(rows)) for name, rows in members.items())
    taken: set[int] = set()
    while queue:
        picked, size, name, rows = heapq.heappop(queue)
        position = next((row for row in rows if row not in taken), None)
        if position is not None:
            taken.add(position)
            heapq.heappush(queue, (picked + 1, size, name, rows))
            yield name, position


def _fill(picks: list[int], count: int) -> list[int]:
    """Examples that are in no class come last, at random."""
    return list(dict.fromkeys(chain(picks, range(count))))[:count]


def _vectors(pool: Pool, options: SelectionOptions, encoder: EncoderOptions) -> Matrix:
    return represent([example.text for example in pool.examples + pool.existing], options, encoder)


def _nearest_to_centres(
    vectors: Matrix, rows: list[int], first_existing: int, count: int, taken: set[int], seed: int
) -> list[int]:
    """Largest cluster first. Existing rows get centres too, so that a second round goes where the first did not."""
    members = np.array(rows)
    vectors = vectors[members]
    existing = members >= first_existing
    free = ~existing & ~np.isin(members, list(taken))
    clusters = min(count + int(existing.sum()), len(rows))
    # Threads would add up the centres in an order that changes from run to run.
    with threadpool_limits(1, "openmp"), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Equal vectors leave clusters empty, which is harmless.
        model = KMeans(clusters, n_init=1, random_state=seed % 2**32).fit(vectors[: max(CLUSTERED_ROWS, clusters)])
        labels = model.predict(vectors)
    order = np.lexsort((-np.bincount(labels, minlength=clusters), np.bincount(labels[existing], minlength=clusters)))
    picks = []
    for centre in model.cluster_centers_[order[: min(count, int(free.sum()))]]:
        nearest = np.where(free, vectors @ centre, -np.inf).argmax()
        free[nearest] = False
        picks.append(int(members[nearest]))
    return picks


def represent(texts: Sequence[str], options: SelectionOptions, encoder: EncoderOptions) -> Matrix:
    """The paper's three ways to turn sentences into vectors for k-means. Rows have unit length, or are zero."""
    if options.representation == "tfidf":
        return TfidfVectorizer(analyzer=_words).fit_transform(texts)
    return fasttext(texts, options) if options.representation == "fasttext" else sbert(texts, encoder)


def fasttext(texts: Sequence[str], options: SelectionOptions) -> Matrix:
    """The mean of the words' unit vectors, as fastText itself represents a sentence."""
    try:
        from gensim.models import FastText
    except ImportError as error:
        raise UserError(missing_extra("The representation `fasttext`", "fasttext")) from error

    sentences = [_words(text) for text in texts]
    if options.vectors is None:
        # One worker and a stable hash make it repeatable. Small bots need many passes to learn anything.
        words = FastText(
            sentences,
            sg=1,
            min_count=1,
            bucket=50_000,
            epochs=min(50, max(5, 30_000 // len(texts))),
            workers=1,
            seed=options.seed % 2**32,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv
    else:
        words = _read_vectors(Path(options.vectors))
    vectors = np.array([words.get_mean_vector(sentence, ignore_missing=True) for sentence in sentences])
    if not vectors.any():
        raise UserError(f"{options.vectors} knows no word of the examples. Name vectors for their language.")
    return normalize(vectors)


def sbert(texts: Sequence[str], encoder: EncoderOptions) -> Matrix:
    """The encoder's sentence vectors, a chunk at a time, since each encoding also holds its token vectors."""
    loaded = load_encoder(encoder)
    chunks = (list(texts[first : first + CHUNK]) for first in range(0, len(texts), CHUNK))
    return np.array([encoding.sentence for chunk in chunks for encoding in encode_cached(loaded, chunk)])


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
