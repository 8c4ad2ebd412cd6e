"""Monotonic time in integer nanoseconds, real or jumped by hand."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Protocol

MS = 1_000_000
SECOND = 1_000 * MS
# A sleep ends about this late, so a wait that must be punctual sleeps less and polls for the rest.
OVERSLEEP_NS = MS // 5


class Alarm(Protocol):
    """A timer that calls a function at a set time."""

    def set(self, at_ns: int | None) -> None:
        """Rings once, at that time. Replaces the earlier setting; None cancels it."""

    def close(self) -> None: ...


class Clock(Protocol):
    """A source of monotonic time and of alarms."""

    def now_ns(self) -> int: ...

    def alarm(self, ring: Callable[[], None]) -> Alarm: ...


def earliest(*times_ns: int | None) -> int | None:
    return min([each for each in times_ns if each is not None], default=None)


class SystemClock:
    """The clock that keeps real time."""

    def __init__(self) -> None:
        # On Linux this is the clock that the kernel stamps pin edges with. On Windows it moves
        # in steps of 16 ms.
        self.now_ns = time.perf_counter_ns if sys.platform == "win32" else time.monotonic_ns

    def alarm(self, ring: Callable[[], None]) -> Alarm:
        return _ThreadAlarm(self.now_ns, ring)


class _ThreadAlarm:
    """An alarm that waits in real time, on a thread of its own."""

    def __init__(self, now_ns: Callable[[], int], ring: Callable[[], None]) -> None:
        self._now_ns = now_ns
        self._ring = ring
        self._at_ns: int | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="alarm", daemon=True)
        self._thread.start()

    def set(self, at_ns: int | None) -> None:
        with self._changed:
            self._at_ns = at_ns
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        while self._wait():
            self._ring()

    def _wait(self) -> bool:
        with self._changed:
            while not self._closed:
                if self._at_ns is None:
                    self._changed.wait()
                elif (wait_ns := self._at_ns - self._now_ns()) > 0:
                    self._changed.wait(wait_ns / SECOND)
                else:
                    self._at_ns = None
                    return True
        return False


class VirtualClock:
    """A clock that stands still until it is told to move, and rings its alarms on the way."""

    def __init__(self) -> None:
        self._now_ns = 0
        self._rings: dict[Callable[[], None], int] = {}

    def now_ns(self) -> int:
        return self._now_ns

    def alarm(self, ring: Callable[[], None]) -> Alarm:
        return _VirtualAlarm(self._rings, ring)

    def advance_to(self, target_ns: int) -> None:
        while self._rings and min(self._rings.values()) <= target_ns:
            ring = min(self._rings, key=self._rings.__getitem__)
            self._now_ns = max(self._now_ns, self._rings.pop(ring))
            ring()
        self._now_ns = max(self._now_ns, target_ns)


class _VirtualAlarm:
    """An alarm on the virtual clock."""

    def __init__(self, rings: dict[Callable[[], None], int], ring: Callable[[], None]) -> None:
        self._rings = rings
        self._ring = ring

    def set(self, at_ns: int | None) -> None:
        self._rings.pop(self._ring, None)
        if at_ns is not None:
            self._rings[self._ring] = at_ns

    def close(self) -> None:
        self.set(None)
