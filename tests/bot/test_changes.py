import errno
import json
from pathlib import Path

import pytest

from rasa_nluxfer.bot.changes import JOURNAL, Changes, undo_unfinished_changes
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile

OLD = {"a.yml": "n: 1\n", "c.yml": "n: 1\n"}


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.fixture
def changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in OLD.items():
        Path(name).write_text(text)
    changes = Changes()
    for name in "abc":
        changes.edit(YamlFile.read_or_start(Path(f"{name}.yml")))["n"] = 2
    return changes


def test_all_files_are_written_and_nothing_else_is_left(changes):
    changes.commit()
    assert files() == dict.fromkeys(["a.yml", "b.yml", "c.yml"], "n: 2\n")


@pytest.mark.parametrize("name", [JOURNAL.name, "a.yml", "b.yml", "c.yml"])
def test_a_disk_that_fills_and_stays_full_leaves_the_old_files(changes, monkeypatch, name):
    write, drafts = Path.open, []

    def open_unless_full(path, mode="r", *arguments, **options):
        drafts.extend([path.name] * (mode == "wb"))
        if mode == "wb" and any(draft.startswith(f".{name}.") for draft in drafts):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_full)
    with pytest.raises(UserError, match=rf"Nothing was written.*No space.*{name}"):
        changes.commit()
    assert files() == OLD


def test_undoing_spares_a_file_edited_since(changes):
    texts = {str(path): pair for path, pair in changes.texts().items()}
    changes.commit()
    JOURNAL.write_text(json.dumps({"format": 1, "files": texts}))
    Path("a.yml").write_text("n: 3\n")
    undo_unfinished_changes()
    assert files() == OLD | {"a.yml": "n: 3\n"}


def test_a_rollback_keeps_a_file_that_was_empty(changes, monkeypatch):
    Path("b.yml").write_text("")
    move = Path.replace

    def move_until_the_last(path, target):
        if target.name == "c.yml":
            raise OSError(errno.EIO, "Input/output error")
        return move(path, target)

    monkeypatch.setattr(Path, "replace", move_until_the_last)
    with pytest.raises(UserError, match="Nothing was written"):
        changes.commit()
    assert files() == OLD | {"b.yml": ""}


def test_a_file_edited_while_the_command_waited_is_not_overwritten(changes):
    Path("c.yml").write_text("n: 3\n")
    with pytest.raises(UserError, match=r"c\.yml changed while"):
        changes.commit()
    assert files() == OLD | {"c.yml": "n: 3\n"}
