"""Runs a built box in real time, until it is told to stop."""

import gc
import logging
import signal
import threading
from functools import partial

from firmware.app import App
from firmware.base import paths
from firmware.base.errors import UserError
from firmware.cli import system_notices
from firmware.decks.errors import printable
from firmware.screens.base import Go, Next, Screen
from firmware.screens.deck_question import DeckQuestion
from firmware.screens.title import Title
from firmware.text.language import _
from hal.board import Board


def run(box: App, simulated: Board | None, self_test: bool, fullscreen: bool = False) -> int:
    """The exit status is 1 if a self-test found a fault or was cut short."""
    gc.freeze()  # later collections need not look at all that start-up made
    gc.enable()
    logging.basicConfig(format="%(message)s")
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):  # by default they would leave a name lit
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: box.loop.stop())
    findings = ["The self-test was not finished"] if self_test else []

    def tested(faults: list[str]) -> Next:
        findings[:] = faults
        box.loop.stop()
        return None

    if self_test:
        box.loop.start_at(box.self_test(tested))
    if simulated:
        _simulate(box, simulated, fullscreen)
    else:
        logging.getLogger("hatbox").setLevel(logging.INFO)
        # Saving waits for the first screen to be drawn, and so does this.
        box.store.once_saved(lambda: box.jobs.submit(lambda: pick_up_decks(box)))
        with system_notices.watching(paths.SYSTEM_NOTICES, box):
            box.loop.run()
    if self_test:
        print(*findings or ["All is well: each button answered on its own pin."], sep="\n")
    return 1 if findings else 0


def pick_up_decks(box: App) -> None:
    """From the SD card's boot partition. Blocks; for a job."""
    from firmware.decks import boot_folder  # kept out of start-up

    library = box.dealer.library
    problems, unclear = boot_folder.sync(paths.BOOT_DECKS, library)

    def report(screen: Screen) -> Next:
        for cause in problems:
            box.notices.append(_("A deck on the SD card could not be read: {cause}", cause=cause))
        for path, offers in unclear:
            answer = partial(boot_folder.answer, path, library=library)
            box.deck_questions.append(DeckQuestion(printable(path.name), offers, answer))
        return Go.HOME if (problems or unclear) and isinstance(screen, Title) else None

    box.loop.post(report)


def _simulate(box: App, board: Board, fullscreen: bool) -> None:
    from firmware.cli.remote import Remote
    from hal import simulator
    from hal.fakes.board import FakeBoard

    assert isinstance(board, FakeBoard)
    chosen = simulator.choose(fullscreen)
    if not chosen:
        raise UserError("there is no desktop or terminal to play in; try `hatbox demo`")
    failures: list[BaseException] = []

    def play() -> None:
        try:
            box.loop.run()
        except BaseException as failure:
            failures.append(failure)

    # A window must have the main thread, on macOS.
    thread = threading.Thread(target=play, name="loop")
    thread.start()
    try:
        chosen.run(board, Remote(box, lambda: thread.is_alive() and not board.power.offs))
    finally:
        box.loop.stop()
        thread.join()
    if failures:
        raise failures[0]
