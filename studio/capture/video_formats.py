"""The kinds of video file, by extension. Loads no encoder, so a request can be checked at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from studio.base.errors import InputError

MIN_SIDE = 16
MAX_SIDE = 4096
MAX_FPS = 240


@dataclass(frozen=True)
class Codec:
    """An encoder and its options, as FFmpeg names them."""

    name: str
    options: Mapping[str, str]


@dataclass(frozen=True)
class VideoFormat:
    container: str
    options: Mapping[str, str]
    pixel_format: str
    video: Codec
    audio: Codec


_BT709 = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709", "color_range": "tv"}

# Speed before size. A constant quantiser keeps a busy frame as sharp as a calm one and needs no look-ahead.
# The background is only coded in key frames, so those get more; the small dead zone keeps the coins' detail.
_H264 = {"preset": "ultrafast", "qp": "22", "x264-params": "ipratio=2:deadzone-inter=10:deadzone-intra=6"}

VIDEO_FORMATS = {
    # Not fragmented: only an ordinary MP4 has the edit list that takes AAC's delay out.
    ".mp4": VideoFormat(
        container="mp4",
        options={"movflags": "+faststart"},
        pixel_format="yuv420p",
        video=Codec("libx264", _H264 | _BT709),
        audio=Codec("aac", {"b": "192k", "aac_coder": "fast"}),
    ),
}


def video_format(path: Path, size: tuple[int, int], fps: int) -> VideoFormat:
    """The format that `path` asks for, or an `InputError` if such a video cannot be made."""
    width, height = size
    if (found := VIDEO_FORMATS.get(path.suffix.lower())) is None:
        raise InputError(f"a video's name should end in {' or '.join(VIDEO_FORMATS)}", path)
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise InputError(f"a video's sides are {MIN_SIDE} to {MAX_SIDE} pixels, not {width}×{height}", path)
    if width % 2 or height % 2:
        even = f"{width + width % 2}×{height + height % 2}"
        raise InputError(f"a video's width and height must be even: try {even}, not {width}×{height}", path)
    if not 1 <= fps <= MAX_FPS:
        raise InputError(f"a video has 1 to {MAX_FPS} frames a second, not {fps}", path)
    return found
