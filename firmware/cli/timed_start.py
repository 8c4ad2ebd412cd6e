"""For the benchmark: one start of the real command, on a fake board. Prints its milestones.

It imports nothing early that the command itself would not.
"""

# ruff: noqa: E402

import gc

gc.disable()  # as the command does, before it imports these

import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from firmware.base import paths
from firmware.base.config import Config
from firmware.cli import main as cli
from firmware.cli import play
from hal.buttons import Button
from hal.clock import Clock
from hal.fakes.board import FakeBoard
from hal.watchdog import Supervisor
from hal.wiring import PANELS

FRAME_BYTES = 8192
TAP_S = 0.3
PATIENCE_S = 60
FOLDER, GOAL, *ARGUMENTS = sys.argv[1:]  # the goal is "title", "turn" or "party"


class Probe:
    """Sees the box only as the panel and systemd do, and plays it by its pins."""

    def __init__(self) -> None:
        self._first_frame_ns = self._ready_ns = 0
        self._on_screen = threading.Condition()
        self._screen = ""

    def open_board(self, config: Config, clock: Clock, on_pi: bool) -> FakeBoard:
        self._board = FakeBoard(config.wiring, clock)
        if GOAL == "party":
            from hal.mixer import Mixer

            os.environ["SDL_AUDIODRIVER"] = "dummy"
            self._board.sound_card = Mixer()
        self._board.wire.receiver = self._on_bytes
        return self._board

    def ready(self) -> None:
        """The press is answered by its click."""
        self._board.buzzer_pin.watcher = self._on_sound
        self._board.set_button(Button.CORRECT, True)
        threading.Thread(target=self._play, daemon=True).start()

    def status(self, text: str) -> None:
        with self._on_screen:
            self._screen = text.partition(":")[0]
            self._on_screen.notify()

    def _on_bytes(self, data: Sequence[int], is_data: bool) -> None:
        if not self._first_frame_ns and self._board.wire.bytes_sent > FRAME_BYTES:
            self._first_frame_ns = time.monotonic_ns()

    def _on_sound(self) -> None:
        from firmware.output.tunes import TUNES
        from firmware.views import Cue

        if not self._ready_ns and self._board.buzzer_pin.frequency == TUNES[Cue.CLICK][0].hz:
            self._ready_ns = time.monotonic_ns()

    def _play(self) -> None:
        """Taps green into a turn, or only as far as the first screen that answers."""
        if GOAL == "party":
            _draw_a_code()
            print("listening", flush=True)
            sys.stdin.readline()  # the phones are connected
        self._wait_for_another("title", PATIENCE_S if GOAL == "title" else TAP_S)
        while GOAL != "title" and self._screen != "turn":
            self._board.set_button(Button.CORRECT, False)
            time.sleep(TAP_S)
            screen = self._screen
            self._board.set_button(Button.CORRECT, True)
            self._wait_for_another(screen, PATIENCE_S if screen == "countdown" else 1)
        resident_pages = Path("/proc/self/statm").read_text().split()[1]
        print(self._first_frame_ns, self._ready_ns, resident_pages, flush=True)
        if GOAL != "party":  # which is ended once its phones have gone
            os.kill(os.getpid(), signal.SIGTERM)

    def _wait_for_another(self, screen: str, patience_s: float) -> None:
        with self._on_screen:
            self._on_screen.wait_for(lambda: self._screen not in ("", screen), patience_s)


def _draw_a_code() -> None:
    """As the phones would have joined by. What makes one stays in memory."""
    from firmware.output.draw.render import render
    from firmware.views import NO_BUTTONS, Code, Scene

    render(Scene(Code("http://hatbox.local", (), NO_BUTTONS)), PANELS["ssd1322"])


if __name__ == "__main__":
    probe = Probe()
    paths.BOOT_CONFIG = Path(FOLDER).with_name("config.toml")
    paths.BOOT_DECKS = Path(FOLDER).with_name("decks")
    vars(play).update(is_raspberry_pi=lambda: True, _open_board=probe.open_board)
    for name in ("ready", "status"):
        setattr(Supervisor, name, getattr(probe, name))
    os.environ["HATBOX_STATE_DIR"] = FOLDER
    sys.exit(cli.main(ARGUMENTS))
