"""Start-up time and memory, against a process that only imports the libraries."""

import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from random import Random
from select import select
from statistics import median
from typing import NamedTuple

from firmware.base.errors import UserError
from firmware.base.options import Options
from firmware.saves.files import FILE_NAME
from firmware.screens.base import Go
from firmware.tools.bench import memory
from firmware.tools.bench.crowd import crowd_at
from firmware.tools.bench.live import PATIENCE_S
from firmware.tools.bench.memory import Memory
from firmware.tools.demo import play_to_the_end
from firmware.tools.rig import Rig

STARTS = 21
STORED_GAMES = 1000
SAMPLE_S = 0.003  # the voice's process lives for about 20 ms
LOOPBACK = "127.0.0.1"

_IMPORTS_ONLY = (
    "import gpiozero, luma.oled.device, PIL.ImageFont, time; now = time.monotonic_ns();"
    " print(now, now, open('/proc/self/statm').read().split()[1])"
)

Environment = Mapping[str, str] | None


class StartCost(NamedTuple):
    """The time and memory that one start of a program takes."""

    first_frame_ns: float
    ready_ns: float
    resident_pages: float


class StartCosts(NamedTuple):
    """The cost of each kind of start that the benchmark measures."""

    baseline: StartCost
    fresh: StartCost
    with_many_games: StartCost
    party: Memory  # at its peak


def measure() -> StartCosts:
    """Times are medians, the three kinds taking turns. Memory is read once, in a turn."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # With bytecode, as the installer leaves it, even where Python may not write by the source.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": name}
        _store_games(folder / "stored" / "state")
        kinds: list[Callable[[str], StartCost]] = [
            lambda _goal: _start([sys.executable, "-c", _IMPORTS_ONLY], environment),
            lambda goal: start_box(folder / "fresh", goal, environment),
            lambda goal: start_box(folder / "stored", goal, environment),
        ]
        # The first start of each compiles bytecode and makes the database; it is left out.
        _, *rounds = ([start("title") for start in kinds] for _ in range(STARTS + 1))
        baseline, fresh, stored = (
            StartCost(
                median(each.first_frame_ns for each in starts),
                median(each.ready_ns for each in starts),
                start("turn").resident_pages,
            )
            for start, starts in zip(kinds, zip(*rounds, strict=True), strict=True)
        )
        _, party = (_party(folder / each, environment) for each in ("compiling", "party"))
        return StartCosts(baseline, fresh, stored, party)


def start_box(folder: Path, goal: str, environment: Environment = None) -> StartCost:
    return _start(_boot(folder, goal), environment)


def _boot(folder: Path, goal: str) -> list[str]:
    folder.mkdir(exist_ok=True)
    (folder / "config.toml").write_text('[display]\npanel = "ssd1322"\n')
    return [sys.executable, "-m", "firmware.cli.timed_start", str(folder / "state"), goal]


def _start(command: list[str], environment: Environment) -> StartCost:
    began_ns = time.monotonic_ns()
    output = subprocess.check_output(command, env=environment, timeout=PATIENCE_S)
    first_frame_ns, ready_ns, pages = map(int, output.split())
    if not began_ns < first_frame_ns <= ready_ns:
        raise UserError("the benchmark's box did not answer its first press")
    return StartCost(first_frame_ns - began_ns, ready_ns - began_ns, pages)


def _party(folder: Path, environment: Environment) -> Memory:
    """With a speaker, the voice and a crowd of phones, from the title into a turn."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    command = [*_boot(folder, "party"), "--listen", LOOPBACK, "--port", str(port)]
    most = Memory([], 0)
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as box:
        assert box.stdin and box.stdout
        try:
            box.stdout.readline()
            with crowd_at(port):
                print(file=box.stdin, flush=True)
                give_up = time.monotonic() + PATIENCE_S
                while not select([box.stdout], [], [], SAMPLE_S)[0]:
                    if time.monotonic() > give_up:
                        raise UserError("the benchmark's box never reached a turn")
                    processes = memory.family(box.pid)
                    if sum(processes.values()) > sum(most.by_process):
                        most = max(most, memory.of(processes), key=lambda each: each.total)
        finally:
            box.terminate()
    return most


def _store_games(folder: Path) -> None:
    """One is played, and the rest are copies of it."""
    with Rig(Options("monikers", seed=1, state_dir=folder)) as rig:
        play_to_the_end(rig, Random(1), lambda _: None)
        rig.call(lambda _: Go.QUESTIONS)
    copies = (
        "INSERT INTO games SELECT ?, started, setup FROM games WHERE number = 1",
        "INSERT INTO events SELECT ?, sequence, event FROM events WHERE game = 1",
        "INSERT INTO checkpoints SELECT ?, stage, NULL, NULL FROM checkpoints WHERE game = 1",
    )
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        for copy in copies:
            database.executemany(copy, ([number] for number in range(2, STORED_GAMES + 1)))
