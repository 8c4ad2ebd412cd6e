"""Everything that tells the table something just happened: a sound, a word, a flash, a note."""

from collections import deque
from collections.abc import Callable, Sequence

from firmware.output.piezo import Sound
from firmware.output.tunes import LOUDEST
from firmware.settings import Settings
from firmware.text.language import ENGLISH
from firmware.views import Cue, Voice
from hal.buttons import Button
from hal.clock import MS, SECOND, Clock, earliest

NOTE_NS = 2 * SECOND
BLINK_NS = 125 * MS

_ALL = frozenset(Button)
# With the sound off: which lamps blink, how often, and whether the panel flashes with them.
_STAND_INS = {
    Cue.CORRECT: (frozenset([Button.CORRECT]), 1, True),
    Cue.SKIP: (frozenset([Button.SKIP]), 1, True),
    Cue.FOUL: (frozenset([Button.FOUL]), 1, True),
    Cue.REFUSED: (frozenset([Button.FOUL]), 2, True),
    Cue.TICK: (_ALL, 1, False),
    Cue.COUNT: (_ALL, 1, False),
    Cue.FAULT: (frozenset([Button.FOUL]), 4, False),
    Cue.TURN_OVER: (_ALL, 2, True),
    Cue.TIME_UP: (_ALL, 3, True),  # three flashes in a second is the usual safe limit
}
_REMEMBERED_CUES = 4096


class Feedback:
    """The sounds, speech, flashes and brief notes that tell players something has happened."""

    def __init__(self, sound: Sound, settings: Callable[[], Settings], clock: Clock) -> None:
        self._sound = sound
        self._settings = settings
        self._clock = clock
        self._note, self._note_ends_ns = "", 0
        self._lamps, self._blinks, self._flashes, self._blink_began_ns = _ALL, 0, False, 0
        self._speaking_as: tuple[object, ...] | None = None
        self.sounded: deque[Cue] = deque(maxlen=_REMEMBERED_CUES)
        self.said: deque[str] = deque(maxlen=_REMEMBERED_CUES)

    def sound(self, cues: Sequence[Cue]) -> None:
        """Plays the cues in order. With the sound off, lamps and a flash stand in."""
        volume = self._settings().volume
        for cue in cues:
            if volume:
                self._sound.play(cue, volume, protected=cue is not cues[-1])
                self.sounded.append(cue)
            if cue is Cue.TIME_UP or (not volume and cue in _STAND_INS):
                self._lamps, self._blinks, self._flashes = _STAND_INS[cue]
                self._blink_began_ns = self._clock.now_ns()

    def say(self, sentences: Sequence[str]) -> None:
        """Speaks these, cutting off whatever is still being said."""
        now = self._settings()
        if sentences and now.volume and now.voice and self._sound.voice is Voice.READY:
            self._sound.say(sentences, now.language, now.volume)
            self.said.extend(sentences)
            self._speaking_as = _manner(now)
        else:
            self._sound.hush()

    def follow_settings(self) -> None:
        """Cuts off a speech whose volume, language or voice has since been changed."""
        if self._speaking_as and self._speaking_as != _manner(self._settings()):
            self._speaking_as = None
            self._sound.hush()

    def test(self, cues: Sequence[Cue], sentence: str) -> None:
        """At full volume, mute or not: for the self-test."""
        self._sound.test(cues)
        if sentence:
            self._sound.say([sentence], ENGLISH, LOUDEST)

    def rest(self, resting: bool) -> None:
        self._sound.rest(resting)

    def note(self, text: str) -> None:
        self._note, self._note_ends_ns = text, self._clock.now_ns() + NOTE_NS

    def clear_note(self) -> None:
        self._note_ends_ns = 0

    def note_at(self, now_ns: int) -> str:
        return self._note if now_ns < self._note_ends_ns else ""

    def inverted_at(self, now_ns: int) -> bool:
        return self._flashes and self._blink_step(now_ns) in range(0, 2 * self._blinks, 2)

    def lamps_at(self, now_ns: int) -> frozenset[Button] | None:
        """The lamps to light while they blink in place of a sound, and otherwise None."""
        step = self._blink_step(now_ns)
        if step >= 2 * self._blinks:
            return None
        return frozenset() if step % 2 else self._lamps

    def due_ns(self, now_ns: int) -> int | None:
        step = self._blink_step(now_ns)
        return earliest(
            self._note_ends_ns if self.note_at(now_ns) else None,
            self._blink_began_ns + (step + 1) * BLINK_NS if step < 2 * self._blinks else None,
        )

    def _blink_step(self, now_ns: int) -> int:
        return max(now_ns - self._blink_began_ns, 0) // BLINK_NS


def _manner(settings: Settings) -> tuple[object, ...]:
    return settings.volume, settings.voice, settings.language
