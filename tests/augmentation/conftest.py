import pytest

from rasa_nluxfer.translation import memory
from rasa_nluxfer.translation.options import TranslatorOptions
from tests.translation.stubs import Stub


@pytest.fixture(autouse=True)
def in_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(memory, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def stub(monkeypatch):
    """Stands in for every translator that options name."""
    stub = Stub()
    monkeypatch.setattr(TranslatorOptions, "named", lambda _, name, *pair: stub if name else None)
    return stub
