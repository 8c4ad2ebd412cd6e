"""Where each named place is. It hands each screen the few things that it uses.

Home is read off the saved state, so a restart finds it too.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec import Struct

from firmware.activities import BoxDraft, Lobby, PublicGame
from firmware.commands import TurnTo
from firmware.evening.controls import Controls
from firmware.evening.dealer import Dealer
from firmware.evening.session import Session
from firmware.screens import (
    connecting,
    draft,
    filling,
    game_over,
    lobby,
    menu,
    offers,
    past,
    paused,
    people,
    public,
    ready,
    settings,
    setup,
)
from firmware.screens.base import Go, Next, Screen
from firmware.screens.between import Handoff, RoundRule, RoundScores, Teams
from firmware.screens.claims import ClaimQuestion
from firmware.screens.corrections import Corrections
from firmware.screens.deck_question import DeckQuestion, WhichReading
from firmware.screens.goodbye import Goodbye
from firmware.screens.reading import Notice, Wait
from firmware.screens.reporting import Reporting
from firmware.screens.review import Review
from firmware.screens.roster import Roster
from firmware.screens.title import Title
from firmware.text.language import _
from firmware.views import Voice
from game.stages import Stage
from hal.reporter import Reporter

_STAGES = {
    Stage.TEAMS: Teams,
    Stage.ROUND_RULE: RoundRule,
    Stage.HANDOFF: Handoff,
    Stage.TURN: paused.Paused,
    Stage.REVIEW: Review,
    Stage.ROUND_SCORES: RoundScores,
}


class Routes(Struct):
    """The map of the box's screens: it makes the one for each named place."""

    controls: Controls
    session: Session
    dealer: Dealer
    page: connecting.PhonePage
    find_past_game: past.Finder
    voice: Callable[[], Voice]
    has_keyboard: Callable[[], bool]
    power_off: Callable[[], None]
    erase: Callable[[], None]
    notices: deque[str]  # each gets a screen of its own at the next good moment
    deck_questions: deque[DeckQuestion]  # likewise, between games
    reporter: Reporter | None  # only a real box has a boot partition
    doubts_tally: bool = False  # it may be another day's, so ask before the next game

    def find(self, place: Go, origin: Screen) -> Next:
        controls, dealer, session = self.controls, self.dealer, self.session
        party = controls.party
        match place:
            case Go.HOME:
                return self._home(origin)
            case Go.MENU:
                # Home hides whatever secret was on the screen; elsewhere, go back to the same one.
                has_home = session.active or party.activity
                back = Go.HOME if has_home else origin
                return menu.main_menu(controls, session, back, self.reporter is not None)
            case Go.SETUP | Go.QUESTIONS | Go.REMATCH if self.doubts_tally and party.tally.games:
                return setup.CarryOn(controls, partial(self._after_doubt, place))
            case Go.SETUP if party.has_played:
                return self._with_packs(lambda: setup.SamePeople(controls, dealer))
            case Go.SETUP | Go.QUESTIONS:
                controls.send(TurnTo(None))
                return self._with_packs(lambda: setup.Question(controls, dealer))
            case Go.CHANGE_GAME:
                controls.send(TurnTo(None))
                return self._with_packs(lambda: setup.change_menu(controls, dealer))
            case Go.REMATCH:
                return self._with_packs(lambda: game_over.rematch(controls, dealer))
            case Go.FILL_HAT:
                self.doubts_tally = False
                return filling.fill_hat(controls, dealer, ready.Ready(controls, dealer))
            case Go.PLAYERS if session.is_playing:
                return Roster(controls, session).menu(origin)
            case Go.PLAYERS:
                return people.menu(controls, origin)
            case Go.CORRECT:
                return Corrections(session, dealer.memory.ban, origin)
            case Go.SWAP_CARD:
                return paused.swap_card(session, dealer, party.plan, origin)
            case Go.PAST_GAMES:
                return past.browse(self.find_past_game, dealer, origin)
            case Go.PHONES:
                return connecting.phone_menu(self.page, origin)
            case Go.QR_CODE:
                return connecting.codes(self.page, origin)
            case Go.SOUND_AND_SCREEN:
                return settings.sound_and_screen(controls, self.voice(), origin)
            case Go.LANGUAGE:
                return settings.edit(controls, "language", Go.HOME, Go.HOME)
            case Go.REPORT:
                return Reporting(self.reporter, origin) if self.reporter else None
            case Go.ERASE:
                return menu.erasing(self.erase, origin)
            case Go.SWITCH_OFF:
                return Goodbye(session, self.power_off)
            case _:
                assert_never(place)

    def _home(self, origin: Screen) -> Screen:
        controls, session, party = self.controls, self.session, self.controls.party
        is_mid_turn = session.active and session.stage in (Stage.TURN, Stage.REVIEW)
        is_reading_notices = type(origin) in (Screen, Notice)  # a bare Screen: just switched on
        if self.notices and (is_reading_notices or not is_mid_turn):
            return Notice(self.notices.popleft(), Go.HOME)
        if party.claims and not is_mid_turn:
            return ClaimQuestion(controls, Go.HOME)
        if session.is_playing:
            screen: Screen = _STAGES[session.stage](session)
            return offers.due(session, self.dealer.memory) or screen
        if self.deck_questions and not party.activity:
            return WhichReading(self.deck_questions.popleft())
        if session.active:
            return game_over.GameOver(session, party.tally, party.table, self.dealer)
        match activity := party.activity:
            case BoxDraft():
                return draft.DraftCover(controls, activity)
            case PublicGame():
                return public.PublicCover(controls, self.dealer, activity)
            case Lobby():
                return lobby.resume(activity, controls, self.dealer, self.page, self.has_keyboard)
        return Title()

    def _after_doubt(self, place: Go, carries_on: bool) -> Next:
        self.doubts_tally = False
        if carries_on and place is Go.SETUP:  # the same tally means the same people
            return self._with_packs(lambda: ready.start_again(self.controls, self.dealer))
        return place

    def _with_packs(self, then: Callable[[], Next]) -> Screen:
        return Wait(_("Looking…"), self.dealer.look, lambda _nothing: then(), Go.HOME)
