"""The web server's process, and the pipes to it. It is started again if it dies or hangs."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgspec

import firmware
from firmware.base.errors import UserError
from firmware.phones.facts import Facts
from firmware.phones.protocol import ALIVE_S, LONGEST_LINE, MOST_ASKS_WAITING, Start

COMMAND = (sys.executable, "-P", "-m", "firmware.phones.web")
START_PATIENCE_S = 60  # importing a web server takes a Zero 2 W a while
RESTART_DELAY_S = 1
SILENCE_S = 4 * ALIVE_S  # after which it is taken to have hung

Message = dict[str, Any]
SendReply = Callable[[Message], None]

log = logging.getLogger("hatbox")


class WebProcess:
    """The web server, as a child process. `on_ask` gets each request, on a thread of its own."""

    def __init__(self, start: Start, on_ask: Callable[[Message, SendReply], None]) -> None:
        """Blocks until the server is listening, or raises UserError."""
        self._on_ask = on_ask
        self._closed = threading.Event()
        self._state: Facts | None = None
        self._child = _Child(start)
        self.port = self._child.port
        self._start: Start = {**start, "port": self.port}
        threading.Thread(target=self._listen, name="phones", daemon=True).start()

    def publish(self, state: Facts) -> None:
        """Never blocks. A server that is not keeping up gets only the latest."""
        if state != self._state:
            self._state = state
            self._child.send_state(state)

    def drain(self, patience_s: float) -> None:
        self._child.drain(patience_s)

    def close(self) -> None:
        self._closed.set()
        self._child.close()

    def _listen(self) -> None:
        while True:
            self._child.serve(self._on_ask)
            self._child.close()
            if not self._closed.is_set():
                log.warning("the phone page stopped; starting it again")
            if not self._restart():
                return

    def _restart(self) -> bool:
        while not self._closed.wait(RESTART_DELAY_S):
            with suppress(UserError):
                self._child = _Child(self._start)
                if self._closed.is_set():
                    self._child.close()
                elif self._state:
                    self._child.send_state(self._state)
                return True
        return False


class _Child:
    """One life of that process, and its pipes."""

    def __init__(self, start: Start) -> None:
        self._outbox: deque[Message] = deque()
        self._latest_state: Message | None = {"start": start}  # no state comes until it listens
        self._changed = threading.Condition()
        self._is_open = self._is_sending = True
        self._heard = threading.Event()
        self._room = threading.Semaphore(MOST_ASKS_WAITING)  # a flood waits in the pipe
        try:
            self._process = subprocess.Popen(
                COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_environment(),
                process_group=None
                if sys.platform == "win32"
                else 0,  # Ctrl-C is for the box, which then closes this
            )
        except OSError as error:
            raise UserError(f"The phone page would not start: {error.strerror}") from None
        threading.Thread(target=self._send_all, name="phones-out", daemon=True).start()
        impatience = threading.Timer(START_PATIENCE_S, self._process.kill)
        impatience.start()
        first = self._receive() or {}
        impatience.cancel()
        if "listening" not in first:
            self.close()
            where, cause = (
                f"{start['listen']} port {start['port']}",
                first.get("failed", "it crashed"),
            )
            raise UserError(f"The phone page would not start on {where}: {cause}")
        self.port = int(first["listening"])
        _lower_priority(self._process.pid)
        threading.Thread(target=self._watch, name="phones-watch", daemon=True).start()

    def serve(self, on_ask: Callable[[Message, SendReply], None]) -> None:
        """Returns when the server has died, or said something that makes no sense."""
        while message := self._receive():
            self._heard.set()
            if "ask" in message:
                self._room.acquire()
                on_ask(message, self._reply)
            elif "alive" not in message:
                return

    def send_state(self, state: Facts) -> None:
        with self._changed:
            self._latest_state = {"state": state}
            self._changed.notify_all()

    def drain(self, patience_s: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._is_sending or self._has_mail()), patience_s)

    def close(self) -> None:
        with self._changed:
            self._is_open = False
            self._changed.notify_all()
        self._heard.set()
        self._room.release()
        self._process.kill()  # it holds nothing that is not saved
        self._process.wait()

    def _watch(self) -> None:
        """A server that has fallen silent is killed, and is then replaced like any dead one."""
        while self._is_open and self._heard.wait(SILENCE_S):
            self._heard.clear()
        self._process.kill()

    def _reply(self, message: Message) -> None:
        with self._changed:
            self._outbox.append(message)
            self._changed.notify_all()

    def _receive(self) -> Message | None:
        pipe = _pipe(self._process.stdout)
        with suppress(OSError, ValueError, RecursionError):
            if isinstance(message := json.loads(pipe.readline(LONGEST_LINE)), dict):
                return message
        pipe.close()
        return None

    def _has_mail(self) -> bool:
        return bool(self._outbox or self._latest_state)

    def _send_all(self) -> None:
        with suppress(OSError), _pipe(self._process.stdin) as pipe:
            while message := self._next_to_send():
                pipe.write(json.dumps(msgspec.to_builtins(message)).encode() + b"\n")
                pipe.flush()
                if "reply" in message:
                    self._room.release()
        self._room.release()  # wakes `serve`, to find that the server has gone

    def _next_to_send(self) -> Message | None:
        with self._changed:
            self._is_sending = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._has_mail() or not self._is_open)
            self._is_sending = self._is_open
            if not self._is_open:
                return None
            # The state goes first, so that a page made after a reply is up to date.
            message, self._latest_state = self._latest_state, None
            return message or self._outbox.popleft()


def _pipe(pipe: IO[bytes] | None) -> IO[bytes]:
    assert pipe
    return pipe


def _environment() -> dict[str, str]:
    """It runs this very copy of the code, and cannot speak to systemd in the box's name."""
    home = str(Path(firmware.__file__).parents[1])
    inherited = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    search_path = filter(None, (home, inherited.get("PYTHONPATH")))
    return inherited | {
        "PYTHONPATH": os.pathsep.join(search_path),
        "SSL_CERT_FILE": os.devnull,  # aiohttp would load them all, though the server calls nobody
    }


def _lower_priority(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, 10)
