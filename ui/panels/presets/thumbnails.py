"""Renders presets' thumbnails on another thread, and plays the one under the pointer."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage

from studio.art.images import to_pixels
from studio.art.picture import Sheet
from studio.base.errors import InputError
from studio.particles.preset import Preset
from ui.drawing.sprites import wrap
from ui.widgets.gallery import SIZE, Pictures
from ui.workbench import Workbench

_STEPS_A_FRAME, _FRAME_MS = 2, 33
_SETTLE_S = 0.15


class Subject(NamedTuple):
    preset: Preset
    sheet: Sheet


def _render(subject: Subject, *, moving: bool, wanted: Callable[[], bool]) -> list[QImage]:
    from studio.presets.preview import Preview

    try:
        preview = Preview(subject.preset, subject.sheet, SIZE)
        steps = range(0, preview.last_step + 1, _STEPS_A_FRAME) if moving else [preview.best_step]
        return [wrap(to_pixels(preview.at(step))).copy() for step in steps if wanted()]
    except InputError:
        return []  # The stage reports a preset that cannot be played.


class Thumbnails(Pictures):
    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._bench = bench
        self._wanted: Mapping[str, Subject] = {}
        self._stills: dict[str, tuple[Subject, list[QImage]]] = {}
        self._hovered = ""
        self._film: list[QImage] | None = None
        self._film_frame = 0
        self._projector = QTimer(self, interval=_FRAME_MS)
        self._projector.timeout.connect(self._advance)
        self._task: asyncio.Task[None] | None = None

    def want(self, subjects: Mapping[str, Subject]) -> None:
        """A thumbnail that is out of date shows until its successor is ready."""
        if subjects.get(self._hovered) != self._wanted.get(self._hovered):
            self.hover("")
        self._wanted = subjects
        if subjects:
            self._stills = {key: still for key, still in self._stills.items() if key in subjects}
        self._work()

    def hover(self, key: str) -> None:
        if key != self._hovered:
            self._hovered, self._film, self._film_frame = key, None, 0
            self._projector.stop()
            self.changed.emit()
            self._work()

    def image(self, key: str) -> QImage | None:
        if key == self._hovered and self._film:
            return self._film[self._film_frame % len(self._film)]
        return next(iter(self._stills[key][1]), None) if key in self._stills else None

    @property
    def up_to_date(self) -> bool:
        return self._stale() is None

    def _stale(self) -> str | None:
        stills = self._stills
        return next(
            (key for key, each in self._wanted.items() if key not in stills or stills[key][0] != each), None
        )

    def _needs_film(self) -> bool:
        return self._hovered in self._wanted and self._film is None

    def _work(self) -> None:
        if (self._task is None or self._task.done()) and (self._stale() or self._needs_film()):
            self._task = self._bench.tasks.start(self._catch_up())

    async def _catch_up(self) -> None:
        await self._bench.warmed_up.wait()
        await asyncio.sleep(_SETTLE_S)
        while (key := self._stale()) or self._needs_film():
            if self._bench.document.dragging:
                await asyncio.sleep(_SETTLE_S)  # The stage needs the processor more.
            elif key:
                subject = self._wanted[key]
                still = await asyncio.to_thread(_render, subject, moving=False, wanted=lambda: True)
                self._stills[key] = subject, still
                self.changed.emit()
            else:
                await self._shoot(self._hovered)

    async def _shoot(self, key: str) -> None:
        subject, left = self._wanted[key], False

        def still_hovered() -> bool:
            nonlocal left
            left = left or key != self._hovered
            return not left

        film = await asyncio.to_thread(_render, subject, moving=True, wanted=still_hovered)
        if still_hovered():
            self._film = film
            self._projector.start()

    def _advance(self) -> None:
        self._film_frame += 1
        self.changed.emit()
