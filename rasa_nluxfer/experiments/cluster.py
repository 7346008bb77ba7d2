"""Ray for `compare` and `tune`: a private one or the user's cluster, and the files that its workers need."""

import logging
import os
import socket
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import numpy as np
from filelock import FileLock

from rasa_nluxfer import __version__
from rasa_nluxfer.core.errors import UserError, missing_extra
from rasa_nluxfer.core.files import cache_folder
from rasa_nluxfer.evaluation.config import Config
from rasa_nluxfer.evaluation.inputs import files_in, named_paths, own_code, stamp, with_texts

OBJECT_STORE_BYTES = 500 * 2**20  # Ray would reserve a third of the memory. What does not fit goes to disk.
CONNECT_SECONDS = 10

Files = dict[Path, np.ndarray]  # Ray hands arrays to a machine's workers without copying them.


@contextmanager
def connected(address: str | None, cpus: int | None = None) -> Iterator[None]:
    """Joins the cluster at `address`, or else starts a Ray with `cpus` (by default all) that ends with the block."""
    if not find_spec("ray"):
        raise UserError(missing_extra("Running on Ray", "ray"))
    if address:
        _check_address(address)
    # Ray's sockets go in this folder, and macOS's own temporary one would make their paths too long.
    parent = os.environ.get("RAY_TMPDIR") or ("/tmp" if os.name == "posix" else None)
    with kept_private(), tempfile.TemporaryDirectory(prefix="ray", dir=parent, ignore_cleanup_errors=True) as folder:
        import ray

        own: dict[str, Any] = {"num_cpus": cpus, "object_store_memory": OBJECT_STORE_BYTES, "_temp_dir": folder}
        try:
            ray.init(
                address or "local",  # Given none, Ray would join any cluster that it can find.
                logging_level=logging.ERROR,
                log_to_driver=False,
                **({} if address else {"include_dashboard": False, **own}),
            )
        except (ConnectionError, RuntimeError, ValueError) as error:
            if not address:
                raise
            raise UserError(
                f"Could not join Ray at {address} ({error!r}). Run this on one of the cluster's machines, "
                "with the same versions of Python and Ray."
            ) from error
        try:
            yield
        finally:
            ray.shutdown()


@contextmanager
def kept_private() -> Iterator[None]:
    """Ray's processes that start in this block listen on loopback, and contact nothing else."""
    settings = {
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_BACKEND_LOG_LEVEL": os.environ.get("RAY_BACKEND_LOG_LEVEL", "fatal"),  # or it laments the lack of metrics
        # Despite its name, this holds on Linux too. Otherwise Ray finds its address by opening a socket to a public
        # name server, and listens on every interface.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    with (
        patch.dict(os.environ, settings),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # if Ray was imported before
        # Even with dashboard and statistics off, this process asks three clouds' metadata services where it runs.
        # No option stops it, and tasks and Tune work without it.
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield


def _check_address(address: str) -> None:
    """Ray would try a dead address for minutes."""
    remedy = "Give --ray-address the host:port that `ray start --head` printed."
    try:
        place = urlsplit(f"//{address}")
        if not place.hostname or not place.port or place.path:
            raise ValueError
        socket.create_connection((place.hostname, place.port), CONNECT_SECONDS).close()
    except ValueError as error:
        raise UserError(f"{address!r} is not a host and a port. {remedy}") from error
    except OSError as error:
        raise UserError(f"Nothing answers at {address} ({error}). {remedy}") from error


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
