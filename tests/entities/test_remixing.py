import tracemalloc
from itertools import islice

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.models.entities import exemplars
from rasa_nluxfer.models.entities.batches import Sentence, batches
from rasa_nluxfer.models.entities.tokens import barriers

TAGS = np.array([0, 1, 2, 2, 0, 0, 3, 1, 0])


def sentence(tags, vectors):
    return Sentence(np.asarray(vectors, np.float16), np.zeros((len(tags), 1)), np.zeros((len(tags), 0)), tags)


def remixed(placed, seed):
    original = sentence(TAGS, np.arange(len(TAGS))[:, None])
    supply = batches([original], np.ones(1), placed, np.random.default_rng(seed))
    return [one for batch in islice(supply, 20) for one in batch]


@given(st.integers(0, 10**6))
def test_remixed_tags_are_legal_and_each_word_keeps_its_label(seed):
    first, later = barriers(5)
    for one in remixed(set(), seed):
        assert first[one.tags[0]] == 0 and not later[one.tags[:-1], one.tags[1:]].any()
        assert ((one.tags + 1) // 2 == (TAGS[one.embeddings[:, 0].astype(int)] + 1) // 2).all()


def test_a_sentence_with_a_role_keeps_its_order():
    def orders(placed):
        return {tuple(one.embeddings[one.tags == 0, 0]) for one in remixed(placed, 0)}

    assert orders({1}) == {(0, 4, 5, 8)} != orders(set())


def test_a_tag_with_one_example_is_known_even_when_few_sentences_are_kept(monkeypatch):
    monkeypatch.setattr(exemplars, "MAX_KEPT", 30)
    monkeypatch.setattr(exemplars, "MAX_LEARNT", 60)
    rng = np.random.default_rng(0)
    common = [sentence(np.array([0, 1, 0]), rng.normal(size=(3, 32))) for _ in range(200)]
    rare = sentence(np.array([0, 3, 0]), rng.normal(size=(3, 32)))
    model = exemplars.Exemplars.fit([*common, rare], [None] * 201, 5)
    assert len(model.kept) < 50
    assert model.scores(rare.embeddings.astype(np.float32), rare.shapes).argmax(axis=1).tolist() == [0, 3, 0]


def test_memory_grows_no_faster_than_the_data(monkeypatch):
    monkeypatch.setattr(exemplars, "MAX_KEPT", 200)
    vectors = np.random.default_rng(0).normal(size=(20_000, len(TAGS), 16))

    def peak(count):
        tracemalloc.start()
        sentences = [sentence(TAGS, rows) for rows in vectors[:count]]
        next(batches(sentences, np.ones(count), set(), np.random.default_rng(0)))
        exemplars.Exemplars.fit(sentences, [None] * count, 5)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(100)  # The first call imports libraries.
    assert peak(20_000) < 6 * peak(5_000)
