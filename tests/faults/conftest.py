import shutil

import pytest

from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.loading import encoder_file, load_encoder
from tests.cli.conftest import exported, in_folder, spanish  # noqa: F401


@pytest.fixture
def cache(tiny_encoder, tmp_path, monkeypatch):
    """A user's cache that holds only the converted encoder, and a temporary folder for what killed commands leave."""
    key = load_encoder(EncoderOptions(tiny_encoder)).key
    converted = encoder_file(key)
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("NLUXFER_VECTOR_CACHE", raising=False)
    encoder_file(key).parent.mkdir(parents=True)
    shutil.copy(converted, encoder_file(key))
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    return tmp_path / "cache"
