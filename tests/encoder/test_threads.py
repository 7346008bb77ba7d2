import joblib
import numpy  # noqa: F401 (its BLAS must be loaded)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from rasa_nluxfer.core import threads
from rasa_nluxfer.core.errors import UserError


@pytest.mark.parametrize(
    ("own", "workers", "expected"), [("", "", (16, 4)), ("", "8", (2, 2)), ("", "32", (1, 1)), ("6", "8", (6, 6))]
)
def test_workers_share_the_cores(monkeypatch, own, workers, expected):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 16)
    monkeypatch.setenv("NLUXFER_THREADS", own)
    monkeypatch.setenv("SANIC_WORKERS", workers)
    assert (threads.core_count(), threads.thread_count()) == expected


def test_a_count_that_is_no_number_is_refused(monkeypatch):
    monkeypatch.setenv("NLUXFER_THREADS", "many")
    with pytest.raises(UserError, match="NLUXFER_THREADS is 'many'"):
        threads.thread_count()


def test_numpy_gets_its_threads_back():
    def counts():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    threads._libraries.cache_clear()
    with threadpool_limits(2, "blas"):
        with threads.one_numpy_thread():
            assert counts() == {1}
        assert counts() == {2}
