import threading

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hal.buzzer import Buzzer, Tone
from hal.clock import MS, SystemClock, VirtualClock
from hal.fakes.pins import FakePins

PIN = 12
HOUR_MS = 3_600_000
QUIET = 0


class Bench:
    """A buzzer, and an ear that notes each change of pitch and when it came."""

    def __init__(self):
        self.clock = VirtualClock()
        pins = FakePins(self.clock)
        self.pin = pins.pin(PIN)
        self.buzzer = Buzzer(pins, PIN, self.clock)
        self.heard = {}
        self.pin.watcher = self._listen

    def _listen(self):
        self.heard[self.clock.now_ns() // MS] = self.pin.frequency if self.pin.state else QUIET

    def play(self, *tones, protected=False):
        self.buzzer.play([Tone(*each) for each in tones], 0.5, protected=protected)

    def wait(self, ms):
        self.clock.advance_to(self.clock.now_ns() + ms * MS)

    def is_at_rest(self):
        return self.pin.state == 0


@pytest.fixture
def bench():
    return Bench()


def test_it_starts_low(bench):
    assert bench.is_at_rest()
    assert bench.pin.function == "output"


def test_tones_and_rests_follow_each_other_and_end_low(bench):
    bench.play((2000, 50), (3000, 20), (0, 30), (4000, 10))
    bench.wait(1000)
    assert bench.heard == {0: 2000, 50: 3000, 70: QUIET, 100: 4000, 110: QUIET}
    assert bench.is_at_rest()


def test_the_duty_reaches_the_pin(bench):
    bench.buzzer.play([Tone(2000, 50)], 0.1)
    assert bench.pin.state == 0.1


def test_a_new_sound_cuts_off_the_last_and_gets_its_whole_length(bench):
    bench.play((2000, 50), (2500, 50))
    bench.wait(40)
    bench.play((3000, 30))
    bench.wait(1000)
    assert bench.heard == {0: 2000, 40: 3000, 70: QUIET}


def test_a_protected_sound_is_finished_and_only_the_latest_follows_it(bench):
    bench.play((1000, 100), (1500, 100), protected=True)
    bench.wait(50)
    bench.play((2000, 30))
    bench.wait(100)
    bench.play((3000, 30))
    bench.wait(1000)
    assert bench.heard == {0: 1000, 100: 1500, 200: 3000, 230: QUIET}


def test_protection_does_not_pass_to_the_sound_that_follows(bench):
    bench.play((1000, 100), protected=True)
    bench.play((2000, 100))
    bench.wait(120)
    bench.play((3000, 30))
    bench.wait(1000)
    assert bench.heard == {0: 1000, 100: 2000, 120: 3000, 150: QUIET}


def test_a_protected_sound_cuts_off_a_plain_one_and_waits_for_its_own_kind(bench):
    bench.play((500, 100))
    bench.wait(10)
    bench.play((1000, 100), protected=True)
    bench.play((2000, 100), protected=True)
    bench.play((3000, 100))
    bench.wait(1000)
    assert bench.heard == {0: 500, 10: 1000, 110: 2000, 210: 3000, 310: QUIET}


def test_an_urgent_sound_cuts_off_even_a_protected_one_with_no_gap(bench):
    bench.play((1000, 100), (1500, 100), protected=True)
    bench.play((2000, 100))
    bench.wait(10)
    bench.buzzer.play([Tone(4000, 50)], 0.5, urgent=True)
    assert [each.state for each in bench.pin.states] == [0, 0.5]
    bench.wait(1000)
    assert bench.heard == {0: 1000, 10: 4000, 60: QUIET}


def test_an_empty_protected_sound_does_not_mute_it_for_good(bench):
    bench.play(protected=True)
    bench.play((2000, 50))
    assert bench.heard == {0: 2000}


def test_closing_in_mid_sound_leaves_the_pin_low_for_good(bench):
    bench.play((2000, 50), (3000, 50), protected=True)
    bench.wait(10)
    bench.buzzer.close()
    bench.wait(1000)
    assert bench.heard == {0: 2000, 10: QUIET}
    assert bench.is_at_rest()


def test_rest_stops_the_pwm_but_not_the_sound_in_progress(bench):
    assert bench.pin.frequency
    bench.play((2000, 50))
    bench.buzzer.rest(True)
    bench.wait(100)
    assert (bench.heard, bench.pin.frequency) == ({0: 2000, 50: QUIET}, None)
    bench.buzzer.rest(False)
    assert bench.pin.frequency and not bench.pin.state


tones = st.lists(st.tuples(st.sampled_from([0, 900, 4000]), st.integers(1, 50)), max_size=4)


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(tones, st.booleans(), st.integers(0, 120)), max_size=8))
def test_after_any_run_of_sounds_it_is_low_and_ready_for_the_next(sounds):
    bench = Bench()
    for sound, protected, then_ms in sounds:
        bench.play(*sound, protected=protected)
        bench.wait(then_ms)
    bench.wait(sum(ms for sound, _, _ in sounds for _, ms in sound))
    assert bench.is_at_rest()
    bench.play((1234, 10))
    assert (bench.pin.frequency, bench.pin.state) == (1234, 0.5)


class TestOnTheRealClock:
    @pytest.fixture
    def pins(self):
        return FakePins(SystemClock())

    def test_neither_playing_nor_closing_waits_for_the_sound(self, pins):
        buzzer = Buzzer(pins, PIN, pins.clock)
        buzzer.play([Tone(2000, HOUR_MS)], 0.5, protected=True)
        assert pins.pin(PIN).state == 0.5
        buzzer.close()
        assert pins.pin(PIN).state == 0

    def test_a_sound_ends_with_no_help_from_its_caller(self, pins):
        buzzer, pin, ended = Buzzer(pins, PIN, pins.clock), pins.pin(PIN), threading.Event()
        pin.watcher = lambda: pin.state or ended.set()
        buzzer.play([Tone(2000, 2), Tone(3000, 2)], 0.5)
        assert ended.wait(timeout=30)
        assert [each.state for each in pin.states] == [0, 0.5, 0]
        buzzer.close()
