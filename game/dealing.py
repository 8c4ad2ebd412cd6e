"""Dealing a game's cards from the chosen decks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from random import Random
from typing import NamedTuple

from msgspec import Struct

from game.cards import Card, name_key

HOUSEHOLD_POINTS = 2
MOST_POINTS = 4
READ_WHOLE = 1000  # of a bigger deck, only as much is read as is drawn

DIFFICULTIES: dict[str, Callable[[Card], bool]] = {
    "easy": lambda card: card.points <= HOUSEHOLD_POINTS,
    "mixed": lambda card: True,
    "hard": lambda card: card.points > HOUSEHOLD_POINTS,
}

# For a card: each group that it is in, and how many of that group one hat may hold.
Limits = Callable[[Card], Mapping[str, int]]


class Memory(NamedTuple):
    """What a box knows of cards from earlier games, by their name keys."""

    last_dealt: Mapping[str, int]  # the higher, the more recently
    banned: Set[str] = frozenset()
    harder: Set[str] = frozenset()  # a table could not get them


class _Pile(Struct):
    """Some of one deck's cards, in the order that they will be drawn."""

    cards: Iterator[Card]
    size: int
    claim: float  # it grows with each card taken, and the pile with least claim per card is next
    taken: int = 0


class Deal:
    """One hat being filled. No name goes in twice, and no group goes over its limit."""

    def __init__(
        self, memory: Memory, rng: Random, difficulty: str, limits: Limits = lambda _card: {}
    ) -> None:
        self._memory = memory
        self._rng = rng
        self._is_suited = DIFFICULTIES[difficulty]
        self._limits = limits
        self._keys: set[str] = set()
        self._of_group: Counter[str] = Counter()

    def add(self, card: Card) -> None:
        self._keys.add(name_key(card.name))
        self._of_group.update(self._limits(card).keys())

    def draw(self, decks: Sequence[Sequence[Card]], count: int) -> list[Card]:
        """Up to `count` more cards, from each deck in proportion to its size.

        Cards that were never dealt come first, and then those dealt longest ago. Cards of another
        difficulty come only once none of this one is left.
        """
        drawn: list[Card] = []
        for is_suited in True, False:
            if len(drawn) == count:
                break
            seen: list[list[Card]] = [[] for _ in decks]
            fresh = [
                self._fresh_pile(deck, is_suited, aside)
                for deck, aside in zip(decks, seen, strict=True)
            ]
            drawn += self._in_proportion(fresh, count - len(drawn))
            if len(drawn) < count:
                drawn += self._in_proportion(map(self._seen_pile, seen), count - len(drawn))
        return drawn

    def _fresh_pile(self, deck: Sequence[Card], is_suited: bool, seen: list[Card]) -> _Pile:
        """As it is read, the cards that have been dealt before are put into `seen`."""

        def fresh() -> Iterator[Card]:
            memory = self._memory
            for printed in _shuffled(deck, self._rng):
                key = name_key(printed.name)
                card = _harder(printed) if key in memory.harder else printed
                if key in memory.banned or self._is_suited(card) is not is_suited:
                    continue
                if key in memory.last_dealt:
                    seen.append(card)
                else:
                    yield card

        if len(deck) > READ_WHOLE:
            return _Pile(fresh(), len(deck), self._rng.random())
        return self._pile(list(fresh()))

    def _seen_pile(self, cards: list[Card]) -> _Pile:
        last_dealt = self._memory.last_dealt
        return self._pile(sorted(cards, key=lambda card: last_dealt[name_key(card.name)]))

    def _pile(self, cards: list[Card]) -> _Pile:
        """Its claim starts at random, so that a small deck has its share of deals too."""
        return _Pile(iter(cards), len(cards), self._rng.random())

    def _in_proportion(self, offered: Iterable[_Pile], count: int) -> list[Card]:
        """No pile gives more than half while another has cards."""
        piles = [pile for pile in offered if pile.size]
        drawn: list[Card] = []
        while piles and len(drawn) < count:
            pile = min(piles, key=lambda each: (each.taken >= count // 2, each.claim / each.size))
            card = next(filter(self._has_room, pile.cards), None)
            if card is None:
                piles.remove(pile)
                continue
            self.add(card)
            drawn.append(card)
            pile.claim += 1
            pile.taken += 1
        return drawn

    def _has_room(self, card: Card) -> bool:
        limits = self._limits(card)
        is_new = name_key(card.name) not in self._keys
        return is_new and all(self._of_group[group] < most for group, most in limits.items())


def _harder(card: Card) -> Card:
    """It is no household name here, whatever it is elsewhere."""
    if card.points >= MOST_POINTS:
        return card
    return card._replace(points=max(card.points, HOUSEHOLD_POINTS) + 1)


def _shuffled(deck: Sequence[Card], rng: Random) -> Iterator[Card]:
    """A Fisher-Yates shuffle that costs only as much as is drawn from it."""
    moved: dict[int, int] = {}
    for last in reversed(range(len(deck))):
        pick = rng.randint(0, last)
        yield deck[moved.get(pick, pick)]
        moved[pick] = moved.get(last, last)
