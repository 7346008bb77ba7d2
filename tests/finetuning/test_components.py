import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from rasa.model_training import train_nlu as rasa_train_nlu
from ruamel.yaml import YAML

import rasa_nluxfer
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.models.entities import model as frozen_model
from rasa_nluxfer.models.finetuning.training import Training
from tests.conftest import Bot

PAPER = YAML(typ="safe").load(Path(rasa_nluxfer.__file__).with_name("presets") / "paper.yml")["pipeline"]
NLU = """\
nlu:
- intent: greet
  examples: |
    - hola
    - hola, buenos días
- intent: book
  examples: |
    - quiero nadar en [Getxo](city)
    - [Eibar](city)ren igeri egin nahi dut
"""
QUICK = {"learning_rate": [3e-3, 2e-3], "epochs": 40}
SERVE = """
import asyncio, sys
sys.modules["torch"] = sys.modules["transformers"] = None
from rasa.core.agent import Agent
parse = asyncio.run(Agent.load(sys.argv[1]).parse_message("Eibarren igeri egin nahi dut"))
print(parse["intent"]["name"], *(entity["value"] for entity in parse["entities"]))
"""


def finetuned(bot, fraction, monkeypatch):
    monkeypatch.chdir(bot.archive.parents[1])
    options = {"model_to_finetune": str(bot.archive), "finetuning_epoch_fraction": fraction}
    return Bot(Path(rasa_train_nlu("config.yml", "nlu.yml", "more", **options)).resolve())


def answer(bot, text):
    parse = bot.parse(text)
    return parse["intent"]["name"], *(entity["value"] for entity in parse["entities"])


@pytest.mark.slow
def test_the_paper_preset_goes_on_with_finetune_and_serves_alone(train_nlu, tiny_encoder, tmp_path, monkeypatch):
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    first = train_nlu([step | QUICK | {"model": str(encoder)} if "model" in step else step for step in PAPER], NLU)
    assert answer(first, "quiero nadar en Getxo") == ("book", "Getxo")
    assert answer(first, "") == answer(first, "a " * 5000) == ("nlu_fallback",)

    epochs, run = [], Training.run
    monkeypatch.setattr(Training, "run", lambda self: epochs.append(self.settings.epochs) or run(self))
    second = finetuned(first, 0.025, monkeypatch)
    assert epochs == [1, 1]  # too few to learn anything anew

    shutil.rmtree(encoder)
    served = subprocess.run([sys.executable, "-c", SERVE, second.archive], capture_output=True, text=True)
    assert served.stdout.split()[-2:] == ["book", "Eibar"], served.stderr
    with tarfile.open(second.archive) as archive:
        ours = [Path(name) for name in archive.getnames() if "train_rasa_nluxfer" in name]
    assert {path.suffix for path in ours if path.parent.name.startswith("train_")} == {".safetensors"}


@pytest.mark.slow
def test_finetune_keeps_top_layers_and_trains_a_frozen_head_in_full(train_nlu, tiny_encoder, monkeypatch):
    epochs, train = [], frozen_model.train
    monkeypatch.setattr(frozen_model, "train", lambda *given: epochs.append(given[3]) or train(*given))
    pipeline = [
        {"name": "WhitespaceTokenizer"},
        {"name": "rasa_nluxfer.MultilingualEncoder", "model": tiny_encoder},
        {"name": "rasa_nluxfer.IntentClassifier", "tune_layers": 1, **QUICK},
        {"name": "rasa_nluxfer.SlotExtractor", "epochs": 60},
    ]
    bot = finetuned(train_nlu(pipeline, NLU), 0.1, monkeypatch)
    assert answer(bot, "quiero nadar en Getxo") == ("book", "Getxo")
    assert set(epochs) == {60}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learning_rate": 1e-4}, "tunes nothing, so `learning_rate` would have no effect"),
        ({"epochs": 3}, "`epochs` would have no effect"),
        ({"shrinkage": 0}, "from 0.0001 to 1"),
        ({"model": "any", "spelling_weight": 1}, "`spelling_weight` has no effect"),
        ({"tune_layers": -1}, "`tune_layers: -1`"),
        ({"model": 7}, "a Hugging Face name or a folder"),
        ({"tune_layers": 2, "learning_rate": "2e-5 "}, "between 0 and 1"),
        ({"tune_layers": 2, "batch_size": [8, 0]}, "from 1 up, or a list"),
        ({"tune_layers": 2, "weight_decay": []}, "`weight_decay"),
        ({"tune_layers": 2, "held_out": 0.9}, "from 0 to 0.5"),
    ],
)
def test_bad_options_are_refused(options, message):
    classifier = rasa_nluxfer.IntentClassifier
    with pytest.raises(UserError, match=message):
        classifier.check_options(classifier.get_default_config() | options)
