import gzip
import sys

import numpy as np
import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import DEFAULT_ENCODER
from rasa_nluxfer.selection.methods import select
from rasa_nluxfer.selection.options import SelectionOptions
from rasa_nluxfer.selection.paper import represent

VECTORS = "4 2\ntenis 1 0.1\npádel 1 -0.1\nprecio 0.1 1\ntarifa -0.1 1\n"


def fasttext(texts, vectors=None):
    options = SelectionOptions(method="kmeans", representation="fasttext", vectors=vectors and str(vectors))
    return represent(texts, options, DEFAULT_ENCODER)


@pytest.mark.parametrize("method", ["kmeans", "hybrid"])
def test_the_example_nearest_each_centre_is_picked(method):
    centres = ["reservar pista", "precio abono", "horario piscina"]
    texts = [f"{centre}{tail}" for n, centre in enumerate(centres) for tail in ("", f" a{n}", f" b{n}", f" c{n}")]
    picks = select([Example(text, "one") for text in texts], 3, method=method, representation="tfidf")
    assert {pick.text for pick in picks} == set(centres)


@pytest.mark.parametrize("name", ["es.vec", "es.vec.gz"])
def test_a_vector_file_decides_what_is_alike(tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(VECTORS.encode()) if name.endswith("gz") else VECTORS.encode())
    tennis, padel, price, unknown = fasttext(["Tenis", "¡pa\u0301del!", "precio", "zzz"], tmp_path / name)
    assert tennis @ padel > 0.9 > tennis @ price
    assert not unknown.any()


def test_a_binary_model_knows_unseen_words(tmp_path):
    from gensim.models.fasttext import FastText, save_facebook_model

    model = FastText([["reservar", "pista"]], vector_size=8, min_count=1, bucket=100)
    save_facebook_model(model, str(tmp_path / "es.bin"))
    assert np.linalg.norm(fasttext(["reservando"], tmp_path / "es.bin")) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("es.vec", "nlu:\n- intent: greet\n", "cannot be read as fastText"),
        ("es.vec", "", "cannot be read as fastText"),
        ("es.bin", VECTORS, "cannot be read as fastText"),
        ("es.vec", VECTORS, "knows no word"),
    ],
)
def test_a_useless_vector_file_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(UserError, match=f"{name} {message}"):
        fasttext(["kaixo"], tmp_path / name)


def test_missing_gensim_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(UserError, match=r"pip install .\.\[fasttext\]"):
        fasttext(
            ["hola"],
        )
