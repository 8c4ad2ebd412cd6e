"""How each event changes a game. No rule is checked here: an event has already happened."""

from collections.abc import Iterable
from functools import reduce
from typing import TypeVar, assert_never

from msgspec.structs import asdict

from game import events as ev
from game.cards import Card
from game.events import Event, Outcome
from game.setup import Player
from game.state import Game, Lineup, Play, Turn

T = TypeVar("T")


def fold(game: Game, events: Iterable[Event]) -> Game:
    return reduce(_apply, events, game)


def _apply(game: Game, event: Event) -> Game:
    match event:
        case ev.CardDrawn(card, left_ns):
            turn = game.turn
            place = turn.hat.index(card)
            hat, plays = (
                turn.hat[:place] + turn.hat[place + 1 :],
                (*turn.plays, Play(card, left_ns)),
            )
            return _with_turn(game, turn._replace(hat=hat, plays=plays))
        case ev.CardSettled(outcome, left_ns):
            return _close_play(game, outcome, left_ns)
        case ev.PressUndone():
            *earlier, undone, newer = game.turn.plays
            game = _with_turn(
                game, game.turn._replace(hat=tuple(sorted((*game.turn.hat, newer.card))))
            )
            return _with_plays(game, *earlier, undone._replace(outcome=Outcome.OPEN))
        case ev.TurnStarted(round_index, team, giver, length_ns, began_ns):
            place = game.teams[team].players.index(giver)
            hat = tuple(sorted(game.hat_for(giver, round_index)))
            turn = Turn(round_index, team, giver, place, length_ns, hat, began_ns)
            game = _with_gone(game, team, (*game.teams[team].gone, giver))
            return game._replace(turns=(*game.turns, turn))
        case ev.TurnScrapped():
            team = game.turn.team
            return _with_gone(game, team, game.teams[team].gone[:-1])._replace(
                turns=game.turns[:-1]
            )
        case ev.TurnEnded(ending, left_ns):
            showing = game.card if game.turn.plays[-1].outcome is Outcome.OPEN else None
            if showing is not None:
                game = _close_play(game, Outcome.OPEN, left_ns)
            turn = game.turn._replace(ending=ending, left_ns=left_ns, card_at_buzzer=showing)
            return _with_turn(game, turn)._replace(giver_skipped=False, team_skipped=None)
        case ev.CardOverturned(card, outcome):
            flipped = (
                play._replace(outcome=outcome, overturned=True) if play.card == card else play
                for play in game.turn.plays
            )
            return _with_plays(game, *flipped)
        case ev.TurnReviewed(accepted):
            return _with_turn(game, game.turn._replace(accepted=accepted))
        case ev.ScoreAdjusted():
            return game._replace(adjustments=(*game.adjustments, event))
        case ev.GiverSkipped(team, giver):
            game = _with_gone(game, team, (*game.teams[team].gone, giver))
            return game._replace(giver_skipped=True)
        case ev.TeamSkipped(team):
            return game._replace(team_skipped=team)
        case ev.PlayerAdded(team, number, seat, id_):
            player = len(game.players)
            present = list(game.present)
            present.insert(len(present) if seat is None else seat, player)
            number = number or player + 1
            players = (*game.players, Player(id_ or number, number))
            return _join(game._replace(players=players, present=tuple(present)), player, team)
        case ev.SeatsChanged(order):
            return game._replace(present=order)
        case ev.PlayerChanged(player, name, extra_s, gives, reads):
            was = game.players[player]
            changed = Player(was.id, was.number, name, extra_s, gives, reads)
            return game._replace(players=_swapped(game.players, player, changed))
        case ev.PlayerMoved(player, new_team):
            game = _leave(game, player)
            if new_team is not None:
                return _join(game, player, new_team)
            return game._replace(present=tuple(each for each in game.present if each != player))
        case ev.NamesGiven(names, team_names):
            named = (p._replace(name=name) for p, name in zip(game.players, names, strict=True))
            setup = game.setup._replace(team_names=team_names)
            return game._replace(players=tuple(named), setup=setup)
        case ev.CardSwapped():
            cards = _swapped(game.setup.cards, game.card, Card(**asdict(event)))
            setup = game.setup._replace(cards=cards)
            return game._replace(setup=setup, swapped=game.swapped | {game.card})
        case ev.CardRemoved(card):
            return game._replace(removed=game.removed | {card})
        case ev.CardsRevealed():
            return game._replace(revealed=(*game.revealed, event), is_revealing=True)
        case ev.RevealEnded():
            return game._replace(is_revealing=False)
        case ev.CardsDropped():
            return game._replace(dropped=(*game.dropped, event))
        case ev.LastTurnsCalled(turns):
            return game._replace(last_turn=len(game.turns) + turns)
        case ev.OfferDeclined(offer):
            return game._replace(declined=(*game.declined, (offer, len(game.turns))))
        case ev.RoundAdded(round_id):
            return game._replace(rounds=(*game.rounds, round_id), last_turn=None)
        case ev.FunniestNamed(team):
            return game._replace(funniest=team)
        case ev.GameStopped():
            return game._replace(stopped=event)
        case _:
            assert_never(event)


def _swapped(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _with_turn(game: Game, turn: Turn) -> Game:
    return game._replace(turns=(*game.turns[:-1], turn))


def _with_plays(game: Game, *plays: Play) -> Game:
    return _with_turn(game, game.turn._replace(plays=plays))


def _close_play(game: Game, outcome: Outcome, left_ns: int) -> Game:
    *earlier, play = game.turn.plays
    spent_ns = play.drawn_at_left_ns - left_ns
    return _with_plays(game, *earlier, play._replace(outcome=outcome, spent_ns=spent_ns))


def _with_team(game: Game, index: int, team: Lineup) -> Game:
    return game._replace(teams=_swapped(game.teams, index, team))


def _with_gone(game: Game, index: int, gone: tuple[int, ...]) -> Game:
    return _with_team(game, index, game.teams[index]._replace(gone=gone))


def _join(game: Game, player: int, index: int) -> Game:
    team = game.teams[index]
    return _with_team(game, index, team._replace(players=(*team.players, player)))


def _leave(game: Game, player: int) -> Game:
    index = game.team_of(player)
    team = game.teams[index]
    staying = tuple(other for other in team.players if other != player)
    return _with_team(game, index, team._replace(players=staying))
