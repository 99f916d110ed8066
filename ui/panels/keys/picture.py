"""The dope sheet's picture."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap

from studio.base.time import from_ms
from ui.panels.keys import painting
from ui.panels.keys.canvas import SheetCanvas
from ui.panels.keys.metrics import MARKS_TOP, ROW_HEIGHT, ROWS_TOP, TITLES_WIDTH
from ui.panels.timeline.painting import draw_playhead
from ui.panels.timeline.ruler import draw_ruler
from ui.style import theme
from ui.workbench import Workbench


class PaintedSheet(SheetCanvas):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._playhead_ms = 0.0
        self._kept_backdrop: tuple[object, QPixmap] = None, QPixmap()
        self.editing.moved.connect(self._move_playhead)

    def draw_over(self, painter: QPainter) -> None:
        if not self.is_open:
            return
        self._playhead_ms = self.editing.key_ms
        if (x := round(self.x_of(self._playhead_ms))) >= self.view.left:
            draw_playhead(painter, x, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.keep_up()
        super().paintEvent(event)

    def _move_playhead(self) -> None:
        if not (self.isVisible() and self.is_open) or self.drawn is None:
            return
        before, now, view = self._playhead_ms, self.editing.key_ms, self.view
        if now != before and (view.start <= from_ms(before) <= view.end or not self.bench.transport.playing):
            self.reveal(now)
        self.repaint_playhead(from_ms(before), from_ms(now))

    def draw(self) -> QPixmap:
        self.scrolled = min(self.scrolled, self.most_scrolled)
        self.view_changed.emit()
        pixmap, body = self._backdrop().copy(), self.rect().adjusted(TITLES_WIDTH, ROWS_TOP, 0, 0)
        with self._painter(pixmap) as painter:
            if self.is_open:
                self._draw_titles(painter)
                painter.setClipRect(body)
                self._draw_body(painter, body)
            if advice := self._advice():
                painter.setPen(QColor(theme.DIM_TEXT))
                painter.drawText(body, Qt.AlignmentFlag.AlignCenter, advice)
        return pixmap

    def _backdrop(self) -> QPixmap:
        """The ruler, sections and marks, which a dragged key leaves as they are."""
        clip, ratio = self.editing.clip, self.devicePixelRatio()
        timing = clip and (clip.sections, clip.skip_to, clip.tiers, clip.marks, self.placing.drawn_marks)
        if (basis := (self.view, self.height(), ratio, self.rate, timing)) != self._kept_backdrop[0]:
            pixmap = self.blank()
            with self._painter(pixmap) as painter:
                painter.fillRect(0, 0, TITLES_WIDTH - 1, self.height(), QColor(theme.PANEL))
                if clip:
                    self._draw_header(painter)
            self._kept_backdrop = basis, pixmap
        return self._kept_backdrop[1]

    def _painter(self, pixmap: QPixmap) -> QPainter:
        font, painter = self.font(), QPainter(pixmap)
        font.setPixelSize(11)
        painter.setFont(font)
        return painter

    def _advice(self) -> str:
        if not self.is_open:
            return "No clip is open."
        if not self.keys.clip.tracks:
            return (
                "No keys yet. Press + beside a layer to animate it."
                if self.keys.clip.layers
                else "Add a layer first."
            )
        return (
            "Select a layer or a track with keys to see its curves."
            if self.curves and not self.curves.curves
            else ""
        )

    def _draw_header(self, painter: QPainter) -> None:
        view, height, placing = self.view, self.height(), self.placing
        painter.setClipRect(view.left, 0, view.right, height)
        end = view.near_x(from_ms(placing.edges[-1]))
        for outside in (
            QRectF(0, MARKS_TOP, view.near_x(0), height),
            QRectF(end, MARKS_TOP, view.right, height),
        ):
            painter.fillRect(outside, painting.veiled("#000000", 110))
        draw_ruler(painter, view, self.rate, height)
        painting.draw_sections(painter, view, placing, height)
        for box, _, name in self.mark_boxes():
            painting.draw_mark(painter, box, name, name in placing.clip.marks, height)
        painter.fillRect(0, ROWS_TOP - 1, view.right, 1, QColor(theme.CONTROL))

    def _draw_titles(self, painter: QPainter) -> None:
        painter.setClipRect(0, ROWS_TOP, TITLES_WIDTH, self.height())
        lit = {("track", track) for track, _ in self.editing.keys} | {
            ("layer", each) for each in self.editing.layers
        }
        for row, top in self.rows_in_sight():
            box, colour = (
                QRect(0, top, TITLES_WIDTH - 1, ROW_HEIGHT),
                self.curves.colour(row.name) if self.curves else "",
            )
            is_lit = row.id in lit or (row.kind == "sound" and row.id == self.current)
            painting.draw_title(
                painter, box, row, self.placing, folded=row.name in self.folded, lit=is_lit, colour=colour
            )
            if row.id == self.current and self.hasFocus():
                painter.fillRect(0, top, 2, ROW_HEIGHT - 1, QColor(theme.ACCENT))

    def _draw_body(self, painter: QPainter, body: QRect) -> None:
        view, selected = self.view, self.keys.selected
        if box := self.selection_box():
            painter.fillRect(box, painting.veiled(theme.ACCENT, 16))
            for x in (box.left(), box.right() - 3):
                painter.fillRect(QRectF(x, box.top(), 3, box.height()), painting.veiled(theme.ACCENT, 170))
        if self.plot and self.curves:
            self.plot.draw(painter, body, self.curves, selected)
            return
        for row, top in self.rows_in_sight():
            if row.kind == "layer":
                painting.draw_summary(painter, view, top, row, self.placing, selected)
            elif row.kind == "track":
                painting.draw_track(painter, view, top, row.name, self.placing, selected)
            else:
                self._draw_sound(painter, row.name, top)

    def _draw_sound(self, painter: QPainter, name: str, top: int) -> None:
        sound, view = self.placing.clip.sounds[name], self.view
        for box, start in zip(self.sound_boxes(name, top), self.placing.comings(sound.at), strict=True):
            painter.fillRect(box, QColor(theme.PHASE))
            size, since = box.size().toSize(), max(view.time_at(box.left()) - from_ms(start), 0)
            painter.drawImage(
                box,
                self.waveforms.picture(sound.key, since, view.scale, size.width(), size.height(), theme.LINK),
            )
            words = sound.key + (f" on {sound.at}" if isinstance(sound.at, str) else "")
            room = QRectF(
                box.left() + 2, box.top(), self.fontMetrics().horizontalAdvance(words) + 4, box.height()
            )
            painter.fillRect(room & box, painting.veiled(theme.PHASE, 215))
            painting.draw_words(painter, room.adjusted(2, 0, 0, 0), words, theme.TEXT)
