"""What the table hears said in a game."""

import subprocess
from itertools import pairwise

import pytest

from firmware.output.piezo import Sound
from hal import speech
from tests.table import FOUL


@pytest.fixture
def table(box):
    return box("celebrities", deck=8, teams=2, player_names=("Ana", "Ben", "Cleo", "Dev"))


def test_the_table_hears_the_rule_who_is_up_ten_seconds_and_the_result(table):
    assert table.said() == ["Team A: Ana and Cleo", "Team B: Ben and Dev"]
    table.correct()
    assert table.said() == ["Round 1: Say anything", *table.view.lines]
    assert table.says("Don't say the name!")
    table.carry_on()
    assert table.said() == ["Ana, your turn."]
    table.start_turn()
    table.correct(2)
    table.ms(table.left_ms - 10_010)
    assert table.said() == []
    table.ms(20)
    assert table.said() == ["Ten seconds."]
    table.run_out()
    assert table.said() == ["You got 2 cards."]
    table.carry_on()
    assert table.said() == ["Over to you, Ben."]


def test_a_whole_game_ends_with_the_winner_and_the_scores_and_no_card_is_ever_said(table):
    for _ in range(3):
        table.win_round()
    table.carry_on()
    said = table.said()
    assert said[-3:] == ["Team A wins!", "Team A has 16 points.", "Team B has 8 points."]
    assert "Round 2 is over." in said
    assert [text for text in said if "Name" in text or "About" in text] == []


def test_a_menu_does_not_make_it_repeat_itself(table):
    table.carry_on()
    table.said()
    table.hold(FOUL)
    table.foul()
    assert (table.screen, table.said()) == ("handoff", [])


@pytest.mark.parametrize(("rows", "sounds"), [(["voice"], True), (["volume", "0"], False)])
def test_it_can_be_switched_off_alone_or_with_all_sound(table, rows, sounds):
    table.said()
    table.menu("sound_and_screen", *rows, "back", "back")
    table.play_turn("C")
    assert (table.said(), "time_up" in table.heard()) == ([], sounds)


def remarks_after(table, *cards_won):
    """Plays a turn for each number, and returns what followed each count of cards."""
    remarks = []
    for count in cards_won:
        table.carry_on()
        table.play_turn("C" * count)
        said = table.said()
        remarks.append(said[len(said) - said[::-1].index("Ten seconds.") + 1 :])
    return remarks


@pytest.fixture
def long_game(box):
    return box("celebrities", deck=40, teams=2, player_names=("Ana", "Ben", "Cleo", "Dev"))


@pytest.mark.parametrize(
    ("turns", "last_remarks"),
    [
        ((2, 3, 2, 2), []),  # whoever has just played is ahead, which is no news
        ((3, 2, 1, 3), ["Team B takes the lead!"]),
        ((3, 2, 1, 2), ["It's level at the top!"]),
        ((3, 2, 4), ["That's the best turn so far!"]),
        ((7, 1, 0, 7), ["What a comeback! Team B is in front."]),
    ],
)
def test_it_remarks_only_on_what_is_worth_it(long_game, turns, last_remarks):
    *before, last = remarks_after(long_game, *turns)
    assert (any(before), last) == (False, last_remarks)


def test_a_game_without_scores_has_no_leaders_or_records(box):
    table = box(deck=40)
    table.set_up(keep_score=False)
    assert not any(remarks_after(table, 3, 2, 1, 5))
    assert table.says("5 guessed") and not table.says("Team A 8")


@pytest.mark.parametrize(
    ("rows", "cuts"),
    [(("volume", "0"), 1), (("volume", "1"), 1), (("voice",), 1), (("brightness", "1"), 0)],
)
def test_turning_the_sound_down_or_the_voice_off_stops_a_speech(table, monkeypatch, rows, cuts):
    assert table.said()
    hushes = []
    monkeypatch.setattr(Sound, "hush", lambda _sound: hushes.append(True))
    table.menu("sound_and_screen", *rows)
    assert len(hushes) == cuts


def test_the_last_few_cards_are_counted_once(table):
    table.play_turn("C" * 6)
    table.carry_on()
    assert table.said()[-1] == "Only 2 cards left."
    table.play_turn("")
    table.carry_on()
    assert "card" not in table.said()[-1]


def test_like_turns_are_never_worded_alike_twice_running(long_game):
    remarks = []
    for _ in range(5):
        long_game.play_turn("CC")
        remarks.append(next(text for text in long_game.said() if "2 cards" in text))
    assert all(one != other for one, other in pairwise(remarks))


@pytest.mark.skipif(not speech.is_installed(), reason="needs espeak-ng")
@pytest.mark.parametrize(
    ("language", "sentence", "letter"),
    [
        ("en", "Team A has", "'eI"),
        ("fr", "l'équipe A a gagné", "'a"),
        ("pt", "equipe A tem", "'a"),
        ("es", "equipo E tiene", "'e"),
    ],
)
def test_a_teams_letter_is_stressed(language, sentence, letter):
    command = [speech.PROGRAM, "-q", "-x", "-v", speech.voice(language)]
    sounds = subprocess.check_output([*command, speech.spoken_form(sentence, language)], text=True)
    assert sounds.split()[1] == letter
