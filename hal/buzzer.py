"""A passive piezo on a PWM pin. Playing never blocks, and the pin always ends low."""

import threading
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from gpiozero import Factory, PWMOutputDevice

from hal.clock import MS, Clock

LOUDEST_DUTY = 0.5
# With no PWM running, lgpio's thread sleeps 20 ms at a time and a new tone does not wake it, so a
# click would be over before it began. Between sounds the PWM therefore runs on, at no duty.
IDLE_HZ = 1000


class Tone(NamedTuple):
    """One note or rest of a tune."""

    hz: int  # 0 is a rest
    ms: int


class Buzzer:
    """A passive piezo buzzer that plays tunes in the background."""

    def __init__(self, pins: Factory, pin: int, clock: Clock) -> None:
        # Not TonalBuzzer: it refuses a piezo's best pitches, and may stop with the pin high.
        self._device = PWMOutputDevice(pin, pin_factory=pins)
        self._pin = self._device.pin
        self._clock = clock
        self._lock = threading.Lock()
        self._coming: deque[tuple[Tone, float]] = deque()
        self._tone_ends_ns = 0
        self._protected = 0  # how many tones, the sounding one included, may not be cut off
        self._resting = False
        self._silence()
        self._alarm = clock.alarm(self._on_alarm)

    def play(
        self, tones: Iterable[Tone], duty: float, *, protected: bool = False, urgent: bool = False
    ) -> None:
        """Cuts off the sound before it. It waits for a protected one, unless it is urgent."""
        sound = [(tone, duty) for tone in tones]
        with self._lock:
            if urgent:
                self._protected = 0
            while len(self._coming) > max(self._protected - 1, 0):
                self._coming.pop()
            self._coming.extend(sound)
            if not self._protected:
                self._start_next()
            if protected and sound:  # an empty one has no end to lift its protection
                self._protected = len(self._coming) + 1

    def rest(self, resting: bool) -> None:
        """While resting there is no PWM between sounds: fewer wake-ups, and a later start."""
        with self._lock:
            changed, self._resting = resting != self._resting, resting
            if changed and not self._coming and not self._pin.state:
                self._silence()

    def close(self) -> None:
        self._alarm.close()
        with self._lock:
            self._resting = True
            self._silence()
            self._device.close()

    def _on_alarm(self) -> None:
        with self._lock:
            if self._clock.now_ns() >= self._tone_ends_ns:  # else a new sound got in first
                self._protected = max(self._protected - 1, 0)
                self._start_next()

    def _start_next(self) -> None:
        if not self._coming:
            self._silence()
            return
        tone, duty = self._coming.popleft()
        if tone.hz:
            self._pin.frequency = tone.hz
        self._pin.state = duty if tone.hz else 0
        self._tone_ends_ns = self._clock.now_ns() + tone.ms * MS
        self._alarm.set(self._tone_ends_ns)

    def _silence(self) -> None:
        self._pin.state = 0
        self._pin.frequency = None if self._resting else IDLE_HZ
        if self._resting:
            self._pin.state = 0  # stopping the PWM may leave either level
