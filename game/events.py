"""The facts that a game is made of. Class and field names are the saved format."""

from enum import StrEnum

from msgspec import Struct  # as dataclasses, these would be a twentieth of start-up


class Outcome(StrEnum):
    """What became of a card in a turn."""

    OPEN = "open"  # on screen now, or when the turn ended
    GUESSED = "guessed"
    SKIPPED = "skipped"
    FOULED = "fouled"


class Ending(StrEnum):
    """Why a turn ended."""

    TIME_UP = "time_up"
    NO_CARDS = "no_cards"
    STOPPED = "stopped"


class Offer(StrEnum):
    """Something that the box may offer between turns."""

    REVEAL = "reveal"
    FEWER_CARDS = "fewer_cards"
    LAST_TURNS = "last_turns"


class TurnStarted(Struct, frozen=True):
    """The start of a turn."""

    round: int
    team: int
    giver: int
    length_ns: int
    began_ns: int = 0  # how long the game had been going; 0 if that is not known


class CardDrawn(Struct, frozen=True):
    """A card coming up on the screen."""

    card: int
    left_ns: int


class CardSettled(Struct, frozen=True):
    """A press of green, yellow or red on the card in play."""

    outcome: Outcome
    left_ns: int


class PressUndone(Struct, frozen=True):
    """An undone press: the card on screen goes back, and the one before it is open again."""


class TurnScrapped(Struct, frozen=True):
    """A restart: the turn in progress never happened."""


class TurnEnded(Struct, frozen=True):
    """The end of a turn."""

    ending: Ending
    left_ns: int


class CardOverturned(Struct, frozen=True):
    """A correction to one card of the turn under review."""

    card: int
    outcome: Outcome


class TurnReviewed(Struct, frozen=True):
    """The table's verdict on the last turn."""

    accepted: bool  # False reopens it


class ScoreAdjusted(Struct, frozen=True):
    """Points added or docked by hand."""

    round: int
    team: int
    points: int


class GiverSkipped(Struct, frozen=True):
    """A giver passed over."""

    team: int
    giver: int


class TeamSkipped(Struct, frozen=True):
    """A team passed over."""

    team: int


class PlayerAdded(Struct, frozen=True):
    """An arrival in mid-game."""

    team: int
    number: int = 0  # 0: one more than there have been players
    seat: int | None = None  # None: the last
    id: int = 0  # 0: the same as their number


class SeatsChanged(Struct, frozen=True):
    """A new seating order."""

    players: tuple[int, ...]  # all who are present, in their new order


class PlayerChanged(Struct, frozen=True):
    """A player's new name, or the help that they get."""

    player: int
    name: str
    extra_s: int
    gives: bool
    reads: bool = True


class PlayerMoved(Struct, frozen=True):
    """A change of team, or a departure."""

    player: int
    team: int | None  # None: they have left


class NamesGiven(Struct, frozen=True):
    """New names for the players and the teams."""

    players: tuple[str, ...]
    teams: tuple[str, ...]


class CardRemoved(Struct, frozen=True):
    """A card taken out for the rest of the game."""

    card: int


class CardSwapped(Struct, frozen=True):
    """Another name in the place of the one in play."""

    name: str
    description: str
    category: str
    points: int
    picture: str = ""


class CardsRevealed(Struct, frozen=True):
    """Cards that nobody could get, shown to everybody. They score nothing in this round."""

    round: int
    cards: tuple[int, ...]


class RevealEnded(Struct, frozen=True):
    """The table has seen the revealed cards, so the round is over."""


class CardsDropped(Struct, frozen=True):
    """Cards left out of this round and all later ones, to save time."""

    round: int
    cards: tuple[int, ...]


class LastTurnsCalled(Struct, frozen=True):
    """The table's agreement to end the game after so many more turns."""

    turns: int


class OfferDeclined(Struct, frozen=True):
    """The table's choice to play on."""

    offer: Offer


class RoundAdded(Struct, frozen=True):
    """One more round, after the last."""

    round: str


class FunniestNamed(Struct, frozen=True):
    """The table's choice of the funniest team."""

    team: int


class GameStopped(Struct, frozen=True):
    """An early end."""

    out_of_time: bool


Event = (
    TurnStarted
    | CardDrawn
    | CardSettled
    | PressUndone
    | TurnScrapped
    | TurnEnded
    | CardOverturned
    | TurnReviewed
    | ScoreAdjusted
    | GiverSkipped
    | TeamSkipped
    | PlayerAdded
    | SeatsChanged
    | PlayerChanged
    | PlayerMoved
    | NamesGiven
    | CardRemoved
    | CardSwapped
    | CardsRevealed
    | RevealEnded
    | CardsDropped
    | LastTurnsCalled
    | OfferDeclined
    | RoundAdded
    | FunniestNamed
    | GameStopped
)
