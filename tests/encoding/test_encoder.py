import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer import storage
from rasa_nluxfer.encoding import DEFAULT_MODEL
from rasa_nluxfer.encoding.encoder import MAX_CHARACTERS, as_read
from rasa_nluxfer.encoding.loading import encoder_file, load_encoder
from rasa_nluxfer.encoding.word_table import WordTable


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return load_encoder(tiny_encoder)


@given(st.text(st.characters(), max_size=300) | st.text("aeñ \u0301\u200b\u00a0İß1🏊…\n", max_size=300))
def test_offsets_are_ordered_and_inside_the_text(encoder, text):
    [encoding] = encoder.encode([text])
    assert len(as_read(text)) in (0, len(text))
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


def test_a_special_token_in_a_message_is_text(encoder):
    assert len(encoder.encode(["[SEP]"])[0]) == 5


@pytest.mark.parametrize(("bits", "least"), [(4, 0.99), (8, 0.9999)])
def test_the_word_table_keeps_directions(bits, least):
    vectors = np.random.default_rng(0).normal(size=(50, 100)).astype(np.float32)
    found = WordTable.pack(vectors, bits).look_up(list(range(50)))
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
    assert len(rounded) == 72
    assert 2 * 255 * max(int(np.abs(weights).max()) for weights in rounded) < 2**15
