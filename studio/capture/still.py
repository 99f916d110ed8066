"""One frame, as a PNG."""

from pathlib import Path

from studio.art.images import to_image
from studio.art.picture import Pixels
from studio.base.files import atomic_output


def write_png(path: Path, pixels: Pixels) -> None:
    with atomic_output(path) as partial:
        to_image(pixels).save(partial, "PNG")
