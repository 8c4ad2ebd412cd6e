"""Text to samples, by espeak-ng as a child process."""

import io
import math
import re
import shutil
import subprocess
import unicodedata
import wave
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import chain

from hal.audio import slices

PROGRAM = "espeak-ng"
VOICES = {"en": "en-gb", "pt": "pt-br"}  # any other language's voice is called by its code
WORDS_A_MINUTE = 155
AMPLITUDE = 200  # the most
DRIVE = 2.5
FULL_SCALE = 32_768
TIMEOUT_S = 10

# Even in plain text, espeak-ng takes [[...]] as phonemes, and a control character as a command.
_MARKUP = re.compile(r"[\[\]\x00-\x09\x0b-\x1f]")
# In "Team A wins", the letter would be mumbled as a small word: an article, "and" or "has".
_LONE_VOWEL = re.compile(r"(?<=\w )[AEO](?= )")
# espeak-ng has a voice for these in any language. It would spell out other scripts, code by code.
_READ_SCRIPTS = (
    *("ARMENIAN", "GEORGIAN", "HANGUL"),
    *("BENGALI", "DEVANAGARI", "GUJARATI", "GURMUKHI", "KANNADA", "MALAYALAM", "SINHALA", "TAMIL"),
)
_LAST_LATIN = "\u036f"  # with the accents that follow a letter


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def voice(language: str) -> str:
    return VOICES.get(language, language)


def spoken_form(text: str, language: str) -> str:
    """A hyphen makes English stress a team's letter. The other voices need a comma."""
    stressed = r"\g<0>-" if language == "en" else r"\g<0>,"
    sayable = "".join(_sayable(character, language) for character in _MARKUP.sub(" ", text))
    return _LONE_VOWEL.sub(stressed, sayable)


def synthesise(text: str, language: str) -> bytes:
    """Samples of the text. Blocks. Its OSError never quotes it."""
    options = f"--stdin --stdout -b 1 -v {voice(language)} -s {WORDS_A_MINUTE} -a {AMPLITUDE}"
    try:
        done = subprocess.run(
            [PROGRAM, *options.split()],
            input=spoken_form(text, language).encode(errors="ignore") + b"\n",
            capture_output=True,
            timeout=TIMEOUT_S,
            check=True,
        )
        with wave.open(io.BytesIO(done.stdout)) as recording:
            samples = recording.readframes(len(done.stdout))
    except (subprocess.SubprocessError, wave.Error, EOFError) as error:
        raise OSError(f"{PROGRAM} failed: {error}") from None
    return _made_louder(samples)


def _sayable(character: str, language: str) -> str:
    if character <= _LAST_LATIN or unicodedata.category(character)[0] not in "LM":
        return character
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "LATIN":  # as in Nguyễn, which it can say only without the accents
        return unicodedata.normalize("NFD", character)[0]
    return character if script in _READ_SCRIPTS or (script == "GREEK" and language != "en") else ""


def _made_louder(samples: bytes) -> bytes:
    level_of, louder = _louder().__getitem__, array("h")
    for part in slices(samples):
        louder.extend(map(level_of, part))
    return louder.tobytes()


@cache
def _louder() -> Sequence[int]:
    """Each level, raised and with its peaks rounded off: plain speech is lost in a loud room."""
    levels = chain(range(FULL_SCALE), range(-FULL_SCALE, 0))  # a negative index counts from the end
    # A generator, unlike a finished list, lets other threads run while the array fills.
    return array("h", (int(FULL_SCALE * math.tanh(DRIVE * n / FULL_SCALE)) for n in levels))
