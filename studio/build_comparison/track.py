"""Sound in the form in which it is searched: one channel, at a low rate."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from studio.art.footage import VIDEO_CONTAINERS
from studio.audio.samples import Samples, to_audio_frame
from studio.base.local_media import open_local
from studio.build_comparison.thumbnails import Floats

TRACK_RATE = 12_000
_SILENT = 1e-4
_SLIP = TRACK_RATE // 50
"""Blocks join end to end, since their times are rounded, until they have slipped this far from them."""


def read_track(path: Path, start: float, length: float) -> Floats | None:
    """From `start` on the file's own clock. None if it has no sound, or only silence."""
    track = np.zeros(round(length * TRACK_RATE), np.float32)
    place: int | None = None
    for time, block in _blocks(path):
        stated = round((time - start) * TRACK_RATE)
        place = stated if place is None or abs(stated - place) > _SLIP else place
        first, last = max(place, 0), min(place + len(block), len(track))
        if first < last:
            track[first:last] = block[first - place : last - place]
        place += len(block)
    return track if np.nan_to_num(track, copy=False, posinf=0, neginf=0).max(initial=0) > _SILENT else None


def as_track(samples: Samples) -> Floats:
    from av import AudioResampler

    resampler = AudioResampler("flt", "mono", TRACK_RATE)
    parts = [*resampler.resample(to_audio_frame(samples)), *resampler.resample(None)] if len(samples) else []
    return np.concatenate([np.zeros(0, np.float32), *(part.to_ndarray()[0] for part in parts)])


def _blocks(path: Path) -> Iterator[tuple[float, Floats]]:
    """As far as they can be decoded."""
    import av

    resampler = av.AudioResampler("flt", "mono", TRACK_RATE)
    # The resampler raises ValueError if the sound changes its rate on the way.
    with suppress(av.FFmpegError, ValueError), open_local(path, VIDEO_CONTAINERS) as file:
        for frame in file.decode(audio=0) if file.streams.audio else ():
            for part in resampler.resample(frame):
                if part.time is not None:
                    yield part.time, part.to_ndarray()[0]
