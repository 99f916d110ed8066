"""A few frames as the renderer paints them. The nodes cannot show how a fit, a corner or a glyph is drawn."""

from pathlib import Path

import numpy as np
from PIL import Image

from studio.base.time import MS
from tests.look.cases import CASES
from ui.drawing.renderer import StageRenderer

FOLDER = Path(__file__).parent / "pictures"
SHRINK = 5
"""Averaging evens out how libraries and processors smooth an edge."""
TOLERANCE = 14
"""Of 255, in any channel of any pixel."""

PICTURES = {
    "cards-loading": ("cards win", "loading", 300),
    "cards-deal": ("cards win", "hole", 1410),
    "cards-flip": ("cards tie portrait", "flop", 470),
    "cards-win": ("cards win pressed", "win", 1510),
    "slot-spin": ("slot line-win", "reel_stop", 510),
    "slot-lines": ("slot multi-line portrait", "line_win", 410),
    "slot-anticipation": ("slot bonus-trigger", "anticipation", 610),
    "slot-big-win": ("slot big-win", "big_win", 2510),
    "slot-cascade": ("slot cascade", "cascade_remove", 150),
    "slot-hold": ("slot hold-and-win", "respin", 310),
    "slot-failed": ("slot bonus-trigger failed symbols", "reel_stop", 710),
    "slot-recovery": ("slot big-win drop in big_win", "recovery", 110),
    "worked-star": ("worked line-win", "line_win", 310),
    "worked-plate": ("worked big-win", "big_win", 210),
}


def paint(name):
    case, phase, ms = PICTURES[name]
    timeline, media = CASES[case].play()
    size = timeline.size.width, timeline.size.height
    nodes = timeline.frame(timeline.find_phase(phase).start + ms * MS)
    blue_first = StageRenderer(media, timeline.size, size).render(nodes).pixels
    return Image.fromarray(blue_first[..., 2::-1].copy()).reduce(SHRINK)


def picture_fault(name, picture):
    recorded = np.asarray(Image.open(FOLDER / f"{name}.webp").convert("RGB"), int)
    rows, columns = np.nonzero(abs(recorded - np.asarray(picture, int)).max(axis=2) > TOLERANCE)
    if not len(rows):
        return None
    case, phase, ms = PICTURES[name]
    left, top, right, bottom = (
        SHRINK * each for each in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)
    )
    return f"{case}, {ms} ms into {phase}: {name}.webp differs between {left}, {top} and {right}, {bottom}"


def write_picture(name, picture):
    FOLDER.mkdir(exist_ok=True)
    picture.save(FOLDER / f"{name}.webp", lossless=True)
