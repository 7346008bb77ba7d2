import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.limits import MAX_CHARACTERS
from rasa_nluxfer.core.options import DEFAULT_MODEL, EncoderOptions
from rasa_nluxfer.encoder import cache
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


def test_sentences_side_by_side_get_the_served_vectors(encoder, monkeypatch):
    monkeypatch.setenv("NLUXFER_THREADS", "3")
    texts = [f"hola {number}" for number in range(cache.MANY)]
    found = [encoding for chunk in cache.encode_in_chunks(encoder, texts) for encoding in chunk]
    assert all(np.array_equal(a.vectors, b.vectors) for a, b in zip(found, encoder.encode(texts), strict=True))


def test_batches_for_a_gpu_get_nearly_the_served_vectors(encoder, monkeypatch):
    from rasa_nluxfer.encoder.conversion import gpu

    monkeypatch.setattr(gpu, "device", lambda: "cpu")
    monkeypatch.setattr(cache, "MANY", 0)
    monkeypatch.setattr(cache, "VERY_MANY", 0)
    texts = ["hola", "", "quiero nadar " * 40, "agur"]
    [found] = cache.encode_in_chunks(encoder, texts)
    for batched, served in zip(found, encoder.encode(texts), strict=True):
        assert np.array_equal(batched.offsets, served.offsets)
        assert np.allclose(batched.vectors, served.vectors, atol=0.05)
        assert np.allclose(batched.sentence, served.sentence, atol=0.01)
    assert not np.array_equal(found[2].vectors, encoder.encode(texts)[2].vectors)


def test_a_special_token_in_a_message_is_text(encoder):
    assert len(encoder.encode(["[SEP]"])[0]) == 5


@pytest.mark.parametrize(("group", "least"), [(6, 0.86), (3, 0.97), (1, 0.999)])
def test_the_word_table_keeps_directions(group, least):
    vectors = np.random.default_rng(0).normal(size=(500, 100)).astype(np.float32)
    found = WordTable.pack(vectors, group).look_up(list(range(500)))
    assert ((found * vectors).sum(1) / np.linalg.norm(found, axis=1) / np.linalg.norm(vectors, axis=1)).mean() > least


@pytest.mark.slow
def test_labse_agrees_with_sentence_transformers(labse):
    from sentence_transformers import SentenceTransformer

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
