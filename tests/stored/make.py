"""Makes the present model format's archives, saved model and recorded answers: python -m tests.stored.make

Once a format is released, its folder never changes. The next format gets a folder of its own.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from rasa_nluxfer import NLU, Parse
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core import storage
from tests.conftest import Bot, inside, write_tiny_encoder

HERE = Path(__file__).parent
FIRST = HERE / "format_1"
ARCHIVES = {"model.tar.gz": "config.yml", "own_models.tar.gz": "own_models.yml"}
TEXTS = [
    "hola",
    "egun on",
    "quiero ir a San Sebastián",
    "Tolosatik Getxora aldatu",
    "quiero ir a Eibar",
    "buenas, quiero",
    "zzz 77",
    "",
]


def answers(model):
    parses = map(Parse.to_dict, NLU.load(model).parse(TEXTS)) if model.is_dir() else map(Bot(model).parse, TEXTS)
    return {
        text: {
            "intents": {guess["name"]: guess["confidence"] for guess in parse["intent_ranking"]},
            "entities": [[e["entity"], e["start"], e["end"], e["value"], e.get("role")] for e in parse["entities"]],
            "language": parse["language"],
        }
        for text, parse in zip(TEXTS, parses)
    }


def make(folder):
    from rasa.model_training import train

    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, inside(shutil.copytree(HERE / "bot", Path(scratch, "bot"))):
        os.environ["NLUXFER_CACHE"] = scratch
        write_tiny_encoder("encoder")
        shutil.copy(FIRST / "translations.jsonl", ".")
        imported = CliRunner().invoke(main, ["import", str(FIRST / "eu.xlsx")])
        assert imported.exit_code == 0, imported.output
        with patch("rasa_nluxfer.models.entities.training.WIDTH", 32):  # for a small file
            for archive, config in ARCHIVES.items():
                shutil.copy(train("domain.yml", config, ["data"]).model, folder / archive)
            NLU.train("data", "config.yml").save(folder / "saved")
    recorded = json.dumps({name: answers(folder / name) for name in [*ARCHIVES, "saved"]}, ensure_ascii=False, indent=1)
    (folder / "answers.json").write_text(recorded + "\n", "utf-8")


if __name__ == "__main__":
    make(HERE / f"format_{storage.FORMAT}")
