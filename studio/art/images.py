"""The conversions between Pillow's images and premultiplied pixels."""

import numpy as np
from PIL import Image

from studio.art.picture import Pixels


def to_image(pixels: Pixels) -> Image.Image:
    """The pixels as straight RGBA."""
    height, width = pixels.shape[:2]
    return Image.frombytes("RGBA", (width, height), pixels.tobytes(), "raw", "BGRa")


def to_pixels(image: Image.Image) -> Pixels:
    """An image of any mode as new, writable pixels."""
    if image.mode.startswith("I"):
        image = _from_deep_grey(image)
    if image.mode != "RGBa":
        image = (image if image.mode == "RGBA" else image.convert("RGBA")).convert("RGBa")
    packed = bytearray(image.tobytes("raw", "BGRa"))
    return np.frombuffer(packed, np.uint8).reshape(image.height, image.width, 4)


def _from_deep_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit grey at 255, which turns nearly all of it white."""
    deep = np.asarray(image)
    grey = Image.fromarray((deep >> 8).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(deep != image.info["transparency"]))
    return grey
