"""What the sender of a command is told about all else that it changed, or could not change yet."""

from msgspec import Struct

from firmware.evening.table import Table
from firmware.settings import SETTINGS
from firmware.text import wording
from firmware.text.language import _, listing, ngettext
from game.setup import Player

_MOST_LISTED = 12  # in a note that is no surprise, and only repeats what the table shows


class Note(Struct, frozen=True):
    """One fact about what came of a command. It is put into words in the reader's language."""

    @property
    def is_surprise(self) -> bool:
        """Whether the box should stop to show it. A page has room to show every note."""
        return True

    def words(self) -> str:
        raise NotImplementedError

    def in_brief(self) -> str:
        """For one that is no surprise: a few words for the panel to show in passing, if any."""
        return ""


class Seated(Note, frozen=True):
    """People who have come to the table."""

    people: tuple[Player, ...]

    @property
    def is_surprise(self) -> bool:
        return False

    def words(self) -> str:
        is_crowd = len(self.people) > _MOST_LISTED
        who = wording.players(len(self.people)) if is_crowd else wording.player_list(self.people)
        return ngettext("{who} has joined.", "{who} have joined.", len(self.people), who=who)


class Unseated(Note, frozen=True):
    """People who have left the table."""

    people: tuple[Player, ...]
    was_asked: bool

    @property
    def is_surprise(self) -> bool:
        return not self.was_asked and any(person.name for person in self.people)

    def words(self) -> str:
        who = wording.player_list(self.people)
        return ngettext("{who} has left.", "{who} have left.", len(self.people), who=who)


class Moved(Note, frozen=True):
    """Somebody who had to change teams, because theirs broke up or another needed a partner."""

    person: Player
    old: str
    new: str
    was_left_alone: bool

    def words(self) -> str:
        places = {"name": wording.player_name(self.person), "old": self.old, "new": self.new}
        if self.was_left_alone:
            return _("{name} was left alone in {old}, and has joined {new}.", **places)
        return _("{name} has moved from {old} to {new}.", **places)


class Regrouped(Note, frozen=True):
    """Teams that have been made afresh."""

    table: Table
    count_is_news: bool  # not so in setup, before anybody has seen the teams
    undoes_something: bool  # teams that the table knew, and did not ask to lose

    @property
    def is_surprise(self) -> bool:
        return self.undoes_something

    def words(self) -> str:
        table = self.table
        if len(table.teams) == 1:
            return _("Everybody is now in one team.")
        if len(table.people) > _MOST_LISTED and not self.is_surprise:
            return _("There are now {teams}, made afresh.", teams=wording.teams(len(table.teams)))
        teams = [
            _(
                "{team}: {players}",
                team=table.team_name(team),
                players=wording.player_list(table.members(team)),
            )
            for team in table.teams
        ]
        return _("New teams. {teams}.", teams=". ".join(teams))

    def in_brief(self) -> str:
        return wording.teams(len(self.table.teams)) if self.count_is_news else ""


class OutOfTheHat(Note, frozen=True):
    """People whose names or cards have been taken out of the hat."""

    people: tuple[Player, ...]
    was_asked: bool

    @property
    def is_surprise(self) -> bool:
        return not self.was_asked

    def words(self) -> str:
        return _("Taken out of the hat: all from {who}.", who=wording.player_list(self.people))


class OpenerDropped(Note, frozen=True):
    """The end of a best story's claim to the first turn."""

    person: Player

    def words(self) -> str:
        return _("The team of {name} no longer starts.", name=wording.player_name(self.person))


class SettingsReset(Note, frozen=True):
    """Settings that have gone back to their defaults."""

    keys: tuple[str, ...]

    def words(self) -> str:
        return _("Back to whatever suits: {settings}.", settings=_labels(self.keys))


class AppliesNow(Note, frozen=True):
    """Settings of the box itself, changed while a game is in play."""

    keys: tuple[str, ...]

    @property
    def is_surprise(self) -> bool:
        return False

    def words(self) -> str:
        return _("From now on, in this game too: {settings}.", settings=_labels(self.keys))


class WaitsForNextGame(Note, frozen=True):
    """Changes that the game in play does not take over."""

    keys: tuple[str, ...]  # of settings, or "players" or "teams"

    def words(self) -> str:
        return _("From the next game, not this one: {settings}.", settings=_labels(self.keys))


class WaitsForNextHat(Note, frozen=True):
    """Settings that come too late for the hat that is being filled."""

    keys: tuple[str, ...]

    def words(self) -> str:
        return _(
            "The hat is already being filled, so this waits for the game after: {settings}."
            " To use it now, hold {red} on the box and choose “Start again”.",
            settings=_labels(self.keys),
        )


class ThisGameOnly(Note, frozen=True):
    """A move in the game in play, when the next game is to have other teams."""

    def words(self) -> str:
        return _("That is for this game only: the next has other teams.")


class OfOneGame(Note, frozen=True):
    """Another note, when it is true of the game in play or of the next, but not of both."""

    note: Note
    is_next: bool

    @property
    def is_surprise(self) -> bool:
        return self.note.is_surprise

    def words(self) -> str:
        if self.is_next:
            return _("Next game: {note}", note=self.note.words())
        return _("This game: {note}", note=self.note.words())


class PointsLeftBehind(Note, frozen=True):
    """The points of a team that has broken up in mid-game."""

    team: str

    def words(self) -> str:
        return _("The points of {team} go to nobody.", team=self.team)


def _labels(keys: tuple[str, ...]) -> str:
    of_the_table = {"players": _("Players"), "teams": _("Teams")}
    labels = (of_the_table.get(key) or _(SETTINGS[key].label) for key in keys)
    return listing(list(dict.fromkeys(labels)))
