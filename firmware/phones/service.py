"""The phone page as the rest of the box sees it: off until it is wanted, and never needed."""

import socket
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from firmware.base.config import NetworkConfig
from firmware.base.errors import UserError
from firmware.base.options import Options
from firmware.base.page_address import LOOPBACK, PageAddress
from firmware.saves.store import Store
from firmware.text.language import _
from hal import network

if TYPE_CHECKING:
    from firmware.phones.web_process import Message, SendReply, WebProcess

# With this name and eight letters, the Wi-Fi code is small enough for the panel.
HOTSPOT_NAME = "Hatbox"
PASSWORD_LETTERS = "bcdfhjkmnprtuvwxy23479"  # none that look alike at nine pixels
PASSWORD_LENGTH = 8
PC_PORT = 8080
EVERYWHERE = "0.0.0.0"

_IN_USE, _PIN = "page_in_use", "host_pin"


class Phones:
    """The web server and the network that it is on. `radio` is None on a PC."""

    def __init__(
        self,
        options: Options,
        config: NetworkConfig,
        radio: network.Network | None,
        store: Store,
        on_ask: "Callable[[Message, SendReply], None]",
    ) -> None:
        self.radio = radio
        self.process: WebProcess | None = None
        self.address: PageAddress | None = None
        self._options = options
        self._config = config
        self._store = store
        self._on_ask = on_ask
        self._listen = options.listen or (EVERYWHERE if radio else LOOPBACK)
        # Only a run that is asked to be repeatable has a PIN that can be foreseen.
        self._chance = SystemRandom() if options.seed is None else Random(options.seed)
        self.was_in_use = bool(store.get(_IN_USE))  # when the box last stopped
        if self.was_in_use:
            store.put(_IN_USE, False)

    @property
    def pin(self) -> str:
        """Made when it is first wanted."""
        if not self._store.get(_PIN):
            self.change_pin()
        return str(self._store.get(_PIN))

    def change_pin(self) -> None:
        """Whoever gave the old one is signed out."""
        old = self._store.get(_PIN)
        while self._store.get(_PIN) == old:
            self._store.put(_PIN, f"{self._chance.randrange(10**6):06}")

    @property
    def has_radio(self) -> bool:
        return self.radio is not None

    def connecting(self, widely: bool | None) -> Callable[[], None]:
        """The job that starts the page and gets phones a way to it."""
        password = self.hotspot_password() if self.radio else ""
        self._store.put(_IN_USE, True)

        def connect() -> None:
            self.serve(everywhere=bool(widely) and not self.radio)
            self._join(password, widely)

        return connect

    def hotspot_password(self) -> str:
        """Made once for each box, so that a printed label stays true."""
        if self._config.open_hotspot:
            return ""
        if not self._store.get("hotspot_password"):
            letters = SystemRandom().choices(PASSWORD_LETTERS, k=PASSWORD_LENGTH)
            self._store.put("hotspot_password", "".join(letters))
        return str(self._store.get("hotspot_password"))

    def serve(self, everywhere: bool = False) -> None:
        """Starts the server, or starts it again if it is now to let phones in. Blocks."""
        options, port = self._options, self._options.port
        if everywhere and self._listen != EVERYWHERE:
            self._listen, port = EVERYWHERE, self.process.port if self.process else port
            self.close()
            self.process = self.address = None
        if self.process:
            return
        from firmware.phones.web_process import WebProcess  # kept out of start-up

        folder = str(options.state_dir) if options.state_dir else None

        def start(port: int) -> WebProcess:
            return WebProcess(
                {"listen": self._listen, "port": port, "state_dir": folder},
                self._on_ask,
            )

        if port is not None or self.radio:
            self.process = start(self._config.port if port is None else port)
        else:
            try:
                self.process = start(PC_PORT)
            except UserError:  # something else on this PC has it
                self.process = start(0)
        if not self.radio:
            self.address = PageAddress(
                network.Connection(_own_address(self._listen), False, "", ""), self.process.port
            )

    def _join(self, password: str, hotspot: bool | None) -> None:
        """None keeps the network that it is on, if there is one."""
        if not self.radio or not self.process:
            return
        try:
            found = None
            if not hotspot:
                found = self.radio.current() if hotspot is None else self.radio.leave_hotspot()
            found = found or self.radio.raise_hotspot(HOTSPOT_NAME, password, self._config.channel)
        except network.NetworkError as error:
            self.address = None
            raise UserError(_(str(error))) from None
        self.address = PageAddress(found, self.process.port)

    def close(self) -> None:
        if self.process:
            self.process.close()


def _own_address(listen: str) -> str:
    if listen not in (EVERYWHERE, "::"):
        return listen
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((network.HOTSPOT_ADDRESS, 9))  # sends nothing: it only looks up the route
        return str(probe.getsockname()[0])
    return LOOPBACK
