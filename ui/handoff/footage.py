"""A capture for the review page, with its frames numbered as the studio's own player numbers them."""

import math
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from studio.art.images import to_image, to_pixels
from studio.audio.samples import Samples
from studio.base.time import SECOND, frame_count, frame_start
from studio.capture.frames import RenderedFrame
from studio.capture.video import write_video
from studio.handoff.review_page import Footage
from studio.references.decoded_capture import DecodedCapture, decode_capture
from studio.references.record import Version

_FASTEST_FPS = 60


def footage_of(path: Path, version: Version, room_bytes: int) -> Footage | None:
    """The studio's own videos go as they are. A browser cannot step through the other kinds."""
    captured = version.captured
    if captured and path.suffix in (".mp4", ".webm"):
        if path.stat().st_size > room_bytes:
            return None
        edges = [frame / captured.recipe.fps for frame in range(captured.frames + 1)]
        return Footage(f"video/{path.suffix[1:]}", path.read_bytes(), edges)
    capture = decode_capture(path, *((captured.recipe.fps, captured.frames) if captured else (None, None)))
    if capture.frames == 1:
        to_image(capture.pixels(0)).save(encoded := BytesIO(), "PNG")
        mime, data = "image/png", encoded.getvalue()
    else:
        try:
            mime, data = "video/mp4", _as_video(capture, room_bytes)
        except OverflowError:
            return None
    return Footage(mime, data, [edge / SECOND for edge in capture.edges]) if len(data) <= room_bytes else None


def _as_video(capture: DecodedCapture, room_bytes: int) -> bytes:
    """Raises `OverflowError` as soon as it outgrows its room."""
    shortest = min(end - start for start, end in pairwise(capture.edges))
    fps = min(math.ceil(SECOND / (shortest + 1)), _FASTEST_FPS)
    height, width = (side + side % 2 for side in capture.pixels(0).shape[:2])

    def frames(folder: Path) -> Iterator[RenderedFrame]:
        for index in range(frame_count(capture.edges[-1], fps)):
            if index % fps == 0 and sum(file.stat().st_size for file in folder.rglob("*.mp4")) > room_bytes:
                raise OverflowError
            pixels = capture.pixels(capture.frame_at(frame_start(2 * index + 1, 2 * fps)))
            if pixels.shape[0] > height or pixels.shape[1] > width:
                (image := to_image(pixels)).thumbnail((width, height))
                pixels = to_pixels(image)
            spare = ((0, height - pixels.shape[0]), (0, width - pixels.shape[1]), (0, 0))
            yield RenderedFrame(np.pad(pixels, spare), (0, 0, width, height))

    def samples(first: int, count: int) -> Samples:
        heard = capture.sound[first : first + count]
        return np.pad(heard, ((0, count - len(heard)), (0, 0)))

    with TemporaryDirectory(prefix="winstage-") as folder:
        video = Path(folder) / "clip.mp4"
        write_video(video, frames(video.parent), size=(width, height), fps=fps, samples=samples, compact=True)
        return video.read_bytes()
