"""The real espeak-ng."""

import subprocess
import wave
from array import array

import pytest

from firmware.output.speaker import BREATH_NS
from firmware.text.language import LANGUAGES
from hal import speech
from hal.audio import SAMPLE_HZ
from hal.clock import SECOND


def seconds(text, language="en"):
    return len(speech.synthesise(text, language)) / 2 / SAMPLE_HZ


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_spoken_loudly_at_the_cards_rate(language, tmp_path):
    samples = array("h", speech.synthesise("Ana, Zoë: 21.", language))
    assert 1 < len(samples) / SAMPLE_HZ < 4
    assert max(samples) > 20_000
    file = tmp_path / "speech.wav"
    subprocess.run([speech.PROGRAM, "-v", speech.voice(language), "-w", file, "1"], check=True)
    with wave.open(str(file)) as recording:
        assert recording.getparams()[:3] == (1, 2, SAMPLE_HZ)


@pytest.mark.parametrize(
    ("language", "phonemes"),
    [("en", "θɹˈiː"), ("es", "tɾˈes"), ("fr", "tʁwˈa"), ("de", "dɾˈaɪ"), ("pt", "trˈes")],
)
def test_a_number_is_read_in_the_voices_own_language(language, phonemes):
    command = [speech.PROGRAM, "-q", "--ipa", "-v", speech.voice(language), "3"]
    assert subprocess.check_output(command, encoding="utf-8").strip() == phonemes


def test_sentences_made_one_by_one_take_as_long_as_paragraphs_would():
    one_by_one = seconds("Out of time") + BREATH_NS / SECOND + seconds("5 cards to go")
    assert one_by_one == pytest.approx(seconds("Out of time\n\n5 cards to go"), abs=0.05)
    assert one_by_one > seconds("Out of time 5 cards to go") + 0.2


def test_a_teams_letter_is_not_read_as_the_article():
    assert speech.synthesise("Team A wins", "en") == speech.synthesise("Team eigh wins", "en")


def test_a_name_is_never_an_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert seconds("-w Ana") > 0.5
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "as_text"), [("[[Ana]]", "Ana"), ("\x0180S Ana", "80S Ana"), ("Ana\0 Ben", "Ana Ben")]
)
def test_a_name_is_never_phonemes_or_a_command(name, as_text):
    assert seconds(name) == pytest.approx(seconds(as_text), abs=0.05)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["王小明", "さくら", "สมชาย น้ำผึ้ง", "שרה", "محمد", "Наташа"])
def test_a_name_that_would_be_spelled_out_is_passed_over(name, language):
    assert seconds(f"{name}, Ana.", language) == pytest.approx(seconds("Ana.", language), abs=0.4)
    assert seconds(name, language) < 0.4


@pytest.mark.parametrize(
    "name", ["Zoë", "Nguyễn", "김민수", "राहुल", "রাহুল", "தமிழ்", "გიორგი", "Արամ", "Σωκράτης"]
)
def test_a_name_that_can_be_read_is_said_as_a_word(name):
    assert 0.5 < seconds(name, "fr") < 1.3


def test_a_name_is_never_markup():
    assert seconds('<break time="30s"/> Ana') < 10
    assert seconds("<Alexandra Montgomery>") > 1


def test_a_failure_does_not_quote_the_text(monkeypatch):
    monkeypatch.setitem(speech.VOICES, "en", "none-such")
    with pytest.raises(OSError, match="espeak-ng failed") as failure:
        speech.synthesise("Zelda", "en")
    assert "Zelda" not in str(failure.value)
