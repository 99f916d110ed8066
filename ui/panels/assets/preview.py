"""The left of the import dialog: what the files hold, and the frame size of a grid sheet."""

import asyncio
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QSpinBox, QVBoxLayout, QWidget

from studio.art.grid import Proposal
from studio.art.picture import Sheet, SpriteAnimation
from studio.base.errors import InputError
from studio.project.asset_files import Content, Source
from ui.panels.assets.frame_views import FrameGrid
from ui.panels.assets.listen_button import ListenButton
from ui.widgets.chooser import Chooser
from ui.widgets.forms import hint
from ui.widgets.thumbnails import summary, thumbnail
from ui.workbench import Workbench

_SIZE = QSize(430, 360)


class FilePreview(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench, source: Source, content: Content, grid: Proposal | None) -> None:
        """`grid` is for a plain image, which may be cut into frames."""
        super().__init__()
        self.source, self.content = source, content
        self.ready = True
        """False while the frames on show are not those of the size that is asked for."""
        self.grid = FrameGrid()
        self._tasks = bench.tasks
        self._cutting: asyncio.Task[None] | None = None
        self._summary = hint("")
        self._whole = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._whole.setPixmap(QPixmap.fromImage(thumbnail(content, _SIZE, "You won 1,250.00")))
        self._cut = QCheckBox("Cut into frames of", accessibleName="Cut into frames")
        self._sides = [QSpinBox(accessibleName=f"Frame {side}", suffix=" px") for side in ("width", "height")]
        self.setFixedWidth(_SIZE.width())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for widget, stretch in ((self._summary, 0), (self.grid, 1), (self._whole, 1)):
            column.addWidget(widget, stretch)
        if isinstance(content, np.ndarray):
            column.addWidget(listen := ListenButton(bench))
            listen.offer(content)
        self._animations = Chooser("Animation")
        for name, own in content.animations.items() if isinstance(content, Sheet) else ():
            self._animations.addItem(f"{name or 'Its animation'}: {len(own.frames) / own.rate:.2f} s", name)
        self._animations.addItem("The frames that are selected, or all", None)
        self._animations.activated.connect(self.changed)
        self.grid.chosen_changed.connect(
            lambda: self._animations.setCurrentIndex(self._animations.count() - 1)
        )
        column.addWidget(self._animations)
        self._animations.setVisible(self._animations.count() > 1)
        self._show(source, content)
        if grid and isinstance(content, Sheet):
            column.addLayout(self._grid_row(grid, (content.first.width, content.first.height)))
            self._cut.setChecked(grid.likely)

    @property
    def has_frames(self) -> bool:
        return isinstance(self.content, Sheet) and len(self.content.frames) > 1

    @property
    def animation(self) -> SpriteAnimation | None:
        """One of the file's own, if that is what is chosen."""
        own = self.content.animations if isinstance(self.content, Sheet) else {}
        return own.get(self._animations.currentData())

    def stop(self) -> None:
        if self._cutting:
            self._cutting.cancel()

    def _grid_row(self, grid: Proposal, most: tuple[int, int]) -> QHBoxLayout:
        row = QHBoxLayout()
        row.addWidget(self._cut)
        for field, side, longest in zip(self._sides, grid.size, most, strict=True):
            field.setRange(1, longest)
            field.setValue(side)
            field.setEnabled(False)
            field.valueChanged.connect(self._cut_again)
            self._cut.toggled.connect(field.setEnabled)
            row.addWidget(field)
        row.insertWidget(2, QLabel("×"))
        row.addStretch()
        self._cut.toggled.connect(self._cut_again)
        return row

    def _cut_again(self) -> None:
        self.stop()
        size = (self._sides[0].value(), self._sides[1].value()) if self._cut.isChecked() else None
        self.ready = False
        self.changed.emit()
        self._cutting = self._tasks.start(self._read(replace(self.source, grid=size)))

    async def _read(self, source: Source) -> None:
        try:
            self._show(source, await asyncio.to_thread(source.read))
        except InputError as error:
            self._summary.setText(f"The image {error.cause}.")

    def _show(self, source: Source, content: Content) -> None:
        self.source, self.content, self.ready = source, content, True
        if isinstance(content, Sheet):
            self.grid.show_sheet(content)
        self.grid.setVisible(self.has_frames)
        self._whole.setVisible(not self.has_frames)
        self._summary.setText(summary(content))
        self.changed.emit()
