"""Cues and speech on a sound card, with the piezo to fall back on."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from firmware.base.workers import Worker
from firmware.output.piezo import Sound
from firmware.output.synthesis import samples_of, silence
from firmware.views import Cue, Voice
from hal import speech
from hal.audio import SAMPLE_HZ, Playing, SoundCard
from hal.buzzer import Buzzer
from hal.clock import MS, SECOND, Clock

GAIN_OF_VOLUME = (0.0, 0.1, 0.33, 1.0)  # steps of 10 dB
RETRY_NS = 2 * SECOND
PATIENCE_S = 1.0
BREATH_NS = 275 * MS  # between sentences, as long as espeak-ng leaves between paragraphs
HEAD_START_NS = 1 * SECOND  # for making a sentence, before it is due

log = logging.getLogger("hatbox")


class _Speech(NamedTuple):
    """The sentences of one utterance that are still to be said."""

    utterance: object
    sentences: tuple[str, ...]
    language: str
    volume: int
    not_before_ns: int = 0


class Speaker(Sound):
    """The box's sound output on a sound card, with the piezo to fall back on.

    One worker owns the card. Another makes the samples, so that no cue waits for a sentence.
    Speech is made a sentence at a time, each while the one before it sounds: a whole lesson would
    take megabytes, and copying those would hold up a press.
    """

    def __init__(
        self, buzzer: Buzzer, card: SoundCard, clock: Clock, worker: Callable[[str], Worker]
    ) -> None:
        self._voice_with_card = Voice.READY if speech.is_installed() else Voice.NOT_INSTALLED
        super().__init__(buzzer, self._voice_with_card)
        self._card, self._clock = card, clock
        self._resting = False
        self._utterance = object()  # stands for the latest speech; replacing it cancels that
        # Only the player worker touches the attributes in this block.
        self._retry_ns = 0
        self._protected: list[Playing] = []
        self._plain: list[Playing] = []
        self._spoken: list[Playing] = []
        self._protected_until_ns = self._cues_until_ns = 0
        self._unsaid: _Speech | None = None
        self._player, self._maker = worker("sound"), worker("speech")
        self._next_sentence = clock.alarm(lambda: self._player.submit(self._speak_on))
        self._player.submit(self._wake)
        self._maker.submit(_make_every_cue)

    def say(self, sentences: Sequence[str], language: str, volume: int) -> None:
        self.hush()
        if sentences and self.voice is Voice.READY:
            whole = _Speech(self._utterance, tuple(sentences), language, volume)
            self._maker.submit(partial(self._make_sentence, whole))

    def hush(self) -> None:
        self._utterance = object()
        self._player.submit(lambda: _stop(self._spoken))

    def rest(self, resting: bool) -> None:
        if resting != self._resting:
            self._resting = resting
            self._player.submit(self._sleep if resting else self._wake)

    def close(self) -> None:
        self._utterance = object()
        self._next_sentence.close()
        self._maker.close(0)
        self._player.submit(self._card.close)
        self._player.close(PATIENCE_S)

    def _play(self, cues: Sequence[Cue], volume: int, protected: bool) -> None:
        if Cue.TIME_UP in cues:
            self._utterance = object()
        self._player.submit(lambda: self._sound(cues, volume, protected))

    def _make_sentence(self, unsaid: _Speech) -> None:
        if unsaid.utterance is not self._utterance:
            return
        try:
            samples = speech.synthesise(unsaid.sentences[0], unsaid.language)
        except OSError as error:
            log.warning("%s", error)
        else:
            self._player.submit(partial(self._speak, unsaid, samples))

    # ---- The methods below run on the player worker

    def _sound(self, cues: Sequence[Cue], volume: int, protected: bool) -> None:
        if self.voice is not Voice.NO_SPEAKER:
            self._wake()
        if self.voice is Voice.NO_SPEAKER:
            super()._play(cues, volume, protected)  # first, as a broken card may be slow to say so
            self._wake()
            return
        _stop(self._plain)
        if Cue.TIME_UP in cues:
            _stop(self._spoken)
            self._protected_until_ns = 0
        if self._protected_until_ns <= self._clock.now_ns():
            _stop(self._protected)
        samples = b"".join(map(samples_of, cues))
        among = self._protected if protected else self._plain
        self._cues_until_ns = self._start(samples, volume, self._protected_until_ns, among)
        if protected:
            self._protected_until_ns = self._cues_until_ns

    def _speak(self, unsaid: _Speech, samples: bytes) -> None:
        """Starts the first of these sentences, and sets the alarm for making the second."""
        if unsaid.utterance is not self._utterance or not self._card.works():
            return
        del self._spoken[:-1]  # only the last can still be sounding
        begins_ns = unsaid.not_before_ns or self._cues_until_ns
        due_ns = self._start(samples, unsaid.volume, begins_ns, self._spoken) + BREATH_NS
        self._unsaid = unsaid._replace(sentences=unsaid.sentences[1:], not_before_ns=due_ns)
        self._next_sentence.set(max(due_ns - HEAD_START_NS, begins_ns))

    def _speak_on(self) -> None:
        unsaid, self._unsaid = self._unsaid, None
        if unsaid and unsaid.sentences:
            self._maker.submit(partial(self._make_sentence, unsaid))

    def _start(self, samples: bytes, volume: int, not_before_ns: int, among: list[Playing]) -> int:
        """Returns when it will end."""
        now_ns = self._clock.now_ns()
        samples = silence(max(not_before_ns - now_ns, 0)) + samples
        among.append(self._card.play(samples, GAIN_OF_VOLUME[volume]))
        return now_ns + len(samples) // 2 * SECOND // SAMPLE_HZ

    def _wake(self) -> None:
        """Opens the card if need be. `voice` then says whether it works."""
        if not self._card.works() and self._clock.now_ns() >= self._retry_ns:
            self._sleep()
            try:
                self._card.open()
            except OSError as error:
                if self.voice is not Voice.NO_SPEAKER:
                    log.warning("using the piezo: %s", error)
                self._retry_ns = self._clock.now_ns() + RETRY_NS
        works = self._card.works()
        self.voice = self._voice_with_card if works else Voice.NO_SPEAKER
        self._buzzer.rest(works)

    def _sleep(self) -> None:
        for playing in (self._protected, self._plain, self._spoken):
            playing.clear()
        self._card.close()
        self._buzzer.rest(True)


def _stop(playing: list[Playing]) -> None:
    while playing:
        playing.pop().stop()


def _make_every_cue() -> None:
    for cue in Cue:
        samples_of(cue)
