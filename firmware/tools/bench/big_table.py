"""The biggest game that the box allows, with the speaker on and phones in every language."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from firmware.base.errors import UserError
from firmware.base.options import Options
from firmware.evening.announcer import MOST_SCORES_READ
from firmware.evening.session import Session
from firmware.screens.base import Go
from firmware.screens.turn import CARD_LOCKOUT_NS
from firmware.tools.bench.crowd import crowd_at
from firmware.tools.bench.games import Played, move_on
from firmware.tools.bench.live import TAP_S, LiveBox
from firmware.tools.bench.stalls import Stall, StallWatch
from game import referee
from game.events import Ending, Outcome
from game.state import Phase
from hal.buttons import Button
from hal.clock import SECOND
from hal.mixer import Mixer

PLAYERS = 32
CARDS = 320
CARDS_A_TURN = 5
STALL_PRESSES = 30
SCORES = ["Team B has 128 points."] * MOST_SCORES_READ  # far more than is ever said in a turn


def play() -> Played:
    """Each round's first and last turns are played on the buttons. Those between are written in."""
    with _big_box() as live:
        session = live.app.session
        while live.screen != "game_over":
            if live.screen == "turn":
                _play_turn(live)
            elif live.screen == "handoff" and _is_mid_round(session):
                timed = len(live.steps)
                live.do(lambda _: _write_in_turn(session))
                del live.steps[timed:]
            else:
                move_on(live)
        time.sleep(4 * TAP_S)  # for the result to be told and saved
    return Played(
        [],
        [step.cpu_ns for step in live.steps if "turn" in step.screens],
        [step.cpu_ns for step in live.steps if "turn" not in step.screens],
    )


def longest_stall() -> Stall:
    """In a turn of quick presses, each with its cue and its save, and the scores read over them."""
    with _big_box() as live:
        live.start_turn(90 * SECOND)
        live.forget_layouts()
        with StallWatch(live.loop_cpu_ns) as watch:
            for press in range(STALL_PRESSES):
                if press % 3 == 0:
                    live.do(lambda _: live.app.feedback.say(SCORES))
                live.tap(Button.CORRECT)
        if live.cards_guessed != STALL_PRESSES:
            raise UserError("the benchmark lost a press: is this machine very busy?")
        return watch.longest


@contextmanager
def _big_box() -> Iterator[LiveBox]:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    options = Options("monikers", players=PLAYERS, cards=CARDS, port=0)
    with LiveBox(options, sound_card=Mixer()) as live, crowd_at(live.port):
        yield live


def _play_turn(live: LiveBox) -> None:
    for _ in range(CARDS_A_TURN):
        if live.screen == "turn":
            live.skip(CARD_LOCKOUT_NS)
            live.answer(Button.CORRECT)
    if live.screen == "turn":
        live.skip(live.app.session.turn_clock.left_ns(live.now_ns()))


def _is_mid_round(session: Session) -> bool:
    game = session.game
    return not game.round_is_fresh and len(game.unguessed(game.round)) > CARDS_A_TURN


def _write_in_turn(session: Session) -> Go:
    session.play(referee.start_turn(session.game, 0))
    left_ns = session.game.turn.length_ns
    for _ in range(CARDS_A_TURN):
        left_ns -= SECOND
        session.play(referee.settle(session.game, Outcome.GUESSED, left_ns, 0))
    if session.game.phase is Phase.TURN:
        session.play(referee.end_turn(session.game, Ending.TIME_UP, 0))
    session.play(referee.accept(session.game))
    return Go.HOME
