"""Changes to a list of cards. Pure."""

from collections.abc import Sequence

from firmware.decks import limits
from firmware.decks.errors import DeckError
from firmware.decks.tidying import tidy
from firmware.text.language import _
from game.cards import Card, name_key


def edited(cards: Sequence[Card], old: Card | None, new: Card | None) -> list[Card]:
    """With one card added, corrected or removed."""
    result = list(cards)
    if old and old not in result:
        raise DeckError(_("That card has changed since the page was shown."))
    place = result.index(old) if old else len(result)
    if old:
        del result[place]
    if new:
        new = _checked(new)
        key = name_key(new.name)
        if any(name_key(card.name) == key for card in result):
            raise DeckError(_("This deck has “{name}” already.", name=new.name))
        result.insert(place, new)
    if not result:
        raise DeckError(_("A deck needs at least one card. Remove the deck instead."))
    return within_limit(result)


def merged(cards: Sequence[Card], returning: Sequence[Card]) -> list[Card]:
    """Each returning card takes the place of any with its name."""
    by_name = {name_key(card.name): card for card in (*cards, *returning)}
    return within_limit(list(by_name.values()))


def extended(cards: Sequence[Card], more: Sequence[Card]) -> list[Card]:
    """A card that is there already stays as it is."""
    by_name: dict[str, Card] = {}
    for card in *cards, *more:
        by_name.setdefault(name_key(card.name), card)
    return within_limit(list(by_name.values()))


def within_limit(cards: list[Card]) -> list[Card]:
    if len(cards) > limits.MAX_CARDS:
        raise DeckError(_("A deck can have {most} cards at most.", most=limits.MAX_CARDS))
    return cards


def _checked(card: Card) -> Card:
    name, description, category = map(tidy, card[:3])
    if not name:
        raise DeckError(_("A card needs a name."))
    for what, text, most in (
        (_("Name"), name, limits.MAX_NAME),
        (_("Description"), description, limits.MAX_DESCRIPTION),
        (_("Category"), category, limits.MAX_CATEGORY),
    ):
        if len(text) > most:
            raise DeckError(_("{what} can have {most} characters at most.", what=what, most=most))
    if not 1 <= card.points <= limits.MAX_POINTS:
        raise DeckError(_("A card is worth from 1 to {most} points.", most=limits.MAX_POINTS))
    return Card(name, description, category, card.points)
