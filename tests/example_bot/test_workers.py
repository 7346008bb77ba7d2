"""A small run of benchmarks/workers.py."""

import shutil

import pytest

from benchmarks.workers import measure


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("redis-server") and shutil.which("pgrep")), reason="needs Redis and pgrep")
def test_two_workers_share_conversations_through_redis(project, server):
    found = measure(project.folder, conversations=20, messages=150)
    assert found["booked"] and found["yes_sent_twice"] and "worker_2" in found["samples"][-1]
    assert not any(found[fault] for fault in ("wrong_language", "unanswered", "lost", "doubled", "pins_in_redis")), (
        found
    )
