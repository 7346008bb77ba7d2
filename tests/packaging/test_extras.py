import re
from importlib.metadata import metadata
from pathlib import Path

import pytest

import rasa_nluxfer
from rasa_nluxfer.core.errors import missing_extra

EXTRAS = sorted(set(metadata("rasa-nluxfer").get_all("Provides-Extra")) - {"dev"})


def test_the_message_names_the_packages_and_the_extra():
    message = missing_extra("fastText", "fasttext")
    assert "pip install 'gensim>=" in message and "pip install '.[fasttext]'" in message


@pytest.mark.parametrize("extra", EXTRAS)
def test_each_extra_is_named_where_it_is_missed(extra):
    sources = (path.read_text("utf-8") for path in Path(rasa_nluxfer.__file__).parent.rglob("*.py"))
    assert any(re.search(rf'missing_extra\(.*"{extra}"\)', source) for source in sources)
