"""Frames and samples, streamed into a video file."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
from av.container import OutputContainer

from studio.audio.samples import SAMPLE_RATE, Samples, to_audio_frame
from studio.base.errors import InputError
from studio.capture.encodings import ENCODINGS, Codec
from studio.capture.formats import format_of
from studio.capture.frames import RenderedFrame
from studio.capture.staging import staged

_SOUND_BLOCK = SAMPLE_RATE // 4
_PIXELS_AHEAD, _FRAMES_AHEAD = 15_000_000, 16


def write_video(
    path: Path,
    frames: Iterable[RenderedFrame],
    *,
    size: tuple[int, int],
    fps: int,
    samples: Callable[[int, int], Samples],
    transparent: bool = False,
    compact: bool = False,
) -> None:
    """Write `frames` and as much sound, which `samples(first, count)` counts from the clip's start.

    If anything raises, `frames` included, `path` is left as it was.
    """
    from studio.capture.yuv import Yuv420Canvas, Yuva420Canvas  # It loads numba, which sound does not need.

    kind = ENCODINGS[format_of(path).name]
    canvas = Yuva420Canvas(*size) if transparent else Yuv420Canvas(*size)
    codec = kind.compact_video(fps) if compact else kind.video
    with staged(path) as partial, open_output(partial, kind.container) as file:
        video = add_video(file, codec, "yuva420p" if transparent else "yuv420p", size, fps)
        sound = SoundTrack(file, kind.audio, samples)

        def encode(picture: av.VideoFrame, number: int) -> None:
            picture.pts = number
            file.mux(video.encode(picture))
            sound.write_until((number + 1) * SAMPLE_RATE // fps // _SOUND_BLOCK * _SOUND_BLOCK)

        ahead = min(max(_PIXELS_AHEAD // (size[0] * size[1]), 1), _FRAMES_AHEAD)
        count = _encode_behind(encode, map(canvas, frames), ahead)
        if not count:
            raise InputError("would have no frames: the range to capture is empty", path)
        sound.finish(count * SAMPLE_RATE // fps)
        file.mux(video.encode(None))


def _encode_behind(
    encode: Callable[[av.VideoFrame, int], None], pictures: Iterable[av.VideoFrame], most_waiting: int
) -> int:
    """On another thread, so that drawing goes on while the encoder waits for a frame. Gives their count."""
    waiting, count, pool = deque[Future[None]](), 0, ThreadPoolExecutor(1)
    try:
        for count, picture in enumerate(pictures, 1):
            waiting.append(pool.submit(encode, picture, count - 1))
            if len(waiting) > most_waiting:
                waiting.popleft().result()
        for each in waiting:
            each.result()
    finally:
        pool.shutdown(cancel_futures=True)
    return count


def open_output(path: Path, container: Codec) -> OutputContainer:
    # An absolute path, because FFmpeg would read a folder named `take:2` as a protocol.
    return av.open(str(path.absolute()), "w", container.name, container_options=dict(container.options))


def add_video(
    file: OutputContainer, codec: Codec, pixel_format: str, size: tuple[int, int], fps: int
) -> av.VideoStream:
    stream = cast(av.VideoStream, file.add_stream(codec.name, fps, dict(codec.options)))
    encoder = stream.codec_context
    encoder.width, encoder.height = size
    encoder.pix_fmt = pixel_format
    # The encoder's own threads then work on earlier frames, without the GIL, while the next is drawn.
    encoder.thread_type = "FRAME"
    return stream


class SoundTrack:
    def __init__(self, file: OutputContainer, codec: Codec, samples: Callable[[int, int], Samples]) -> None:
        self._file = file
        self._samples = samples
        self._stream = cast(av.AudioStream, file.add_stream(codec.name, SAMPLE_RATE, dict(codec.options)))
        self._stream.codec_context.layout = "stereo"
        self._written = 0

    def write_until(self, end: int) -> None:
        if end > self._written:
            block = to_audio_frame(self._samples(self._written, end - self._written))
            block.time_base = Fraction(1, SAMPLE_RATE)
            block.pts = self._written
            self._file.mux(self._stream.encode(block))
            self._written = end

    def finish(self, end: int) -> None:
        self.write_until(end)
        self._file.mux(self._stream.encode(None))
