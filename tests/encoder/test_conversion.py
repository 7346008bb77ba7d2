import shutil

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.encoder.conversion import convert
from rasa_nluxfer.encoder.conversion.convert import convert_layers, convert_model, distil
from rasa_nluxfer.encoder.conversion.pretrained import FAMILIES, Pretrained
from rasa_nluxfer.encoder.encoder import Encoder, Layers, probes

TEXT = "quiero nadar en Eibarren"


@pytest.fixture
def model_of(tiny_encoder, tmp_path):
    """A folder with a tiny model of some type, whose every weight and bias matters."""

    def make(kind, **options):
        shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
        shape = {"hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 128}
        shape |= {"embedding_size": 64, "hidden_dim": 128, "vocab_size": 300, "max_position_embeddings": 80}
        torch.manual_seed(0)
        model = AutoModel.from_config(AutoConfig.for_model(kind, **shape | options))
        for name, weights in model.named_parameters():
            weights.data += torch.randn_like(weights) * (2 if "relative" in name else 0.08)
        model.save_pretrained(tmp_path)
        return str(tmp_path)

    return make


def exact(model, text):
    with torch.no_grad():
        return model.body(torch.tensor([model.tokenizer.encode(text).ids])).last_hidden_state[0].numpy()


def cosine(a, b):
    return np.mean((a * b).sum(axis=-1) / np.linalg.norm(a, axis=-1) / np.linalg.norm(b, axis=-1))


@pytest.mark.parametrize("kind", FAMILIES)
def test_each_family_converts_whole_and_in_part(model_of, kind):
    model = Pretrained(model_of(kind))
    encoder = Encoder("key", convert_model(model))
    assert cosine(encoder.read(TEXT, 3).windows[0], exact(model, TEXT)) > 0.99
    assert cosine(encoder.encode([TEXT])[0].sentence, exact(model, TEXT).mean(axis=0)) > 0.99
    assert len(encoder.encode(["hola " * 200])[0]) == 200
    model.blocks[2].narrow.weight.data *= -1
    top = Layers(convert_layers(model, 1, [encoder.read(text, 1).windows[0] for text in probes()[:5]]))
    assert cosine(top(encoder.read(TEXT, 1).windows[0]), exact(model, TEXT)) > 0.99


def test_products_stay_in_float_where_rounding_loses_too_much(model_of, monkeypatch):
    model = Pretrained(model_of("bert"))
    samples = list(np.random.default_rng(0).normal(size=(3, 9, 64)).astype(np.float32))
    rounded = convert_layers(model, 0, samples)
    monkeypatch.setattr(convert, "LEAST_COSINE", 0.999999)
    assert len(convert_layers(model, 0, samples)) > 3 * len(rounded)


@pytest.mark.parametrize(("kind", "options"), [("albert", {}), ("bert", {"hidden_act": "relu"})])
def test_a_design_that_the_graph_lacks_is_refused(model_of, kind, options):
    with pytest.raises(UserError, match="`model`"):
        convert_model(Pretrained(model_of(kind, **options)))


def test_a_cut_model_imitates_the_whole_one(model_of):
    folder = model_of("bert")
    whole, cut = Pretrained(folder), Pretrained(folder)
    distil(cut, 1)
    encoder = Encoder("key", convert_model(cut, small_table=True))
    texts = ["hola en de", "quiero nahi dut", "Eibarren hola", "de de dut"]
    wanted = np.array([exact(whole, text).mean(axis=0) for text in texts])
    unmapped = np.array([exact(cut, text).mean(axis=0) for text in texts])
    found = np.array([encoding.sentence for encoding in encoder.encode(texts)])
    assert encoder.depth == 1
    assert cosine(found, wanted) > max(0.9, cosine(unmapped, wanted))
