"""Cues on the piezo buzzer, which every box has."""

from collections.abc import Iterable, Sequence

from firmware.output.tunes import DUTY_OF_VOLUME, LOUDEST, TUNES
from firmware.views import Cue, Voice
from hal.buzzer import Buzzer


class Sound:
    """The box's sound output, on the piezo alone. Speaker extends it for a sound card.

    The piezo cannot speak. Nothing here blocks. A volume is from 1 to 3.
    """

    def __init__(self, buzzer: Buzzer, voice: Voice = Voice.NO_SPEAKER) -> None:
        self._buzzer = buzzer
        self.voice = voice

    def play(self, cue: Cue, volume: int, *, protected: bool = False) -> None:
        """The next cue waits for a protected one, rather than cutting it off.

        Time-up is always protected, waits for nothing, and cuts off speech too.
        """
        self._play([cue], volume, protected or cue is Cue.TIME_UP)

    def test(self, cues: Iterable[Cue]) -> None:
        """One after another at full volume, for the self-test."""
        self._play(list(cues), LOUDEST, False)

    def say(self, sentences: Sequence[str], language: str, volume: int) -> None:
        """Drops whatever is still being said. Starts once the cues already played have ended."""

    def hush(self) -> None:
        """Drops whatever is still being said."""

    def rest(self, resting: bool) -> None:
        """Saves power while the panel is blank. A cue still sounds, if a little late."""
        self._buzzer.rest(resting)

    def close(self) -> None:
        """The piezo is closed by whoever opened it."""

    def _play(self, cues: Sequence[Cue], volume: int, protected: bool) -> None:
        tones = [tone for cue in cues for tone in TUNES[cue]]
        duty = DUTY_OF_VOLUME[volume]
        self._buzzer.play(tones, duty, protected=protected, urgent=Cue.TIME_UP in cues)
