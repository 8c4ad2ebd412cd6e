"""What is heard, on a sound card that keeps a list and on the piezo."""

from array import array
from dataclasses import dataclass
from itertools import groupby

import pytest

from firmware.base.workers import InlineWorker
from firmware.output.sound import build_sound
from firmware.output.synthesis import FULL_SCALE, samples_of
from firmware.output.tunes import TUNES
from firmware.views import Cue, Voice
from hal import speech
from hal.audio import SAMPLE_HZ
from hal.buzzer import Buzzer
from hal.clock import MS, SystemClock, VirtualClock
from hal.fakes.pins import FakePins

SPEECH_MS = 2000


def ms_of(samples):
    return round(len(samples) / 2 / SAMPLE_HZ * 1000)


def spoken(text):
    return text.encode().ljust(2 * SAMPLE_HZ * SPEECH_MS // 1000, b"~")


@dataclass
class Clip:
    clock: VirtualClock
    samples: bytes
    gain: float
    began_ms: int
    stopped: bool = False

    def stop(self):
        self.stopped = True

    def sounding(self):
        """What is heard of it now: a cue, a text or None."""
        at_ms = self.clock.now_ns() // MS - self.began_ms
        if self.stopped or at_ms >= ms_of(self.samples):
            return None
        cues = [(cue, samples_of(cue)) for cue in Cue if self.samples.endswith(samples_of(cue))]
        text = self.samples.strip(b"\0~").decode(errors="replace")
        name, samples = cues[0] if cues else (text, spoken(text))
        return name if at_ms >= ms_of(self.samples) - ms_of(samples) else None


class Room:
    """A box's sound. It is also the card, and the speech worker, which works only when told to."""

    def __init__(self, plugged_in=True):
        self.clock = VirtualClock()
        pins = FakePins(self.clock)
        self.piezo = pins.pin(12)
        self.plugged_in, self.is_open, self.clips, self.tasks = plugged_in, False, [], []
        self.sound = build_sound(Buzzer(pins, 12, self.clock), self, self.clock, self.worker)

    def worker(self, name):
        worker = InlineWorker(name)
        if name == "speech":
            worker.submit = self.tasks.append
        return worker

    def open(self):
        if not self.plugged_in:
            raise OSError("no such card")
        self.is_open = True

    def works(self):
        return self.is_open and self.plugged_in

    def play(self, samples, gain):
        assert self.works()
        self.clips.append(Clip(self.clock, samples, gain, self.clock.now_ns() // MS))
        return self.clips[-1]

    def close(self):
        self.is_open = False
        self.clips.clear()

    def say(self, *sentences):
        self.sound.say(sentences, "en", 3)
        self.finish_making_speech()

    def finish_making_speech(self):
        while self.tasks:
            self.tasks.pop(0)()

    def heard(self, after_ms=0):
        self.clock.advance_to(self.clock.now_ns() + after_ms * MS)
        return [name for clip in self.clips if (name := clip.sounding())]

    def listen(self, length_ms, step_ms=100):
        """What is heard at each step, while the speech worker keeps up."""
        heard = []
        for _ in range(length_ms // step_ms):
            self.finish_making_speech()
            heard.append(self.heard())
            self.heard(step_ms)
        return heard


@pytest.fixture(autouse=True)
def espeak(monkeypatch):
    monkeypatch.setattr(speech, "is_installed", lambda: True)
    monkeypatch.setattr(speech, "synthesise", lambda text, language: spoken(text))


@pytest.fixture
def room():
    return Room()


def test_a_cue_sounds_at_once_in_place_of_the_last_and_the_piezo_rests(room):
    room.sound.play(Cue.FOUL, 3)
    assert room.heard(50) == [Cue.FOUL]
    room.sound.play(Cue.CORRECT, 3)
    assert room.heard() == [Cue.CORRECT]
    assert (room.piezo.state, room.piezo.frequency) == (0, None)


def test_each_step_of_volume_is_ten_decibels(room):
    for volume in (1, 2, 3):
        room.sound.play(Cue.GO, volume)
    assert [clip.gain for clip in room.clips] == pytest.approx([0.1, 0.316, 1], rel=0.05)


def test_protected_cues_are_finished_in_order_and_only_the_latest_other_follows(room):
    room.sound.play(Cue.FOUL, 3, protected=True)  # 330 ms
    room.sound.play(Cue.GO, 3, protected=True)  # 220 ms
    room.sound.play(Cue.SKIP, 3)
    room.sound.play(Cue.CORRECT, 3)
    heard = [room.heard(ms) for ms in (320, 20, 200, 20, 200)]
    assert heard == [[Cue.FOUL], [Cue.GO], [Cue.GO], [Cue.CORRECT], []]


def test_speech_follows_the_cue_before_it_and_goes_on_under_later_ones(room):
    room.sound.play(Cue.FOUL, 3)
    room.say("Ana.", "Your turn.")
    assert room.heard(320) == [Cue.FOUL]
    assert room.heard(20) == ["Ana."]
    room.sound.play(Cue.TICK, 3)
    assert room.heard(10) == ["Ana.", Cue.TICK]


def test_sentences_are_said_in_order_with_a_breath_between(room):
    room.say("Out of time", "5 cards to go", "Well played.")
    heard = [(what, len(list(run)) * 25) for what, run in groupby(room.listen(8000, 25))]
    assert heard == [
        (["Out of time"], SPEECH_MS),
        ([], 275),
        (["5 cards to go"], SPEECH_MS),
        ([], 275),
        (["Well played."], SPEECH_MS),
        ([], 1450),
    ]


def test_a_long_speech_is_made_only_one_sentence_ahead(room):
    room.say(*(f"Sentence {number}." for number in range(20)))
    assert len(room.clips) == 1
    assert room.listen(5000)[-1] == ["Sentence 2."]
    assert len(room.clips) == 3


def test_a_sentence_that_is_slow_to_make_is_still_said_whole(room):
    room.say("Ana.", "Your turn.")
    assert room.heard(5000) == []
    room.finish_making_speech()
    assert room.heard() == room.heard(SPEECH_MS - 10) == ["Your turn."]


@pytest.mark.parametrize("after_ms", [500, 1500, 2100, 2500, 4000])
@pytest.mark.parametrize(
    "interrupt",
    [lambda sound: sound.hush(), lambda sound: sound.play(Cue.TIME_UP, 3)],
    ids=["hush", "time-up"],
)
def test_an_interruption_drops_the_sentences_to_come_too(room, interrupt, after_ms):
    room.say("One.", "Two.", "Three.")
    room.listen(after_ms)
    interrupt(room.sound)
    assert all(heard in ([], [Cue.TIME_UP]) for heard in room.listen(8000))


def test_a_new_speech_does_not_wait_for_the_one_that_it_cuts_off(room):
    room.say("One.", "Two.", "Three.")
    room.listen(1500)
    room.say("Ben.", "Your turn.")
    heard = [what for what, _ in groupby(room.listen(8000))]
    assert heard == [["Ben."], [], ["Your turn."], []]


def test_time_up_cuts_through_everything_and_is_itself_finished(room):
    room.say("Ten seconds.")
    room.sound.play(Cue.FANFARE, 3, protected=True)
    room.sound.play(Cue.SKIP, 3)
    room.sound.play(Cue.TIME_UP, 3)
    assert room.heard() == [Cue.TIME_UP]
    room.sound.play(Cue.CLICK, 3)
    room.say("Three cards.")
    assert room.heard(1150) == [Cue.TIME_UP]
    assert room.heard(100) == ["Three cards."]


@pytest.mark.parametrize("is_made", [True, False], ids=["sounding", "still being made"])
@pytest.mark.parametrize(
    ("interrupt", "left"),
    [
        (lambda sound: sound.hush(), []),
        (lambda sound: sound.say(["Ben."], "en", 3), ["Ben."]),
        (lambda sound: sound.play(Cue.TIME_UP, 3), []),
    ],
    ids=["hush", "say", "time-up"],
)
def test_stale_speech_is_dropped(room, is_made, interrupt, left):
    room.sound.say(["Ana."], "en", 3)
    if is_made:
        room.finish_making_speech()
    interrupt(room.sound)
    room.finish_making_speech()
    assert room.heard(1500) == left


def test_the_piezo_stands_in_from_the_first_cue_that_the_card_misses_until_it_is_back(room, caplog):
    room.plugged_in = False
    for _ in range(3):
        room.sound.play(Cue.TIME_UP, 3)
        assert (room.piezo.frequency, room.piezo.state) == (4100, 0.5)
        room.say("Lost.")
        assert (room.heard(3000), room.sound.voice) == ([], Voice.NO_SPEAKER)
    assert caplog.messages == ["using the piezo: no such card"]

    room.plugged_in = True
    room.sound.play(Cue.CLICK, 3)
    room.heard(100)
    room.sound.play(Cue.GO, 3)
    assert (room.heard(), room.piezo.state, room.sound.voice) == ([Cue.GO], 0, Voice.READY)


def test_without_espeak_cues_still_sound(monkeypatch):
    monkeypatch.setattr(speech, "is_installed", lambda: False)
    room = Room()
    room.say("Ana.")
    room.sound.play(Cue.GO, 3)
    assert (room.heard(), room.sound.voice) == ([Cue.GO], Voice.NOT_INSTALLED)


@pytest.mark.parametrize("plugged_in", [True, False])
def test_at_rest_nothing_runs_and_a_cue_still_sounds(plugged_in):
    room = Room(plugged_in)
    room.sound.rest(True)
    assert (room.is_open, room.piezo.frequency) == (False, None)
    room.sound.play(Cue.FAULT, 3)
    assert room.heard() == [Cue.FAULT] if plugged_in else room.piezo.state == 0.5


def test_on_the_piezo_too_time_up_waits_for_nothing():
    room = Room(plugged_in=False)
    room.sound.play(Cue.FANFARE, 3, protected=True)
    room.sound.play(Cue.TIME_UP, 3)
    assert room.piezo.frequency == TUNES[Cue.TIME_UP][0].hz


def test_a_real_box_with_only_a_piezo_has_no_voice():
    buzzer = Buzzer(FakePins(VirtualClock()), 12, VirtualClock())
    assert build_sound(buzzer, None, SystemClock(), InlineWorker).voice is Voice.NO_SPEAKER
    assert build_sound(buzzer, None, VirtualClock(), InlineWorker).voice is Voice.READY


@pytest.mark.parametrize("cue", [Cue.TIME_UP, Cue.TICK])
def test_what_the_table_must_hear_is_at_the_piezos_resonance(cue):
    assert all(3800 <= tone.hz <= 4200 for tone in TUNES[cue] if tone.hz)


def test_every_cue_begins_and_ends_without_a_click():
    for cue in Cue:
        samples = array("h", samples_of(cue))
        assert (samples[0], samples[-1]) == (0, 0), cue
        assert max(samples) > FULL_SCALE / 5, cue


def test_time_up_has_the_power_that_the_hardware_guide_counts_on():
    samples = array("h", samples_of(Cue.TIME_UP))
    power = sum(level**2 for level in samples) / len(samples) / FULL_SCALE**2
    assert power > 0.5  # of a sine at full scale
