import json
import logging
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import rasa_nluxfer
from rasa_nluxfer.components.slot_extractor import SlotExtractor
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder

pytestmark = pytest.mark.slow

TEXTS = ["Eibarren igeri egin nahi dut", "  🏊  nadar…\nen Getxo", "hola, quiero yoga"]
SERVE_OFFLINE = """
import asyncio, json, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        attempts.append(repr(arguments))
        raise OSError("offline")

attempts = []
sys.addaudithook(refuse)
from rasa.core.agent import Agent

agent = Agent.load(sys.argv[1])
parses = [asyncio.run(agent.parse_message(text)) for text in sys.argv[2:]]
print(json.dumps([parses, attempts, sorted({"torch", "transformers"} & set(sys.modules))]))
"""


def same(first, second):
    def parts(parses, keys):
        return [x[key] for p in parses for x in p["intent_ranking"] + p["entities"] for key in keys if key in x]

    labels, numbers = ("name", "entity", "start", "end"), ("confidence", "confidence_entity")
    close = parts(first, numbers) == pytest.approx(parts(second, numbers), abs=1e-6)
    return close and parts(first, labels) == parts(second, labels)


def test_another_process_trains_the_same_model_and_serves_it_from_the_archive_alone(
    train_nlu, pipeline, nlu, tiny_encoder, tmp_path
):
    here, again = (train_nlu(pipeline(), nlu) for _ in range(2))
    expected = [here.parse(text) for text in TEXTS]
    assert same(expected, [again.parse(text) for text in TEXTS])

    bot = here.archive.parents[1]
    config = (bot / "config.yml").read_text("utf-8")
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (tmp_path / "config.yml").write_text(config.replace(tiny_encoder, str(encoder)), "utf-8")
    caches = {"NLUXFER_CACHE": str(tmp_path / "cache"), "HF_HOME": str(tmp_path / "cache"), "PYTHONHASHSEED": "7"}
    run = {"cwd": tmp_path, "env": {**os.environ, **caches}, "check": True, "text": True, "stdout": subprocess.PIPE}
    train = ["train", "nlu", "-u", bot / "nlu.yml", "--fixed-model-name", "model"]
    subprocess.run([sys.executable, "-m", "rasa", *train], **run)
    for folder in (encoder, tmp_path / "cache", tmp_path / ".rasa"):
        shutil.rmtree(folder)
    served = subprocess.run([sys.executable, "-c", SERVE_OFFLINE, "models/model.tar.gz", *TEXTS], **run)
    parses, connections, heavy_modules = json.loads(served.stdout.splitlines()[-1])
    assert same(expected, parses)
    assert connections == heavy_modules == []


def test_the_encoder_is_stored_once_and_held_once(train_nlu, pipeline, nlu, tiny_encoder, monkeypatch):
    encoder = load_encoder(EncoderOptions(tiny_encoder))
    monkeypatch.setattr(Encoder, "__init__", lambda *_: pytest.fail("A second copy was loaded."))
    bot = train_nlu(pipeline(), nlu)
    assert bot.parse("hola")["intent"]["name"] == "greet"
    with tarfile.open(bot.archive) as archive:
        ours = [name for name in archive.getnames() if "rasa_nluxfer" in name and archive.getmember(name).isfile()]
    assert sorted(name.rpartition("/")[2] for name in ours) == sorted(
        [f"{encoder.key}.safetensors", "spelling.safetensors", "stand_ins.safetensors", *["model.safetensors"] * 3]
    )


def test_rasas_cache_holds_no_encoder_and_still_gives_a_whole_model(train_nlu, pipeline, nlu, tiny_encoder, caplog):
    caplog.set_level(logging.INFO, "rasa")
    first = train_nlu(pipeline(), nlu)
    expected, folder = [first.parse(text) for text in TEXTS], first.archive.parents[1]
    caplog.clear()
    again = train_nlu(pipeline(), nlu, folder)
    assert "Restored component 'MultilingualEncoder' from cache" in caplog.text
    assert same(expected, [again.parse(text) for text in TEXTS])
    assert list(folder.glob(".rasa/**/spelling.safetensors"))
    assert not list(folder.glob(f".rasa/**/{load_encoder(EncoderOptions(tiny_encoder)).key}*"))


def test_more_epochs_encode_no_more(train_nlu, pipeline, tiny_encoder, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "rasa_nluxfer")
    data = "nlu:\n- intent: book\n  examples: |\n" + "".join(f"    - pista [{n}](court)\n" for n in range(500))
    encoder, encoded = load_encoder(EncoderOptions(tiny_encoder)), []
    encode = encoder.encode
    monkeypatch.setitem(vars(encoder), "encode", lambda texts: encoded[-1].extend(texts) or encode(texts))
    for epochs in (1, 20):
        encoded.append([])
        monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path / str(epochs)))
        train_nlu(pipeline("tokenizer encoder slots", slots={"epochs": epochs}), data)
    assert len(encoded[0]) == len(encoded[1]) == len(set(encoded[1])) >= 500
    assert "Training the entity tagger: step" in caplog.text


def test_rasas_cache_serves_until_the_weights_or_the_plugin_change(
    train_nlu, pipeline, nlu, make_encoder, tmp_path, monkeypatch
):
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path / "cache"))
    fits, fit = [], SlotExtractor.fit
    monkeypatch.setattr(SlotExtractor, "fit", lambda *arguments: fits.append(1) or fit(*arguments))
    config = pipeline(encoder={"model": make_encoder(tmp_path / "encoder")}, slots={"epochs": 1})

    def trains():
        fits.clear()
        train_nlu(config, nlu, tmp_path)
        return bool(fits)

    assert trains() and not trains()
    make_encoder(tmp_path / "encoder", seed=1)
    assert trains()
    monkeypatch.setattr(rasa_nluxfer, "__version__", "99")
    assert trains() and not trains()


def test_finetuning_learns_new_examples(train_nlu, pipeline, nlu, monkeypatch):
    from rasa import model_training

    bot = train_nlu(pipeline(), nlu)
    monkeypatch.chdir(bot.archive.parents[1])
    Path("nlu.yml").write_text(nlu.replace("- egun on", "- egun on\n    - 7777 zzz"), "utf-8")
    tuned = model_training.train_nlu("config.yml", "nlu.yml", "tuned", model_to_finetune=str(bot.archive))
    assert type(bot)(tuned).parse("7777 zzz")["intent"]["name"] == "greet"


def test_a_misplaced_fallback_in_a_config_of_another_name_is_named_on_loading(train_nlu, pipeline, nlu, monkeypatch):
    monkeypatch.setattr("rasa_nluxfer.components.pipeline_check.DEFAULT_CONFIG", Path("unused.yml"))
    bot = train_nlu(pipeline("tokenizer encoder fallback intents"), nlu)
    with pytest.raises(Exception, match="FallbackClassifier comes before IntentClassifier"):
        bot.parse("hola")
