"""Finding, sizing up and decoding PNG, JPEG and WebP files."""

import io
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from threading import Lock

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from studio.art.images import to_pixels
from studio.art.limits import MAX_PIXELS, refuse_more, refuse_oversize
from studio.art.picture import Pixels
from studio.base.accents import as_on_disk
from studio.base.errors import InputError
from studio.base.files import naming, ordinary_size

IMAGE_SUFFIXES = (".png", ".webp", ".jpg", ".jpeg")
_FILTERS = Lock()
"""All threads share the warnings' filters."""


def read_images(paths: Sequence[Path], owner: Path, premultiplied: Container[Path] = ()) -> list[Pixels]:
    """Decode the images that make up `owner`, once their headers show that together they are in bounds."""
    total = 0
    for path in paths:
        with opened_image(path) as image:
            total += image.width * image.height
        refuse_more(total, MAX_PIXELS, "pixels or more in its images", owner)
    return [_decode(path, path in premultiplied) for path in paths]


def find_pages(owner: Path, names: Sequence[str]) -> list[Path]:
    """The images that an atlas or font names. Nothing outside its folder is ever looked at."""
    # Phaser is handed both paths, so the name inside a one-page file is often stale.
    namesakes = [owner.stem + suffix for suffix in IMAGE_SUFFIXES] if len(names) == 1 else []
    return [_find_page(owner, name, namesakes) for name in names]


def _find_page(owner: Path, name: str, namesakes: list[str]) -> Path:
    with naming(owner):
        for candidate in (name, *namesakes):
            path = _inside(owner.parent, candidate)
            if path and path.is_file():
                return path
        if not name:
            raise InputError(f"names no image, and there is no {owner.stem}.png beside it", owner)
        if _inside(owner.parent, name):
            raise InputError(f"its image {name!r} is missing", owner)
    raise InputError(f"its image {name!r} must lie in this file's folder or below it", owner)


def _inside(folder: Path, name: str) -> Path | None:
    # Windows' rules understand both kinds of slash, and drive letters.
    relative = PureWindowsPath(name)
    if relative.anchor or ".." in relative.parts:
        return None
    path = as_on_disk(folder, relative.as_posix())
    with suppress(ValueError, RuntimeError):  # A null in the name, or a loop of links.
        if path.resolve().is_relative_to(folder.resolve()):
            return path
    return None


@contextmanager
def opened_image(path: Path, *other_formats: str) -> Iterator[Image.Image]:
    ordinary_size(path)
    with naming(path), path.open("rb") as file:
        try:
            with _FILTERS, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(file, formats=("PNG", "JPEG", "WEBP", *other_formats))
            refuse_oversize(*image.size, path)
            yield image
        except Image.DecompressionBombError as error:
            raise InputError(f"has too many pixels; the limit is {MAX_PIXELS:,}", path) from error
        except UnidentifiedImageError as error:
            raise InputError(
                f"is not a {''.join(f'{each}, ' for each in other_formats)}PNG, JPEG or WebP image", path
            ) from error
        except (OSError, SyntaxError, ValueError, EOFError) as error:
            raise InputError(f"is a damaged image: {error}", path) from error


def _decode(path: Path, is_premultiplied: bool) -> Pixels:
    with opened_image(path) as image:
        ImageOps.exif_transpose(image, in_place=True)
        if is_premultiplied:
            return to_pixels(Image.frombytes("RGBa", image.size, _in_srgb(image).convert("RGBA").tobytes()))
        return to_pixels(_in_srgb(image))


def _in_srgb(image: Image.Image) -> Image.Image:
    """Browsers honour an embedded colour profile, and pass over one that they cannot use."""
    profile = image.info.get("icc_profile")
    if image.mode not in ("P", "RGB", "RGBA", "CMYK"):
        return image
    if not profile:
        return _in_srgb_tones(image)
    source = image if image.mode == "CMYK" else image.convert("RGBA")
    mode = "RGB" if image.mode == "CMYK" else "RGBA"
    with suppress(ImageCms.PyCMSError, OSError):
        embedded = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(source, embedded, srgb, outputMode=mode) or image
    return image


def _in_srgb_tones(image: Image.Image) -> Image.Image:
    """Chromium honours a PNG's gamma where it comes with primaries. Those are taken to be sRGB's."""
    gamma = image.info.get("gamma")
    if not gamma or "chromaticity" not in image.info or "srgb" in image.info:
        return image
    light = np.linspace(0, 1, 256) ** (1 / gamma)
    tones = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return image.convert("RGBA").point([round(255 * tone) for tone in tones] * 3 + list(range(256)))
