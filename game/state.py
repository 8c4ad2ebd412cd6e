"""A game at one moment, immutable.

Only turns are stored. The unguessed cards, the round and the scores are all read off them, so a
card cannot be lost or doubled, and overturning a card puts everything right that followed from it.
"""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from game.events import (
    CardsDropped,
    CardsRevealed,
    Ending,
    GameStopped,
    Offer,
    Outcome,
    ScoreAdjusted,
)
from game.rules import ROUNDS, RULE_SETS, Round, RuleSet
from game.setup import Player, Setup


class Phase(Enum):
    """Where a game stands with its turns."""

    BETWEEN = auto()
    TURN = auto()
    REVIEW = auto()
    OVER = auto()


class Play(NamedTuple):
    """One card's appearance in one turn."""

    card: int
    drawn_at_left_ns: int
    outcome: Outcome = Outcome.OPEN
    spent_ns: int = 0
    overturned: bool = False


class _TurnFields(NamedTuple):
    """What a Turn stores. They are apart from it because a NamedTuple cannot cache a property."""

    round: int
    team: int
    giver: int
    giver_place: int  # within the team, when the turn began
    length_ns: int
    hat: tuple[int, ...]  # what it can still draw, in order of id
    began_ns: int = 0  # into the game
    plays: tuple[Play, ...] = ()
    ending: Ending | None = None
    left_ns: int = 0
    card_at_buzzer: int | None = None
    accepted: bool = False


class Turn(_TurnFields):
    """One giver's go, and the cards that came up in it."""

    @cached_property  # the hat, the round and the scores ask every turn for this, in every step
    def won(self) -> tuple[int, ...]:
        return tuple(play.card for play in self.plays if play.outcome is Outcome.GUESSED)

    @property
    def played_ns(self) -> int:
        """Once it has ended."""
        return self.length_ns - self.left_ns

    def tally(self, outcome: Outcome) -> int:
        return sum(play.outcome is outcome for play in self.plays)


class Lineup(NamedTuple):
    """A team's players in a game, and those who have given its clues."""

    players: tuple[int, ...]  # empty once the team has broken up
    gone: tuple[int, ...] = ()  # who has had or missed each of its turns so far


class Game(NamedTuple):
    """A game: its setup, and all that has happened since."""

    setup: Setup
    rounds: tuple[str, ...]
    players: tuple[Player, ...]  # those who have left too
    teams: tuple[Lineup, ...]
    present: tuple[int, ...]  # in seating order
    turns: tuple[Turn, ...] = ()
    adjustments: tuple[ScoreAdjusted, ...] = ()
    removed: frozenset[int] = frozenset()
    swapped: frozenset[int] = frozenset()
    revealed: tuple[CardsRevealed, ...] = ()
    is_revealing: bool = False  # the last of those are on show, and their round waits
    dropped: tuple[CardsDropped, ...] = ()
    last_turn: int | None = None  # the game ends when it has had this many
    declined: tuple[tuple[Offer, int], ...] = ()  # and after how many turns
    giver_skipped: bool = False  # since the last turn
    team_skipped: int | None = None  # likewise
    funniest: int | None = None
    stopped: GameStopped | None = None

    @classmethod
    def new(cls, setup: Setup) -> "Game":
        teams, seats = tuple(map(Lineup, setup.teams)), tuple(range(len(setup.players)))
        return cls(setup, setup.rounds, setup.players, teams, seats)

    @property
    def rules(self) -> RuleSet:
        return RULE_SETS[self.setup.rules]

    @property
    def turn(self) -> Turn:
        """The turn in progress, or else the last one."""
        return self.turns[-1]

    @property
    def phase(self) -> Phase:
        if self.turns and not self.turn.accepted:
            return Phase.REVIEW if self.turn.ending else Phase.TURN
        is_out_of_turns = self.last_turn is not None and len(self.turns) >= self.last_turn
        return Phase.OVER if self.stopped or is_out_of_turns or self.completed else Phase.BETWEEN

    @property
    def completed(self) -> bool:
        """No round has a card left to play."""
        return not self.unguessed(len(self.rounds) - 1)

    @property
    def round(self) -> int:
        """From 0. It moves on when the turn that won the last card is accepted."""
        if not self.turns:
            return 0
        played = self.turn.round
        if not self.turn.accepted or self.unguessed(played):
            return played
        return min(played + 1, len(self.rounds) - 1)

    @property
    def rule(self) -> Round:
        return ROUNDS[self.rounds[self.round]]

    @property
    def round_is_fresh(self) -> bool:
        return not self.turns or self.turn.round != self.round

    @property
    def card(self) -> int:
        """The card in play."""
        return self.turn.plays[-1].card

    def unguessed(self, round_index: int) -> set[int]:
        won = {card for turn in self.turns if turn.round == round_index for card in turn.won}
        shown = self.revealed[:-1] if self.is_revealing else self.revealed
        return set(range(len(self.setup.cards))).difference(
            won,
            self.removed,
            *(each.cards for each in shown if each.round == round_index),
            *(each.cards for each in self.dropped if each.round <= round_index),
        )

    def pictures_left(self, round_index: int) -> set[int]:
        return {card for card in self.unguessed(round_index) if self.setup.cards[card].picture}

    def hat_for(self, giver: int, round_index: int) -> set[int]:
        """What their turn can draw."""
        if not self.players[giver].reads and (pictures := self.pictures_left(round_index)):
            return pictures
        return self.unguessed(round_index)

    def revealed_in(self, round_index: int) -> set[int]:
        return {card for each in self.revealed if each.round == round_index for card in each.cards}

    def declined_after(self, offer: Offer) -> int | None:
        """How many turns had been played when the table last turned it down."""
        return dict(self.declined).get(offer)

    @property
    def active_teams(self) -> list[int]:
        return [index for index, team in enumerate(self.teams) if team.players]

    def team_of(self, player: int) -> int:
        return next(index for index, team in enumerate(self.teams) if player in team.players)
