"""A sound in the files that a game loads on desktop and on mobile."""

from pathlib import Path

from studio.audio.samples import SAMPLE_RATE, Samples
from studio.capture.encodings import Codec
from studio.capture.video import SoundTrack, open_output

# The edit list takes out AAC's delay and padding. It counts in the movie's units, milliseconds by default.
_M4A = Codec("ipod", {"movflags": "+faststart", "movie_timescale": str(SAMPLE_RATE)})
_LAYOUT = {
    "sounds/desktop/{}.m4a": (_M4A, Codec("aac", {"b": "192k", "aac_coder": "fast"})),
    "sounds/desktop/{}.mp3": (Codec("mp3", {}), Codec("libmp3lame", {"b": "192k"})),
    "sounds/mobile/{}.m4a": (_M4A, Codec("aac", {"b": "96k", "aac_coder": "fast"})),
}


def write_sound(pack: Path, key: str, samples: Samples) -> tuple[str, ...]:
    for pattern, (container, codec) in _LAYOUT.items():
        (path := pack / pattern.format(key)).parent.mkdir(parents=True, exist_ok=True)
        with open_output(path, container) as file:
            SoundTrack(file, codec, lambda first, count: samples[first : first + count]).finish(len(samples))
    return tuple(pattern.format(key) for pattern in _LAYOUT)
