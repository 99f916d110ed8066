"""Any video's frames, as a player shows them, and what flashes in them. Importing this loads numba."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image

from studio.art.picture import Pixels
from studio.base.errors import InputError
from studio.base.local_media import open_local
from studio.base.time import NEVER, SECOND, Ticks, timecode
from studio.capture.frames import RenderedFrame
from studio.flashes.detector import hazards_in, sampled
from studio.flashes.hazard import Hazard
from studio.flashes.standards import FULL_HD, Standard
from studio.flashes.stretches import Stretch, joined

MAX_HOURS = 24

_CONTAINERS = "mov,matroska,avi,mpegts,flv,ogg,asf,nut,yuv4mpegpipe,gif,apng"
_LONGEST_SIDE = 3840
_UNTAGGED, _TALLEST_SD = 2, 576
_HDR_TRANSFERS = (16, 18)
"""FFmpeg's numbers for PQ and HLG."""
_USUAL_RATE = 25
_AHEAD = 4
_ALL, _MARGIN = Stretch(0, NEVER), 3 * SECOND // 2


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
            self._refuse_beyond(self.length)
            self._stored = round(first.width * float(stream.sample_aspect_ratio or 1)) or 1, first.height
            self._turns = round(first.rotation / 90) % 4  # Phones record sideways, and note the turn.
            self._loops = file.format.name in ("gif", "apng") and _loops(path)
        self.size = self._stored[::-1] if self._turns % 2 else self._stored

    def hazards(self, standard: Standard, progress: Callable[[Ticks], None] = lambda _: None) -> list[Hazard]:
        """A sample of the pixels is followed all the way, and all of them where it comes near failing."""
        suspects = hazards_in(sampled(self.frames(progress), self.size), self.size, standard, rough=True)
        if not suspects:
            return []
        stretches = joined(Stretch(each.start - _MARGIN, each.end + _MARGIN) for each in suspects)
        return hazards_in(self.frames(lambda _: progress(self.length), stretches), self.size, standard)

    def frames(
        self, progress: Callable[[Ticks], None] = lambda _: None, only: Sequence[Stretch] = (_ALL,)
    ) -> Iterator[tuple[Ticks, RenderedFrame]]:
        """Time 0 is the first frame. The next few are decoded while the caller looks at this one."""
        pictures = self._pictures(only)
        with closing(pictures), ThreadPoolExecutor(1, "decoder") as decoder:
            coming = deque(decoder.submit(next, pictures, None) for _ in range(_AHEAD))
            while picture := coming.popleft().result():
                coming.append(decoder.submit(next, pictures, None))
                time, pixels = picture
                progress(time)
                if pixels is not None:
                    yield time, RenderedFrame(pixels, (0, 0, pixels.shape[1], pixels.shape[0]))

    def _pictures(self, only: Sequence[Stretch]) -> Generator[tuple[Ticks, Pixels | None], None, None]:
        scale = min(1, FULL_HD / min(self.size), _LONGEST_SIDE / max(self.size))
        width, height = (max(round(side * scale), 1) for side in self._stored)
        scaler, wanted = VideoReformatter(), deque(only)
        passed: tuple[Ticks, av.VideoFrame] | None = None
        for time, frame in self._looped():
            while wanted and wanted[0].end < time:
                wanted.popleft()
            if not wanted:
                return
            if time < wanted[0].start:
                passed = time, frame
                yield time, None
                continue
            # At a variable rate, the frame that is showing as a stretch begins may be from long before.
            for when, each in filter(None, (passed, (time, frame))):
                yield when, np.ascontiguousarray(np.rot90(_shown(scaler, each, width, height), self._turns))
            passed = None

    def _looped(self) -> Iterator[tuple[Ticks, av.VideoFrame]]:
        """A GIF of two frames is a strobe, so one that loops plays on for a second and more."""
        yield from self._decoded()
        for lap in range(self.length, self.length + 2 * SECOND, self.length) if self._loops else ():
            for time, frame in self._decoded():
                if lap + time > self.length + 2 * SECOND:
                    return
                yield lap + time, frame

    def _decoded(self) -> Iterator[tuple[Ticks, av.VideoFrame]]:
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
                self._refuse_beyond(time)
                yield time, frame
            if end < self.length - SECOND and _ends_early(file):
                raise InputError(f"is cut short, at {timecode(end)} of {timecode(self.length)}", self.path)
        self.length, self.frames_read = end, count

    def _refuse_beyond(self, time: Ticks) -> None:
        if time > MAX_HOURS * 3600 * SECOND:
            raise InputError(f"is longer than {MAX_HOURS} hours", self.path)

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
