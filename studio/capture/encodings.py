"""How each kind of video is encoded."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Codec:
    """An encoder or a container, and its options, as FFmpeg names them."""

    name: str
    options: Mapping[str, str]


@dataclass(frozen=True)
class Encoding:
    container: Codec
    video: Codec
    compact: Mapping[str, str]
    """The video options that change for a smaller file."""
    audio: Codec

    def compact_video(self, fps: int) -> Codec:
        """With a key frame each second: a player that scrubs must decode from the last one."""
        return Codec(self.video.name, {**self.video.options, **self.compact, "g": str(fps)})


# The pixels are sRGB, whose primaries are BT.709's but whose curve is not. Apple's players go by the tag.
_SRGB = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "iec61966-2-1", "color_range": "tv"}

# Speed before size. A constant quantiser keeps a busy frame as sharp as a calm one and needs no look-ahead.
# The background is only coded in key frames, so those get more; the small dead zone keeps the coins' detail.
# Of what `ultrafast` leaves out, motion finer than a pixel and deblocking save the most for their time.
_X264 = "ipratio=2:psy=0:deadzone-inter=13:deadzone-intra=6:subme=1:deblock=0,0"
_H264 = {"preset": "ultrafast", "qp": "23", "x264-params": _X264}
_VP9 = {"deadline": "realtime", "cpu-used": "8", "row-mt": "1", "crf": "20", "b": "0", "g": "240"}

ENCODINGS = {
    "mp4": Encoding(
        # Not fragmented: only an ordinary MP4 has the edit list that takes AAC's delay out.
        container=Codec("mp4", {"movflags": "+faststart"}),
        video=Codec("libx264", _H264 | _SRGB),
        compact={"preset": "veryfast", "x264-params": "ipratio=2:psy=0:trellis=1"},
        audio=Codec("aac", {"b": "192k", "aac_coder": "fast"}),
    ),
    "webm": Encoding(
        container=Codec("webm", {}),
        video=Codec("libvpx-vp9", _VP9 | _SRGB),
        compact={"cpu-used": "5", "crf": "26"},
        audio=Codec("libopus", {"b": "160k"}),
    ),
}
