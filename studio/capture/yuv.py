"""The renderer's pixels as BT.709 video, converting only the part that changed."""

import numpy as np
from av import VideoFrame
from numpy.typing import NDArray

from studio.art.images import to_image
from studio.capture.frames import RenderedFrame
from studio.particles.raster.compiling import kernel

# BT.709's weights of red and blue, and its limited range: 219 steps of luma and 224 of chroma.
_RED, _BLUE = 0.2126, 0.0722
_LUMA = np.array([_RED, 1 - _RED - _BLUE, _BLUE])
_ONE = 2**16
_Y = tuple(round(weight * _ONE * 219 / 255) for weight in _LUMA)
_U = tuple(round(weight * _ONE * 112 / 255) for weight in ([0, 0, 1] - _LUMA) / (1 - _BLUE))
_V = tuple(round(weight * _ONE * 112 / 255) for weight in ([1, 0, 0] - _LUMA) / (1 - _RED))


class Yuv420Canvas:
    """Follows the renderer's canvas, frame after frame. Its sides are even."""

    def __init__(self, width: int, height: int) -> None:
        self._planes = np.empty((height * 3 // 2, width), np.uint8)
        self._luma = self._planes[:height]
        self._blue, self._red = self._planes[height:].reshape(2, height // 2, width // 2)
        self._blank = True

    def __call__(self, frame: RenderedFrame) -> VideoFrame:
        self._follow(frame)
        # An encoder may keep a frame for as long as it likes.
        return VideoFrame.from_numpy_buffer(self._planes.copy(), "yuv420p")

    def _follow(self, frame: RenderedFrame) -> None:
        height, width = self._luma.shape
        if frame.pixels.shape != (height, width, 4):
            raise ValueError(f"pixels of shape {frame.pixels.shape} in a {width}×{height} video")
        if changed := (0, 0, width, height) if self._blank else frame.changed:
            # Two by two pixels share their colour, so the box grows to whole blocks.
            left, top, right, bottom = np.clip(changed, 0, (width, height, width, height)).tolist()
            blocks = left // 2, top // 2, (right + 1) // 2, (bottom + 1) // 2
            rows = np.ascontiguousarray(frame.pixels).reshape(height, width * 4)
            rows.flags.writeable = False  # One type of array, so one compilation.
            _convert(rows, self._luma, self._blue, self._red, *blocks)
            self._blank = False


class Yuva420Canvas(Yuv420Canvas):
    """With an alpha plane. Video's colour is not premultiplied."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._straight = np.zeros((height, width, 4), np.uint8)

    def __call__(self, frame: RenderedFrame) -> VideoFrame:
        height, width = self._luma.shape
        if changed := (0, 0, width, height) if self._blank else frame.changed:
            box = np.s_[changed[1] : changed[3], changed[0] : changed[2]]
            self._straight[box] = np.asarray(to_image(frame.pixels[box]))[..., [2, 1, 0, 3]]
        self._follow(RenderedFrame(self._straight, changed))
        picture = VideoFrame(width, height, "yuva420p")
        sources = self._luma, self._blue, self._red, self._straight[..., 3]
        for plane, source in zip(picture.planes, sources, strict=True):
            np.asarray(plane).view(np.uint8).reshape(-1, plane.line_size)[:, : plane.width] = source
        return picture


@kernel
def _convert(
    rows: NDArray[np.uint8],
    luma: NDArray[np.uint8],
    blue: NDArray[np.uint8],
    red: NDArray[np.uint8],
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> None:
    # Slices indexed from 0, and sums cut to 32 bits, let the compiler use vector instructions.
    for row in range(top * 2, bottom * 2):
        pixels, y = rows[row, left * 8 : right * 8], luma[row, left * 2 : right * 2]
        for x in range(len(y)):
            b, g, r = pixels[x * 4], pixels[x * 4 + 1], pixels[x * 4 + 2]
            y[x] = np.uint32(_Y[0] * r + _Y[1] * g + _Y[2] * b + 16 * _ONE + _ONE // 2) >> 16
    words = rows.view(np.uint32)
    for row in range(top, bottom):
        upper, lower = words[row * 2, left * 2 : right * 2], words[row * 2 + 1, left * 2 : right * 2]
        u, v = blue[row, left:right], red[row, left:right]
        for x in range(len(u)):
            p, q, s, t = upper[x * 2], upper[x * 2 + 1], lower[x * 2], lower[x * 2 + 1]
            red_and_blue = np.uint32((p & 0xFF00FF) + (q & 0xFF00FF) + (s & 0xFF00FF) + (t & 0xFF00FF))
            g = np.uint32((p & 0xFF00) + (q & 0xFF00) + (s & 0xFF00) + (t & 0xFF00)) >> 8
            r, b = red_and_blue >> 16, red_and_blue & 0xFFFF
            u[x] = np.uint32(_U[0] * r + _U[1] * g + _U[2] * b + 512 * _ONE + 2 * _ONE) >> 18
            v[x] = np.uint32(_V[0] * r + _V[1] * g + _V[2] * b + 512 * _ONE + 2 * _ONE) >> 18
