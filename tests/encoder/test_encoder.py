import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.limits import MAX_CHARACTERS
from rasa_nluxfer.core.options import DEFAULT_MODEL, EncoderOptions
from rasa_nluxfer.encoder import cache
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import encoder_file, load_encoder
from rasa_nluxfer.encoder.tokenization import preprocess
from rasa_nluxfer.encoder.word_table import WordTable


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return load_encoder(EncoderOptions(tiny_encoder))


@given(st.text(st.characters(), max_size=300) | st.text("aeñ \u0301\u200b\u00a0İß1🏊…\n", max_size=300))
def test_offsets_are_ordered_and_inside_the_text(encoder, text):
    [encoding] = encoder.encode([text])
    assert len(preprocess(text)) in (0, len(text))
    assert len(encoding.vectors) == len(encoding.offsets)
    assert np.isfinite(encoding.vectors).all()
    assert (np.diff(encoding.offsets, axis=0) >= 0).all()
    assert all(0 <= start <= end <= len(text) for start, end in encoding.offsets)


@pytest.mark.parametrize("text", ["", "   ", "\u200b", "a" * (MAX_CHARACTERS + 1)], ids=len)
def test_nothing_to_read_gives_no_vectors(encoder, text):
    [encoding] = encoder.encode([text])
    assert len(encoding) == 0 and not encoding.sentence.any()


def test_a_text_longer_than_the_model_reads_is_encoded_whole(encoder):
    [encoding] = encoder.encode(["hola " * 600 + "en"])
    assert encoding.offsets[-1].tolist() == [3000, 3002]
    assert len(encoding) == 601 and encoding.vectors.any(axis=1).all()


def test_vectors_do_not_depend_on_other_texts(encoder):
    [alone], (_, together) = encoder.encode(["hola"]), encoder.encode(["quiero nadar " * 9, "hola"])
    assert np.array_equal(alone.vectors, together.vectors)


@pytest.mark.parametrize(
    ("one", "other"), [("pa\u0301del", "pádel"), ("HOLA", "hola"), ("socio 40718263", "socio 29481760")]
)
def test_spellings_that_mean_the_same_encode_alike(encoder, one, other):
    first, second = encoder.encode([one, other])
    assert np.array_equal(first.sentence, second.sentence)


@given(st.integers(1, 400))
def test_windows_keep_each_sub_word_once(encoder, count):
    text = " ".join("abcdefg"[number % 7] for number in range(count))
    reading = encoder.read(text, encoder.depth)
    letters = [encoder.split(letter).ids[0][1] for letter in "abcdefg"]
    kept_ids = [number for ids, kept in zip(reading.ids, reading.kept) for number in ids[kept]]
    assert kept_ids == [letters[number % 7] for number in range(count)]
    top = np.concatenate([window[kept] for window, kept in zip(reading.windows, reading.kept)])
    assert np.array_equal(top.astype(np.float16), encoder.encode([text])[0].vectors[:, -encoder.layer_width :])


def test_reading_the_latest_message_takes_no_second_pass(encoder, monkeypatch):
    expected = encoder.read("hola", 1)
    encoder.encode(["agur", "hola"])
    monkeypatch.setattr(encoder, "layers", None)
    assert np.array_equal(encoder.read("hola", 1).windows[0], expected.windows[0])


def test_threads_get_their_own_texts_states(encoder):
    asked = [(f"hola {number}", number % 3) for number in range(300)]
    expected = [encoder.read(*pair).windows[0] for pair in asked]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            found = list(threads.map(lambda pair: encoder.encode([pair[0]]) and encoder.read(*pair).windows[0], asked))
    finally:
        sys.setswitchinterval(interval)
    np.testing.assert_equal(found, expected)


def test_another_thread_does_not_cost_a_second_pass(encoder, monkeypatch):
    expected = encoder.read("hola", 1)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(encoder.encode, ["agur"]).result()
    monkeypatch.setattr(encoder, "layers", None)
    assert encoder.read("hola", 1) is expected


def test_it_opens_with_no_temporary_folder(encoder, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    again = Encoder("key", storage.load(encoder_file(encoder.key)))
    assert np.array_equal(again.encode(["hola"])[0].vectors, encoder.encode(["hola"])[0].vectors)


def test_sentences_side_by_side_get_the_served_vectors(encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("NLUXFER_THREADS", "3")
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path))
    texts = [f"hola {number}" for number in range(300)]
    found = cache.encode_cached(encoder, texts)
    assert all(np.array_equal(a.vectors, b.vectors) for a, b in zip(found, encoder.encode(texts), strict=True))


def test_a_gpus_vectors_are_near_the_served_ones_and_cached_apart(encoder, monkeypatch, tmp_path):
    import torch

    from rasa_nluxfer.encoder.conversion import gpu

    devices = iter([torch.device("cuda"), torch.device("cpu"), torch.device("cuda")])  # The CPU does the GPU's work.
    monkeypatch.setattr(gpu, "torch_device", lambda: next(devices))
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MANY_FOR_GPU", 2)
    texts = ["hola", "", "quiero nadar " * 40, "agur"]
    found, served = cache.encode_cached(encoder, texts), encoder.encode(texts)
    for batched, single in zip(found, served, strict=True):
        assert np.array_equal(batched.offsets, single.offsets)
        assert np.allclose(batched.vectors, single.vectors, atol=0.05)
        assert np.allclose(batched.sentence, single.sentence, atol=0.01)
    assert not np.array_equal(found[2].vectors, served[2].vectors)
    assert np.array_equal(cache.encode_cached(encoder, texts)[2].vectors, found[2].vectors)
    assert np.array_equal(cache.encode_cached(encoder, texts[2:3])[0].vectors, served[2].vectors)


def test_a_special_token_in_a_message_is_text(encoder):
    assert len(encoder.encode(["[SEP]"])[0]) == 5


@pytest.mark.parametrize(("group", "least"), [(6, 0.86), (3, 0.97), (1, 0.999)])
def test_the_word_table_keeps_directions(group, least):
    vectors = np.random.default_rng(0).normal(size=(500, 100)).astype(np.float32)
    found = WordTable.pack(vectors, group).look_up(list(range(500)))
    assert ((found * vectors).sum(1) / np.linalg.norm(found, axis=1) / np.linalg.norm(vectors, axis=1)).mean() > least


@pytest.mark.slow
def test_labse_agrees_with_sentence_transformers(labse):
    SentenceTransformer = pytest.importorskip("sentence_transformers").SentenceTransformer

    texts = [
        "Bihar igerilekua irekita dago?",
        "quiero darme de baja del curso",
        "Wo ist das Schwimmbad?",
        "我想预约球场",
    ]
    exact = SentenceTransformer(DEFAULT_MODEL, device="cpu").encode(texts, normalize_embeddings=True)
    assert min(row @ encoding.sentence for row, encoding in zip(exact, labse.encode(texts))) > 0.99


@pytest.mark.slow
def test_weights_cannot_overflow_on_any_processor(labse):
    import onnx

    graph = onnx.load_from_string(storage.load(encoder_file(labse.key))["graph"].tobytes()).graph
    rounded = [onnx.numpy_helper.to_array(t) for t in graph.initializer if t.data_type == onnx.TensorProto.INT8]
    assert len(rounded) == 48
    assert 2 * 255 * max(int(np.abs(weights).max()) for weights in rounded) < 2**15
