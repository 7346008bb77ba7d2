import re
import sqlite3
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.cli.review import command
from rasa_nluxfer.review import messages
from rasa_nluxfer.review.messages import Said, gather

PRIVATE = ["ane.agirre", "600 12 34 56", "482913"]
SAID = [
    "quiero una pista de tenis, mi correo es ane.agirre@example.org",
    "llamadme al 600 12 34 56 si quedan plazas",
    "=SUM(A1) [cuánto](city) cuesta nadar en la piscina",
    "Nire PINa 482913 da eta ez dit funtzionatzen",
    "igerilekuan lekurik geratzen al da?",
    "Igerilekuan lekurik geratzen al da",
    "482913",
    '/plazas{"city": "ane.agirre@example.org"}',
    "¡Buenos días!",
    "largo " * 100,
]


@pytest.fixture
def bot(spanish):
    spanish.run("init --languages es eu --yes")
    Path("messages.txt").write_text("\n".join(SAID), "utf-8")
    return spanish


def test_only_new_messages_with_words_are_kept_in_their_language(bot):
    inbox = gather([*map(Said, SAID), Said("Getxo", "eu"), Said("Madrid\ud83c", "es")], Bot())
    assert inbox.read == 12 and sorted(inbox.left_out.values()) == [1, 1, 1, 1]
    assert [(message.text, message.times) for message in inbox.by_language["eu"]] == [
        ("Nire PINa •••••• da eta ez dit funtzionatzen", 1),
        ("igerilekuan lekurik geratzen al da?", 2),
        ("Getxo", 1),
    ]
    assert gather(map(Said, SAID), Bot(), mask=False).by_language["es"][0].text == SAID[0]


def test_the_bots_question_is_masked_like_the_message(bot):
    question = "Hola. " * 1000 + "¿Es tu teléfono el 600 12 34 56, ane.agirre@example.org?"
    (message,) = gather([Said("sí, ese mismo es el mío", "es", question)], Bot()).by_language["es"]
    assert message.question.endswith("el ••• •• •• ••, ¤¤¤¤¤¤@example.com?") and len(message.question) == 501


def test_an_endless_store_is_read_only_so_far(bot, monkeypatch):
    monkeypatch.setattr(messages, "MOST_READ", 300)
    monkeypatch.setattr(messages, "MOST_KEPT", 5)
    spanish = (Said(f"¿quedan plazas para {number} personas?") for number in range(10**12))
    inbox = gather(spanish, Bot())
    assert (inbox.read, len(inbox.by_language["es"])) == (300, 5)


def test_it_stops_before_slow_work(bot):
    assert "There is no model at models" in bot.refused("review messages.txt")
    Path("model.tar.gz").touch()
    Path("messages.txt").write_text("hola\n")
    assert "no new message" in bot.refused("review messages.txt --model model.tar.gz")
    Path("review.xlsx").touch()
    assert "XLIFF holds only translations" in bot.refused("review messages.txt --out review.xlf")
    assert "--force" in bot.refused("review messages.txt")


@pytest.mark.slow
def test_from_messages_to_training_data_with_nothing_private_left(bot, tiny_encoder, tmp_path, monkeypatch):
    from rasa.model_training import train_nlu

    monkeypatch.setenv("NLUXFER_VECTOR_CACHE", str(tmp_path / "vectors"))
    for step, option in ("MultilingualEncoder", f"model: {tiny_encoder}"), ("SlotExtractor", "epochs: 2"):
        config = re.sub(rf"( *)- name: rasa_nluxfer\.{step}\n", rf"\g<0>\1  {option}\n", bot.text("config.yml"))
        Path("config.yml").write_text(re.sub(r"( *)- name: ResponseSelector\n(\1 .*\n)*", "", config))
    train_nlu("config.yml", "data", "models")
    cache = sqlite3.connect(tmp_path / "vectors" / "vectors.sqlite")
    cached = cache.execute("SELECT count(*) FROM vectors").fetchone()

    output = bot.run("review messages.txt --budget 3")
    assert cache.execute("SELECT count(*) FROM vectors").fetchone() == cached
    book = openpyxl.load_workbook("review.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [(sheet.title, sheet.max_row) for sheet in book][1:] == [("Review es", 4), ("Review eu", 3)]
    assert "Nothing was written" in bot.run("import review.xlsx")

    offered = book["Review es"].data_validations.dataValidation[0].formula1.partition("!")[2].replace("$", "")
    intents = [cell.value for (cell,) in book["Instructions"][offered]]
    assert intents == ["cambiar", "faq/horario", "faq/precio", "plazas", "reservar", "saludar"]
    for sheet in book.worksheets[1:]:
        for _, _, _, intent, checked, *_ in sheet.iter_rows(min_row=2):
            intent.value, checked.value = "plazas", 1
    book.save("review.xlsx")
    output += bot.run("import review.xlsx")
    learnt = bot.text("data/nlu_es.yml") + bot.text("data/nlu_eu.yml")
    assert learnt.count("reviewed:") == 5 and "•" not in learnt
    everything = output + learnt + " ".join(cell.value for cell in cells)
    assert [secret for secret in PRIVATE if secret in everything] == []
    assert "no new message" in bot.refused("review messages.txt --force")


def test_the_manual_has_each_option_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "review.md").read_text("utf-8")
    documented = re.findall(r"--[a-z-]+", page.partition("## Options")[2].partition("\n## ")[0].replace("---", ""))
    assert set(documented) == {name for option in command.params for name in option.opts if name.startswith("--")}
