"""From the screen that is up to what the table sees and hears."""

from collections.abc import Callable

from firmware.evening.announcer import Announcer
from firmware.evening.session import Session
from firmware.evening.spectators import SpectatorView
from firmware.output.feedback import Feedback
from firmware.output.layouts import Layouts
from firmware.output.panel import Panel
from firmware.screens.base import Screen
from firmware.screens.turn import hat_faces
from firmware.settings import Settings
from firmware.text import wording
from firmware.text.language import _
from firmware.views import Scene, View, Wakefulness


class Presenter:
    """The link from a screen to the panel and the voice."""

    def __init__(
        self,
        session: Session,
        settings: Callable[[], Settings],
        panel: Panel,
        layouts: Layouts,
        feedback: Feedback,
    ) -> None:
        self._session = session
        self._settings = settings
        self._panel = panel
        self._layouts = layouts
        self._feedback = feedback
        self._announcer = Announcer()
        self._laid_out: object = None

    def show(self, screen: Screen, wakefulness: Wakefulness, now_ns: int) -> bool:
        """Returns whether a frame is now on its way."""
        scene = self._scene(screen.view(now_ns), now_ns)._replace(heal=screen.heals_panel)
        frame_is_out = self._panel.present(scene, wakefulness, now_ns)
        self._feedback.rest(wakefulness is Wakefulness.BLANK)
        return frame_is_out

    def announce(self, screen: Screen, public: SpectatorView | None) -> None:
        self._feedback.follow_settings()
        if screen.lets_voice_speak and (news := self._announcer.news(public)) is not None:
            self._feedback.say(news)

    def work_ahead(self, screen: Screen, now_ns: int) -> None:
        """Has the hat laid out before a turn needs it, and the likeliest next frame drawn."""
        session, settings = self._session, self._settings()
        if screen.is_timed:  # the rest of the hat would compete with the next card
            self._laid_out = None
            self._layouts.stop()
        elif session.is_playing:
            game = session.game
            hat = game.setup.cards, game.round == 0, settings.language, settings.large_type
            if hat != self._laid_out:
                self._laid_out = hat
                self._layouts.replace_hat(hat_faces(game), settings.large_type)
        if upcoming := screen.upcoming(now_ns):
            self._panel.prepare(self._scene(upcoming, now_ns))

    def retry_soon(self, now_ns: int) -> None:
        self._panel.retry_soon(now_ns)

    def due_ns(self, now_ns: int) -> int | None:
        return self._panel.due_ns(now_ns)

    def _scene(self, view: View, now_ns: int) -> Scene:
        session = self._session
        clock = session.game_clock
        return Scene(
            view,
            game_clock=wording.minutes(clock.left_ns(now_ns)) if clock else "",
            alert=_alert(session),
            large_type=self._settings().large_type,
        )


def _alert(session: Session) -> str:
    if not session.saving:
        return _("Not saving")
    return _("Still saving") if session.is_behind else ""
