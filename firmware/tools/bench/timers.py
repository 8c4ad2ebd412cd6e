"""How late the buzzer is, and how often the box wakes up when it has nothing to do."""

import resource
import socket
import tempfile
import threading
import time
from random import Random
from typing import NamedTuple

from firmware.base.config import Config
from firmware.base.options import Options
from firmware.output.tunes import TUNES
from firmware.screens.turn import CARD_LOCKOUT_NS
from firmware.tools.bench.live import PATIENCE_S, LiveBox
from firmware.views import Cue
from hal.buttons import Button
from hal.clock import MS, SECOND
from hal.wiring import DisplayWiring, Wiring

TURNS = 21
TUNE_S = 1.25
IDLE_S = 10
I2C_NS_PER_BYTE = 9 * SECOND / 100_000


class Lateness(NamedTuple):
    """Measurements of how late the buzzer sounded, and of how late a plain sleep woke."""

    buzzer_ns: list[int]
    bare_wait_ns: list[int]


def buzzer() -> Lateness:
    """Green is pressed as fast as it is taken, the last press at a random time before the end."""
    found, luck = Lateness([], []), Random(1)
    with LiveBox(Options("celebrities")) as live:
        for _ in range(TURNS):
            length_ns = CARD_LOCKOUT_NS + luck.randrange(CARD_LOCKOUT_NS)
            found.buzzer_ns.append(_press_to_the_end(live, length_ns)[0])
            due_ns = live.now_ns() + CARD_LOCKOUT_NS
            threading.Event().wait((due_ns - live.now_ns()) / SECOND)
            found.bare_wait_ns.append(live.now_ns() - due_ns)
    return found


def slow_panel() -> tuple[list[int], int]:
    """On I2C at 100 kHz: the buzzer's lateness, and how many presses were lost."""
    config = Config(Wiring(DisplayWiring("ssd1306", "i2c")))
    with LiveBox(Options("celebrities"), config, None, I2C_NS_PER_BYTE) as live:
        # The last press leaves the bus busy at the deadline.
        turns = [_press_to_the_end(live, 4 * CARD_LOCKOUT_NS + 50 * MS) for _ in range(3)]
    return [late_ns for late_ns, _ in turns], sum(lost for _, lost in turns)


def idle_wakeups_per_s() -> float:
    """At hand-off, with a watchdog to feed as under systemd."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        environment = {"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "15000000"}
        with LiveBox(Options("celebrities"), environment=environment) as live:
            time.sleep(0.2)
            live.tap(Button.CORRECT)
            time.sleep(1)
            saved = threading.Event()
            live.do(lambda _: live.store.once_saved(saved.set))
            saved.wait(PATIENCE_S)
            time.sleep(0.1)
            before = _switches_of_other_threads()
            time.sleep(IDLE_S)
            assert live.screen == "handoff"
            return (_switches_of_other_threads() - before) / IDLE_S


def _press_to_the_end(live: LiveBox, length_ns: int) -> tuple[int, int]:
    """How late the time-up tone was, even if it were early, and how many presses were lost."""
    pin, changes = live.board.buzzer_pin, []
    pin.watcher = lambda: changes.append((live.now_ns(), pin.frequency))
    deadline_ns, presses = live.start_turn(length_ns), 0
    while max(live.open_ns, live.now_ns()) < deadline_ns - MS:
        down_ns, _up_ns = live.tap(Button.CORRECT)
        if down_ns < deadline_ns:
            presses += 1
    live.sleep_until(deadline_ns + CARD_LOCKOUT_NS)
    live.do(lambda _: None)
    first_tone = TUNES[Cue.TIME_UP][0].hz
    late_ns = next(at_ns for at_ns, hz in changes if hz == first_tone) - deadline_ns
    time.sleep(TUNE_S - CARD_LOCKOUT_NS / SECOND)
    return late_ns, presses - live.cards_guessed


def _switches_of_other_threads() -> int:
    whole, own = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_THREAD))
    return whole.ru_nvcsw - own.ru_nvcsw
