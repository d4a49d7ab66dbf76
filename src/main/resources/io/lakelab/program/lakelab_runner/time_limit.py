"""Interrupts a cell that overruns its time."""

import signal
from collections.abc import Callable

AGAIN_AFTER_SECONDS = 0.5


class OutOfTime(KeyboardInterrupt):
    """What a notebook's stop button raises. Py4J gives up its call for it."""


class TimeLimit:
    """Interrupts again and again, since the code may catch the interruption."""

    def __init__(self, on_first_ring: Callable[[], None]) -> None:
        self.has_rung = False
        self._running = False
        self._on_first_ring = on_first_ring

    def start(self, seconds: float) -> None:
        self.has_rung = False
        signal.signal(signal.SIGALRM, self._ring)
        self.resume(seconds)

    def resume(self, seconds: float) -> None:
        self._running = True
        signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.001), AGAIN_AFTER_SECONDS)

    def stop(self) -> None:
        self._running = False
        signal.setitimer(signal.ITIMER_REAL, 0)

    def run_out(self) -> None:
        if not self.has_rung:
            self.has_rung = True
            self._on_first_ring()
        raise OutOfTime

    def _ring(self, number: int, frame: object) -> None:
        if self._running:
            self.run_out()
