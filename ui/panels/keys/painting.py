"""Draws the dope sheet's rows, and the sections and marks above them."""

from collections.abc import Container, Iterable
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from studio.base.time import MS, from_ms
from studio.project.changes.keys import KeyRef
from studio.project.changes.tracks import track_property
from studio.project.clips.tracks import HOLD, Key
from ui.panels.keys.key_times import KeyTimes
from ui.panels.keys.metrics import BUTTON_WIDTH, MARKS_TOP, ROW_HEIGHT, ROWS_TOP, SECTIONS_TOP, indent
from ui.panels.keys.rows import SheetRow, track_title
from ui.panels.timeline.view import View
from ui.style import theme

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_STAMP = 12
_CROWDED_WIDTH = 8
_KEY, _GHOST, _SPAN = "#c3c9d4", "#4b515d", "#46516a"


def x_of(view: View, ms: float) -> float:
    return view.left + (ms * MS - view.start) / view.scale


def veiled(colour: str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


def shape_of(key: Key, jumps: bool) -> str:
    return "square" if jumps or key.ease == HOLD else "diamond" if key.ease == "Linear" else "round"


def draw_words(painter: QPainter, box: QRectF, words: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, _LEFT, shown)


def draw_sections(painter: QPainter, view: View, placing: KeyTimes, height: int) -> None:
    clip = placing.clip
    for section, (start, end) in zip(clip.sections, pairwise(placing.edges), strict=True):
        left, right = view.near_x(from_ms(start)), view.near_x(from_ms(end))
        box = QRectF(left, SECTIONS_TOP, right - left, MARKS_TOP - SECTIONS_TOP - 1)
        painter.fillRect(box, QColor(theme.LOOP if section.fill == "loop" else theme.PHASE))
        painter.fillRect(QRectF(right - 2, box.top(), 2, box.height()), QColor(theme.DIM_TEXT))
        painter.fillRect(QRectF(round(right) - 1, MARKS_TOP, 1, height), QColor(theme.HOVER))
        notes = {
            "loops": section.fill == "loop",
            "through the tiers": clip.tiers is not None and clip.tiers.section == section.name,
            "on skip": clip.skip_to == section.name,
        }
        words = "  ·  ".join([section.name, *(note for note, holds in notes.items() if holds)])
        draw_words(painter, box.adjusted(max(view.left - left, 0) + 4, 0, -4, 0), words, theme.TEXT)


def mark_boxes(view: View, placing: KeyTimes, advance: dict[str, int]) -> list[tuple[QRectF, float, str]]:
    """Each mark's flag, which ends where the next begins. `advance` is the width of each name."""
    marks = placing.drawn_marks
    lefts = [x_of(view, ms) for ms, _ in marks]
    boxes = []
    for (ms, name), (left, limit) in zip(marks, pairwise([*lefts, float("inf")]), strict=True):
        width = max(min(advance[name] + 12, limit - left - 1), 3)
        if view.left - width <= left <= view.right:
            boxes.append((QRectF(left, MARKS_TOP + 1, width, ROWS_TOP - MARKS_TOP - 3), ms, name))
    return boxes


def draw_mark(painter: QPainter, box: QRectF, name: str, is_own: bool, height: int) -> None:
    colour = theme.GOOD if is_own else theme.DIM_TEXT
    painter.fillRect(box, veiled(colour, 50))
    painter.fillRect(QRectF(round(box.left()) - 1, box.top(), 2, box.height()), QColor(colour))
    # A shower of arrivals would rule over the keys.
    if is_own or box.width() > _CROWDED_WIDTH:
        painter.fillRect(QRectF(round(box.left()), box.bottom(), 1, height), veiled(colour, 70))
    draw_words(painter, box.adjusted(5, -1, -1, 1), name, colour)


def draw_title(
    painter: QPainter,
    box: QRect,
    row: SheetRow,
    placing: KeyTimes,
    *,
    folded: bool,
    lit: bool,
    colour: str = "",
) -> None:
    """`colour` is that of a track's curve, while it is shown."""
    clip, left = placing.clip, indent(row.depth)
    ground = theme.SELECTED if lit else theme.CONTROL if row.kind == "layer" else theme.PANEL
    painter.fillRect(box.adjusted(0, 0, 0, -1), QColor(ground))
    before, after, words = "", "", row.name
    if row.kind == "layer":
        before, after = ("menu-right" if folded else "menu-down") if row.tracks else "", "plus"
    elif row.kind == "sound":
        before = "repeat" if clip.sounds[row.name].loop else "music-note"
    else:
        own = " · portrait" if placing.keys(row.name) is clip.tracks[row.name].portrait else ""
        after, words = "rhombus-medium-outline", track_title(clip, row.name) + own
    for picture, x in ((before, left + 2), (after, box.right() - BUTTON_WIDTH + 2)):
        if picture:
            theme.icon(f"mdi6.{picture}").paint(painter, x, box.top() + 1, 16, 16)
    if colour:
        painter.fillRect(left + 6, box.top() + 7, 10, 3, QColor(colour))
    room = QRectF(box.adjusted(left + BUTTON_WIDTH, 0, -BUTTON_WIDTH, -1))
    draw_words(painter, room, words, theme.TEXT if lit or row.kind != "track" else theme.DIM_TEXT)


def draw_summary(
    painter: QPainter, view: View, top: int, row: SheetRow, placing: KeyTimes, selected: Container[KeyRef]
) -> None:
    painter.fillRect(view.left, top, view.right, ROW_HEIGHT - 1, veiled(theme.TEXT, 12))
    lit: dict[int, bool] = {}
    for track in row.tracks:
        for index, ms in enumerate(placing.times(track)):
            x = round(x_of(view, ms))
            lit[x] = lit.get(x, False) or (track, index) in selected
    if lit:
        _draw_span(painter, view, top, min(lit), max(lit), theme.HOVER)
    _stamp_all(
        painter, view, top, ((x, "bar", theme.ACCENT if on else theme.DIM_TEXT) for x, on in lit.items())
    )


def draw_track(
    painter: QPainter, view: View, top: int, track: str, placing: KeyTimes, selected: Container[KeyRef]
) -> None:
    keys, xs = placing.keys(track), [round(x_of(view, ms)) for ms in placing.times(track)]
    painter.fillRect(view.left, top + ROW_HEIGHT - 1, view.right, 1, QColor(theme.PANEL))
    ghosts = {round(x_of(view, ms)) for ms in placing.ghosts(track, view.start / MS, view.end / MS)}
    if ghosts:
        middle = top + ROW_HEIGHT // 2 - 0.5
        painter.setPen(QPen(QColor(_GHOST), 1, Qt.PenStyle.DotLine))
        painter.drawLine(
            QPointF(max(xs[-1], view.left), middle), QPointF(min(max(ghosts), view.right), middle)
        )
        _stamp_all(painter, view, top, ((x, "diamond", _GHOST) for x in ghosts))
    shakes, kind = placing.clip.tracks[track].shake is not None, track_property(placing.clip, track).type
    jumps = kind in ("flag", "words")
    ends = [*xs[1:], round(x_of(view, placing.edges[-1]))]
    for key, following, left, right in zip(keys, (*keys[1:], None), xs, ends, strict=True):
        # A bar shows where a flag is on, or where a value is on its way.
        glides = (
            following and following.ease != HOLD and (following.value != key.value or (shakes and key.value))
        )
        if right - left > _STAMP / 2 and (kind == "flag" and key.value if jumps else glides):
            _draw_span(painter, view, top, left, right, theme.SKIPPED if shakes else _SPAN)
    stamps = [
        (x, shape_of(key, jumps), theme.ACCENT if (track, index) in selected else _KEY)
        for index, (x, key) in enumerate(zip(xs, keys, strict=True))
    ]
    _stamp_all(painter, view, top, sorted(dict.fromkeys(stamps), key=lambda each: each[2] == theme.ACCENT))


def _draw_span(painter: QPainter, view: View, top: int, left: int, right: int, colour: str) -> None:
    left, right = max(left, view.left), min(right, view.right)
    if left < right:
        painter.fillRect(left, top + ROW_HEIGHT // 2 - 2, right - left, 3, theme.brush(colour))


def _stamp_all(painter: QPainter, view: View, top: int, stamps: Iterable[tuple[int, str, str]]) -> None:
    ratio, y = painter.device().devicePixelRatio(), top + (ROW_HEIGHT - _STAMP) // 2
    for x, shape, colour in stamps:
        if view.left - _STAMP < x < view.right + _STAMP:
            painter.drawPixmap(x - _STAMP // 2, y, _stamp(shape, colour, ratio))


@cache
def _stamp(shape: str, colour: str, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(_STAMP * ratio), round(_STAMP * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_STAMP / 2, _STAMP / 2 - 0.5)
        painter.setPen(QColor(theme.GROUND))
        painter.setBrush(QColor(colour))
        if shape == "round":
            painter.drawEllipse(QPointF(), 4.8, 4.8)
        elif shape == "bar":
            painter.drawRoundedRect(QRectF(-2.5, -5.5, 5, 11), 1.5, 1.5)
        else:
            painter.rotate(45 if shape == "diamond" else 0)
            painter.drawRect(QRectF(-4.1, -4.1, 8.2, 8.2))
    return pixmap
