"""The kinds of capture. Loads no encoder, so a request can be checked at once."""

import re
from dataclasses import dataclass
from pathlib import Path

from studio.base.errors import InputError

MIN_SIDE = 16
MAX_SIDE = 4096
DEFAULT_FPS = 60
MAX_FPS = 240


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffix: str
    """Empty for a folder."""
    summary: str
    fps: int | None = DEFAULT_FPS
    """The default, or None where a frame rate means nothing."""
    max_fps: int = MAX_FPS
    why_no_faster: str = ""
    default_side: int = MAX_SIDE
    """A stage whose longer side is more than this is captured smaller, unless a size is given."""
    max_side: int = MAX_SIDE
    even_sides: bool = False
    sound: bool = False
    opaque: bool = True
    transparent: bool = False
    strip: bool = True
    compact: bool = False

    def fitting(self, width: float, height: float, longest: int = MAX_SIDE) -> tuple[int, int]:
        """The nearest size of that shape that the format can have."""
        scale = min(1, min(longest, self.max_side) / max(width, height))
        across, down = (max(round(side * scale), MIN_SIDE) for side in (width, height))
        return (across + across % 2, down + down % 2) if self.even_sides else (across, down)

    def check(self, path: Path, size: tuple[int, int], fps: int) -> None:
        width, height = size
        if not all(MIN_SIDE <= side <= self.max_side for side in size):
            raise InputError(
                f"its sides are {MIN_SIDE} to {self.max_side} pixels, not {width}×{height}", path
            )
        if (even := self.fitting(*size)) != (width, height):
            cause = f"a video's width and height must be even: try {even[0]}×{even[1]}, not {width}×{height}"
            raise InputError(cause, path)
        if self.fps and not 1 <= fps <= self.max_fps:
            why = self.why_no_faster if fps > self.max_fps else ""
            raise InputError(f"it can have 1 to {self.max_fps} frames a second, not {fps}{why}", path)


# An extension picks the first row that has it.
_ROWS = (
    Format(
        "mp4",
        "MP4 video",
        ".mp4",
        "With sound. Plays nearly anywhere.",
        even_sides=True,
        sound=True,
        compact=True,
    ),
    Format(
        "webm",
        "WebM video",
        ".webm",
        "With sound. Can have a transparent ground.",
        even_sides=True,
        sound=True,
        compact=True,
        transparent=True,
    ),
    Format(
        "gif",
        "Animated GIF",
        ".gif",
        "Silent and looping, for chats and tickets.",
        fps=25,
        max_fps=50,
        why_no_faster=": browsers slow a faster GIF down, so use 50 or 25",
        default_side=640,
    ),
    Format("png", "Single frame", ".png", "A PNG of the frame at the playhead.", fps=None, transparent=True),
    Format("sequence", "Screenshot sequence", "", "A new folder of numbered PNGs.", fps=10, transparent=True),
    Format(
        "storyboard",
        "Storyboard",
        ".png",
        "One PNG of the key moments, with times and captions. The size is each panel's.",
        fps=None,
        default_side=480,
        max_side=1280,
        strip=False,
    ),
    Format(
        "sheet",
        "Sprite sheet",
        ".png",
        "The effects as trimmed frames, with an atlas that Phaser loads. The size is each frame's.",
        fps=24,
        default_side=480,
        opaque=False,
        transparent=True,
        strip=False,
    ),
)
FORMATS = {row.name: row for row in _ROWS}


def parse_size(text: str, source: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)):
        raise InputError("write the width and height in pixels, as in 1280x720", source)
    return int(match[1]), int(match[2])


def format_of(path: Path, name: str = "") -> Format:
    """The format called `name`, or else the one that the extension picks."""
    suffix = path.suffix.lower()
    if name:
        if (found := FORMATS.get(name.lower())) is None:
            raise InputError(f"{name!r} is not a format; there are {', '.join(FORMATS)}", path)
        if found.suffix not in ("", suffix):
            raise InputError(f"its name should end in {found.suffix} to be a {found.name}", path)
        return found
    for row in _ROWS:
        if suffix and row.suffix == suffix:
            return row
    suffixes = ", ".join(dict.fromkeys(row.suffix for row in _ROWS if row.suffix))
    raise InputError(f"a capture's name should end in {suffixes}; for a folder, add --as sequence", path)
