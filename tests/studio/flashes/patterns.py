"""Flashing pictures of the tests' own, in memory and in files."""

from fractions import Fraction

import av
import numpy as np

from studio.base.time import frame_start
from studio.capture.frames import RenderedFrame
from studio.flashes.detector import hazards_in, sampled

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)


def luminance(code):
    value = code / 255
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


def picture(colour, size=(192, 108), box=None, ground=BLACK):
    """BGRA. `box` is left, top, width and height."""
    pixels = np.full((size[1], size[0], 4), (*ground[::-1], 255), np.uint8)
    left, top, width, height = box or (0, 0, *size)
    pixels[top : top + height, left : left + width, :3] = colour[::-1]
    return pixels


def strobe(one, other, hz=10, seconds=1.5, fps=60):
    return [other if int(index * 2 * hz / fps + 1e-9) % 2 else one for index in range(round(seconds * fps))]


def judge(pictures, fps=60, standard="wcag", rough=False):
    pictures = list(pictures)
    height, width = pictures[0].shape[:2]
    frames = (
        (frame_start(index, fps), RenderedFrame(each, (0, 0, width, height)))
        for index, each in enumerate(pictures)
    )
    size = width, height
    return hazards_in(sampled(frames, size) if rough else frames, size, standard, rough)


def write(path, pictures, fps=60, codec="ffv1", pixel_format="bgr0", times_ms=None, tags=None, **conversion):
    pictures = list(pictures)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, fps)
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = pixel_format
        stream.codec_context.time_base = Fraction(1, 1000 if times_ms else fps)
        for name, value in (tags or {}).items():
            setattr(stream.codec_context, name, value)
        for index, pixels in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(pixels, "bgra").reformat(format=pixel_format, **conversion)
            frame.pts, frame.time_base = (
                times_ms[index] if times_ms else index,
                stream.codec_context.time_base,
            )
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path
