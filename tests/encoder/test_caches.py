import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder import cache, loading
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.loading import encoder_file, encoder_key, load_encoder


@pytest.fixture
def encoded(tiny_encoder, tmp_path, monkeypatch):
    """The texts that reach the encoder, with an empty vector cache."""
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path))
    encoder, texts = load_encoder(EncoderOptions(tiny_encoder)), []
    encode = encoder.encode
    monkeypatch.setitem(vars(encoder), "encode", lambda batch: texts.extend(batch) or encode(batch))
    return texts


def test_only_new_sentences_are_encoded(tiny_encoder, encoded):
    encoder = load_encoder(EncoderOptions(tiny_encoder))
    first = encode_cached(encoder, ["hola", "", "agur", "hola"])
    again = encode_cached(encoder, ["hola", "", "kaixo"])
    assert encoded == ["hola", "", "agur", "kaixo"]
    assert np.array_equal(first[0].vectors, again[0].vectors) and len(again[1]) == 0


def test_the_oldest_unused_sentences_make_room_and_the_file_shrinks(tiny_encoder, encoded, monkeypatch, tmp_path):
    encoder, texts = load_encoder(EncoderOptions(tiny_encoder)), [f"hola {number}" for number in range(900)]
    encode_cached(encoder, texts)
    assert (tmp_path / "vectors.sqlite").stat().st_size > 1_500_000
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE_MB", "1")
    encode_cached(encoder, [texts[0], "agur"])
    assert (tmp_path / "vectors.sqlite").stat().st_size <= 1_000_000
    encoded.clear()
    encode_cached(encoder, [texts[0], texts[1], texts[-1], "agur"])
    assert encoded == [texts[1]]


def test_a_damaged_vector_cache_is_made_again(tiny_encoder, encoded, tmp_path):
    (tmp_path / "vectors.sqlite").write_bytes(b"rubbish" * 999)
    for _ in range(3):
        assert len(encode_cached(load_encoder(EncoderOptions(tiny_encoder)), ["hola"])[0]) == 1
    assert encoded == ["hola"]


def test_a_damaged_row_is_replaced(tiny_encoder, encoded, tmp_path):
    encode_cached(load_encoder(EncoderOptions(tiny_encoder)), ["hola", "agur"])
    with closing(sqlite3.connect(tmp_path / "vectors.sqlite")) as database, database:
        database.execute("UPDATE vectors SET arrays = x'00' WHERE rowid = 1")
    for _ in range(2):
        encode_cached(load_encoder(EncoderOptions(tiny_encoder)), ["hola", "agur"])
    assert encoded == ["hola", "agur", "hola"]


def test_a_cache_that_another_training_holds_is_left_whole(tiny_encoder, encoded, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cache, "WAIT_SECONDS", 0)
    encoder = load_encoder(EncoderOptions(tiny_encoder))
    encode_cached(encoder, ["hola"])
    with closing(sqlite3.connect(tmp_path / "vectors.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert len(encode_cached(encoder, ["agur"])[0]) == 4
    assert caplog.text.count("Going on without the vector cache") == 1
    encode_cached(encoder, ["hola"])
    assert encoded == ["hola", "agur"]


def test_a_cache_folder_that_cannot_be_made_stops_nothing(tiny_encoder, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path / "file" / "vectors"))
    assert len(encode_cached(load_encoder(EncoderOptions(tiny_encoder)), ["hola"])[0]) == 1


def test_trainings_at_once_share_the_cache(tiny_encoder, encoded):
    encoder, texts = load_encoder(EncoderOptions(tiny_encoder)), [f"hola {number}" for number in range(600)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda own: encode_cached(encoder, own), [texts[:400], texts[200:]]))
    encoded.clear()
    assert [encoding.text for encoding in encode_cached(encoder, texts)] == texts
    assert encoded == []


@pytest.mark.slow
def test_a_damaged_encoder_is_made_again(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path))
    monkeypatch.setattr(loading, "_open", {})
    path = encoder_file(encoder_key(EncoderOptions(tiny_encoder)))
    path.parent.mkdir()
    path.write_bytes(b"rubbish")
    assert len(load_encoder(EncoderOptions(tiny_encoder)).encode(["hola"])[0]) == 1


def test_a_folder_without_weights_is_refused(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "empty", ignore=shutil.ignore_patterns("*.safetensors"))
    with pytest.raises(UserError, match=f"{folder} has no weights.*model.safetensors.*pytorch_model.bin"):
        load_encoder(EncoderOptions(str(folder)))


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"is not a folder here.*Check the spelling"):
        load_encoder(EncoderOptions(str(tmp_path / "absent")))


def test_a_newer_or_damaged_model_file_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", storage.FORMAT + 1)
        storage.save(tmp_path / "newer", {})
    with pytest.raises(UserError, match="Upgrade rasa_nluxfer"):
        storage.load(tmp_path / "newer")
    storage.save(tmp_path / "cut", {"weights": np.ones(99)})
    (tmp_path / "cut").write_bytes((tmp_path / "cut").read_bytes()[:-9])
    with pytest.raises(UserError, match="damaged"):
        storage.load(tmp_path / "cut")
