"""Sound files, decoded to samples. FFmpeg is loaded only when one is read."""

from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.errors import InputError
from studio.base.local_media import open_local

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

MAX_MINUTES = 10
SOUND_FORMATS = "wav,mp3,mov,ogg"


def read_sound(path: Path, formats: str = SOUND_FORMATS) -> Samples:
    """The file's sound, without its encoder's delay. Mono is at full level in both ears."""
    import av

    try:
        with open_local(path, formats) as sound:
            samples = _decode(sound, path)
    except av.FFmpegError as error:
        raise InputError("is not a WAV, MP3, M4A or OGG sound, or is damaged", path) from error
    if not np.isfinite(samples).all():
        raise InputError("is damaged: some of its samples are not numbers", path)
    samples.flags.writeable = False
    return samples


def _decode(sound: "InputContainer", path: Path) -> Samples:
    blocks = list(resampled(_frames(sound, path)))
    if not blocks:
        raise InputError("has no sound in it", path)
    samples = np.concatenate(blocks)
    stream = sound.streams.audio[0]
    if "m4a" in sound.format.name and stream.duration and stream.time_base:
        # The decoder pads AAC's last block, which would be a gap in a loop. The file says where it ends.
        return samples[: round(stream.duration * stream.time_base * SAMPLE_RATE)]
    return samples


def _frames(sound: "InputContainer", path: Path) -> "Iterator[AudioFrame]":
    seconds = 0.0
    for frame in sound.decode(audio=0) if sound.streams.audio else ():
        seconds += frame.samples / frame.sample_rate
        if round(seconds, 3) > MAX_MINUTES * 60:
            raise InputError(f"is longer than the limit for a sound, {MAX_MINUTES} minutes", path)
        yield frame


def resampled(decoded: "Iterator[AudioFrame]") -> Iterator[Samples]:
    import av

    # Files that were joined end to end can change their rate or channels part of the way through.
    parts = groupby(decoded, lambda frame: (frame.layout.nb_channels, frame.sample_rate))
    for (channels, _), frames in parts:
        # FFmpeg would spread mono over two ears at -3 dB; a browser, and so the game, does not.
        resampler = av.AudioResampler("flt", "mono" if channels == 1 else "stereo", SAMPLE_RATE)
        for frame in chain(frames, [None]):
            for part in resampler.resample(frame):
                block = np.asarray(part.to_ndarray(), np.float32).reshape(part.samples, -1)
                yield np.broadcast_to(block, (len(block), 2))
