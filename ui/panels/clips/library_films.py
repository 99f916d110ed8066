"""The library's clips as small films, which are drawn a little at a time and then all play."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QColor, QImage

from studio.base.time import MS
from studio.presets.clip_library import art_folder, clip_library, library_art
from studio.project.media import Media
from studio.project.preset_library import library
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from ui.drawing.renderer import StageRenderer
from ui.style.theme import PHASE
from ui.widgets.gallery import Pictures
from ui.workbench import Workbench

_FRAME_MS, _MOST_FRAMES = 50, 64
_SIZE = (144, 90)
_SLICE_S = 0.004


class LibraryFilms(Pictures):
    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self.films: dict[str, list[QImage]] = {}
        self._bench, self._frame = bench, 0
        self._shooting = self._shoot()
        self._projector = QTimer(self, interval=_FRAME_MS)
        self._projector.timeout.connect(self._advance)

    def set_running(self, running: bool) -> None:
        (self._projector.start if running else self._projector.stop)()

    def image(self, key: str) -> QImage | None:
        return film[self._frame % len(film)] if (film := self.films.get(key)) else None

    def _advance(self) -> None:
        if self._bench.document.dragging or not self._bench.warmed_up.is_set():
            return
        until = perf_counter() + _SLICE_S * (1 if self._bench.transport.playing else 8)
        for _ in self._shooting:
            if perf_counter() > until:
                break
        self._frame += 1
        self.changed.emit()

    def _shoot(self) -> Iterator[None]:
        """A long clip plays faster than it really does."""
        project = replace(
            self._bench.document.project,
            clips={name: entry.clip for name, entry in clip_library().items()},
            presets={name: entry.preset for name, entry in library().items()},
        )
        stage, media = Stage.of(project, "landscape"), Media(art_folder(), library_art())
        renderer = StageRenderer(media, stage.size, _SIZE)
        # A dim could not be seen on black.
        (ground := QImage(*_SIZE, QImage.Format.Format_RGB32)).fill(QColor(PHASE).darker(150))
        renderer.set_ground(ground)
        for name in clip_library():
            drawing, film = Drawing(Run(stage, name)), []
            for time in range(0, drawing.run.length, max(_FRAME_MS * MS, drawing.run.length // _MOST_FRAMES)):
                renderer.render(sorted(drawing.nodes(time), key=lambda node: node.depth))
                film.append(renderer.image.convertToFormat(QImage.Format.Format_RGB888))
                yield
            self.films[name] = film
