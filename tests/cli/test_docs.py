import re
import shlex
from importlib import import_module
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.cli.main import VERBS
from tests.faults.sabotage import Command
from tests.translation.stubs import Stub

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("verb", ["init", "export", "import", "check"])
def test_the_manual_has_each_option_and_no_other(verb):
    sections = dict(
        re.findall(r"^## (.+)\n((?:(?!## ).*\n)+)", (DOCS / "commands.md").read_text("utf-8"), re.MULTILINE)
    )
    shared = sections["Where the bot's files are"].replace("the same", "`init`, `export`, `import`, `check`")
    text = sections[verb] + "".join(line for line in shared.splitlines() if f"`{verb}`" in line)
    command = import_module(f"rasa_nluxfer.cli.{VERBS[verb]}").command
    options = {name for parameter in command.params for name in parameter.opts if name.startswith("--")}
    assert set(re.findall(r"--[a-z][a-z-]+", text)) == options


def test_the_manual_lists_every_verb():
    page = (DOCS / "commands.md").read_text("utf-8")
    assert set(re.findall(r"^\| \[`(\w+)`\]", page, re.MULTILINE)) == set(VERBS)


@pytest.mark.slow
def test_the_guides_commands_run_in_order(spanish, tiny_encoder, monkeypatch):
    Path("config.yml").write_text("language: es\npipeline: [{name: DIETClassifier}]\npolicies: [{name: RulePolicy}]")
    Path("tests").mkdir()
    story = "stories:\n- story: a\n  steps:\n  - {user: hola, intent: saludar}\n  - action: utter_saludar\n"
    Path("tests/test_stories.yml").write_text(story)
    # The guide's budget takes all of this small bot, which leaves no prompts for test sentences.
    Path("tests/nlu.yml").write_text(
        "nlu:\n- intent: saludar\n  metadata: {language: eu}\n  examples: |\n    - kaixo\n"
    )
    Path("messages.txt").write_text("igerilekuan lekurik geratzen al da?\n", "utf-8")
    machine = Stub({"hola": ["kaixo lagun"]})
    monkeypatch.setattr("rasa_nluxfer.translation.options.Seq2Seq", lambda name: machine)

    blocks = re.findall(r"```bash\n(.*?)```", (DOCS / "add-a-language.md").read_text("utf-8"), re.DOTALL)
    for line in "".join(blocks).splitlines():
        program, verb, *options = shlex.split(line)
        if program == "rasa":
            ended = Command(line + " --domain domain" * (verb == "train")).wait()
            assert ended.status == 0, ended.output
        else:
            spanish.run(shlex.join([verb, *options, *["--model", tiny_encoder] * (verb == "export")]), typed="y\n")
        if verb == "init":
            spanish.edit("config.yml", "MultilingualEncoder", f"MultilingualEncoder\n  model: {tiny_encoder}")
        if "--draft" in options:  # The agency corrects the one row that the spreadsheet leaves empty.
            spanish.edit("eu.xlf", ">kaixo lagun<", ">kaixo denoi<")
        elif verb == "export":
            rows = [row for sheet in ("Examples", "Replies", "Tests") for row in spanish.rows(sheet)]
            spanish.translate({row[3]: f"eu {row[3]}" for row in rows if row[3] != "hola"})
        if verb == "review":
            book = openpyxl.load_workbook("review.xlsx")
            for column, text in zip("CDE", ("igerilekuan lekurik geratzen al da?", "plazas", "x")):
                book["Review eu"][f"{column}2"] = text
            book.save("review.xlsx")
    learnt = spanish.text("data/nlu_eu.yml")
    assert "kaixo denoi" in learnt and "reviewed:" in learnt and "made_by" not in learnt
    assert "story: a" not in spanish.text("results/failed_test_stories.yml")
    assert "Language: eu" in spanish.text("report.html")
