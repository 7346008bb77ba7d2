"""`import`, given a workbook from `review`."""

import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.review.masking import masked
from rasa_nluxfer.review.messages import Said, gather
from rasa_nluxfer.workbook.contents import guess_digest, message_key
from rasa_nluxfer.workbook.files import write_layout
from rasa_nluxfer.workbook.importing import merge_workbook
from rasa_nluxfer.workbook.layout import review_layout
from rasa_nluxfer.workbook.rows import MessageRow, Workbook

MESSAGE = "[nadar](sport) nahi dut [Getxo](city to)n"
GUESS = MessageRow(f"me-{1:012}.{guess_digest(MESSAGE, 'plazas')}", "eu", MESSAGE, "plazas")


@pytest.fixture
def bot(spanish):
    spanish.run("init --languages es eu --yes")
    return spanish


def review(*rows, name="review.xlsx", **edits):
    write_layout(Path(name), review_layout([replace(GUESS, **edits), *rows], {"plazas": "hay sitio"}, {}))
    return f"import {name}"


def reviewed():
    return [entry.example for entry in read_nlu().entries if "reviewed" in (entry.metadata or {})]


@pytest.mark.parametrize(("name", "checked"), [("review.xlsx", "x"), ("review.csv", "Sí")])
def test_a_checked_row_becomes_an_example_once(bot, name, checked):
    bot.run(command := review(name=name, checked=checked, intent="FAQ/precio"))
    (example,) = reviewed()
    assert (example.text, example.intent, example.language) == ("nadar nahi dut Getxon", "faq/precio", "eu")
    spans = [(span.range, span.entity, span.role, span.value) for span in example.spans]
    assert spans == [((0, 5), "sport", None, "swimming"), ((15, 20), "city", "to", None)]
    assert "Nothing was written" in bot.run(command)


@pytest.mark.parametrize("label", ["sport = swimming", "Sport:Natación", "sport #1=nadar"])
def test_a_reviewer_can_set_a_value(bot, label):
    assert "Warning" not in bot.run(review(checked="x", message=f"[natcion]({label}) nahi dut"))
    assert [(span.entity, span.value) for span in reviewed()[0].spans] == [("sport", "swimming")]


def test_a_value_that_is_missing_mistyped_or_taken_is_named(bot):
    assert "sport has no value “swiming”. Write one such as: swimming" in bot.refused(
        review(checked="x", message="[igeri](sport = swiming)")
    )
    assert "cannot also give “pádel”" in bot.refused(review(checked="x", message="[tenis](sport = pádel) bai"))
    assert "write it like [tenjs](sport = tenis)" in bot.run(review(checked="x", message="[tenjs](sport) bai"))


def test_a_guess_that_nobody_checked_is_left_out_and_named(bot):
    edited, declined = replace(GUESS, id=f"me-{2:012}.{GUESS.seen}", intent="cambiar"), replace(GUESS, checked="No")
    output = bot.run(review(edited, declined))
    assert "Not checked, so left out, in review.xlsx, sheet Review eu: rows 2-3." in output
    assert re.findall(r"row (\d): it was edited but not checked", output) == ["3"]
    assert "Nothing was written" in output


def test_masks_become_made_up_values_and_the_import_says_so(bot):
    command = review(checked="x", language="es", message="soy ••••••••¤, de [Getxo](city): ¤¤¤¤¤¤@example.com")
    assert "row 2: made-up values replace the masked ones" in bot.run(command)
    (example,) = reviewed()
    assert re.fullmatch(r"soy \d{8}[A-Z], de Getxo: [a-z]{6}@example\.com", example.text)
    assert example.spans[0].text_in(example.text) == "Getxo"
    assert "Nothing was written" in bot.run(command)


def test_a_users_own_question_marks_pass_and_a_reviewed_message_is_not_offered_again(bot):
    said = "caduca 09/28?vale"
    text = masked(said)
    bot.run(review(id=message_key(text), checked="x", language="es", message=text))
    assert len(reviewed()) == 1
    assert gather([Said(said)], Bot()).by_language == {"es": [], "eu": []}


def test_a_correction_replaces_the_import_but_not_a_later_edit(bot):
    bot.run(review(checked="x"))
    bot.run(command := review(checked="x", intent="cambiar", language="es"))
    assert [(e.intent, e.language) for e in reviewed()] == [("cambiar", "es")]
    bot.edit("data/nlu_es.yml", "nahi dut", "nahi nuke")
    assert "a later edit" in bot.run(command)
    assert "someone wrote" in bot.refused(review(checked="x", intent="reservar"))


def test_a_bot_with_one_language_needs_no_init_and_gets_no_labels(spanish):
    spanish.run(review(checked="x", language="es"))
    assert [example.language for example in reviewed()] == [None]


def test_any_cells_are_imported_or_refused(bot):
    parts = [
        "[",
        "]",
        "(city)",
        "[a](city)",
        "[ ](sport)",
        "[•](city #1)",
        "[a]{}",
        "¤@",
        "\n",
        "- ",
        "${HOME}",
        "'",
        "x",
    ]
    rng, outcomes, files = random.Random(0), Counter(), Bot()
    for _ in range(300):
        cell = rng.choice(["message"] * 4 + ["id", "language", "intent", "checked"])
        row = replace(GUESS, **{"checked": "x", cell: "".join(rng.choices(parts, k=rng.randrange(5)))})
        try:
            outcomes[bool(list(merge_workbook(files, Workbook("", "", [], [row])).changes.diff()))] += 1
        except UserError:
            outcomes["refused"] += 1
    assert len(outcomes) == 3


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"checked": "quizá"}, "no answer for `checked`"),
        ({"intent": "plaza"}, "no intent “plaza”. Write plazas"),
        ({"intent": "faq"}, "no intent “faq”"),
        ({"intent": "nlu_fallback"}, "no intent “nlu_fallback”"),
        ({"language": "fr"}, "no language “fr”"),
        ({"message": "[Getxo](town)"}, "(town) unknown. Write [words](label), with one of: city, city from"),
        ({"message": "[Getxo(city)"}, "unclosed bracket"),
        ({"message": ""}, "it has no message"),
        ({"message": "???? ???"}, "lost letters"),
        ({"message": "maÃ±ana"}, "UTF-8 that was opened as Windows-1252"),
        ({"message": "Buenos días"}, "is also an example of saludar"),
        ({"id": "me-7"}, "its id is missing"),
    ],
)
def test_a_faulty_row_stops_the_import(bot, edits, cause):
    output = bot.refused(review(**{"checked": "x", **edits}))
    assert ", row 2: " in output and cause in output
