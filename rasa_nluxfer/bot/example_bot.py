"""Copying the example bot out of the package."""

from pathlib import Path

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import replace_file

_PACKAGE = Path(__file__).parents[1]
# A wheel has it inside the package, and a checkout beside it, where running it leaves other files.
FOLDER = _PACKAGE / "example_bot" if (_PACKAGE / "example_bot").is_dir() else _PACKAGE.parent / "example_bot"
SOURCES = ("*.py", "*.yml", "*.jsonl", "actions/**/*.py", "data/**/*.yml", "tests/**/*.yml", "page/*")


def example_files() -> dict[Path, bytes]:
    return {path.relative_to(FOLDER): path.read_bytes() for pattern in SOURCES for path in FOLDER.glob(pattern)}


def write_example_bot(folder: Path) -> None:
    """Into a new or empty folder, or one where an interrupted run has left a part of it."""
    files = example_files()
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if not path.is_file() or (name not in files and any(part.startswith(".") for part in name.parts)):
            continue
        if name not in files or files[name] != path.read_bytes():
            raise UserError(f"{folder} is not empty: it has {name}. Give --example a new folder.")
    for name, content in files.items():
        replace_file(folder / name, content)
