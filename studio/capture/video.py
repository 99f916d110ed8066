"""Frames and samples, streamed into a video file."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
from av.container import OutputContainer

from studio.audio.samples import SAMPLE_RATE, Samples, to_audio_frame
from studio.base.errors import InputError
from studio.base.files import atomic_output
from studio.capture.frames import RenderedFrame
from studio.capture.video_formats import Codec, VideoFormat, video_format
from studio.capture.yuv import Yuv420Canvas

_CANVASES = {"yuv420p": Yuv420Canvas}
_SOUND_BLOCK = SAMPLE_RATE // 4


def write_video(
    path: Path,
    frames: Iterable[RenderedFrame],
    *,
    size: tuple[int, int],
    fps: int,
    samples: Callable[[int, int], Samples],
) -> None:
    """Write opaque `frames` and as much sound, which `samples(first, count)` counts from the clip's start.

    If anything raises, `frames` included, `path` is left as it was.
    """
    kind = video_format(path, size, fps)
    canvas = _CANVASES[kind.pixel_format](*size)
    with (
        atomic_output(path) as partial,
        # An absolute path, because FFmpeg would read a folder named `take:2` as a protocol.
        av.open(str(partial.absolute()), "w", kind.container, container_options=dict(kind.options)) as file,
    ):
        video = _add_video(file, kind, size, fps)
        sound = _SoundTrack(file, kind.audio, samples)
        count = 0
        for frame in frames:
            picture = canvas(frame)
            picture.pts = count
            file.mux(video.encode(picture))
            count += 1
            sound.write_until(count * SAMPLE_RATE // fps // _SOUND_BLOCK * _SOUND_BLOCK)
        if not count:
            raise InputError("would have no frames: the range to capture is empty", path)
        sound.finish(count * SAMPLE_RATE // fps)
        file.mux(video.encode(None))


def _add_video(file: OutputContainer, kind: VideoFormat, size: tuple[int, int], fps: int) -> av.VideoStream:
    stream = cast(av.VideoStream, file.add_stream(kind.video.name, fps, dict(kind.video.options)))
    encoder = stream.codec_context
    encoder.width, encoder.height = size
    encoder.pix_fmt = kind.pixel_format
    # The encoder's own threads then work on earlier frames, without the GIL, while the next is drawn.
    encoder.thread_type = "FRAME"
    return stream


class _SoundTrack:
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
