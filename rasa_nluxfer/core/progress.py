"""Keeps a long loop's reports few."""

import time

REPORT_SECONDS = 10


class Pacer:
    def __init__(self, at_once: bool = True) -> None:
        """`at_once` makes the first report due without a wait."""
        self._reported = float("-inf") if at_once else time.monotonic()

    def is_due(self) -> bool:
        if due := time.monotonic() - self._reported > REPORT_SECONDS:
            self._reported = time.monotonic()
        return due
