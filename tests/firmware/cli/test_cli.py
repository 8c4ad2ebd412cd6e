import os
import re
import signal
import subprocess
import sys

import pytest

from firmware.cli.arguments import parse
from firmware.cli.main import main
from firmware.settings import DEFAULTS, Plan
from game.audiences import AUDIENCES
from tests.table import run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo --players 1", "from 2 to 32"),
        ("demo --players 33", "from 2 to 32"),
        ("demo --players six", "'six'"),
        ("demo --players 5 --teams 3", "too many for 5 players"),
        ("demo --teams 4", "too many for 6 players"),
        ("demo --cards 0", "--cards"),
        ("demo --cards 4 --deck DECK", "more than the deck's 3"),
        ("demo --deck missing.csv", "missing.csv"),
        ("demo --config missing.toml", "missing.toml"),
        ("demo --rules poker", "poker"),
        ("--audience pets", "--audience: invalid choice: 'pets'"),
        ("demo --audience pets", "family"),
        ("script --audience", "--audience: expected one argument"),
        ("--minutes 4", "--minutes: must be from 5 to 240, not '4'"),
        ("demo --minutes 241", "from 5 to 240, not '241'"),
        ("script --minutes 7.5", "from 5 to 240, not '7.5'"),
        ("script --minutes 0", "from 5 to 240, not '0'"),
        ("demo --panel lcd", "lcd"),
        ("demo --fast", "--fast"),
        ("dance", "dance"),
        ("screens", "DIR"),
        ("screens DECK", "cannot write"),
        ("script --state-dir DECK", "not a folder"),
        ("deck show missing.txt", "missing.txt"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_cause(capsys, deck_of, arguments, cause):
    assert main(arguments.replace("DECK", str(deck_of(3))).split()) == 2
    output, error = capsys.readouterr()
    assert output == "" and error.count("\n") == 1 and cause in error


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        ("demo", r"wins! with \d+ points|share the win"),
        ("--rules monikers demo --panel sh1106 --players 16 --teams 8", "wins!|share the win"),
        ("demo --players 3", r"You did it! \d+:\d\d to spare"),
        ("demo --deck DECK", "wins!|share the win"),
    ],
)
def test_the_demo_plays_a_whole_game(capsys, deck_of, arguments, ending):
    assert main([*arguments.replace("DECK", str(deck_of(3))).split(), "--seed", "4"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert sum(line.startswith("Round ") for line in lines) == 3
    assert re.search(ending, lines[-1])


@pytest.mark.parametrize("command", ["", "demo", "script"])
def test_the_audience_and_the_time_limit_answer_setup(box, command):
    _, options, _ = parse([*command.split(), "--audience", "kids", "--minutes", "17"])
    table = box(**options._asdict())
    settings = table.app.controls.party.settings
    assert (settings.audience, settings.minutes, settings.passing) == ("kids", 17, True)
    assert table.screen == "title"


@pytest.mark.parametrize("audience", AUDIENCES)
@pytest.mark.parametrize("minutes", [5, 20])
def test_the_demo_ends_for_any_audience_however_short_the_time(capsys, audience, minutes):
    assert main(f"demo --audience {audience} --minutes {minutes} --seed 4".split()) == 0
    lines = capsys.readouterr().out.splitlines()
    plan = Plan(DEFAULTS.changed({"audience": audience, "minutes": minutes}), 6, (0, 1))
    assert plan.outlook.fits and lines[0].endswith(f", {plan.hat_size} cards")
    assert re.search("wins!|share the win", lines[-1])


def test_history_with_nothing_played_makes_no_files(capsys, tmp_path):
    assert main(["history", "--json", "--state-dir", str(tmp_path / "none")]) == 0
    assert capsys.readouterr().out == "[]\n" and not (tmp_path / "none").exists()


def test_with_no_desktop_and_no_terminal_it_points_to_the_demo():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    done = run(env={name: value for name, value in os.environ.items() if name not in hidden})
    assert done.returncode == 2 and "hatbox demo" in done.stderr and done.stderr.count("\n") == 1


# The real command on the path that a Pi takes, with only the board swapped.
ON_A_PRETEND_PI = """
import atexit, sys
from firmware.cli import main as cli
from firmware.base import paths
from firmware.cli import realtime as running
from firmware.cli import play
from hal.fakes.board import FakeBoard

def open_board(config, clock, on_pi):
    board = FakeBoard(config.wiring, clock)
    atexit.register(lambda: print(board.panel.stored().getbbox(), board.buzzer_pin.state))
    return board

paths.BOOT_CONFIG = paths.BOOT_DECKS = paths.state_dir(None) / "nothing"
play.is_raspberry_pi = lambda: True
play._open_board = open_board
for_later = {
    "pygame", "aiohttp", "qrcodegen", "firmware.phones.protocol", "firmware.decks.vocabulary"
}
running.pick_up_decks = lambda kit: print(sorted(for_later & set(sys.modules)))
sys.exit(cli.main([]))
"""


def test_after_sigterm_the_panel_is_blank_and_the_buzzer_low():
    command = [sys.executable, "-u", "-c", ON_A_PRETEND_PI]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "[]\n"  # it is running, and has imported none
        process.send_signal(signal.SIGTERM)
        assert process.stdout.read().split() in (["None", "0.0"], ["None", "False"])
        assert process.wait(60) == 0
