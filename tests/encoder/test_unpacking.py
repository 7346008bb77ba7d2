import shutil
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder import unpacking
from rasa_nluxfer.encoder.encoder import Encoder, probes
from rasa_nluxfer.encoder.loading import encoder_file, load_encoder
from rasa_nluxfer.encoder.unpacking import open_unpacked

TEXTS = ["hola, quiero nadar", "[SEP] [UNK]", "a\u00a0b\u2028c ##a", "好 🏊"]


@pytest.fixture
def path(tiny_encoder, tmp_path, monkeypatch):
    """A model's encoder, on a machine with an empty cache."""
    path = Path(shutil.copy(encoder_file(load_encoder(EncoderOptions(tiny_encoder)).key), tmp_path))
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(unpacking, "LEAST_BYTES", 0)
    return path


def is_faithful(encoder, path, texts=TEXTS):
    pairs = zip(encoder.encode(texts), Encoder("private", storage.load(path)).encode(texts))
    return all(np.array_equal(a.vectors, b.vectors) and np.array_equal(a.offsets, b.offsets) for a, b in pairs)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_every_copy_of_a_model_maps_the_same_files(path, tmp_path):
    (tmp_path / "other").mkdir()
    encoders = [open_unpacked(path), open_unpacked(Path(shutil.copy(path, tmp_path / "other")))]
    [folder] = [p.parent for p in tmp_path.rglob("seal")]
    maps = Path("/proc/self/maps").read_text()
    assert maps.count(f"{folder}/codes.npy") == 2 and maps.count(f"{folder}/weights") >= 2
    shutil.rmtree(tmp_path / "cache")
    assert all(is_faithful(encoder, path) for encoder in encoders)
    assert len(list(encoders[0].map(lambda text: encoders[0].encode([text]), probes()))) == len(probes())


@pytest.mark.parametrize("name", ["codes.npy", "weights", "layers.onnx", "vocabulary.txt", "rest.safetensors", "seal"])
@pytest.mark.parametrize("filling", [b"", b"x"])
def test_a_damaged_file_is_made_again(path, tmp_path, name, filling):
    open_unpacked(path)
    [file] = tmp_path.rglob(name)
    whole = file.read_bytes()
    file.write_bytes(damaged := whole[: len(whole) // 2] + filling * (len(whole) - len(whole) // 2))
    assert is_faithful(open_unpacked(path), path)
    assert file.read_bytes() != damaged


def test_a_damaged_model_is_refused_though_its_encoder_is_unpacked(path):
    open_unpacked(path)
    path.write_bytes(path.read_bytes()[:-9] + bytes(9))
    with pytest.raises(UserError, match="is damaged"):
        open_unpacked(path)


def test_it_opens_with_no_cache_to_write_in(path, tmp_path):
    (tmp_path / "cache").touch()
    assert is_faithful(open_unpacked(path), path)


def test_a_full_disk_costs_only_the_sharing(path, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "save", Mock(side_effect=OSError("No space left on device")))
    assert is_faithful(open_unpacked(path), path)
    assert not list(tmp_path.rglob("codes.npy"))


def test_each_processor_has_its_own_and_old_ones_make_room(path, tmp_path, monkeypatch):
    def unpacked_for(processor):
        monkeypatch.setattr(unpacking, "_platform", lambda: processor)
        open_unpacked(path)
        return {seal.parent.name[-1] for seal in tmp_path.rglob("seal")}

    assert [unpacked_for("a"), unpacked_for("b")] == [{"a"}, {"a", "b"}]
    monkeypatch.setattr(unpacking, "MOST_BYTES", 1)
    assert unpacked_for("c") == {"c"}


@pytest.mark.slow
def test_labse_is_unchanged(labse):
    assert is_faithful(labse, encoder_file(labse.key), TEXTS + probes())
