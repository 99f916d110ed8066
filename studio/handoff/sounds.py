"""A sound in the files that a game loads on desktop and on mobile."""

from pathlib import Path

from studio.audio.samples import SAMPLE_RATE, Samples
from studio.capture.encodings import Codec
from studio.capture.video import SoundTrack, open_output
from studio.handoff.manifest import PackedSound
from studio.project.assets import Status

# The edit list takes out AAC's delay and padding. It counts in the movie's units, milliseconds by default.
_M4A = Codec("ipod", {"movflags": "+faststart", "movie_timescale": str(SAMPLE_RATE)})
_LAYOUT = {
    "sounds/desktop/{}.m4a": (_M4A, Codec("aac", {"b": "192k", "aac_coder": "fast"})),
    "sounds/desktop/{}.mp3": (Codec("mp3", {}), Codec("libmp3lame", {"b": "192k"})),
    "sounds/mobile/{}.m4a": (_M4A, Codec("aac", {"b": "96k", "aac_coder": "fast"})),
}


def pack_sound(pack: Path, stem: str, key: str, samples: Samples, status: Status) -> PackedSound:
    length_ms = round(len(samples) * 1000 / SAMPLE_RATE)
    return PackedSound(key=key, files=write_sound(pack, stem, samples), duration_ms=length_ms, status=status)


def write_sound(pack: Path, stem: str, samples: Samples) -> tuple[str, ...]:
    for pattern, (container, codec) in _LAYOUT.items():
        (path := pack / pattern.format(stem)).parent.mkdir(parents=True, exist_ok=True)
        with open_output(path, container) as file:
            SoundTrack(file, codec, lambda first, count: samples[first : first + count]).finish(len(samples))
    return tuple(pattern.format(stem) for pattern in _LAYOUT)
