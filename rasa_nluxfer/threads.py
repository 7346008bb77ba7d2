"""How many threads the arithmetic may use."""

import os
from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

from rasa_nluxfer.errors import UserError

MOST_USEFUL = 4  # One short message gives more threads too little to do.


def core_count() -> int:
    """`NLUXFER_THREADS`, or this process's share of the cores when Rasa runs several workers."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return _count("NLUXFER_THREADS") or max(1, cores // (_count("SANIC_WORKERS") or 1))


def thread_count() -> int:
    """For one message."""
    return _count("NLUXFER_THREADS") or min(MOST_USEFUL, core_count())


def one_numpy_thread() -> AbstractContextManager[object]:
    """For one message's small products. NumPy's threads would keep spinning, and slow the encoder's."""
    return _controller().limit(limits=1, user_api="blas")


_controller = cache(ThreadpoolController)


def _count(variable: str) -> int:
    value = os.environ.get(variable) or "0"
    if not value.isdecimal():
        raise UserError(f"The environment variable {variable} is {value!r}. Set it to a whole number, or unset it.")
    return int(value)
