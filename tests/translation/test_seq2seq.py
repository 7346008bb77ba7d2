"""Tiny random models of each class show that loading and steering work, and flan-t5-base that translating does."""

import io
import json
from fractions import Fraction
from pathlib import Path

import pytest
import safetensors.torch
import sentencepiece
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


def tiny_model(folder, family):
    model_bytes = io.BytesIO()
    options = {"model_type": "char", "vocab_size": 99, "hard_vocab_limit": False, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(LETTERS), model_writer=model_bytes, **options)
    pieces, words = folder / "pieces.model", folder / "words.json"
    pieces.write_bytes(model_bytes.getvalue())
    tags = [">>eus<<", ">>cat<<"] * (family == "marian-multi")
    vocabulary = {token: number for number, token in enumerate(SPECIAL + LETTERS + tags)}
    words.write_text(json.dumps(vocabulary))
    ids = {"pad_token_id": 1, "eos_token_id": 2, "decoder_start_token_id": 1, "vocab_size": 300}
    if family == "t5":
        scored = [(token, -1.0) for token in ["<pad>", "</s>", "<unk>", *LETTERS]]
        tokenizer = transformers.T5Tokenizer(vocab=scored, extra_ids=0)
        config = transformers.T5Config(len(scored), 8, 8, 8, 1, num_heads=1, decoder_start_token_id=0)
    elif family.startswith("marian"):
        tokenizer = transformers.MarianTokenizer(str(pieces), str(pieces), str(words))
        config = transformers.MarianConfig(**SIZES, **ids | {"vocab_size": len(vocabulary), "forced_eos_token_id": 2})
    elif family == "nllb":
        tokenizer = transformers.NllbTokenizer(vocab=vocabulary)
        config = transformers.M2M100Config(**SIZES, **ids | {"vocab_size": len(tokenizer)})
    else:
        tokenizer = transformers.M2M100Tokenizer(str(words), str(pieces))
        config = transformers.M2M100Config(**SIZES, **ids | {"vocab_size": len(vocabulary) + 100})
    torch.manual_seed(0)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder / family)
    tokenizer.save_pretrained(folder / family)
    return str(folder / family)


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize(
    ("family", "target", "prompt", "first_token"),
    [
        ("marian", "eu", "", None),
        ("marian-multi", "eu", ">>eus<<", None),
        ("nllb", "eu", "spa_Latn", "eus_Latn"),
        ("m2m100", "ca", "__es__", "__ca__"),
        ("t5", "eu", "translateSpanishtoBasque:", None),
        ("t5", "es", "paraphrase:", None),
    ],
)
def test_each_family_is_told_the_direction_and_gives_n_versions(tmp_path, family, target, prompt, first_token):
    name = tiny_model(tmp_path, family)
    tokenizer, model = seq2seq._load(name)
    generate, calls = model.generate, []
    model.generate = lambda **inputs: calls.append((inputs["input_ids"], out := generate(**inputs))) or out
    found = dict(Seq2Seq(name).translate(TEXTS, "es", target, 5))
    assert {text: len(versions) for text, versions in found.items()} == dict.fromkeys(TEXTS, 5)
    [(inputs, outputs)] = calls
    read = "".join(tokenizer.convert_ids_to_tokens(inputs[1].tolist())).replace("▁", "")
    assert read == f"{prompt}quieronadaren[Getxo]hoy</s>"
    if first_token:
        assert set(tokenizer.convert_ids_to_tokens(outputs[:, 1].tolist())) == {first_token}
        assert not any(first_token in version for versions in found.values() for version in versions)


def test_a_language_that_the_model_lacks(tmp_path):
    with pytest.raises(UserError, match="does not know 'eu'"):
        list(Seq2Seq(tiny_model(tmp_path, "m2m100")).translate(TEXTS, "es", "eu", 1))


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
    with pytest.raises(UserError, match="Weights only load failed"):
        seq2seq._load(str(folder))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    with pytest.raises(UserError, match="custom code"):
        seq2seq._load(str(folder))
    assert not (tmp_path / "ran").exists()
