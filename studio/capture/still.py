"""Frames as PNGs."""

from collections.abc import Iterable
from pathlib import Path
from shutil import copyfile

from studio.art.images import to_image
from studio.art.picture import Pixels
from studio.capture.frames import RenderedFrame
from studio.capture.staging import staged

_QUICK = 2
"""zlib's level. Its default takes several times as long."""


def write_png(path: Path, pixels: Pixels) -> None:
    with staged(path) as partial:
        to_image(pixels).save(partial, "PNG", compress_level=_QUICK)


def write_sequence(path: Path, frames: Iterable[RenderedFrame], count: int) -> None:
    digits, previous = max(len(str(count - 1)), 4), None
    with staged(path, folder=True) as partial:
        partial.mkdir()
        for number, frame in enumerate(frames):
            file = partial / f"frame_{number:0{digits}}.png"
            if previous and not frame.changed:
                copyfile(previous, file)
            else:
                to_image(frame.pixels).save(file, "PNG", compress_level=_QUICK)
            previous = file
