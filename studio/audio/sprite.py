"""An audio sprite: many sounds in one file, and JSON that says where each lies, for Howler or Phaser."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, NamedTuple
from weakref import WeakValueDictionary

from pydantic import AliasChoices, BeforeValidator, Field, NonNegativeFloat

from studio.audio.decode import SOUND_FORMATS, read_sound
from studio.audio.samples import SAMPLE_RATE, Samples
from studio.base.accents import as_on_disk
from studio.base.errors import InputError
from studio.base.files import naming, parse_json, read_text
from studio.base.model import Foreign, validate

SPRITE_KEYS = frozenset({"spritemap", "sprite"})
"""Phaser's and Howler's."""
MAX_SEGMENTS = 1000
# A sprite comes in several encodings. Those that keep its times best are first.
_SUFFIXES = (".wav", ".ogg", ".m4a", ".mp4", ".mp3", ".webm")

_decoded: WeakValueDictionary[tuple[Path, int, int], Samples] = WeakValueDictionary()
"""A recording is decoded once for as long as any of its segments is held."""


class Segment(NamedTuple):
    start_s: float
    end_s: float


class AudioSprite(NamedTuple):
    recordings: list[Path]
    """The same sound in each encoding that was found, the best first."""
    segments: dict[str, Segment]


class _Marker(Foreign):
    start: NonNegativeFloat = Field(le=1e6)
    end: NonNegativeFloat = Field(le=1e6)


def _from_howler(entry: Any) -> Any:
    match entry:
        case [int() | float() as start_ms, int() | float() as length_ms, *_]:
            with suppress(OverflowError):
                return {"start": start_ms / 1000, "end": (start_ms + length_ms) / 1000}
    raise ValueError("should be [start, length] in milliseconds")


class _Description(Foreign):
    files: str | list[str] = Field([], validation_alias=AliasChoices("resources", "src", "urls"))
    spritemap: dict[str, _Marker] = Field({}, max_length=MAX_SEGMENTS)
    sprite: dict[str, Annotated[_Marker, BeforeValidator(_from_howler)]] = Field({}, max_length=MAX_SEGMENTS)


def read_audio_sprite(path: Path) -> AudioSprite:
    names, segments = _described(read_text(path), path)
    return AudioSprite(_recordings(path, names), segments)


@lru_cache(maxsize=1)
def _described(text: str, path: Path) -> tuple[list[str], dict[str, Segment]]:
    """Kept, since an import asks again for each of the sprite's sounds."""
    description = validate(_Description, parse_json(text, path), path)
    markers = description.spritemap or description.sprite
    if not markers:
        raise InputError("is an audio sprite that names no sounds", path)
    names = [description.files] if isinstance(description.files, str) else description.files
    return names, {name: Segment(each.start, each.end) for name, each in markers.items()}


def read_segment(path: Path, name: str) -> Samples:
    (recording, *_), segments = read_audio_sprite(path)
    if name not in segments:
        raise InputError(f"has no sound {name!r}; it has {', '.join(segments)}", path)
    with naming(recording):
        status = recording.stat()
    if (whole := _decoded.get(key := (recording, status.st_mtime_ns, status.st_size))) is None:
        whole = _decoded[key] = read_sound(recording, f"{SOUND_FORMATS},matroska").copy()
    start_s, end_s = segments[name]
    samples = whole[round(start_s * SAMPLE_RATE) : round(end_s * SAMPLE_RATE)]
    if not len(samples):
        length = f"{recording.name} is {len(whole) / SAMPLE_RATE:.2f} s long"
        raise InputError(f"is empty: it runs from {start_s:g} to {end_s:g} s, and {length}", path, name)
    return samples


def _recordings(path: Path, names: list[str]) -> list[Path]:
    """The names are addresses on the game's site, so their folders are dropped until a file is found."""
    addresses = (PureWindowsPath(name.partition("?")[0]).parts for name in names if "\0" not in name)
    tails = [PureWindowsPath(*parts[first:]) for parts in addresses for first in range(len(parts))]
    inside = [tail.as_posix() for tail in tails if not tail.anchor and ".." not in tail.parts]
    with naming(path):
        for candidates in (inside, [path.stem + suffix for suffix in _SUFFIXES]):
            files = dict.fromkeys(as_on_disk(path.parent, name) for name in candidates)
            if found := [file for file in files if file.suffix.lower() in _SUFFIXES and file.is_file()]:
                return sorted(found, key=lambda file: _SUFFIXES.index(file.suffix.lower()))
    sought = " or ".join(PureWindowsPath(name).name for name in names) or f"{path.stem}.mp3"
    raise InputError(f"is an audio sprite whose sound is missing; put {sought} beside it", path)
