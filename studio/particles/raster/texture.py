"""A sheet laid out for sampling, with the outline of each frame's ink."""

from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from studio.art.picture import Picture, Sheet

AXES = ((1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, -1.0))
"""The ink's extent along these four directions makes an octagon around it."""
BLOCK = 8
"""The side of a square of texels, in a large frame's map of where it has no ink."""
_LEAST_MAPPED = 128
_UNSEEN_ALPHA = 2
"""A glow often ends at its frame's edge with this little left."""

FRAME = np.dtype(
    [
        ("start", np.int64),  # index of the first texel of its border
        ("map_start", np.int64),  # 0 if it has no map
        ("width", np.int64),
        ("height", np.int64),
        ("origin_u", np.float64),  # the texel position that lies on the particle's x and y
        ("origin_v", np.float64),
        ("low", np.float64, 4),
        ("high", np.float64, 4),
        ("corners", np.float64, (8, 2)),
        ("inked", np.bool_),
        ("hard_edged", np.bool_),  # its ink reaches the frame's edge, which then needs smoothing
    ],
    align=True,
)


class Texture:
    """Build one for each sheet and keep it. A frame is copied in when it is first needed.

    An emitter seldom uses more than a few frames of a game's large atlas.
    """

    def __init__(self, sheet: Sheet) -> None:
        self._pictures = list(sheet.frames.values())
        self.frames = np.zeros(len(self._pictures), FRAME)
        self.texels = np.empty(0, np.uint32)
        self._filled, self._is_whole = 0, False
        self._lacking = np.ones(len(self._pictures), np.bool_)
        self._first_use: dict[tuple[int, bool], int] = {}
        self._lock = Lock()
        """The stage and a thumbnail's thread may share it."""

    def require(self, numbers: NDArray[np.int32]) -> None:
        """Fill in whichever of these frames have not been yet."""
        if self._is_whole:
            return
        with self._lock:
            if len(lacking := numbers[self._lacking.take(numbers, mode="clip")]):
                self._fill(lacking)
                self._is_whole = not self._lacking.any()

    def _fill(self, lacking: NDArray[np.int32]) -> None:
        for index in set(lacking.clip(0, len(self.frames) - 1).tolist()):
            picture = self._pictures[index]
            trimmed = picture.pixels.shape[:2] != (picture.height, picture.width)
            twin = self._first_use.setdefault((id(picture.pixels), trimmed), index)
            if twin == index:
                _describe(self.frames[index], picture, self._filled, trimmed)
                self._append(_bordered(picture, trimmed))
                if (
                    min(picture.pixels.shape[:2]) >= _LEAST_MAPPED
                    and (near := _near_ink(picture)).mean() < 0.8
                ):
                    self.frames[index]["map_start"] = self._filled
                    self._append(near.astype(np.uint32).ravel())
            self.frames[index], self._lacking[index] = self.frames[twin], False

    def _append(self, block: NDArray[np.uint32]) -> None:
        start, self._filled = self._filled, self._filled + block.size
        if self._filled > len(self.texels):
            kept, self.texels = self.texels[:start], np.empty(2 * self._filled, np.uint32)
            self.texels[:start] = kept
        self.texels[start : self._filled] = block


_textures: WeakKeyDictionary[Sheet, Texture] = WeakKeyDictionary()


def texture_of(sheet: Sheet) -> Texture:
    if sheet not in _textures:
        _textures[sheet] = Texture(sheet)
    return _textures[sheet]


def _bordered(picture: Picture, trimmed: bool) -> NDArray[np.uint32]:
    """Filtering reads one texel past the edge: an atlas's clear padding, or else the edge again."""
    texels = np.ascontiguousarray(picture.pixels).view(np.uint32)[..., 0]
    return (np.pad(texels, 1) if trimmed else np.pad(texels, 1, "edge")).ravel()


def _near_ink(picture: Picture) -> NDArray[np.bool_]:
    """For each block, whether it or one of its eight neighbours has any."""
    near = picture.pixels[..., 3] > 0
    for _ in ("down", "across"):
        blocks = np.pad(np.logical_or.reduceat(near, np.arange(0, len(near), BLOCK)), ((1, 1), (0, 0)))
        near = (blocks[:-2] | blocks[1:-1] | blocks[2:]).T
    return near


def _describe(frame: np.void, picture: Picture, start: int, trimmed: bool) -> None:
    ink = picture.pixels[..., 3] > 0
    height, width = ink.shape
    frame["start"], frame["width"], frame["height"] = start, width, height
    # Phaser centres the trimmed pixels and ignores where they lay. It rounds down only untrimmed halves.
    frame["origin_u"], frame["origin_v"] = (width / 2, height / 2) if trimmed else (width // 2, height // 2)
    rows = np.flatnonzero(ink.any(axis=1))
    if len(rows) == 0:
        return
    row_ends = np.concatenate([ink.argmax(axis=1)[rows], width - 1 - ink[:, ::-1].argmax(axis=1)[rows]])
    centres = np.column_stack([row_ends, np.tile(rows, 2)]) + 0.5
    along = centres @ np.transpose(AXES)
    # Filtering spreads a texel one step each way in u and in v.
    spread = np.abs(AXES).sum(axis=1)
    low, high = along.min(axis=0) - spread, along.max(axis=0) + spread
    frame["low"], frame["high"], frame["corners"] = low, high, _corners(low, high)
    frame["inked"] = True
    edges = picture.pixels[[0, -1], :, 3], picture.pixels[:, [0, -1], 3]
    frame["hard_edged"] = max(edge.max() for edge in edges) > _UNSEEN_ALPHA


def _corners(low: NDArray[np.float64], high: NDArray[np.float64]) -> list[tuple[float, float]]:
    left, top, least_sum, least_difference = low
    right, bottom, most_sum, most_difference = high
    return [
        (left, least_sum - left),
        (left, left - least_difference),
        (right, most_sum - right),
        (right, right - most_difference),
        (least_sum - top, top),
        (most_difference + top, top),
        (most_sum - bottom, bottom),
        (least_difference + bottom, bottom),
    ]
