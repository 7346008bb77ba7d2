"""A whole model on disk: the folder that `NLU.save` writes, or our part of an archive from `rasa train`."""

import json
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rasa_nluxfer.core.config import LIBRARY_STEPS, SYNONYMS, Step, Steps, class_name, usable_steps
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.files import find_archive
from rasa_nluxfer.core.training_data import DEFAULT_DATA, LocatedExample, read_nlu
from rasa_nluxfer.core.yaml_file import Place

FORMAT = 1
MANIFEST, EXAMPLES, SYNONYM_FILE = "nlu.json", "examples.json", "synonyms.json"


@dataclass(frozen=True)
class Source:
    """Where a model was loaded from."""

    path: Path
    stamp: tuple[int, int]

    @classmethod
    def find(cls, path: Path) -> "Source":
        path = (path if (path / MANIFEST).is_file() else find_archive(path)).resolve()
        stat = (path / MANIFEST if path.is_dir() else path).stat()
        return cls(path, (stat.st_size, stat.st_mtime_ns))

    def open(self, scratch: Path) -> tuple[Steps, dict[str, Path]]:
        """Each component's options and folder. An archive is unpacked into `scratch`."""
        folder = self.path if self.path.is_dir() else _unpack(self.path, scratch)
        with _reading(folder / MANIFEST):
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise UserError(f"{self.path} has format {manifest['format']}, not {FORMAT}. Upgrade rasa_nluxfer.")
            return manifest["steps"], {name: folder / name for name in manifest["steps"]}

    def examples(self) -> list[LocatedExample]:
        """Those saved with the model, or else those of the bot that the archive lies in."""
        if (self.path / EXAMPLES).is_file():
            with _reading(self.path / EXAMPLES):
                rows = json.loads((self.path / EXAMPLES).read_bytes())
                return [LocatedExample(Example(text, name), Place(Path(path), line)) for text, name, path, line in rows]
        data = self.path.parent.parent / DEFAULT_DATA
        data = data.relative_to(Path.cwd()) if data.is_relative_to(Path.cwd()) else data
        return read_nlu(data).entries if self.path.is_file() and data.is_dir() else []

    def copy_to(self, folder: Path) -> None:
        """A loaded model keeps no second copy of its weights in memory."""
        if not self.path.exists() or Source.find(self.path) != self:
            raise UserError(f"{self.path} has changed since this model was loaded from it, so it cannot be copied.")
        if self.path.is_dir():
            shutil.copytree(self.path, folder, dirs_exist_ok=True)
        else:
            _unpack(self.path, folder)


def start_folder(folder: Path, steps: Steps, examples: list[LocatedExample]) -> dict[str, Path]:
    """Writes the manifest, and gives each component's folder."""
    steps = {name: options for name, options in steps.items() if name in LIBRARY_STEPS}
    (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, "steps": steps}, indent=2))
    rows = [[e.example.text, e.example.intent, str(e.place.path), e.place.line] for e in examples]
    (folder / EXAMPLES).write_text(json.dumps(rows))
    for name in steps:
        (folder / name).mkdir(exist_ok=True)
    return {name: folder / name for name in steps}


def replace_folder(folder: Path, write: Callable[[Path], None]) -> None:
    folder = folder.resolve()
    own = {MANIFEST, EXAMPLES, *LIBRARY_STEPS} if (folder / MANIFEST).is_file() else set()
    if folder.is_file() or (folder.exists() and {path.name for path in folder.iterdir()} - own):
        raise UserError(f"{folder} holds something that is not a saved model. Name a new or empty folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        (draft := Path(scratch, "new")).mkdir()
        write(draft)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)


def read_synonyms(folder: Path | None) -> dict[str, str]:
    """Rasa writes no file when there are none."""
    if folder is None or not (folder / SYNONYM_FILE).exists():
        return {}
    with _reading(folder / SYNONYM_FILE):
        return json.loads((folder / SYNONYM_FILE).read_bytes())


def write_synonyms(folder: Path | None, synonyms: dict[str, str]) -> None:
    if folder:
        (folder / SYNONYM_FILE).write_text(json.dumps(synonyms))


def _unpack(archive: Path, folder: Path) -> Path:
    """Into the shape of a saved model. It takes one pass, and no path from the archive is trusted."""
    metadata = None
    with _reading(archive), tarfile.open(archive, "r|gz", bufsize=2**20) as members:
        for member in members:
            parts = PurePosixPath(member.name.replace("\\", "/")).parts
            if not member.isfile() or not (stream := members.extractfile(member)):
                continue
            if parts == ("metadata.json",):
                metadata = json.load(stream)
            elif (
                len(parts) == 3
                and (name := _step_of(parts[1]))
                and parts[2].replace(".", "").replace("_", "").isalnum()
            ):
                (folder / name).mkdir(exist_ok=True)
                with (folder / name / parts[2]).open("wb") as copy:
                    shutil.copyfileobj(stream, copy, 2**20)
        nodes = metadata["predict_schema"]["nodes"]  # type: ignore[index]
        pipeline: list[Step] = [
            {**node["config"], "name": node["uses"]}
            for name, node in nodes.items()
            if name.startswith("run_") and "messages" in node["needs"] and name[-1].isdigit()
        ]
    start_folder(folder, usable_steps(pipeline, archive), [])
    return folder


def _step_of(resource: str) -> str | None:
    """From a resource such as `train_rasa_nluxfer.SlotExtractor4`."""
    name = class_name({"name": resource.removeprefix("train_").rstrip("0123456789")})
    return name if name in LIBRARY_STEPS and (name == SYNONYMS or resource.startswith("train_rasa_nluxfer.")) else None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (tarfile.TarError, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise UserError(f"{path} is damaged, or is not a model ({error!r}). Train the model again.") from error
