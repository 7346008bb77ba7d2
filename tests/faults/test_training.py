import random
import shutil
from pathlib import Path

import pytest

from rasa_nluxfer.bot.changes import JOURNAL
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.yaml_file import dump_yaml
from rasa_nluxfer.encoder.loading import encoder_file, encoder_key
from tests.conftest import Bot
from tests.faults.sabotage import KILLED, Command
from tests.translation.stubs import chat_server

pytestmark = pytest.mark.slow

TRAIN = "rasa train nlu --fixed-model-name model"


@pytest.fixture
def bot(spanish, tiny_encoder, cache):
    """Its training writes to every cache, and to the translation file."""
    with chat_server(lambda text: f"eu {text}") as (url, _):
        chat = {"translator": "chat", "chat_url": url, "chat_model": "any"}
        steps = {
            "BackTranslationAugmenter": {"translate_to": ["eu"], "source_language": "es", **chat},
            "BoundedTokenizer": {},
            "MultilingualEncoder": {"model": tiny_encoder},
            "IntentClassifier": {},
            "SlotExtractor": {"epochs": 2},
        }
        pipeline = [{"name": f"rasa_nluxfer.{name}", **options} for name, options in steps.items()]
        config = {"recipe": "default.v1", "assistant_id": "test", "language": "es", "pipeline": pipeline}
        Path("config.yml").write_text(dump_yaml(config))
        yield spanish


def train(**sabotage):
    return Command(TRAIN, **sabotage).wait()


def answer(folder="."):
    parse = Bot(Path(folder, "models/model.tar.gz")).parse("quiero nadar en Getxo")
    return {intent["name"]: round(intent["confidence"], 4) for intent in parse["intent_ranking"]}


def users_files(bot):
    return {name: content for name, content in bot.files().items() if not name.startswith((".rasa", "models"))}


def test_training_recovers_from_kills_and_a_full_disk(bot, cache, tmp_path, monkeypatch):
    old = users_files(bot)
    with monkeypatch.context() as patch:
        patch.chdir(shutil.copytree(".", tmp_path / "undisturbed"))
        patch.setenv("NLUXFER_CACHE", str(shutil.copytree(cache, tmp_path / "other cache")))
        assert train().status == 0
        new, expected = users_files(bot), answer()
    assert new.keys() - old.keys() == {"translations.jsonl"}

    full = train(largest_file=60_000)
    assert full.status == 1 and "File too large" in full.output and "Traceback" not in full.output, full.output
    for point in sorted(random.Random(0).sample(range(10, 45), 3)):
        assert train(kill_at=point).status == KILLED
        assert all(users_files(bot).get(name) in (old.get(name), new[name]) for name in new)
    assert train().status == 0
    assert (users_files(bot), answer()) == (new, expected)


@pytest.mark.parametrize("last_file", ["spelling.safetensors", "metadata.json"], ids=["training", "packing"])
def test_a_later_training_clears_what_a_killed_one_left(bot, tmp_path, last_file):
    def left():
        return [path.name for path in (tmp_path / "tmp").rglob("train_rasa_nluxfer.*")]

    assert train(kill_at=last_file).status == KILLED
    assert left()
    assert train().status == 0
    assert left() == []


def test_two_trainings_at_once_rebuild_damaged_caches_and_agree(bot, cache, tiny_encoder, tmp_path):
    bot.run(f"select --to eu --budget 2 --model {tiny_encoder}")
    converted = encoder_file(encoder_key(EncoderOptions(tiny_encoder)))
    whole = converted.read_bytes()
    for path in (path for path in cache.rglob("*") if path.is_file()):
        path.write_bytes(b"damaged" * 999)
    converted.write_bytes(whole[:-999] + bytes(999))

    other = shutil.copytree(".", tmp_path / "other")
    for ended in [command.wait() for command in [Command(TRAIN), Command(TRAIN, folder=other)]]:
        assert ended.status == 0, ended.output
    assert answer() == answer(other)
    assert converted.read_bytes()[-999:] == whole[-999:]


def test_training_refuses_the_files_of_an_unfinished_command(bot):
    JOURNAL.write_text('{"format": 1, "files": {}}')
    refused = train()
    assert refused.status == 1 and "Run `rasa-nluxfer check`" in refused.output
