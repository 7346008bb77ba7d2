import json
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer, processors
from transformers import PreTrainedTokenizerFast

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.conversion import convert
from rasa_nluxfer.encoder.conversion.convert import convert_layers, convert_model, distil
from rasa_nluxfer.encoder.conversion.pretrained import FAMILIES, Pretrained
from rasa_nluxfer.encoder.encoder import Encoder, Layers, probes
from rasa_nluxfer.encoder.loading import encoder_key, model_prompt

TEXT = "quiero nadar en Eibarren"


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
    model.blocks[2].feed_forward_out.weight.data *= -1
    top = Layers(convert_layers(model, 1, [encoder.read(text, 1).windows[0] for text in probes()[:5]]))
    assert cosine(top(encoder.read(TEXT, 1).windows[0]), exact(model, TEXT)) > 0.99


def test_linear_layers_stay_in_float_where_rounding_loses_too_much(model_of, monkeypatch):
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


def give_prompt(folder, prompt="en de: "):
    config = {"prompts": {"document": "dut: ", "query": prompt}}
    Path(folder, "config_sentence_transformers.json").write_text(json.dumps(config))


def test_a_prompt_is_read_before_each_window_and_moves_no_offset(model_of):
    plain = Pretrained(folder := model_of("bert"))
    give_prompt(folder)
    prompted, bare = (Encoder("key", convert_model(model)) for model in (Pretrained(folder), plain))
    [encoding], expected = prompted.encode([TEXT]), exact(plain, f"en de: {TEXT}")
    assert cosine(encoding.vectors[:, -64:].astype(float), expected[4:-1]) > 0.995
    assert cosine(encoding.sentence, expected.mean(axis=0)) > 0.995
    for text in (TEXT, "", "hola " * 200):
        assert np.array_equal(prompted.encode([text])[0].offsets, bare.encode([text])[0].offsets)
    assert {tuple(ids[:4]) for ids in prompted.split("hola " * 200).ids} == {
        (*plain.tokenizer.encode("en de:").ids[:4],)
    }


def test_a_prompt_keeps_a_byte_level_tokenizers_offsets(model_of, tmp_path):
    folder, tokenizer = model_of("roberta"), ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([TEXT] * 2, 290, special_tokens=["<s>", "</s>"], show_progress=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": PreTrainedTokenizerFast.__name__}))
    expected = Pretrained(folder).tokenizer.encode(TEXT).offsets[1:-1]
    give_prompt(folder)
    assert Encoder("key", convert_model(Pretrained(folder))).encode([TEXT])[0].offsets.tolist() == list(
        map(list, expected)
    )


def test_e5s_prompt_is_known_by_name_or_card_and_changes_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr("rasa_nluxfer.encoder.loading.model_version", lambda name: "same")
    names = ["multilingual-e5-base", "copy", "multilingual-e5-large-instruct", "base5-large"]
    for name in names:
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.safetensors").touch()
    (tmp_path / "copy" / "README.md").write_text('# Each input text should start with "query: " or "passage: ".')
    assert [model_prompt(str(tmp_path / name)) for name in names] == ["query: ", "query: ", "", ""]
    first, second, third, fourth = (encoder_key(EncoderOptions(str(tmp_path / name))) for name in names)
    assert first == second != third == fourth


@pytest.mark.parametrize("include_prompt", [True, False])
@pytest.mark.parametrize("pooling", ["cls", "mean", "max"])
def test_pooling_is_that_of_sentence_transformers(model_of, tmp_path, pooling, include_prompt):
    library = pytest.importorskip("sentence_transformers")
    modules = library.sentence_transformer.modules
    steps = [modules.Transformer(model_of("bert")), modules.Pooling(64, pooling, include_prompt), modules.Dense(64, 32)]
    reference = library.SentenceTransformer(modules=steps, prompts={"own": "en de: "}, default_prompt_name="own")
    reference.save(folder := str(tmp_path / "saved"), create_model_card=False, safe_serialization=include_prompt)
    expected, model = reference.encode(TEXT), Pretrained(folder)
    words = torch.tensor(model.word_embeddings[model.tokenizer.encode(TEXT).ids])
    np.testing.assert_allclose(model(words[None])[0][0].detach(), expected, atol=1e-5)
    assert cosine(Encoder("key", convert_model(model)).encode([TEXT])[0].sentence, expected) > 0.99
