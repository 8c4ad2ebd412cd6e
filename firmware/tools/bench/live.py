"""A box running in real time on mock pins and a counting bus, with probes attached."""

import gc
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, Self

from PIL import Image

from firmware.app import Platform, build
from firmware.base.config import Config
from firmware.base.errors import UserError
from firmware.base.options import Options
from firmware.base.workers import ThreadWorker
from firmware.commands import ChangeSettings, SetPlayerCount
from firmware.evening.stopwatch import Stopwatch
from firmware.screens import lobby
from firmware.screens.base import Call, Go, Next, Screen
from firmware.screens.turn import TurnScreen
from firmware.tools.bench.crowd import PHONES
from firmware.views import Gesture, Scene, View
from game import referee
from game.events import Outcome
from hal.audio import SoundCard
from hal.buttons import Button
from hal.clock import OVERSLEEP_NS, SECOND, SystemClock
from hal.display.oled import Oled
from hal.fakes.board import FakeBoard

PATIENCE_S = 60
TAP_S = 0.06


class TimedFrame(NamedTuple):
    """One frame sent to the panel, with its timings."""

    scene: Scene
    began_ns: int
    last_byte_ns: int
    bus_ns: int  # that its bytes alone take


class TimedStep(NamedTuple):
    """One step of the loop, with the CPU time that it took."""

    cpu_ns: int
    screens: tuple[str, str]  # before and after


class Answer(NamedTuple):
    """The frame that answered one press, with the times that led up to it."""

    edge_ns: int  # the one that decides it
    taken_ns: int
    frame: TimedFrame


class SkippingClock(SystemClock):
    """A real-time clock that can jump over the waits between turns."""

    def __init__(self) -> None:
        self.skipped_ns = 0
        self.now_ns = lambda: time.monotonic_ns() + self.skipped_ns


class LiveBox:
    """A box that runs in real time on mock pins, and records the timings of what it does."""

    def __init__(
        self,
        options: Options,
        config: Config = Config(),  # noqa: B008 - immutable
        environment: Mapping[str, str] | None = None,
        ns_per_byte: float = 0,
        sound_card: SoundCard | None = None,
    ) -> None:
        self._exits = exits = ExitStack()
        self._ns_per_byte = ns_per_byte
        self._last_byte_ns = self._bus_ns = 0
        self._clock = clock = SkippingClock()
        self.now_ns = clock.now_ns
        self.frames: list[TimedFrame] = []
        self.steps: list[TimedStep] = []
        self.posts_taken = 0
        self._gestures: list[tuple[int, Scene | None]] = []  # when, and what was up
        self.board = FakeBoard(config.wiring, clock, sound_card)
        self.board.wire.receiver = self._on_bytes
        exits.callback(self.board.close)
        self._oled = Oled(config.wiring.display, self.board.open_bus)
        self.prepare, self.heal, self.close = self._oled.prepare, self._oled.heal, self._oled.close
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory()))
        platform = Platform(self.board, self, clock, ThreadWorker, environment or {})
        self.app = build(platform, config, options._replace(state_dir=folder, seed=1), exits)
        self.store, self._session = self.app.store, self.app.session
        self._attach_probes()
        gc.freeze()  # as the real command does
        exits.callback(gc.unfreeze)
        thread = threading.Thread(target=self.app.loop.run, name="loop")
        thread.start()
        assert thread.ident
        self.loop_cpu_ns = partial(time.clock_gettime_ns, time.pthread_getcpuclockid(thread.ident))
        exits.callback(thread.join)
        exits.callback(self.app.loop.stop)
        self.do(lambda _: None)
        self.steps.clear()  # those were part of starting up

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._exits.close()

    @property
    def screen(self) -> str:
        return self.app.navigator.screen.name

    @property
    def open_ns(self) -> int:
        """When the screen will next take a press."""
        return self.app.navigator.screen.open_ns

    @property
    def view(self) -> View | None:
        scene = self.app.panel.scene
        return scene.view if scene else None

    @property
    def cards_guessed(self) -> int:
        return sum(play.outcome is Outcome.GUESSED for play in self._session.game.turn.plays)

    @property
    def port(self) -> int:
        assert self.app.phones.process
        return self.app.phones.process.port

    def show(self, picture: Image.Image, brightness: int) -> None:
        began_ns, self._bus_ns = self.now_ns(), 0
        self._oled.show(picture, brightness)
        self.frames.append(TimedFrame(self._drawing(), began_ns, self._last_byte_ns, self._bus_ns))

    def do(self, call: Call) -> None:
        """Returns once the loop has gone wherever the call says."""
        done: SimpleQueue[None] = SimpleQueue()
        for each in (call, lambda _: None):
            self.app.loop.post(each)
            self.app.loop.post(lambda _: done.put(None))
            done.get(timeout=PATIENCE_S)

    def skip(self, duration_ns: int) -> None:
        self._clock.skipped_ns += duration_ns
        self.do(lambda _: None)

    def sleep_until(self, at_ns: int) -> None:
        time.sleep(max(at_ns - self.now_ns(), 0) / SECOND)

    def start_turn(self, length_ns: int) -> int:
        """In a new game with the same cards, and with no countdown. Returns the deadline."""
        session = self._session

        def begin(_screen: Screen) -> Next:
            session.begin(session.game.setup._replace(turn_ns=length_ns))
            session.play(referee.start_turn(session.game, 0))
            session.turn_clock = Stopwatch(length_ns)
            return TurnScreen(session)

        self.do(begin)
        return session.turn_clock.deadline_ns or 0

    def forget_layouts(self) -> None:
        """As on a slow board, where a turn may begin before the hat has been laid out."""
        self.do(lambda _: self.app.panel._frames._layouts.replace_hat((), False))

    def open_lobby(self) -> None:
        """For a guest at each of the crowd's phones to write names."""

        def begin(_screen: Screen) -> Next:
            self.app.controls.send(SetPlayerCount(PHONES), ChangeSettings({"source": "write"}))
            return lobby.begin(self.app.controls, self.app.dealer, Go.HOME)

        self.do(begin)
        while self.screen != "lobby":
            time.sleep(TAP_S)

    def tap(self, button: Button, down_s: float = TAP_S) -> tuple[int, int]:
        """As soon as the screen will take it. Returns when it went down and came up."""
        self.sleep_until(self.open_ns)
        self.board.set_button(button, True, down_ns := self.now_ns())
        time.sleep(down_s)
        self.board.set_button(button, False, up_ns := self.now_ns())
        return down_ns, up_ns

    def answer(self, button: Button, *, on_release: bool = False) -> Answer:
        """Taps, and waits for the first frame to be ordered after the tap was taken."""
        down_ns, up_ns = self.tap(button)
        edge_ns = up_ns if on_release else down_ns
        while self.now_ns() < edge_ns + PATIENCE_S * SECOND:
            time.sleep(TAP_S)
            for taken_ns, before in [each for each in self._gestures if each[0] >= edge_ns][:1]:
                for frame in self.frames:
                    if frame.began_ns >= taken_ns and frame.scene is not before:
                        return Answer(edge_ns, taken_ns, frame)
        raise UserError("the benchmark's box has stopped answering")

    def _drawing(self) -> Scene:
        shown = self.app.panel._frames.shown
        assert shown
        return shown.order.scene

    def _attach_probes(self) -> None:
        loop, navigator, controls = self.app.loop, self.app.navigator, self.app.controls
        step, handle = loop.step, navigator.handle
        screen, hat = self.screen, controls.party.hat

        def timed_step(*message: Any) -> None:
            """Its own work comes after the step, where it delays no press and no buzzer."""
            nonlocal screen, hat
            began_ns = time.thread_time_ns()
            step(*message)
            self.steps.append(TimedStep(time.thread_time_ns() - began_ns, (screen, self.screen)))
            if controls.party.hat != hat:
                self.posts_taken += 1
            screen, hat = self.screen, controls.party.hat

        def noted(gesture: Gesture, now_ns: int) -> None:
            self._gestures.append((self.now_ns(), self.app.panel.scene))
            handle(gesture, now_ns)

        vars(loop).update(step=timed_step)
        vars(navigator).update(handle=noted)

    def _on_bytes(self, data: Sequence[int], is_data: bool) -> None:
        """Blocks as the kernel would, for as long as the bytes take."""
        taking_ns = round(len(data) * self._ns_per_byte)
        self._bus_ns += taking_ns
        self._last_byte_ns = self.now_ns() + taking_ns
        if taking_ns > OVERSLEEP_NS:
            self.sleep_until(self._last_byte_ns - OVERSLEEP_NS)
        while self.now_ns() < self._last_byte_ns:
            pass
