"""A screenshot or a video, as the frame that shows at any time. FFmpeg is loaded only for a video."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from studio.art.image_files import IMAGE_SUFFIXES, read_images
from studio.art.images import to_image, to_pixels
from studio.art.picture import Pixels
from studio.base.errors import InputError
from studio.base.local_media import open_local
from studio.base.time import MS, NEVER, SECOND, Ticks

if TYPE_CHECKING:
    from av import VideoFrame

VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".webm", ".mkv")
VIDEO_CONTAINERS = "mov,matroska,gif"
_ROUNDING = MS // 2
"""WebM rounds its times to milliseconds, which would make every third frame at 60 fps late."""


class Exposure(NamedTuple):
    """A frame that shows from `start` until just before `end`."""

    start: Ticks
    end: Ticks
    pixels: Pixels


def open_footage(path: Path, size: tuple[int, int]) -> "Screenshot | Video":
    """Its frames are scaled to fit within `size`."""
    return (Screenshot if path.suffix.lower() in IMAGE_SUFFIXES else Video)(path, size)


def _fitted(width: float, height: float, size: tuple[int, int]) -> tuple[int, int]:
    scale = min(size[0] / width, size[1] / height)
    return max(round(width * scale), 1), max(round(height * scale), 1)


class Screenshot:
    def __init__(self, path: Path, size: tuple[int, int]) -> None:
        image = to_image(read_images([path], path)[0])
        self._pixels = to_pixels(image.resize(_fitted(*image.size, size), Image.Resampling.LANCZOS))

    def at(self, time: Ticks) -> Exposure:
        return Exposure(-NEVER, NEVER, self._pixels)


class Video:
    """Time 0 is its first frame, which also shows before that; its last shows for ever after."""

    _frame: "VideoFrame"
    _next: "VideoFrame | None"

    def __init__(self, path: Path, size: tuple[int, int]) -> None:
        from av.video.reformatter import VideoReformatter

        self._scaler = VideoReformatter()  # Kept, since setting one up costs more than a frame does.
        self._path, self._size = path, size
        with self._reading():
            self._file = open_local(path, VIDEO_CONTAINERS)
            if not self._file.streams.video:
                raise InputError("has no video in it", path)
            self._stream = self._file.streams.video[0]
            self._tick = (self._stream.time_base or 1) * SECOND
            if not self._decode_on():
                raise InputError("has no video in it", path)
        self._first_pts = self._frame.pts or 0

    def at(self, time: Ticks) -> Exposure:
        time = max(time, 0)
        with self._reading():
            if not self._start(self._frame) <= time < self._end() + SECOND:
                self._seek(time)
            while self._next and self._end() <= time:
                self._frame, self._next = self._next, next(self._frames, None)
            start = self._start(self._frame)
            return Exposure(start if start > 0 else -NEVER, self._end(), self._pixels())

    def _start(self, frame: "VideoFrame") -> Ticks:
        return round(((frame.pts or 0) - self._first_pts) * self._tick) - _ROUNDING

    def _end(self) -> Ticks:
        return self._start(self._next) if self._next else NEVER

    def _decode_on(self) -> bool:
        self._frames = self._file.decode(self._stream)
        if first := next(self._frames, None):
            self._frame = first
            self._next = next(self._frames, None)
        return first is not None

    def _seek(self, time: Ticks) -> None:
        """A seek goes by decoding order, so it can land after `time`: then it tries from further back."""
        for back in (0, SECOND, 8 * SECOND, time):
            self._file.seek(self._first_pts + max(time - back, 0) // self._tick, stream=self._stream)
            if self._decode_on() and self._start(self._frame) <= time:
                return
        raise InputError("is damaged: its frames are out of order", self._path)

    def _pixels(self) -> Pixels:
        # Phones record sideways, and note the turn.
        frame, turns = self._frame, round(self._frame.rotation / 90)
        room = (self._size[1], self._size[0]) if turns % 2 else self._size
        width, height = _fitted(
            frame.width * float(self._stream.sample_aspect_ratio or 1), frame.height, room
        )
        scaled = self._scaler.reformat(frame, width, height, "bgra").to_ndarray()
        return np.ascontiguousarray(np.rot90(scaled, turns), np.uint8)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        import av

        try:
            yield
        except av.FFmpegError as error:
            raise InputError("is not an MP4, MOV, WebM or MKV video, or is damaged", self._path) from error
