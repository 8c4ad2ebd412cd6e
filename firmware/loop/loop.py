"""The one thread that owns the state. It sleeps until there is input or something falls due."""

import gc
import sys
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeAlias

from firmware.loop.gestures import Gestures
from firmware.loop.heartbeat import Heartbeat
from firmware.loop.housekeeping import Housekeeping
from firmware.loop.navigator import Navigator
from firmware.loop.presenter import Presenter
from firmware.loop.recovery import Recovery
from firmware.screens.base import Call, Go, Place
from hal.buttons import Edge
from hal.clock import MS, OVERSLEEP_NS, SECOND, Clock, earliest
from hal.display.oled import DisplayError

# Saving and drawing ahead wait this long after a frame, or they would fight it for the interpreter.
HOUSEKEEPING_DELAY_NS = 20 * MS
# How long a woken thread waits for a busy one to hand over the interpreter: 5 ms by default.
# The wait starts again whenever that one lets go and snatches it back, as it does all through
# drawing, so it must be shorter than the gaps between those moments.
HAND_OVER_S = 0.00005


class Key(NamedTuple):
    """A character typed on the keyboard."""

    character: str


class Press(NamedTuple):
    """Something that a player did with a PC's arrows or mouse."""

    call: Call


Errand: TypeAlias = "Key | Press | Exception | Call"
Message: TypeAlias = "Edge | Errand"
Inbox: TypeAlias = "SimpleQueue[Message]"


class Loop:
    """The event loop: it takes input, runs timers, and shows the result."""

    def __init__(
        self,
        clock: Clock,
        inbox: Inbox,
        gestures: Gestures,
        navigator: Navigator,
        presenter: Presenter,
        housekeeping: Housekeeping,
        recovery: Recovery,
        heartbeat: Heartbeat,
    ) -> None:
        self._clock = clock
        self._inbox = inbox
        self._gestures = gestures
        self._navigator = navigator
        self._presenter = presenter
        self._housekeeping = housekeeping
        self._recovery = recovery
        self._heartbeat = heartbeat
        self._restart_at: Place | None = Go.HOME
        self._housekeeping_ns: int | None = None
        self._waiting: deque[Errand] = deque()
        self._stepped_ns = 0
        self.running = True

    def start_at(self, place: Place) -> None:
        self._restart_at = place

    def post(self, call: Call) -> None:
        """Has it run on the loop. Safe from any thread."""
        self._inbox.put(call)

    def press(self, call: Call) -> None:
        """Like `post`, for what a player did: it wakes the panel and heeds a lockout."""
        self._inbox.put(Press(call))

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self.running = False
        self._inbox.put(lambda _: None)

    def run(self) -> None:
        sys.setswitchinterval(HAND_OVER_S)
        self.step()
        self._heartbeat.ready()
        while self.running:
            # Collecting cycles stops every thread for longer than any step, so it awaits a break.
            (gc.disable if self._navigator.screen.is_timed else gc.enable)()
            self.step(self._wait())
        gc.enable()

    def step(self, first: "Message | None" = None) -> None:
        self._stepped_ns = now_ns = self._clock.now_ns()
        try:
            self._decide(first, now_ns)
            self._show(now_ns)
        except Exception as error:
            self._recovery.crashed(error)
            self._restart_at = Go.HOME
        else:
            self._recovery.stepped()

    def due_ns(self) -> int | None:
        """Reckoned from the last step, so that nothing which has fallen due since is missed."""
        since_ns = self._stepped_ns
        if self._restart_at or self._waiting or not self._inbox.empty():
            return since_ns
        return earliest(
            self._gestures.due_ns,
            self._navigator.due_ns(since_ns),
            self._presenter.due_ns(since_ns),
            self._housekeeping.due_ns(since_ns),
            self._heartbeat.due_ns,
            self._housekeeping_ns,
        )

    def await_message(self) -> None:
        """For a clock that stands still: blocks until another thread has something to say."""
        self.step(None if self._waiting else self._inbox.get())

    def catch_up(self) -> None:
        """Does the housekeeping now, rather than in a moment."""
        self._housekeeping_ns = self._clock.now_ns()
        self.step()

    def _wait(self) -> "Message | None":
        due_ns = self.due_ns()
        if due_ns is None:
            return self._inbox.get()
        while (left_ns := due_ns - self._clock.now_ns()) > 0:
            with suppress(Empty):
                return self._inbox.get(timeout=max(left_ns - OVERSLEEP_NS, 0) / SECOND)
        return None

    def _decide(self, first: "Message | None", now_ns: int) -> None:
        navigator = self._navigator
        if place := self._restart_at:
            self._restart_at = None
            navigator.call(lambda _: place, now_ns)
        navigator.run_timers(now_ns)  # first, so that nothing delays the buzzer
        messages = [first] if first else []
        messages += [self._inbox.get() for _ in range(self._inbox.qsize())]
        for message in messages:
            if isinstance(message, Edge):
                self._gestures.feed(message, now_ns)
            else:
                self._waiting.append(message)
        for gesture in self._gestures.take(now_ns):
            navigator.handle(gesture, now_ns)
        if self._waiting:  # one to a step, so that a press never queues behind a crowd of phones
            self._take(self._waiting.popleft(), now_ns)

    def _take(self, message: Errand, now_ns: int) -> None:
        navigator = self._navigator
        if isinstance(message, DisplayError):
            self._presenter.retry_soon(now_ns)
            navigator.display_failed(str(message), now_ns)
        elif isinstance(message, Exception):
            raise message  # from drawing, which is recovered from like any crash here
        elif isinstance(message, Key):
            navigator.type(message.character, now_ns)
        elif isinstance(message, Press):
            navigator.press(message.call, now_ns)
        else:
            navigator.call(message, now_ns)

    def _show(self, now_ns: int) -> None:
        navigator = self._navigator
        frame_is_out = self._presenter.show(navigator.screen, navigator.wakefulness(now_ns), now_ns)
        if self._housekeeping_ns is None and (frame_is_out or self._gestures.is_settling):
            self._housekeeping_ns = now_ns + HOUSEKEEPING_DELAY_NS
        if self._housekeeping_ns is None or self._housekeeping_ns <= now_ns:
            self._housekeeping_ns = None
            self._housekeeping.do(navigator.screen, now_ns)
            self._heartbeat.report(navigator.screen.status)
        self._heartbeat.beat(now_ns)
