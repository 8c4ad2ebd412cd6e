"""Cards are laid out ahead, and nothing is drawn on the loop's thread."""

from collections import defaultdict

import pytest

from firmware.base.config import Config
from firmware.base.options import Options
from firmware.base.workers import InlineWorker
from firmware.output import frames
from firmware.output.draw import lettering, wrapping
from firmware.output.draw import render as rendering
from firmware.output.draw.render import render
from firmware.output.layouts import Layouts
from firmware.output.panel import PAGE_NS
from firmware.tools.rig import fake_platform
from firmware.views import Face, Scene, TurnView
from hal.wiring import PANELS
from tests.table import Box

PANEL = PANELS["ssd1322"]


class IdleWorker(list):
    """Runs nothing until it is told to."""

    submit = list.append

    def catch_up(self):
        while self:
            self.pop(0)()

    def close(self, patience_s):
        self.catch_up()


@pytest.fixture
def worker():
    return IdleWorker()


def face(number):
    return Face(f"Card {number} (a hint)", "What it is about.")


def turn(number, cards_left=9, **over):
    return Scene(TurnView(face(number), 60, 60, cards_left, True), **over)


def test_a_hat_is_laid_out_by_the_worker_and_replaces_the_last(worker):
    layouts = Layouts(PANEL, worker)
    layouts.replace_hat(map(face, (1, 2)), False)
    assert layouts.card(turn(1)) is None
    worker.catch_up()
    kept = layouts.card(turn(2))
    assert kept and layouts.card(turn(1)) and not layouts.card(turn(1, large_type=True))
    layouts.replace_hat(map(face, (2, 3)), False)
    worker.catch_up()
    assert layouts.card(turn(2)) is kept and layouts.card(turn(3)) and not layouts.card(turn(1))


def test_only_the_first_of_a_huge_hat_are_kept(worker, monkeypatch):
    monkeypatch.setattr("firmware.output.layouts.MOST_CARDS", 2)
    layouts = Layouts(PANEL, worker)
    layouts.replace_hat(map(face, range(50_000)), False)
    worker.catch_up()
    assert layouts.card(turn(1)) and not layouts.card(turn(2))


def test_nothing_in_a_turn_measures_a_laid_out_card_again(worker, monkeypatch):
    layouts = Layouts(PANEL, worker)
    layouts.replace_hat(map(face, range(20)), False)
    worker.catch_up()
    measured = []
    monkeypatch.setattr(
        wrapping, "width", lambda text, style: measured.append(text) or lettering.width(text, style)
    )
    for scene in turn(0, note="No passing"), turn(0, cards_left=1), turn(0, game_clock="4:00"):
        assert scene.view.face.name in render(scene, PANEL, layouts.card(scene)).texts
    assert "passing" in measured and not {"Card", "hint)", "about."} & set(measured)


def test_a_card_is_ready_after_an_undo_a_swap_a_restart_and_in_a_new_round(
    box, tmp_path, monkeypatch
):
    def too_late(face, *_how):
        raise AssertionError(f"{face.name} was laid out when it was wanted")

    monkeypatch.setattr(rendering, "lay_out_turn", too_late)
    table = box("celebrities", cards=8, state_dir=tmp_path)
    table.start_turn()
    table.correct(2)
    for rows in ["undo"], ["unknown"]:
        table.menu(*rows)
        table.start_turn()
        assert table.says(table.card)
    table.close()
    table = box(state_dir=tmp_path)
    table.start_turn()
    assert table.says(table.card)
    table.correct(7)
    table.run_out()
    table.start_turn()
    assert table.round == 2 and table.says(table.card)


def test_the_rest_of_the_hat_waits_until_the_turn_is_over(monkeypatch):
    laid_out = []
    monkeypatch.setattr(
        "firmware.output.layouts.lay_out_turn", lambda face, *_how: laid_out.append(face)
    )
    workers = defaultdict(lambda: InlineWorker(""), layout=IdleWorker())
    platform = fake_platform(Config())._replace(worker=workers.__getitem__)
    with Box(Options("monikers", cards=12, seed=1), platform) as table:
        table.start_turn()
        workers["layout"].catch_up()
        table.correct(2)
        assert laid_out == [] and table.says(table.card)
        table.run_out()
        table.ms(100)
        workers["layout"].catch_up()
        assert len(laid_out) == 12


@pytest.mark.parametrize("rows", [(), ("correct",)], ids=["a list", "a row to a page"])
def test_what_yellow_will_show_in_a_menu_is_drawn_before_it_is_pressed(box, monkeypatch, rows):
    table = box("celebrities")
    table.start_turn()
    table.correct(2)
    table.run_out()
    table.menu(*rows)
    drawn = []
    monkeypatch.setattr(frames, "render", lambda *given: drawn.append(given[0]) or render(*given))
    for _ in range(len(table.app.navigator.screen.ids) + 1):
        drawn.clear()
        before = table.app.panel.scene
        table.skip()
        assert table.app.panel.scene not in (before, *drawn)


def test_the_loop_plays_on_while_nothing_is_drawn_and_then_the_panel_catches_up():
    workers = defaultdict(IdleWorker)
    platform = fake_platform(Config())._replace(worker=workers.__getitem__)
    lettering.width.cache_clear()
    with Box(Options("monikers", seed=1), platform) as table:
        table.start_turn()
        table.correct(3)
        assert lettering.width.cache_info().misses == 0
        workers["display"].catch_up()
        assert table.says(table.card)


def test_pages_turn_even_if_the_first_was_drawn_after_the_loop_went_to_sleep():
    workers = defaultdict(IdleWorker)
    platform = fake_platform(Config())._replace(worker=workers.__getitem__)
    with Box(Options("monikers"), platform) as table:
        assert table.loop.due_ns() <= table.clock.now_ns() + PAGE_NS
        table.wait(PAGE_NS)
        assert table.app.panel.scene.page == 1


def test_a_crash_in_drawing_is_recovered_from_like_any_other(box, crashes, monkeypatch):
    table = box("celebrities")
    table.start_turn()
    failures = [KeyError("Mozart")]

    def failing_once(*given):
        if failures:
            raise failures.pop()
        return render(*given)

    monkeypatch.setattr(frames, "render", failing_once)
    table.seconds(2)
    assert table.screen == "paused" and len(crashes()) == 1
