import shutil
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.workbook.drafting import _protected, _restored
from tests.translation.stubs import chat_server

POOL = "¿quedan plazas en la piscina de [Getxo](city)?"
MOVE = "cámbiame de [Tolosa](city from) a [San Sebastián](city to)"
SCRIPT = {
    "cámbiame de [Tolosa](1) a [San Sebastián](2)": "[Donostia](2)ra [Tolosa](1)tik",
    "cuál es el horario": "hola",
}


@pytest.fixture
def drafted(exported, tiny_encoder, monkeypatch):
    monkeypatch.setattr("rasa_nluxfer.translation.memory.related_versions", lambda results, _: results)
    with chat_server(lambda text: SCRIPT.get(text, f"{text} eu")) as (url, _):
        exported.export(f"--budget 18 --draft chat --chat-url {url} --chat-model any --model {tiny_encoder}")
    return exported


def cells(project):
    return {row[3]: row[4] for sheet in ("Examples", "Replies", "Glossary", "Tests") for row in project.rows(sheet)}


def check(*sources, answer="x"):
    book = openpyxl.load_workbook("eu.xlsx")
    for row in (row for sheet in book.worksheets[1:] for row in sheet.iter_rows(min_row=2)):
        row[5].value = answer if row[3].value in sources else None
    book.save("eu.xlsx")


def makers():
    return {example.text: example.made_by for example in read_nlu().examples if example.language == "eu"}


def test_a_draft_keeps_marks_placeholders_and_lines_and_leaves_the_bot_alone(drafted):
    found = cells(drafted)
    assert found[MOVE] == "[Donostia](city to)ra [Tolosa](city from)tik"
    assert found["Reservado: {sport}.\nGracias."] == "Reservado: {sport}. eu\nGracias. eu"
    assert [source for source, draft in found.items() if not draft] == [drafted.rows("Tests")[0][3]]
    assert not Path("translations.jsonl").exists()


def test_only_what_a_person_changed_or_checked_is_imported(drafted):
    output = drafted.run("import eu.xlsx")
    assert (
        "Nothing was written" in output
        and "Untouched drafts, left out, in eu.xlsx, sheet Examples: rows 2-19" in output
    )
    drafted.translate({"hola": "kaixo", "buenos días": " buenos  días eu"})
    check(MOVE)
    drafted.run("import eu.xlsx")
    assert makers() == {"kaixo": None, "Donostiara Tolosatik": None}


def test_accepted_drafts_are_a_machines_until_a_person_checks_them(drafted):
    check("buenos días", answer="no")
    assert "its draft is left out: “hola” is also an example of saludar" in drafted.run(
        "import eu.xlsx --accept-drafts"
    )
    assert set(makers().values()) == {"translation"} and "buenos días eu" not in makers()
    assert "Nothing was written" in drafted.run("import eu.xlsx --accept-drafts")
    marks = ["domain/reserva.yml", "glossary.yml"]
    assert [drafted.text(path).count("made_by: translation") for path in marks] == [2, 6]

    drafted.translate({"hola": "kaixo"})
    check(MOVE, "¿Qué deporte?", "tenis")
    drafted.run("import eu.xlsx")
    assert [text for text, maker in makers().items() if not maker] in (
        ["kaixo", "Donostiara Tolosatik"],
        ["Donostiara Tolosatik", "kaixo"],
    )
    assert "hola eu" not in makers()
    assert [drafted.text(path).count("made_by: translation") for path in marks] == [1, 5]

    shutil.copy("eu.xlsx", "first.xlsx")
    drafted.export()
    assert [row[3] for row in drafted.rows("Replies") if "~" not in row[0]] == ["¿Qué deporte?"]
    assert len(drafted.rows("Examples")) == 17 and len(drafted.rows("Glossary")) == 5


def test_a_draft_never_replaces_a_persons_translation(drafted):
    shutil.copy("eu.xlsx", "untouched.xlsx")
    drafted.translate({"hola": "kaixo", "¿Qué deporte?": "Zer kirol?", "tenis": "tenisa"})
    drafted.run("import eu.xlsx")
    drafted.run("import untouched.xlsx --accept-drafts --overwrite")
    assert makers()["kaixo"] is None and "hola eu" not in makers()
    assert "Zer kirol?" in drafted.text("domain/reserva.yml") and "tenisa" in drafted.text("glossary.yml")


def test_with_no_translator_nothing_is_written(exported):
    assert "There is no draft from es to eu" in exported.refused(
        "export --to eu --force --method class --words 0 --draft stored"
    )
    assert "needs `chat_url`" in exported.refused("export --to eu --force --draft chat --model nowhere")


@pytest.mark.parametrize(
    "line", ["Hi {name}, see [our page](https://a.org/{id}) or <b>https://b.org/x2</b>.", "Buy 2x4 {{a}} [sic] for {n}"]
)
def test_what_a_translator_must_not_see_comes_back_or_there_is_no_draft(line):
    text, _ = _protected(line)
    assert set(text).isdisjoint("{}<>/")
    assert _restored(line, text) == line
    assert _restored(line, text.replace("X1", "")) == ""
