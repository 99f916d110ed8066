"""Small pictures of frames, fonts and sounds."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from studio.art.fonts import BitmapFont
from studio.art.outline_fonts import OutlineFont
from studio.art.picture import Picture, Sheet
from studio.art.text import render_text
from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.base.time import from_ms
from studio.project.asset_files import Content
from studio.skeletons.rig import Rig, posed
from studio.skeletons.stance import Stance, Stint
from ui.drawing.sprites import wrap
from ui.style.theme import CONTROL

_WAVE = "#5fc4b5"
_DENSITY = 2
_MOST_SAMPLES_A_COLUMN = 2000


def thumbnail(content: Content | Picture | None, size: QSize, sample_text: str = "Aa") -> QImage:
    """It may be made on any thread."""
    image = QImage(size * _DENSITY, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(CONTROL))
    with QPainter(image) as painter:
        if isinstance(content, BitmapFont):
            content = render_text(_sample_for(content, sample_text), content.size, font=content)
        if isinstance(content, OutlineFont):
            content = render_text(sample_text, image.height(), font=content)
        if isinstance(content, Rig):
            content = _halfway_pose(content, image.size())
        if isinstance(content, Sheet):
            content = content.first
        if isinstance(content, Picture):
            _draw_picture(painter, content, image.size())
        elif content is not None:
            _draw_waveform(painter, content, image.size())
    image.setDevicePixelRatio(_DENSITY)
    return image


def as_icon(image: QImage) -> QIcon:
    """One that keeps its colours when it is selected."""
    icon = QIcon(pixmap := QPixmap.fromImage(image))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def summary(content: Content) -> str:
    if isinstance(content, BitmapFont):
        return f"Bitmap font, {len(content.glyphs)} glyphs"
    if isinstance(content, OutlineFont):
        return f"Font, {content.name}" if content.name else "Font"
    if isinstance(content, Rig):
        return f"Skeleton of Spine {content.version}, on {counted(len(content.pages), 'page')}"
    if not isinstance(content, Sheet):
        return f"Sound, {len(content) / SAMPLE_RATE:.2f} s"
    sizes = {f"{picture.width}×{picture.height}" for picture in content.frames.values()}
    if len(content.frames) == 1:
        return f"Picture, {sizes.pop()}"
    # A frame that is paired with one of the game's names is there under both.
    return f"{len(set(content.frames.values()))} frames" + (f" of {sizes.pop()}" if len(sizes) == 1 else "")


def _halfway_pose(rig: Rig, size: QSize) -> Picture:
    """Its first animation, half way through. With no runtime, its atlas."""
    from studio.skeletons.stills import fitted_pose

    with suppress(InputError):
        name, own = next(iter(rig.facts.animations.items()), ("", None))
        (pose,) = posed(
            [(rig, Stance("", from_ms(min(own.ms / 2, 1000) if own else 0), (Stint(0, 0, name),)))]
        )
        sides = size.width(), size.height()
        return Picture(fitted_pose(rig, pose, pose.box or rig.facts.box_of(name), sides), *sides)
    return rig.sheet.first


def _sample_for(font: BitmapFont, text: str) -> str:
    """`text` in a case that the font has, or else the font's own first characters."""
    own = "".join(char for char in font.glyphs if char.isalnum())[: len(text)] or text
    return next((each for each in (text, text.upper()) if not font.lacking(each)), own)


def _draw_picture(painter: QPainter, picture: Picture, size: QSize) -> None:
    image = wrap(picture.pixels)
    room = (size - QSize(6, 6)).boundedTo(image.size() * 2 * _DENSITY)
    image = image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    place = QRectF(image.rect())
    place.moveCenter(QRectF(0, 0, size.width(), size.height()).center())
    painter.drawImage(place.topLeft().toPoint(), image)


def _draw_waveform(painter: QPainter, samples: Samples, size: QSize) -> None:
    thinned = samples[:: max(len(samples) // (size.width() * _MOST_SAMPLES_A_COLUMN), 1)]
    peaks = [float(np.abs(part).max(initial=0)) for part in np.array_split(thinned, size.width())]
    middle = size.height() / 2
    gain = 0.9 * middle / max(*peaks, 0.05)
    painter.setPen(QColor(_WAVE))
    painter.drawLines(
        [QLineF(x, middle - peak * gain, x, middle + peak * gain) for x, peak in enumerate(peaks)]
    )
