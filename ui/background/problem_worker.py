"""The process that checks the project, since a thread would take turns with playback for the interpreter."""

from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from time import monotonic

from studio.base.priority import give_way
from studio.base.time import Ticks
from studio.checks.finding import Finding
from studio.project.media import Media
from studio.project.project import Project
from ui.background.mirror import Mirror


def work(rest_s: float, window: Connection) -> None:
    """Answer the folder, a version of its media and an update of the project with findings and checklist."""
    give_way()
    _Answerer(window, rest_s).run()


class _Outdated(Exception):
    pass


class _Answerer:
    """The window keeps asking, and is answered between frames while the scenarios are drawn."""

    _project: Project
    _media: Media

    def __init__(self, window: Connection, rest_s: float) -> None:
        from studio.checks.registry import Checker
        from studio.checks.rules.flashes import flashing_rule
        from ui.background.flash_drawing import draw

        self._window, self._rest_s = window, rest_s
        self._checker, self._mirror = Checker(), Mirror()
        self._rule = flashing_rule(partial(draw, advance=self._between_frames), self._between_frames)
        self._read: tuple[object, int, int] | None = None
        self._inputs: object = None
        self._due: float | None = None
        self._is_playing = False
        """Drawing waits meanwhile: even at a low priority, it would make the window's frames late."""
        self._flashing: list[Finding] = []
        """Kept through edits until it is known anew: a hazard must not seem to be mended by any edit."""

    def run(self) -> None:
        while True:
            if self._due is None or self._is_playing or self._window.poll(max(self._due - monotonic(), 0)):
                self._answer()
            else:
                with suppress(_Outdated):
                    self._flashing, self._due = self._rule.run(self._project, self._media), None

    def _between_frames(self, _: Ticks) -> None:
        while self._is_playing or self._window.poll():
            if self._answer():
                raise _Outdated

    def _answer(self) -> bool:
        """Whether the question was about anything new that could flash."""
        from studio.checks.checklist import checklist_from
        from studio.checks.registry import gravest_first
        from studio.references.store import records_stamp

        root, (opening, revision), update, self._is_playing = self._window.recv()
        self._project = project = self._mirror.project_after(update)
        if self._read != (read := (root, opening, revision)):
            if self._read and self._read[1] != opening:
                self._flashing = []
            self._media, self._read = Media(root, project.assets.assets), read
        files = read, records_stamp(root)
        if is_new := self._inputs != (inputs := self._rule.inputs(project, files)):
            self._inputs, self._due = inputs, monotonic() + self._rest_s
        found = gravest_first(self._flashing + self._checker.findings(project, self._media, files))
        self._window.send((found, checklist_from(found, project)))
        return is_new
