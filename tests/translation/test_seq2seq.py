"""Tiny random models of each class show that loading and steering work, and flan-t5-base that translating does."""

import io
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
import safetensors.torch
import sentencepiece
import tokenizers
import torch
import transformers

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.translation import seq2seq
from rasa_nluxfer.translation.seq2seq import Seq2Seq
from rasa_nluxfer.translation.translator import NotInstalled

TEXTS = ["quiero nadar en [Getxo](1) hoy", "hola"]
SIZES = {"d_model": 8, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
SIZES |= {"encoder_attention_heads": 1, "decoder_attention_heads": 1, "max_position_embeddings": 256}
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
LETTERS = sorted(set("▁[]:abcdefghijklmnopqrstuvwxyzBGS"))


def fast_tokenizer(folder, kind, model, **options):
    """From a tokenizer.json, which old and new releases of transformers both read."""
    tokenizer = tokenizers.Tokenizer(model)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    end = [("</s>", tokenizer.token_to_id("</s>"))]
    tokenizer.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=end)
    tokenizer.save(str(folder / "tokenizer.json"))
    return getattr(transformers, f"{kind}Fast").from_pretrained(folder, **options)


def tiny_model(folder, family, symbols=()):
    (folder := folder / family).mkdir()
    model_bytes = io.BytesIO()
    options = {"model_type": "char", "vocab_size": 99, "hard_vocab_limit": False, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(LETTERS), model_writer=model_bytes, **options)
    pieces = folder / "pieces.model"
    pieces.write_bytes(model_bytes.getvalue())
    tags = [">>eus<<", ">>cmn<<", ">>cmn_Hans<<", ">>cmn_Hant<<"] * (family == "marian-multi")
    vocabulary = {token: number for number, token in enumerate(SPECIAL + LETTERS + tags)}
    (words := folder / "words.json").write_text(json.dumps(vocabulary))
    ids = {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 1, "vocab_size": 300}
    if family == "t5":
        scored = [(token, -1.0) for token in ["<pad>", "</s>", "<unk>", *LETTERS, *symbols]]
        tokenizer = fast_tokenizer(folder, "T5Tokenizer", tokenizers.models.Unigram(scored, 2), extra_ids=0)
        sizes = {"d_model": 8, "d_kv": 8, "d_ff": 8, "num_layers": 1, "num_heads": 1}
        config = transformers.T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **sizes)
    elif family.startswith("marian"):
        tokenizer = transformers.MarianTokenizer(str(pieces), str(pieces), str(words))
        config = transformers.MarianConfig(**SIZES, **ids | {"vocab_size": len(vocabulary), "forced_eos_token_id": 2})
    elif family == "nllb":
        tokenizer = fast_tokenizer(folder, "NllbTokenizer", tokenizers.models.BPE(vocabulary, [], unk_token="<unk>"))
        config = transformers.M2M100Config(**SIZES, **ids | {"vocab_size": len(tokenizer)})
    else:
        tokenizer = transformers.M2M100Tokenizer(str(words), str(pieces))
        config = transformers.M2M100Config(**SIZES, **ids | {"vocab_size": len(vocabulary) + 100})
    torch.manual_seed(0)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    ("family", "target", "prompt", "first_token"),
    [
        ("marian", "eu", "", None),
        ("marian-multi", "eu", ">>eus<<", None),
        ("marian-multi", "zh-tw", ">>cmn_Hant<<", None),
        ("nllb", "eu", "spa_Latn", "eus_Latn"),
        ("nllb", "ko", "spa_Latn", "kor_Hang"),
        ("m2m100", "ca", "__es__", "__ca__"),
        ("t5", "eu", "translateSpanishtoBasque:", None),
        ("t5", "es", "paraphrase:", None),
    ],
)
def test_each_family_is_told_the_direction_and_gives_n_versions(tmp_path, family, target, prompt, first_token):
    name = tiny_model(tmp_path, family)
    tokenizer, model = seq2seq._load(name)
    generate, calls = model.generate, []
    model.generate = lambda **inputs: calls.append((inputs, out := generate(**inputs))) or out
    found = dict(Seq2Seq(name).translate(TEXTS, "es", target, 5))
    assert {text: len(versions) for text, versions in found.items()} == dict.fromkeys(TEXTS, 5)
    [(inputs, outputs)] = calls
    read = "".join(tokenizer.convert_ids_to_tokens(inputs["input_ids"][1].tolist())).replace("▁", "")
    assert read == f"{prompt}quieronadaren[Getxo]hoy</s>"
    assert inputs.get("length_penalty") == (0.6 if "marian" in family else None)
    if first_token:
        assert set(tokenizer.convert_ids_to_tokens(outputs[:, 1].tolist())) == {first_token}
        assert not any(first_token in version for versions in found.values() for version in versions)


@pytest.mark.parametrize("language", ["eu", "zh-tw"])
def test_a_language_or_script_that_the_model_lacks(tmp_path, language):
    with pytest.raises(UserError, match=f"does not know '{language}'"):
        list(Seq2Seq(tiny_model(tmp_path, "m2m100")).translate(TEXTS, "es", language, 1))


def test_an_absent_folder_is_not_installed_and_a_damaged_one_fails(tmp_path):
    with pytest.raises(NotInstalled, match="no folder here"):
        list(Seq2Seq(str(tmp_path / "absent")).translate(TEXTS, "es", "eu", 1))
    with pytest.raises(UserError, match="Cannot load the translator"):
        list(Seq2Seq(str(tmp_path)).translate(TEXTS, "es", "eu", 1))


@pytest.mark.slow
def test_a_real_round_trip():
    flan = Seq2Seq("google/flan-t5-base")
    [(_, [english])] = flan.translate(["quiero una casa en [Madrid](1)"], "es", "en", 1)
    [(_, spanish)] = flan.translate([english], "en", "es", 3)
    seq2seq.unload()
    assert "want" in english and len(set(spanish)) == 3 and "casa en" in spanish[0]


def test_a_model_that_needs_pickled_objects_or_its_own_code_is_refused(tmp_path):
    folder = Path(tiny_model(tmp_path, "t5"))
    weights = safetensors.torch.load_file(folder / "model.safetensors")
    torch.save(weights | {"more": Fraction(1, 2)}, folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(UserError, match=r"Weights only load failed|Unable to load weights"):
        seq2seq._load(str(folder))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(UserError, match=r"custom code|requires you to execute"):
        seq2seq._load(str(folder))
    assert not (tmp_path / "ran").exists()


def marian_logits(model):
    return model(input_ids=torch.tensor([[5, 6, 7, 2]]), decoder_input_ids=torch.tensor([[1, 8]])).logits.float()


@pytest.mark.parametrize("file", ["pytorch_model.bin", "model.safetensors"])
@pytest.mark.parametrize(
    ("true", "stale", "config"),
    [
        ("model.shared model.encoder.embed_tokens model.decoder.embed_tokens", "lm_head", {}),
        ("model.shared", "lm_head", {}),
        ("model.shared", "", {}),
        ("model.decoder.embed_tokens", "", {}),
        (
            "model.encoder.embed_tokens model.decoder.embed_tokens",
            "lm_head",
            {"share_encoder_decoder_embeddings": False},
        ),
    ],
)
def test_marian_writes_with_its_embeddings_whatever_else_the_file_holds(tmp_path, file, true, stale, config):
    folder = Path(tiny_model(tmp_path, "marian"))
    trained = transformers.MarianMTModel(
        transformers.MarianConfig.from_pretrained(folder, init_std=1.0, **config)
    ).eval()
    trained.lm_head.weight = trained.model.decoder.embed_tokens.weight
    (folder / "config.json").write_text(json.dumps(trained.config.to_dict() | {"tie_word_embeddings": True}))
    everything = {key: weight.clone() for key, weight in trained.state_dict().items()}
    weights = {key: w for key, w in everything.items() if not re.search("shared|embed_tokens|lm_head", key)}
    weights |= {f"{layer}.weight": everything[f"{layer}.weight"] for layer in true.split()}
    weights |= {f"{layer}.weight": torch.randn_like(trained.lm_head.weight) for layer in stale.split()}
    (folder / "model.safetensors").unlink()
    if file.endswith("bin"):
        torch.save(weights, folder / file)
    else:
        safetensors.torch.save_file(weights, folder / file, {"format": "pt"})
    loaded = seq2seq._load(str(folder))[1].cpu()
    torch.testing.assert_close(marian_logits(loaded), marian_logits(trained.to(loaded.dtype)))


def test_madlad_is_refused_before_its_weights_are_read(tmp_path):
    folder = Path(tiny_model(tmp_path, "t5", ["<2en>", "<2eu>"]))
    (folder / "model.safetensors").write_bytes(b"")
    with pytest.raises(UserError, match="is a MADLAD-400 model"):
        list(Seq2Seq(str(folder)).translate(TEXTS, "es", "eu", 1))
