"""Any video's frames, as a player shows them."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image

from studio.art.picture import Pixels
from studio.base.errors import InputError
from studio.base.local_media import open_local
from studio.base.time import SECOND, Ticks, timecode
from studio.capture.frames import RenderedFrame
from studio.flashes.standards import FULL_HD

MAX_HOURS = 24

_CONTAINERS = "mov,matroska,avi,mpegts,flv,ogg,asf,nut,yuv4mpegpipe,gif,apng"
_LONGEST_SIDE = 3840
_UNTAGGED, _TALLEST_SD = 2, 576
_HDR_TRANSFERS = (16, 18)
"""FFmpeg's numbers for PQ and HLG."""
_USUAL_RATE = 25


class VideoFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames_read = 0
        with self._opened() as file:
            stream = file.streams.video[0]
            if (first := next(file.decode(stream), None)) is None:
                raise InputError("has no video in it", path)
            if first.color_trc in _HDR_TRANSFERS:
                raise InputError("is HDR, and the limits are for standard range: record it without HDR", path)
            self.length: Ticks = (file.duration or 0) * SECOND // av.time_base
            """As the file claims, until its frames have been read."""
            self._stored = round(first.width * float(stream.sample_aspect_ratio or 1)) or 1, first.height
            self._turns = round(first.rotation / 90) % 4  # Phones record sideways, and note the turn.
            self._loops = file.format.name in ("gif", "apng") and _loops(path)
        self.size = self._stored[::-1] if self._turns % 2 else self._stored

    def frames(
        self, scale: float = 1, progress: Callable[[Ticks], None] = lambda _: None
    ) -> Iterator[tuple[Ticks, RenderedFrame]]:
        """Time 0 is the first frame. The next one is decoded while the caller looks at this one."""
        scale = min(scale, FULL_HD / min(self.size), _LONGEST_SIDE / max(self.size))
        pictures = self._looped(*(max(round(side * scale), 1) for side in self._stored))
        with ThreadPoolExecutor(1, "decoder") as decoder:
            coming = decoder.submit(next, pictures, None)
            while picture := coming.result():
                coming = decoder.submit(next, pictures, None)
                time, pixels = picture
                progress(time)
                yield time, RenderedFrame(pixels, (0, 0, pixels.shape[1], pixels.shape[0]))

    def _looped(self, width: int, height: int) -> Iterator[tuple[Ticks, Pixels]]:
        """A GIF of two frames is a strobe, so one that loops plays on for a second and more."""
        yield from self._pictures(width, height)
        for lap in range(self.length, self.length + 2 * SECOND, self.length) if self._loops else ():
            for time, pixels in self._pictures(width, height):
                if lap + time > self.length + 2 * SECOND:
                    return
                yield lap + time, pixels

    def _pictures(self, width: int, height: int) -> Iterator[tuple[Ticks, Pixels]]:
        scaler = VideoReformatter()
        with self._opened() as file:
            stream = file.streams.video[0]
            stream.thread_type = "AUTO"
            tick, usual = (stream.time_base or 0) * SECOND, SECOND // (stream.guessed_rate or _USUAL_RATE)
            time, end, origin, count = -1, 0, None, 0
            for frame in file.decode(stream):
                stamp = None if frame.pts is None else round(frame.pts * tick)
                # Where the clock is missing, or starts again as in joined files, a frame follows the last.
                if stamp is not None and (origin is None or stamp - origin < time):
                    origin = stamp - end
                time = end if stamp is None or origin is None else stamp - origin
                end, count = time + (round((frame.duration or 0) * tick) or usual), count + 1
                if time > MAX_HOURS * 3600 * SECOND:
                    raise InputError(f"is longer than {MAX_HOURS} hours", self.path)
                yield time, np.ascontiguousarray(np.rot90(_shown(scaler, frame, width, height), self._turns))
            if end < self.length - SECOND and _ends_early(file):
                raise InputError(f"is cut short, at {timecode(end)} of {timecode(self.length)}", self.path)
        self.length, self.frames_read = end, count

    @contextmanager
    def _opened(self) -> Iterator[InputContainer]:
        try:
            with open_local(self.path, _CONTAINERS) as file:
                if not file.streams.video:
                    raise InputError("has no video in it", self.path)
                yield file
        except av.FFmpegError as error:
            cause = "is not a video such as MP4, MOV, WebM, MKV, AVI or GIF, or is damaged"
            raise InputError(cause, self.path) from error


def _ends_early(file: InputContainer) -> bool:
    """Of all its streams, since the sound may outlast the picture."""
    file.seek(0)
    ends = (
        (each.pts + (each.duration or 0)) * each.time_base for each in file.demux() if each.pts is not None
    )
    return bool(max(ends, default=0) < (file.duration or 0) / av.time_base - 1)


def _loops(path: Path) -> bool:
    with Image.open(path) as image:
        return "loop" in image.info


def _shown(scaler: VideoReformatter, frame: av.VideoFrame, width: int, height: int) -> Pixels:
    """On black. Players take untagged colour for BT.709 in HD, where FFmpeg would take BT.601."""
    is_hd = min(frame.width, frame.height) > _TALLEST_SD
    matrix = Colorspace.ITU709 if frame.colorspace == _UNTAGGED and is_hd else None
    shown = scaler.reformat(frame, width, height, "bgra", src_colorspace=matrix, interpolation="AREA")
    pixels = np.asarray(shown.to_ndarray(), np.uint8)
    may_be_clear = frame.format.has_palette or any(each.is_alpha for each in frame.format.components)
    if may_be_clear and pixels[..., 3].min() < 255:
        return np.array(Image.fromarray(pixels).convert("RGBa"))
    return pixels
