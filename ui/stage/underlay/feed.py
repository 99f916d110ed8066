"""The underlay's frame for the playhead, decoded off the GUI thread and a little ahead of need."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QObject, QRect, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from studio.art.footage import Exposure, Screenshot, Video, open_footage
from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, from_ms
from studio.project.asset_files import refuse_outside
from studio.project.settings import Size
from studio.project.underlay import Underlay
from ui.background.latest import Latest
from ui.drawing.sprites import wrap
from ui.playback.playhead import REFRESH_HZ
from ui.workbench import Workbench

_AHEAD = 10


def current_underlay(bench: Workbench) -> Underlay | None:
    return bench.document.project.layout.underlays.get(bench.programme.orientation)


class UnderlayFeed(QObject):
    arrived = Signal()
    """The frame that was lacking has come."""
    failed = Signal()
    """There is a `problem`."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.problem = ""
        self.worker = Latest(bench.tasks)
        self._bench = bench
        self._source: object = None
        self._footage: Callable[[], Screenshot | Video] | None = None
        self._frames: deque[Exposure] = deque(maxlen=2 * _AHEAD)
        self._showing: Exposure | None = None
        self._lacking = False
        self._time: Ticks = 0
        self._composed: tuple[Exposure, float, QImage] | None = None
        bench.stage.changed.connect(self._try_again)

    def picture(self, underlay: Underlay | None, stage: Size, brightness: float) -> QImage | None:
        """At the stage's size, over black. Until the right frame has come, it is the last one shown."""
        document = self._bench.document
        source = underlay and (document.root, underlay.file, stage)
        if source != self._source:
            self._source, self._showing, self._composed, self.problem = source, None, None, ""
            self._frames.clear()
            self._footage = cache(partial(_open, document.root, underlay.file, stage)) if underlay else None
        if underlay is None or self.problem:
            return None
        self._time = self._bench.transport.time - from_ms(underlay.start_ms)
        self._lacking = (found := self._decoded(self._time)) is None
        self._showing = found or self._showing
        self._decode_next()
        return self._compose(self._showing, stage, brightness) if self._showing else None

    def _try_again(self) -> None:
        """The file may have come back, under its old name."""
        if self.problem:
            self._source = ()

    def _decoded(self, time: Ticks) -> Exposure | None:
        return next((frame for frame in self._frames if frame.start <= time < frame.end), None)

    def _decode_next(self) -> None:
        """One job decodes several frames, so that it can get ahead of the playhead."""
        transport, footage = self._bench.transport, self._footage
        step = round(transport.clock.speed * SECOND / REFRESH_HZ)
        # Paused, the frame at the playhead comes first, and then those that playing would need.
        count = _AHEAD if transport.playing or not self._lacking else 1
        coming = (self._time + step * ahead for ahead in range(count))
        wanted = sorted(time for time in coming if self._decoded(time) is None)
        # A request that waited its turn in play would be out of date by then.
        if footage and wanted and not (self.worker.busy and transport.playing):
            self.worker.ask(lambda: _decode(footage(), wanted), partial(self._take, footage))

    def _take(self, footage: object, result: list[Exposure] | InputError) -> None:
        if footage is not self._footage or self.problem:
            return
        if isinstance(result, InputError):
            self.problem = str(result)
            self._bench.document.refused.emit(f"The underlay cannot be shown. {result}")
            self.failed.emit()
            self.arrived.emit()
            return
        known = {frame.start for frame in self._frames}
        self._frames.extend(frame for frame in result if frame.start not in known)
        if self._lacking:
            self._showing = min(result, key=lambda frame: abs(frame.start - self._time))
            self.arrived.emit()

    def _compose(self, frame: Exposure, stage: Size, brightness: float) -> QImage:
        if self._composed is None or self._composed[0] is not frame or self._composed[1] != brightness:
            image, part = QImage(stage.width, stage.height, QImage.Format.Format_RGB32), wrap(frame.pixels)
            image.fill(Qt.GlobalColor.black)
            place = QRect(part.rect())
            place.moveCenter(image.rect().center())
            with QPainter(image) as painter:
                painter.setOpacity(brightness)
                painter.drawImage(place.topLeft(), part)
            self._composed = frame, brightness, image
        return self._composed[2]


def _open(root: Path, file: str, stage: Size) -> Screenshot | Video:
    refuse_outside(root, [root / file])
    return open_footage(root / file, (stage.width, stage.height))


def _decode(footage: Screenshot | Video, times: list[Ticks]) -> list[Exposure]:
    frames: list[Exposure] = []
    for time in times:
        if not frames or time >= frames[-1].end:
            frames.append(footage.at(time))
    return frames
