"""Giving a worker on another machine the files, folders and code that a config reads."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock

from rasa_nluxfer import __version__
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.inputs import files_in, named_paths, own_code, stamp, with_texts
from rasa_nluxfer.files import cache_folder

Files = dict[Path, np.ndarray]  # Ray hands arrays to a machine's workers without copying them.


@dataclass(frozen=True)
class Parcel:
    """A file or a folder."""

    name: str
    stamp: str
    files: Files

    @classmethod
    def of(cls, path: Path) -> "Parcel":
        return cls(path.name, stamp(path), _read(files_in(path), path.parent))

    def unpacked(self) -> Path:
        """Kept in the machine's cache, so that an encoder is written and converted there only once."""
        folder = cache_folder() / "shipped" / self.stamp
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _write(self.files, draft := folder.with_suffix(".tmp"))
                draft.rename(folder)
        return folder / self.name


@dataclass(frozen=True)
class Shipment:
    version: str
    code: Files
    parcels: dict[tuple[str, str], Parcel]  # by the option and the text that name them

    @classmethod
    def of(cls, configs: Iterable[Config]) -> "Shipment":
        configs = list(configs)
        paths = {name: path for config in configs for name, path in named_paths(config).items()}
        code = _read({file for config in configs for file in own_code(config)}, Path())
        return cls(__version__, code, {name: Parcel.of(path) for name, path in paths.items()})

    @contextmanager
    def opened(self, config: Config) -> Iterator[Config]:
        """On a worker: the config with this machine's paths, in a working folder that holds the bot's code."""
        if self.version != __version__:
            raise UserError(f"A worker has rasa_nluxfer {__version__}. Install {self.version} on every machine.")
        before = Path.cwd()
        with tempfile.TemporaryDirectory() as folder:
            _write(self.code, Path(folder))
            os.chdir(folder)
            try:
                yield with_texts(config, self._here)
            finally:
                os.chdir(before)

    def _here(self, option: str, text: str) -> str:
        parcel = self.parcels.get((option, text))
        return str(parcel.unpacked()) if parcel else text


@contextmanager
def on_worker(config: Config, shipment: Shipment | None) -> Iterator[Config]:
    """The config, with paths that hold there. A worker on this machine needs no shipment."""
    os.environ["NLUXFER_THREADS"] = "1"  # It has one CPU.
    with shipment.opened(config) if shipment else nullcontext(config) as here:
        yield here


def _read(files: Iterable[Path], root: Path) -> Files:
    return {file.relative_to(root): np.fromfile(file, np.uint8) for file in files}


def _write(files: Files, root: Path) -> None:
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        content.tofile(root / name)
