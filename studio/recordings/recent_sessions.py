"""The sessions that can still be saved, though play may have moved on to something else."""

from typing import NamedTuple

from studio.project.media import Media
from studio.recordings.session import Session


class Played(NamedTuple):
    session: Session
    media: Media
    """Of the project that it was played in."""


class RecentSessions:
    """The latest session with a round in it, and any earlier one until its markers are saved or discarded."""

    def __init__(self) -> None:
        self._played: list[Played] = []

    @property
    def latest(self) -> Played | None:
        return next((each for each in reversed(self._played) if each.session.rounds), None)

    @property
    def marked(self) -> list[Played]:
        return [each for each in self._played if each.session.unsaved_markers]

    @property
    def unsaved_markers(self) -> int:
        return sum(len(each.session.unsaved_markers) for each in self._played)

    def add(self, session: Session, media: Media) -> None:
        latest = self.latest
        self._played = [each for each in self._played if each is latest or each.session.unsaved_markers]
        self._played.append(Played(session, media))

    def discard_markers(self) -> None:
        for each in self._played:
            each.session.settle(each.session.markers)

    def forget_the_orphans(self) -> None:
        """A sample's folder goes when it is closed, and no video can be made without its pictures."""
        self._played = [each for each in self._played if each.media.root.is_dir()]
