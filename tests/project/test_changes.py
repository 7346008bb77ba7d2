import errno
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.files import replace_file
from rasa_nluxfer.project import changes as module
from rasa_nluxfer.project.changes import JOURNAL, Changes, undo_unfinished_changes
from rasa_nluxfer.project.yaml_file import YamlFile

OLD = {"a.yml": "n: 1\n", "c.yml": "n: 1\n"}
KILLED = """
import os, sys
from pathlib import Path
from rasa_nluxfer.project import changes as module
from rasa_nluxfer.project.yaml_file import YamlFile

writes, write = iter(range(int(sys.argv[1]), 0, -1)), module.replace_file
module.replace_file = lambda *arguments: (write(*arguments), next(writes) == 1 and os._exit(9))
changes = module.Changes()
for name in "abc":
    changes.edit(YamlFile.read_or_start(Path(name + ".yml")))["n"] = 2
changes.commit()
"""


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
def test_a_full_disk_leaves_the_old_files(changes, monkeypatch, name):
    def write(path, content):
        if path.name == name:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace_file(path, content)

    monkeypatch.setattr(module, "replace_file", write)
    with pytest.raises(UserError, match=r"Nothing was written.*No space"):
        changes.commit()
    assert files() == OLD


@pytest.mark.parametrize("writes", [1, 2, 3, 4])
def test_the_next_command_undoes_a_killed_one(changes, writes):
    assert subprocess.run([sys.executable, "-c", KILLED, str(writes)]).returncode == 9
    undo_unfinished_changes()
    assert files() == OLD


def test_undoing_spares_a_file_edited_since(changes):
    subprocess.run([sys.executable, "-c", KILLED, "3"])
    Path("a.yml").write_text("n: 3\n")
    undo_unfinished_changes()
    assert files() == OLD | {"a.yml": "n: 3\n"}


def test_a_file_edited_while_the_command_waited_is_not_overwritten(changes):
    Path("c.yml").write_text("n: 3\n")
    with pytest.raises(UserError, match=r"c\.yml changed while"):
        changes.commit()
    assert files() == OLD | {"c.yml": "n: 3\n"}
