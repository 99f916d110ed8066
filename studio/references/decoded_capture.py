"""A capture as numbered frames and a sound, whatever its format. Not for the GUI thread."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from studio.art.footage import VIDEO_CONTAINERS, VIDEO_SUFFIXES, Video
from studio.art.image_files import read_images
from studio.art.picture import Pixels
from studio.audio.decode import MAX_MINUTES, read_sound
from studio.audio.samples import Samples, silence
from studio.base.errors import InputError
from studio.base.local_media import open_local
from studio.base.time import SECOND, Ticks, frame_start
from studio.references.capture_streams import decoding, frame_files

_LONGEST_SIDE = 1920
_SLIDES_PER_SECOND = 2
"""For a screenshot sequence from outside, which has no rate of its own."""


@dataclass(frozen=True, eq=False)
class DecodedCapture:
    edges: Sequence[Ticks]
    """When each frame starts, and then when the last one ends."""
    pixels: Callable[[int], Pixels]
    """Quickest when asked in rising order, and for one thread at a time."""
    sound: Samples = field(default_factory=lambda: silence(0))

    @property
    def frames(self) -> int:
        return len(self.edges) - 1

    def frame_at(self, time: Ticks) -> int:
        return min(max(bisect_right(self.edges, time) - 1, 0), self.frames - 1)


def decode_capture(
    path: Path, fps: int | None = None, frames: int | None = None, sound: bool = True
) -> DecodedCapture:
    """The studio knows the rate and length of its own captures, which GIF and WebM store only roughly."""
    if path.suffix.lower() in (*VIDEO_SUFFIXES, ".gif"):
        return _video(path, _even(frames, fps) if fps and frames else None, sound)
    if not (files := frame_files(path)):
        raise InputError("is not a video or a picture that the studio can show", path)
    edges = _even(len(files), fps or _SLIDES_PER_SECOND)
    return DecodedCapture(edges, lambda frame: read_images([files[frame]], path)[0])


def _even(frames: int, fps: int) -> list[Ticks]:
    return [frame_start(frame, fps) for frame in range(frames + 1)]


def _video(path: Path, known_edges: list[Ticks] | None, sound: bool) -> DecodedCapture:
    with decoding(path), open_local(path, VIDEO_CONTAINERS) as file:
        if not file.streams.video:
            raise InputError("has no video in it", path)
        stream, sounds = file.streams.video[0], sound and bool(file.streams.audio)
        side = min(max(stream.codec_context.width, stream.codec_context.height), _LONGEST_SIDE)
        tick = (stream.time_base or 1) * SECOND
        packets = () if known_edges else file.demux(stream)
        shown = [(p.pts, p.duration or 1) for p in packets if p.pts is not None and not p.is_discard]
    video = Video(path, (side, side))
    stamps = sorted({*(pts for pts, _ in shown), sum(max(shown, default=(0, 1)))})
    edges = known_edges or [round((stamp - stamps[0]) * tick) for stamp in stamps]
    if len(edges) < 2:
        raise InputError("has no video in it", path)
    heard = sounds and edges[-1] < MAX_MINUTES * 60 * SECOND
    return DecodedCapture(
        edges,
        # The middle of a frame is clear of the rounding at its edges.
        lambda frame: video.at((edges[frame] + edges[frame + 1]) // 2).pixels,
        read_sound(path, VIDEO_CONTAINERS) if heard else silence(0),
    )
