"""Files that earlier versions wrote, which every later version must open. Fix the code, never the files."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest
import safetensors.numpy

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.translation.store import read_entries
from tests.cli.conftest import in_folder  # noqa: F401
from tests.conftest import Bot
from tests.stored.make import FIRST, HERE, answers


@pytest.fixture
def bot(in_folder):  # noqa: F811
    return in_folder(HERE / "bot")


def test_the_present_format_has_its_files():
    assert (HERE / f"format_{storage.FORMAT}" / "model.tar.gz").exists()


@pytest.mark.slow
@pytest.mark.parametrize("folder", sorted(HERE.glob("format_*")), ids=lambda folder: folder.name)
def test_a_model_gives_its_recorded_answers_with_an_empty_cache_and_no_pickle(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("NLUXFER_CACHE", str(tmp_path))
    for name in ("load", "loads"):
        monkeypatch.setattr(f"pickle.{name}", lambda *_, **__: pytest.fail("Something was unpickled."))
    for archive, recorded in json.loads((folder / "answers.json").read_text("utf-8")).items():
        for answer in recorded.values():  # Processors round 8-bit arithmetic differently.
            answer["intents"] = pytest.approx(answer["intents"], abs=0.02)
        assert answers(folder / archive) == recorded, archive
    assert list(tmp_path.iterdir()) == []


def test_a_workbook_is_imported_whole(bot):
    bot.run(f"import {FIRST / 'eu.xlsx'}")
    assert {(e.intent, annotate(e)) for e in read_nlu(Path("data/nlu_eu.yml")).examples} == {
        ("greet", "kaixo"),
        ("greet", "egun on"),
        ("move", '[Tolosa]{"entity": "city", "role": "from"}tik [Getxo]{"entity": "city", "role": "to"}ra aldatu'),
        ("move", "[Donostia](city)ra joan nahi dut"),
    }
    reply = bot.yaml("domain.yml")["responses"]["utter_greet"][1]
    assert (reply["text"], reply["buttons"]) == ("Kaixo, {name}!", [{"title": "Zentroz aldatu", "payload": "/move"}])
    assert read_glossary() == {"eu": {"San Sebastián": ["Donostia"]}}
    assert [example.text for example in read_nlu(Path("tests")).examples] == [
        "beste kiroldegi batera pasatu nahiko nuke"
    ]


def test_a_translation_file_is_read_whole_and_shows_its_correction():
    entries = read_entries(FIRST / "translations.jsonl")
    assert [(e.source, e.target, e.text, e.translations, e.is_edited) for e in entries] == [
        ("es", "eu", "muy buenas tardes", ("arratsalde on",), True),
        ("es", "eu", "quiero cambiar de centro", ("zentroz aldatu nahi dut", "zentroa aldatu nahi nuke"), False),
    ]


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[-9] ^= 1
    path.write_bytes(content)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-9])


def make_newer(path):
    safetensors.numpy.save_file({}, path, {"format": str(storage.FORMAT + 1)})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("component", "spoil", "message"),
    [
        ("MultilingualEncoder", flip_a_bit, "is damaged .*rasa train --force"),
        ("IntentClassifier", cut_short, "is damaged"),
        ("SlotExtractor", Path.unlink, "is damaged"),
        ("LanguageDetector", make_newer, f"has model format {storage.FORMAT + 1}.* Upgrade rasa_nluxfer"),
    ],
)
def test_a_damaged_or_newer_archive_is_refused(tmp_path, component, spoil, message):
    shutil.unpack_archive(FIRST / "model.tar.gz", tmp_path / "parts")
    files = tmp_path.glob(f"parts/components/*{component}*/*.safetensors")
    [path] = (path for path in files if path.stem not in ("tuning", "stand_ins"))
    spoil(path.rename(path.with_stem("unseen")) if component == "MultilingualEncoder" else path)
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(tmp_path / "parts", "")
    with pytest.raises(Exception, match=message):
        Bot(tmp_path / "model.tar.gz").parse("hola")


@pytest.mark.slow
@pytest.mark.parametrize("middle", [b"", b"damaged" * 99], ids=["cut", "overwritten"])
def test_evaluate_names_an_archive_that_does_not_unpack(bot, middle):
    whole = (FIRST / "model.tar.gz").read_bytes()
    Path("model.tar.gz").write_bytes(whole[:200] + middle + whole[200 + len(middle) :] * bool(middle))
    assert "model.tar.gz" in bot.run("evaluate --model model.tar.gz --test data", status=1)
