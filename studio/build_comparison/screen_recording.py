"""A screen recording, decoded once. Its frames wait in a temporary file, small, until the game is found."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING

import numpy as np
from PIL import Image

from studio.art.footage import VIDEO_CONTAINERS
from studio.base.errors import InputError
from studio.base.files import naming
from studio.base.local_media import open_local
from studio.build_comparison.thumbnails import (
    Box,
    Floats,
    Indexes,
    Seconds,
    Thumbnails,
    size_with_area,
)
from studio.build_comparison.track import read_track
from studio.references.capture_streams import decoding

if TYPE_CHECKING:
    from av.container import InputContainer

MAX_MINUTES = 10
_AREA = 416 * 234
_CLOSEST = 1 / 100
"""Of a recording at 120 frames a second or more, some frames are passed over."""
_SLOWEST = 1 / 10


@dataclass(frozen=True, eq=False)
class ScreenRecording:
    times: Seconds
    """From its first frame. Where a recorder wrote nothing, as the screen was still, a frame is repeated."""
    interval: float
    """Between its frames, while the screen changes."""
    size: tuple[int, int]
    """Of the frames as they are kept."""
    track: Floats | None
    _places: list[tuple[int, int]]
    _store: IO[bytes]

    @property
    def length(self) -> float:
        return float(self.times[-1]) + self.interval

    def picture(self, frame: int) -> Image.Image:
        start, length = self._places[frame]
        self._store.seek(start)
        return Image.open(io.BytesIO(self._store.read(length)), formats=["JPEG"])

    def cropped(self, frames: Indexes, box: Box, size: tuple[int, int]) -> Thumbnails:
        crops = np.empty((len(frames), size[1], size[0], 3), np.uint8)
        for row, frame in enumerate(frames):
            if row and self._places[frame] == self._places[frames[row - 1]]:
                crops[row] = crops[row - 1]
            else:
                crops[row] = np.asarray(self.picture(frame).resize(size, Image.Resampling.HAMMING, box))
        return crops

    def every(self, seconds: float) -> Indexes:
        """The first frame in each stretch of that length."""
        return np.unique(np.floor(self.times / seconds + 0.1), return_index=True)[1]


@contextmanager
def open_recording(path: Path, progress: Callable[[float], None]) -> Iterator[ScreenRecording]:
    with naming(path), TemporaryFile(prefix="winstage-") as store:
        times, places, size = list[float](), list[tuple[int, int]](), (0, 0)
        with decoding(path), open_local(path, VIDEO_CONTAINERS) as file:
            stated = (file.duration or 0) / 1e6
            _refuse_long(stated, path)
            for time, picture in _pictures(file):
                times.append(time)
                _refuse_long(time - times[0], path)
                start, size = store.tell(), picture.size
                picture.save(packed := io.BytesIO(), "JPEG", quality=90, subsampling=0)
                places.append((start, store.write(packed.getvalue())))
                progress(min((time - times[0]) / (stated or 60), 1))
            began = (file.start_time or 0) / 1e6
        if len(times) < 2:
            raise InputError("has no moving picture in it", path)
        stamps = np.array(times) - times[0]
        interval = min(float(np.percentile(np.diff(stamps), 40)), _SLOWEST)
        stamps, shown = _filled(stamps, interval, stated + min(began - times[0], 0))
        track = read_track(path, times[0], stamps[-1] + interval)
        yield ScreenRecording(stamps, interval, size, track, [places[each] for each in shown], store)


def _refuse_long(seconds: float, path: Path) -> None:
    if seconds > MAX_MINUTES * 60:
        raise InputError(f"is longer than the limit for a comparison, {MAX_MINUTES} minutes; trim it", path)


def _pictures(file: "InputContainer") -> Iterator[tuple[float, Image.Image]]:
    """Upright. A recorder that was killed leaves a broken end, which is passed over."""
    from av import FFmpegError
    from av.video.reformatter import VideoReformatter

    if not file.streams.video:
        return
    stream, scaler = file.streams.video[0], VideoReformatter()
    stream.thread_type = "AUTO"
    size, last = None, -np.inf
    try:
        for frame in file.decode(stream):
            if frame.time is None or frame.time - last < _CLOSEST:
                continue
            aspect = frame.width * float(stream.sample_aspect_ratio or 1) / frame.height
            size, last = size or size_with_area(aspect, _AREA), frame.time
            pixels = scaler.reformat(frame, *size, "rgb24", interpolation="AREA").to_ndarray()
            yield last, Image.fromarray(np.rot90(pixels, round(frame.rotation / 90)))
    except FFmpegError:
        if size is None:
            raise


def _filled(stamps: Seconds, interval: float, end: float) -> tuple[Seconds, Indexes]:
    """Times with no long gap, and the frame that shows at each."""
    gaps = np.diff(stamps, append=max(end, stamps[-1]))
    counts = np.maximum(np.floor(gaps / interval + 0.4), 1).astype(np.intp)
    shown = np.repeat(np.arange(len(stamps)), counts)
    repeats = np.arange(len(shown)) - (np.cumsum(counts) - counts)[shown]
    return stamps[shown] + repeats * (gaps / counts)[shown], shown
