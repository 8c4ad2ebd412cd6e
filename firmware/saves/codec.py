"""A game's setup and events as JSON. Loading checks shapes, never rules."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from msgspec.structs import asdict

from game import events
from game.cards import Card
from game.events import Event
from game.setup import HouseRules, Player, Setup

_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_FIELD_TYPES: dict[str, Callable[[Any], object]] = {
    "outcome": events.Outcome,
    # Formats 1 and 2 had a house rule that ended a turn once it had won "enough" cards.
    "ending": lambda saved: events.Ending("stopped" if saved == "enough" else saved),
    "offer": events.Offer,
    "cards": tuple,
    "players": tuple,
    "teams": tuple,
}


def cards_from_json(rows: Iterable[Iterable[Any]]) -> tuple[Card, ...]:
    return tuple(Card(*row) for row in rows)


def setup_to_json(setup: Setup) -> dict[str, Any]:
    players = [person._asdict() for person in setup.players]
    return setup._asdict() | {"house": setup.house._asdict(), "players": players}


def setup_from_json(fields: dict[str, Any]) -> Setup:
    if fields.get("source") in ("write", "type"):
        fields = {"written": len(fields["cards"])} | fields  # format 1 did not count them
    setup = Setup(**fields)
    house = {rule: value for rule, value in fields["house"].items() if rule != "turn_cards"}
    return setup._replace(
        rounds=tuple(setup.rounds),
        cards=cards_from_json(setup.cards),
        players=tuple(_player(seat, each) for seat, each in enumerate(fields["players"])),
        teams=tuple(map(tuple, setup.teams)),
        team_names=tuple(setup.team_names),
        team_letters=tuple(setup.team_letters),
        gave_earlier=tuple(setup.gave_earlier),
        house=HouseRules(**house),
    )


def _player(seat: int, saved: Any) -> Player:
    """Format 1 kept only a name. Format 2 had no ids: a number served as one."""
    if isinstance(saved, str):
        return Player(seat + 1, seat + 1, saved)
    if isinstance(saved, list):
        return Player(saved[0], *saved)
    return Player(**saved)


def event_to_json(event: Event) -> dict[str, Any]:
    return {"event": type(event).__name__, **asdict(event)}


def event_from_json(fields: dict[str, Any]) -> Event:
    values = {
        name: _FIELD_TYPES[name](value) if name in _FIELD_TYPES else value
        for name, value in fields.items()
    }
    event: Event = _EVENTS[values.pop("event")](**values)
    return event
