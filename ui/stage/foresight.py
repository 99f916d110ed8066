"""Uses spare time to make what later frames will need: pixmaps, and the checkpoints of emitters."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.base.time import MS, NEVER
from studio.timeline.nodes import Node, Particles
from ui.drawing.scene import StageScene, without_rasteriser
from ui.workbench import Workbench

_AHEAD = 400 * MS
_LOOK_EVERY_SECONDS = 0.1
_SPARE_SECONDS = 0.004
"""A frame that has taken less than this goes on to make the pixmaps of later ones."""
_SLICE_SECONDS, _REST_MS = 0.002, 2


class Foresight:
    def __init__(self, view: QWidget, bench: Workbench, scene: Callable[[], StageScene]) -> None:
        self._view, self._bench, self._scene = view, bench, scene
        self._coming: list[Node] = []
        self._looked_at = 0.0
        self._surveyed: object = None
        self._survey: Iterator[None] = iter(())
        self._next_slice = QTimer(view, singleShot=True, interval=_REST_MS)
        self._next_slice.timeout.connect(self._survey_a_little)

    def after_frame(self, began: float) -> None:
        if self._bench.transport.playing:
            self._look_ahead(began + _SPARE_SECONDS)
        else:
            self._next_slice.start()

    def _look_ahead(self, until: float) -> None:
        """A popup or a new background would otherwise be resampled and lettered all in its first frame."""
        transport = self._bench.transport
        if not self._coming and self._looked_at + _LOOK_EVERY_SECONDS < (now := perf_counter()) < until:
            later = min(transport.time + round(_AHEAD * transport.clock.speed), transport.timeline.end)
            nodes = transport.timeline.frame(later)
            nodes = nodes if self._bench.warmed_up.is_set() else without_rasteriser(nodes)
            self._coming = [node for node in nodes if not isinstance(node.content, Particles)]
            self._looked_at = now
        while self._coming and perf_counter() < until:
            self._scene().prepare(self._coming.pop())

    def _survey_a_little(self) -> None:
        """While paused, the next frame may be anywhere in the round."""
        bench, until = self._bench, perf_counter() + _SLICE_SECONDS
        at_rest = not (bench.transport.playing or bench.document.dragging)
        if not (at_rest and self._view.isVisible() and bench.warmed_up.is_set()):
            return
        wanted = bench.transport.timeline, self._scene(), bench.document.media.revision
        if self._surveyed != wanted:
            self._surveyed, self._survey = wanted, self._prepare_every_phase()
        for _ in self._survey:
            if perf_counter() > until:
                self._next_slice.start()
                return

    def _prepare_every_phase(self) -> Iterator[None]:
        timeline, scene = self._bench.transport.timeline, self._scene()
        # Emitters first, since they cost a seek the most.
        times = [gone - 1 for cue in timeline.emitters if (gone := timeline.gone_at(cue)) <= timeline.end]
        times += (phase.end - 1 for phase in timeline.phases)
        for time in (each for each in times if each < NEVER - 1):
            for node in timeline.frame(time):
                with suppress(InputError):  # It is reported if it comes to be shown.
                    while not scene.prepare(node):
                        yield
                yield
