"""How many threads the arithmetic may use."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import LibController, ThreadpoolController

from rasa_nluxfer.core.errors import UserError

MOST_USEFUL = 4  # One short message gives more threads too little to do.
_NUMPY_LOCK = threading.RLock()


def core_count() -> int:
    """`NLUXFER_THREADS`, or this process's share of the cores when Rasa runs several workers."""
    from joblib import cpu_count  # It heeds a container's quota, and is slow to import.

    return _count("NLUXFER_THREADS") or max(1, cpu_count() // (_count("SANIC_WORKERS") or 1))


def thread_count() -> int:
    """For one message."""
    return _count("NLUXFER_THREADS") or min(MOST_USEFUL, core_count())


@contextmanager
def one_numpy_thread() -> Iterator[None]:
    """For one message's small products. NumPy's threads would keep spinning, and slow the encoder's."""
    with _NUMPY_LOCK:  # The setting is the whole process's.
        before = [(library, library.num_threads) for library in _libraries()]
        for library, _ in before:  # The controller's own `limit` describes every library first, for 0.1 ms.
            library.set_num_threads(1)
        try:
            yield
        finally:
            for library, count in before:
                library.set_num_threads(count)


@cache
def _libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _count(variable: str) -> int:
    value = os.environ.get(variable) or "0"
    if not value.isdecimal():
        raise UserError(f"The environment variable {variable} is {value!r}. Set it to a whole number, or unset it.")
    return int(value)
