"""The wheel, built without the network. `scripts/clean_install.sh` tries it in a clean environment."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
LEFT_BY_RUNNING = ["models/a.tar.gz", ".rasa/cache/a/domain.yml", "results/failed_test_stories.yml", "town.db"]
COMMAND = "import rasa_nluxfer.cli.main as cli; print(cli.__file__); cli.main()"


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in found}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in ("rasa_nluxfer", "example_bot", "requirements"):
        left = ("models", "results", "*.db*") if name == "example_bot" else ()
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns(".*", *left))
    for name in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    for name in LEFT_BY_RUNNING:
        (source / "example_bot" / name).parent.mkdir(parents=True, exist_ok=True)
        (source / "example_bot" / name).touch()
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, stdout=subprocess.DEVNULL)
    folder = tmp_path_factory.mktemp("installed")
    with zipfile.ZipFile(*source.glob("dist/*.whl")) as wheel:
        wheel.extractall(folder)
    return folder


def test_the_wheel_has_every_source_file_and_no_other(source, installed):
    bot = files_in(source / "example_bot") - set(LEFT_BY_RUNNING)
    assert files_in(installed / "rasa_nluxfer") == files_in(source / "rasa_nluxfer") | {f"example_bot/{n}" for n in bot}
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["rasa_nluxfer"]


def test_the_wheel_writes_the_example_bot_and_finds_its_presets(installed, tmp_path):
    def run(command, folder):
        options = {"env": {**os.environ, "PYTHONPATH": str(installed)}, "capture_output": True, "text": True}
        ended = subprocess.run([sys.executable, "-c", COMMAND, *command.split()], cwd=folder, **options)
        assert ended.returncode == 0 and ended.stdout.startswith(str(installed)), ended.stderr

    run("init --example bot", tmp_path)
    assert files_in(tmp_path / "bot") == files_in(installed / "rasa_nluxfer" / "example_bot")
    run("init --languages es eu --preset default --yes", tmp_path / "bot")
