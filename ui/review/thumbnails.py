"""A small picture of each capture, made off the GUI thread when it is first drawn."""

from functools import partial
from pathlib import Path

from cachetools import LRUCache
from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QImage

from studio.base.errors import InputError
from studio.references.record import Version
from ui.background.latest import Latest
from ui.drawing.sprites import wrap
from ui.review_state.desk import open_version
from ui.workbench import Workbench

_SIZE = QSize(384, 216)


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document, self._worker = bench.document, Latest(bench.tasks)
        self._made: LRUCache[tuple[Path, str], QImage] = LRUCache(300)

    def of(self, version: Version) -> QImage | None:
        """None until it is made; ask again on `arrived`. Null if the file cannot be read."""
        key = self._document.root, version.sha256
        if key not in self._made and not self._worker.busy:
            self._worker.ask(partial(_thumbnail, key[0], version), partial(self._take, key))
        return self._made.get(key)

    def _take(self, key: tuple[Path, str], image: QImage | InputError) -> None:
        self._made[key] = QImage() if isinstance(image, InputError) else image
        self.arrived.emit()


def _thumbnail(root: Path, version: Version) -> QImage:
    capture = open_version(root, version, sound=False)
    pixels = capture.pixels(capture.frames // 2)
    fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return wrap(pixels).scaled(_SIZE, fit, smooth).copy()
