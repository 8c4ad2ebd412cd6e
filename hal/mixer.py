"""The real sound card, through SDL's mixer.

SDL feeds the card from a thread of its own, which needs the interpreter only when a sound ends. It
also plays silence between sounds, since an I2S amplifier pops whenever its clock stops.
"""

import os
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import cast

from hal.audio import SAMPLE_HZ, AlsaCard, Playing, find_alsa_card, slices

CARD_HZ = 2 * SAMPLE_HZ  # a MAX98357A cannot run at 22,050 Hz
# 23 ms. When a sound ends, pygame has SDL's thread wait for the interpreter, and the card runs dry
# if that takes over a period. A wait of 0.7 ms on a PC is 10 to 21 ms on a board 15 to 30 times
# slower. The price: the card holds two periods, so a sound starts within three.
PERIOD_SAMPLES = 1024
# pygame imports these if it finds them, for parts that are not used here: 19 MB, and slow to load.
_NEEDLESS = ("numpy", "pkg_resources", "pygame.font", "pygame.imageext")
_STDERR = 2


class Mixer:
    """A sound card that plays on the system's default output."""

    def __init__(self) -> None:
        self._is_open = False

    def open(self) -> None:
        with _stderr_hidden():  # ALSA would print a page about a missing card over the game
            self._start()

    def works(self) -> bool:
        return self._is_open

    def play(self, samples: bytes, gain: float) -> Playing:
        doubled = array("h")
        for part in slices(samples):
            twice = part * 2
            twice[0::2] = twice[1::2] = part
            doubled += twice
        sound = self._mixer.Sound(buffer=doubled)
        sound.set_volume(gain)
        sound.play()
        return cast(Playing, sound)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._mixer.quit()

    def _start(self) -> None:
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        try:
            with _not_found(_NEEDLESS):
                import pygame

            pygame.mixer.init(CARD_HZ, -16, 1, PERIOD_SAMPLES, allowedchanges=0)
        except (ImportError, RuntimeError) as error:  # pygame's own errors are of the latter kind
            raise OSError(str(error)) from None
        self._mixer, self._is_open = pygame.mixer, True


class AlsaMixer(Mixer):
    """A sound card that plays straight to one ALSA device, with no sound server to add delay."""

    def __init__(self, wanted: str, root: Path = Path("/")) -> None:
        super().__init__()
        self._wanted, self._root = wanted, root
        self._card: AlsaCard | None = None

    def open(self) -> None:
        self._card = find_alsa_card(self._wanted, self._root)
        os.environ.update(SDL_AUDIODRIVER="alsa", AUDIODEV=f"plughw:CARD={self._card.name}")
        self._start()

    def works(self) -> bool:
        # SDL plays on into nothing when a card is pulled out, so the kernel is asked.
        return super().works() and self._card is not None and self._card.is_in_use()


@contextmanager
def _not_found(modules: tuple[str, ...]) -> Iterator[None]:
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden, cast(ModuleType, None)))
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


@contextmanager
def _stderr_hidden() -> Iterator[None]:
    saved, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)
        os.close(nowhere)
