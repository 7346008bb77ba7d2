"""Whenever a command dies, each of the user's files is the old one or the new one, and the next run finishes."""

import random
from pathlib import Path

import pytest

from tests.faults.sabotage import KILLED, Command

pytestmark = pytest.mark.slow


@pytest.fixture(params=["init", "import", "augment"])
def job(request, spanish, tiny_encoder, cache):
    """The bot, a command, and the files before and after it."""
    command = "init --languages es eu --yes"
    if request.param != "init":
        spanish.run(command)
        spanish.export()
        spanish.translate({row[3]: f"eu {row[3]}" for sheet in ("Examples", "Replies") for row in spanish.rows(sheet)})
        command = "import eu.xlsx"
    if request.param == "augment":
        command = f"augment --model {tiny_encoder} --out more.yml --swaps"
        spanish.run(f"{command} 0")
        command += " 3"
    old = spanish.files()
    spanish.run(command)
    new = spanish.files()
    assert new != old
    restore(spanish, old)
    return spanish, command, old, new


def restore(bot, files):
    for name in bot.files().keys() - files.keys():
        Path(name).unlink()
    for name, content in files.items():
        Path(name).write_bytes(content)


def test_a_kill_between_changes_to_the_disk(job):
    bot, command, old, new = job
    chance, point = random.Random(0), -1
    while True:
        point += chance.randint(1, 4)
        restore(bot, old)
        ended = Command(f"rasa-nluxfer {command}", kill_at=point).wait()
        if ended.status != KILLED:
            break
        left = bot.files()
        assert all(left.get(name) in (old.get(name), new[name]) for name in new), point
        bot.run(command)
        assert bot.files() == new, point
    assert point > 4 and ended.status == 0, ended.output


def test_a_full_disk(job):
    bot, command, old, new = job
    ended = Command(f"rasa-nluxfer {command}", largest_file=300).wait()
    assert ended.status == 1 and "File too large" in ended.output and "Traceback" not in ended.output, ended.output
    assert bot.files() == old
    bot.run(command)
    assert bot.files() == new
