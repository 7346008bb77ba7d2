import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.yaml_file import YamlFile


class Project:
    """The bot in the current folder, and the people who work on it."""

    def run(self, command, status=0, typed=None):
        result = CliRunner().invoke(main, shlex.split(command), input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def refused(self, command):
        before = self.files()
        output = self.run(command, status=1)
        assert self.files() == before
        return output

    def export(self, options="", to="eu"):
        """Without the encoder. Later options outrank earlier ones."""
        return self.run(f"export --to {to} --force --method class --budget 99 --words 0 {options}")

    def files(self):
        return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def yaml(self, path):
        return YamlFile.read(Path(path)).data

    def text(self, path):
        return Path(path).read_text(encoding="utf-8")

    def edit(self, path, old, new):
        assert old in self.text(path)
        Path(path).write_text(self.text(path).replace(old, new, 1), encoding="utf-8")

    def rows(self, sheet, path="eu.xlsx"):
        book = openpyxl.load_workbook(path)
        return list(book[sheet].iter_rows(min_row=2, values_only=True)) if sheet in book else []

    def translate(self, translations, path="eu.xlsx"):
        """Type each translation beside its source, and return where it went."""
        book, places = openpyxl.load_workbook(path), {}
        for sheet in book.worksheets[1:]:
            for _, _, _, source, translation, *_ in sheet.iter_rows(min_row=2):
                if source.value in translations:
                    translation.value = translations[source.value]
                    places[source.value] = f"{path}, sheet {sheet.title}, row {source.row}"
        assert places.keys() == translations.keys()
        book.save(path)
        return list(places.values())


@pytest.fixture
def in_folder(tmp_path, monkeypatch):
    """Work in a copy of a bot's folder."""

    def enter(folder):
        ignored = shutil.ignore_patterns("models", ".rasa", "__pycache__", "*.db", "*.sqlite*")
        monkeypatch.chdir(shutil.copytree(folder, tmp_path / "bot", ignore=ignored))
        return Project()

    return enter


@pytest.fixture
def spanish(in_folder):
    return in_folder(Path(__file__).parent / "bot")


@pytest.fixture
def exported(spanish):
    spanish.run("init --languages es eu --yes")
    spanish.export()
    return spanish


@pytest.fixture
def english(tmp_path, monkeypatch):
    """A bot of one intent, for tests that write their own examples or domain."""
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    Path("config.yml").write_text("language: en\n")
    Path("domain.yml").write_text("intents: [book]\nresponses:\n  utter_book:\n  - text: It is booked\n")
    Path("data/nlu.yml").write_text(
        "nlu:\n- intent: book\n  examples: |\n    - I would like a table\n    - book something for tonight"
    )
    return Project()
