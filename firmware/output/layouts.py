"""Lays out the cards of a hat on a thread of its own, before a turn needs them."""

from collections.abc import Iterable
from itertools import islice

from firmware.base.workers import Worker
from firmware.output.draw.card import CardLayout
from firmware.output.draw.turn import lay_out_turn
from firmware.views import Face, Scene, TurnView
from hal.wiring import PanelModel

MOST_CARDS = 320  # to bound the memory; any more are laid out as they come up


class Layouts:
    """A cache of the layouts of one hat's cards. Only the worker changes it."""

    def __init__(self, panel: PanelModel, worker: Worker) -> None:
        self.panel = panel
        self._worker = worker
        self._cards: dict[tuple[Face, bool], CardLayout] = {}
        self._wanted: Iterable[Face] = ()

    def replace_hat(self, faces: Iterable[Face], large_type: bool) -> None:
        """Returns at once. A card that is in both hats is not laid out again."""

        def lay_out() -> None:
            keys = dict.fromkeys((face, large_type) for face in islice(faces, MOST_CARDS))
            self._cards = {key: layout for key, layout in self._cards.items() if key in keys}
            for key in keys:
                if self._wanted is faces and key not in self._cards:
                    self._cards[key] = lay_out_turn(*key, self.panel)

        self._wanted = faces
        self._worker.submit(lay_out)

    def stop(self) -> None:
        """Keeps those that are done. The rest are laid out as they come up."""
        self._wanted = ()

    def card(self, scene: Scene) -> CardLayout | None:
        view = scene.view
        return (
            self._cards.get((view.face, scene.large_type)) if isinstance(view, TurnView) else None
        )
