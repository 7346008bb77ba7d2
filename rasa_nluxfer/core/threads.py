"""How many threads the arithmetic may use."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import LibController, ThreadpoolController

from rasa_nluxfer.core.options import environment_count

MOST_USEFUL = 4  # One short message gives more threads too little to do.
First = TypeVar("First")
Second = TypeVar("Second")
_lock = threading.Lock()
_limited: list[list[int]] = []  # for each user of `one_numpy_thread`, the libraries' counts before the first


def core_count() -> int:
    """`NLUXFER_THREADS`, or this process's share of the cores when Rasa runs several workers."""
    from joblib import cpu_count  # It heeds a container's quota, and is slow to import.

    return environment_count("NLUXFER_THREADS") or max(1, cpu_count() // (environment_count("SANIC_WORKERS") or 1))


def thread_count() -> int:
    """For one message."""
    return environment_count("NLUXFER_THREADS") or min(MOST_USEFUL, core_count())


@contextmanager
def one_numpy_thread() -> Iterator[None]:
    """For small products, or threads of our own. NumPy's threads would keep spinning, and slow the others."""
    with _lock:  # The setting is the whole process's, so the last to leave restores it.
        _limited.append(_limited[0] if _limited else [library.num_threads for library in _libraries()])
        for library in _libraries():  # The controller's own `limit` describes every library first, for 0.1 ms.
            library.set_num_threads(1)
    try:
        yield
    finally:
        with _lock:
            counts = _limited.pop()
            for library, count in zip(() if _limited else _libraries(), counts):
                library.set_num_threads(count)


def side_by_side(first: Callable[[], First], second: Callable[[], Second]) -> tuple[First, Second]:
    """Both results. The first job runs in this thread, where Ctrl-C reaches it."""
    with one_numpy_thread(), ThreadPoolExecutor(1) as thread:
        result = thread.submit(second).result if core_count() > 1 else second
        return first(), result()


@cache
def _libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers
