import re
from importlib import import_module
from pathlib import Path

import pytest

from rasa_nluxfer.cli.main import VERBS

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


def test_the_guides_commands_run_in_order(spanish, tiny_encoder):
    init, export, import_, check = re.findall(
        r"^rasa-nluxfer (.+)", (DOCS / "add-a-language.md").read_text("utf-8"), re.M
    )
    spanish.run(init, typed="y\n")
    spanish.run(f"{export} --model {tiny_encoder}")
    spanish.translate({row[3]: f"eu {row[3]}" for sheet in ("Examples", "Replies") for row in spanish.rows(sheet)})
    spanish.run(import_)
    assert "No faults" in spanish.run(check)
