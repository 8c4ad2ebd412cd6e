"""Lists to choose from, a number to step through, and the question before a loss.

A list opens on its likeliest row, and red leaves it. Whatever cannot be taken back needs green to
be held, so that no run of taps can do it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from firmware.screens.base import BACK, NEXT, OK, Next, Place, Screen, as_reply
from firmware.text.language import N_, _
from firmware.views import CardPage, Face, Legend, Menu, Page, Row, View

T = TypeVar("T")


class Item(NamedTuple):
    """One row of a list, and what green does on it."""

    id: str  # the same in every language, and never a secret
    label: str
    act: Callable[[], Next]
    value: str = ""


Items = Callable[[Screen], Iterable[Item]]


class Choice(Screen):
    """A list. `items` is given this screen, for a sub-menu to come back to."""

    legend = Legend(OK, NEXT, BACK)
    may_be_interrupted = True
    scrolls = True

    def __init__(self, name: str, title: str, items: Items, back: Place, start: int = 0) -> None:
        self.name = name
        self.title = title
        self._items = items
        self._back = back
        self.selected = start

    @property
    def status(self) -> str:
        return f"{self.name}: {self._rows()[self.selected].id}"

    @property
    def ids(self) -> list[str]:
        return [item.id for item in self._rows()]

    def view(self, now_ns: int) -> View:
        return self._view_of(self._rows(), self.selected)

    def upcoming(self, now_ns: int) -> View:
        items = self._rows()
        return self._view_of(items, (self.selected + 1) % len(items))

    def ok(self) -> Next:
        return self._rows()[self.selected].act()

    def next(self) -> Next:
        count = len(self._rows())
        self.selected = (self.selected + 1) % count
        return None

    def back(self) -> Next:
        return self._back

    def on_scroll(self, down: int) -> Next:
        self.selected = max(min(self.selected + down, len(self._rows()) - 1), 0)
        return None

    def on_row(self, index: int) -> Next:
        if index >= len(self._rows()):  # a phone has just shortened the list
            return None
        self.selected = index
        return self.ok()

    def _view_of(self, items: Sequence[Item], selected: int) -> View:
        rows = tuple(Row(item.label, item.value, item.id) for item in items)
        return Menu(self.title, rows, selected, self.labels)

    def _rows(self) -> Sequence[Item]:
        # Afresh each time: a phone may have changed them, or left none.
        items = list(self._items(self)) or [link("back", _(BACK), self._back)]
        self.selected = min(self.selected, len(items) - 1)
        return items


class Carousel(Choice):
    """A list that gives each row the whole panel, for long names or a line about each."""

    def _view_of(self, items: Sequence[Item], selected: int) -> View:
        item, place = items[selected], f"{selected + 1}/{len(items)}"
        return CardPage(self.title, place, Face(item.label, item.value), self.labels)


class WeightyChoice(Choice):
    """A list whose rows cannot be taken back, so green must be held."""

    legend = Legend(skip=NEXT, foul=BACK, hold_correct=N_("yes"), hold_foul="")

    def hold_ok(self) -> Next:
        return self.ok()

    def on_row(self, index: int) -> Next:
        """A click only points at it."""
        return self.on_scroll(index - self.selected)


class Confirm(Screen):
    """The question before something that cannot be taken back."""

    name = "confirm"
    legend = Legend(foul=BACK, hold_correct=N_("yes"), hold_foul="")

    def __init__(self, question: str, act: Callable[[], Next], back: Place, more: str = "") -> None:
        self._face = Face(question, more)
        self._act = act
        self._back = back

    def view(self, now_ns: int) -> View:
        return CardPage("", "", self._face, self.labels)

    def hold_ok(self) -> Next:
        return self._act()

    def back(self) -> Next:
        return self._back


class Dial(Screen):
    """A number to step through. Yellow steps up, and runs if held; red steps down."""

    name = "dial"
    legend = Legend(OK, N_("Up"), N_("Down"), hold_foul=N_("back"))
    scrolls = True

    def __init__(
        self,
        title: str,
        options: Mapping[int, str],
        value: int,
        chosen: Callable[[int], Next],
        back: Place,
    ) -> None:
        self._title = title
        self._options = options
        self._chosen = chosen
        self._back = back
        self.value = value

    def view(self, now_ns: int) -> View:
        return Page(self._title, headline=self._options[self.value], legend=self.labels)

    def ok(self) -> Next:
        return self._chosen(self.value)

    def next(self) -> Next:
        self.value = min((n for n in self._options if n > self.value), default=self.value)
        return None

    def back(self) -> Next:
        self.value = max((n for n in self._options if n < self.value), default=self.value)
        return None

    def hold_back(self) -> Next:
        return self._back

    def on_scroll(self, down: int) -> Next:
        for _step in range(abs(down)):
            if down > 0:
                self.back()
            else:
                self.next()
        return None

    def on_escape(self) -> Next:
        return self._back


def pick(
    title: str, options: Mapping[T, str], current: T, chosen: Callable[[T], Next], back: Place
) -> Screen:
    """One of several values, starting on the present one."""

    def item(value: T, label: str) -> Item:
        return Item(str(value), label, lambda: chosen(value), _("now") if value == current else "")

    items = [item(value, label) for value, label in options.items()]
    start = list(options).index(current) if current in options else 0
    return Choice("pick", title, lambda _here: items, back, start)


def link(id_: str, label: str, place: Place, value: str = "") -> Item:
    return Item(id_, label, lambda: place, value)


def noting(note: str, answer: Next = None) -> Next:
    return as_reply(answer)._replace(note=note)


def now_at(label: str, value: str) -> str:
    """The note that confirms a change, since the list has moved off its row."""
    return _("{setting}: {value}", setting=label, value=value)


def on_off(value: bool) -> str:
    return _("On") if value else _("Off")
