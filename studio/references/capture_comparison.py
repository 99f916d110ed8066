"""Whether two captures look and sound the same, allowing for what an encoder does."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from studio.audio.samples import SAMPLE_RATE, Samples, silence
from studio.references.capture_streams import pictures, sound

_TOLERANCES = {4: 40, 16: 12, 64: 4}
"""How far a square's mean colour may stray, by its side. An encoder's errors cancel out over an area."""
_WINDOW = SAMPLE_RATE // 20
_NOISE, _FLOOR = 0.25, 0.002
"""The error allowed in a window of sound: as a share of its level, and besides."""
_PANEL, _CAPTION = 640, 34


class Unlike(NamedTuple):
    words: str
    picture: Image.Image


def compare(approved: Path | None, now: Path | None) -> Unlike | None:
    """The pictures first, then the sound. A capture that cannot be had is None."""
    return _compare_pictures(approved, now) or (_compare_sound(approved, now) if approved and now else None)


def _compare_pictures(approved: Path | None, now: Path | None) -> Unlike | None:
    worst: tuple[float, int, Image.Image | None, Image.Image | None] = (1, 0, None, None)
    counts, unlike = [0, 0], 0
    pairs = zip_longest(*(pictures(path) if path else () for path in (approved, now)))
    for number, (old, new) in enumerate(pairs, 1):
        counts = [count + (picture is not None) for count, picture in zip(counts, (old, new), strict=True)]
        distance = _distance(old, new) if old and new else 1.001
        unlike += distance > 1
        if distance > worst[0]:
            worst = distance, number, old, new
    if not unlike:
        return None
    words = f"{unlike} of {max(counts)} frames differ, frame {worst[1]} most"
    if counts[0] != counts[1] and all(counts):
        words += f"; it had {counts[0]} frames and now has {counts[1]}"
    return Unlike(words, _sheet(*worst[1:]))


def _distance(old: Image.Image, new: Image.Image) -> float:
    """Above 1 is more than an encoder explains."""
    if old.size != new.size:
        return 255
    strays = (
        np.asarray(ImageChops.difference(old.reduce(side), new.reduce(side))).max() / tolerance
        for side, tolerance in _TOLERANCES.items()
    )
    return float(max(strays))


def _sheet(number: int, old: Image.Image | None, new: Image.Image | None) -> Image.Image:
    size = next(picture.size for picture in (old, new) if picture)
    before, after = (ImageOps.pad(each, size) if each else Image.new("RGB", size) for each in (old, new))
    strength = Image.fromarray(np.asarray(ImageChops.difference(before, after)).max(axis=2))
    # Beside a large difference, the encoder's small ones would only distract.
    floor = max(int(np.asarray(strength).max()) // 10, 2)
    mask = strength.point(lambda level: min(max(level - floor, 0) * 10, 255))
    dimmed = before.convert("L").point(lambda level: level // 3).convert("RGB")
    marked = Image.composite(Image.new("RGB", size, "#ff2fb0"), dimmed, mask)
    titles = (f"Approved, frame {number}" if old else "Approved: no frame", "Now" if new else "Now: no frame")
    return _side_by_side({titles[0]: before, titles[1]: after, "Difference": marked})


def _side_by_side(panels: dict[str, Image.Image]) -> Image.Image:
    fitted = [ImageOps.contain(panel, (_PANEL, _PANEL)) for panel in panels.values()]
    width, height = fitted[0].size
    sheet = Image.new("RGB", (len(fitted) * (width + 8) + 8, height + _CAPTION + 8), "#202226")
    for place, (title, panel) in enumerate(zip(panels, fitted, strict=True)):
        sheet.paste(panel, (left := 8 + place * (width + 8), _CAPTION))
        ImageDraw.Draw(sheet).text((left, 7), title, "white", ImageFont.load_default(17))
    return sheet


def _compare_sound(approved: Path, now: Path) -> Unlike | None:
    pairs = zip_longest(_windows(approved), _windows(now), fillvalue=silence(_WINDOW))
    levels = np.array([[np.sqrt(np.mean(each**2)) for each in (old, new, old - new)] for old, new in pairs])
    if not len(levels) or not (wrong := levels[:, 2] > _NOISE * levels[:, :2].max(axis=1) + _FLOOR).any():
        return None
    panels = {}
    for title, column in zip(("Approved sound", "Now", "Difference"), levels.T, strict=True):
        bars = np.abs(np.linspace(-1, 1, 200))[:, None] <= column / levels.max()
        drawn = Image.fromarray(bars).convert("L").resize((_PANEL, 200), Image.Resampling.BOX)
        panels[title] = ImageOps.colorize(drawn, "black", "#ff2fb0" if title == "Difference" else "#f3cd6b")
    first_ms = int(wrong.argmax()) * _WINDOW * 1000 // SAMPLE_RATE
    return Unlike(f"the sound differs from {first_ms} ms", _side_by_side(panels))


def _windows(path: Path) -> Iterator[Samples]:
    waiting = silence(0)
    for block in sound(path):
        waiting = np.concatenate([waiting, block])
        while len(waiting) >= _WINDOW:
            yield waiting[:_WINDOW]
            waiting = waiting[_WINDOW:]
    if len(waiting):
        yield np.concatenate([waiting, silence(_WINDOW - len(waiting))])
