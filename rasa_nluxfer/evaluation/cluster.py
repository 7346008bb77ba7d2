"""Ray for `compare` and `tune`: a private one on loopback, or the user's cluster."""

import logging
import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.extras import missing_extra

OBJECT_STORE_BYTES = 500 * 2**20  # Ray would reserve a third of the memory. What does not fit goes to disk.
CONNECT_SECONDS = 10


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
