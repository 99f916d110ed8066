"""Animated WebP, GIF and WebM as frames, and frames' own times as one steady rate."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from PIL import Image, ImageSequence

from studio.art.image_files import opened_image
from studio.art.images import to_pixels
from studio.art.limits import MAX_FRAMES, MAX_PIXELS, MOST_SHOWN_FRAMES, refuse_more, refuse_oversize
from studio.art.picture import Picture, Sheet, SpriteAnimation
from studio.base.errors import InputError
from studio.base.local_media import open_local

FILM_SUFFIXES = (".gif", ".webm")
"""Always read as frames. A WebP or a PNG is if it has several."""
_TOO_QUICK_MS, _INSTEAD_MS = 10, 100
"""Browsers show a frame that asks for no more than the first for the second."""
_FINEST_MS = 10


def is_animated(path: Path) -> bool:
    if path.suffix.lower() in FILM_SUFFIXES:
        return True
    with opened_image(path) as image:
        return bool(getattr(image, "is_animated", False)) and image.format != "MPO"


def has_alpha(video: Path) -> bool:
    """A WebM says so in a tag."""
    from av import FFmpegError

    try:
        with open_local(video, "matroska") as file:
            tags = (tag for stream in file.streams.video for tag in stream.metadata.items())
            return any((name.lower(), value) == ("alpha_mode", "1") for name, value in tags)
    except (FFmpegError, OSError):
        return False


def read_animated(path: Path) -> Sheet:
    frames, lengths, pixels = dict[str, Picture](), [], 0
    for image, ms in (_of_video if path.suffix.lower() == ".webm" else _of_image)(path):
        refuse_more(len(frames) + 1, MAX_FRAMES, "frames or more", path)
        refuse_more(
            pixels := pixels + image.width * image.height, MAX_PIXELS, "pixels or more in its frames", path
        )
        frames[str(len(frames))] = Picture(to_pixels(image), *image.size)
        lengths.append(ms)
    if not frames:
        raise InputError("has no frames", path)
    return Sheet(frames, {"": steady([*frames], lengths)} if len(frames) > 1 else {})


def steady(frames: Sequence[str], lengths_ms: Sequence[float]) -> SpriteAnimation:
    """A frame that stays longer is repeated. Lengths that differ only by rounding count as one."""
    lengths = [max(each, 1) for each in lengths_ms]
    ends = [*accumulate(lengths)]
    is_even = max(lengths) - min(lengths) <= 1
    unit = ends[-1] / len(ends) if is_even else max(math.gcd(*map(round, lengths)), _FINEST_MS)
    unit = max(unit, ends[-1] / MOST_SHOWN_FRAMES, 1000 / 120)
    times = ((number + 0.5) * unit for number in range(max(round(ends[-1] / unit), 1)))
    shown = (frames[min(bisect_right(ends, time), len(frames) - 1)] for time in times)
    return SpriteAnimation(tuple(shown), max(round(1000 / unit, 3), 0.001))


def _of_image(path: Path) -> Iterator[tuple[Image.Image, float]]:
    with opened_image(path, "GIF") as image:
        for frame in ImageSequence.Iterator(image):
            whole = frame.convert("RGBA")  # A WebP tells a frame's length only once that is decoded.
            ms = frame.info.get("duration", 0)
            yield whole, ms if ms > _TOO_QUICK_MS else _INSTEAD_MS


def _of_video(path: Path) -> Iterator[tuple[Image.Image, float]]:
    from av import CodecContext, FFmpegError, VideoCodecContext

    try:
        with open_local(path, "matroska") as file:
            if not file.streams.video:
                raise InputError("has no video in it", path)
            stream = file.streams.video[0]
            refuse_oversize(stream.width, stream.height, path)
            # FFmpeg's own decoders leave the alpha out.
            name = {"vp8": "libvpx", "vp9": "libvpx-vp9"}.get(stream.codec_context.name)
            decoder = CodecContext.create(name, "r") if name else stream.codec_context
            assert isinstance(decoder, VideoCodecContext)
            frames = (frame for packet in file.demux(stream) for frame in decoder.decode(packet))
            tick_ms, ms = 1000 * float(stream.time_base or 0), 1000 / float(stream.average_rate or 24)
            for frame, following in pairwise(each for part in (frames, [None]) for each in part):
                assert frame
                if following and following.pts is not None and frame.pts is not None:
                    ms = (following.pts - frame.pts) * tick_ms
                yield Image.fromarray(frame.to_ndarray(format="rgba")), ms
    except (FFmpegError, OSError) as error:
        raise InputError(f"is not a WebM that can be read: {error.strerror}", path) from error
