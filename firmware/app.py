"""The one place where the parts are built and joined."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from queue import SimpleQueue
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from firmware.base import last_self_test
from firmware.base.config import Config
from firmware.base.crashes import ResumeGuard
from firmware.base.errors import UserError
from firmware.base.options import Options
from firmware.base.workers import Worker
from firmware.commands import TurnTo
from firmware.decks.library import Library
from firmware.evening.controls import Controls
from firmware.evening.dealer import Dealer, find_fonts
from firmware.evening.evening import Evening
from firmware.evening.options import follow_options
from firmware.evening.session import Session
from firmware.evening.spectators import SpectatorView
from firmware.loop.gestures import Gestures
from firmware.loop.heartbeat import Heartbeat
from firmware.loop.housekeeping import Housekeeping
from firmware.loop.idle import Idle
from firmware.loop.loop import Inbox, Key, Loop
from firmware.loop.navigator import Navigator
from firmware.loop.presenter import Presenter
from firmware.loop.recovery import Recovery
from firmware.output.feedback import Feedback
from firmware.output.frames import Frames
from firmware.output.layouts import Layouts
from firmware.output.panel import Panel
from firmware.output.sound import build_sound
from firmware.phones.service import Phones
from firmware.saves.lock import FolderLock
from firmware.saves.store import Store
from firmware.screens.base import Call, Go, Job, Next, Screen, as_reply
from firmware.screens.claims import ClaimQuestion
from firmware.screens.deck_question import DeckQuestion
from firmware.screens.routes import Routes
from firmware.screens.selftest import SelfTest
from firmware.settings import DEFAULTS
from firmware.text.language import ENGLISH, _, set_button_names, speaking
from firmware.views import Cue
from game.cards import Card
from hal.board import Board
from hal.buttons import Button, Buttons
from hal.buzzer import Buzzer
from hal.clock import SECOND, Clock
from hal.display.oled import Display
from hal.lights import Lights
from hal.watchdog import Supervisor
from hal.wiring import PANELS

if TYPE_CHECKING:
    from firmware.phones.responder import Responder
    from firmware.phones.web_process import Message, SendReply


class Platform(NamedTuple):
    """What differs between a Pi, the simulator and the virtual clock."""

    board: Board
    display: Display
    clock: Clock
    worker: Callable[[str], Worker]
    environment: Mapping[str, str]  # where systemd says how to reach it
    is_appliance: bool = False  # it may switch itself off, and has a radio of its own


class App(NamedTuple):
    """A built box, for whatever runs it: a command, the benchmark or a test. No part gets this."""

    loop: Loop
    navigator: Navigator
    panel: Panel
    feedback: Feedback
    controls: Controls
    session: Session
    dealer: Dealer
    store: Store
    phones: Phones
    jobs: Worker
    notices: deque[str]
    deck_questions: deque[DeckQuestion]
    self_test: Callable[[Callable[[list[str]], Next]], Screen]


def build(
    platform: Platform, config: Config, options: Options, exits: ExitStack, complaint: str = ""
) -> App:
    """Closing `exits` saves the game, silences the buzzer and blanks the panel."""
    board, clock, wiring = platform.board, platform.clock, config.wiring
    set_button_names(config.button_names)
    inbox: Inbox = SimpleQueue()
    notices, deck_questions = deque[str](), deque[DeckQuestion]()
    only_decks = _read_decks(options)

    if options.state_dir:
        exits.callback(FolderLock(options.state_dir).release)
    store = Store(
        options.state_dir, platform.worker("saves"), lambda: inbox.put(lambda _screen: None)
    )
    exits.callback(store.close)
    session = Session(store, Random(options.seed))
    defaults = replace(DEFAULTS, language=config.box.language)
    evening = Evening(store, session, defaults, Random(options.seed), options.language)
    controls = evening.controls
    if complaint:
        notices.append(_("{cause}. Using the last good settings.", cause=complaint))
    dealer = Dealer(Library(options.state_dir), only_decks, store, session.luck)
    jobs, network = platform.worker("jobs"), platform.worker("network")
    exits.callback(jobs.close, 0)
    exits.callback(network.close, 0)

    layout = platform.worker("layout")
    exits.callback(layout.close, 0)
    layouts = Layouts(PANELS[wiring.display.panel], layout)
    frames = Frames(platform.display, layouts, platform.worker("display"), inbox.put)
    exits.callback(frames.close)
    try:
        buttons = Buttons(board.pins, wiring.buttons, inbox.put)
        exits.callback(buttons.close)
        lights = Lights(board.pins, wiring.lights)
        exits.callback(lights.close)
        buzzer = Buzzer(board.pins, wiring.buzzer.pin, clock)
        exits.callback(buzzer.close)
    except board.pin_faults as fault:
        raise UserError(f"cannot claim a pin ({fault}): is the box already running?") from None
    keyboard = board.open_keyboard(lambda key: inbox.put(Key(key)))
    exits.callback(keyboard.stop)
    sound = build_sound(buzzer, board.sound_card, clock, platform.worker)
    exits.callback(sound.close)
    feedback = Feedback(sound, lambda: controls.party.settings, clock)
    panel = Panel(frames, lights, feedback, lambda: controls.party.settings)

    @cache
    def responder() -> "Responder":
        from firmware.phones.responder import Responder  # not until the phone page is on

        return Responder(
            controls, dealer, store, phones, jobs, lambda task: inbox.put(lambda _screen: task())
        )

    def publish(game: SpectatorView | None) -> None:
        if phones.process:
            responder().publish(game)

    def on_ask(message: "Message", send_reply: "SendReply") -> None:
        def answer(screen: Screen) -> Next:
            before = controls.party
            responder().answer(message, send_reply)
            party = controls.party
            if party is before:
                return None
            question = ClaimQuestion(controls, screen) if party.claims else None
            is_news = len(party.senders) > len(before.senders) or len(party.claims) > len(
                before.claims
            )
            reply = as_reply(screen.on_phones(question))
            return reply._replace(cues=(Cue.READY,)) if is_news and not screen.is_timed else reply

        inbox.put(answer)

    def start_job(job: Job) -> None:
        worker = network if job.is_network else jobs
        submit = partial(worker.submit, lambda: inbox.put(job.work()))
        if job.after_saving:
            store.once_saved(submit)
        else:
            submit()

    radio = board.network if platform.is_appliance else None
    phones = Phones(options, config.network, radio, store, on_ask)
    exits.callback(phones.close)
    routes = Routes(
        controls,
        session,
        dealer,
        phones,
        store.game_before,
        lambda: sound.voice,
        keyboard.present,
        lambda: board.power.off(),
        evening.erase,
        notices,
        deck_questions,
        board.reporter if platform.is_appliance else None,
    )
    idle_minutes = config.power.idle_minutes if platform.is_appliance else 0
    idle = Idle(idle_minutes * 60 * SECOND, clock.now_ns())
    navigator = Navigator(routes, session, feedback, keyboard, idle, start_job)
    presenter = Presenter(session, lambda: controls.party.settings, panel, layouts, feedback)
    housekeeping = Housekeeping(session, store, presenter, publish, notices)
    recovery = Recovery(evening, session, store, ResumeGuard(options.state_dir), notices)
    supervisor = Supervisor(platform.environment)
    gestures = Gestures(buttons.held())
    heartbeat = Heartbeat(supervisor, board.hears_buttons)
    loop = Loop(clock, inbox, gestures, navigator, presenter, housekeeping, recovery, heartbeat)

    def self_test(done: Callable[[list[str]], Next]) -> Screen:
        def finished(faults: list[str]) -> Next:
            last_self_test.keep(options.state_dir, faults)  # at once: the program may end next
            return done(faults)

        return SelfTest(wiring, gestures.held, finished)

    app = App(
        loop,
        navigator,
        panel,
        feedback,
        controls,
        session,
        dealer,
        store,
        phones,
        jobs,
        notices,
        deck_questions,
        self_test,
    )

    if options.port is not None:
        phones.serve()
    recovery.resume()
    if session.active and not session.is_playing:  # its result is among the past games
        controls.send(TurnTo(None))
        session.holder = 0  # whoever switched the box on has it now
    notices.extend(follow_options(options, controls, dealer, session))
    routes.doubts_tally = not (session.is_playing or controls.party.activity)
    if session.is_playing:
        jobs.submit(partial(find_fonts, session.game.setup.cards))
        if phones.was_in_use and not options.rules:
            start_job(Job(partial(_reconnect, phones.connecting(None), notices), is_network=True))
    if notice := store.take_notice():
        notices.append(notice)
    if Button.SKIP in gestures.held():
        loop.start_at(self_test(lambda _faults: Go.HOME))
    exits.callback(lambda: session.suspend(clock.now_ns()))
    exits.callback(supervisor.stopping)
    feedback.sound([Cue.READY])
    return app


def _read_decks(options: Options) -> list[tuple[Card, ...]]:
    if not options.decks:
        return []
    from firmware.decks.errors import Ambiguous
    from firmware.decks.importer import import_file  # most runs read no deck file

    try:
        with speaking(ENGLISH):
            return [tuple(import_file(path).cards) for path in options.decks]
    except Ambiguous as question:
        cure = "choose one with `hatbox deck add`, and leave out --deck"
        raise UserError(f"{str(question).rstrip('.')}; {cure}") from None


def _reconnect(connect: Callable[[], None], notices: deque[str]) -> Call:
    """Behind the game, which does not wait for its scoreboard."""
    try:
        connect()
    except UserError as error:
        notice = _("No phones: {cause}", cause=error)
        return lambda _screen: notices.append(notice)
    return lambda _screen: None
