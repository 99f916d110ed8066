"""A capture of any kind, decoded again."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from studio.art.footage import VIDEO_CONTAINERS, VIDEO_SUFFIXES
from studio.art.image_files import IMAGE_SUFFIXES, read_images
from studio.art.images import to_image
from studio.art.sheets import counting_order
from studio.audio.decode import resampled
from studio.audio.samples import Samples
from studio.base.errors import InputError
from studio.base.local_media import open_local
from studio.references.hashing import files_in


def frame_files(path: Path) -> list[Path]:
    """The pictures of a screenshot sequence in order, or the one that `path` is."""
    files = files_in(path) if path.is_dir() else [path]
    found = (file for file in files if file.suffix.lower() in IMAGE_SUFFIXES)
    return sorted(found, key=lambda file: counting_order(file.name))


def pictures(path: Path) -> Generator[Image.Image, None, None]:
    """Each frame in RGB, one at a time. What is transparent is black."""
    if path.is_dir() or path.suffix.lower() in IMAGE_SUFFIXES:
        for file in frame_files(path):
            image = to_image(read_images([file], file)[0]).convert("RGBA")
            yield Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB")
        return
    with decoding(path), open_local(path, VIDEO_CONTAINERS) as video:
        for frame in video.decode(video=0) if video.streams.video else ():
            yield Image.fromarray(frame.to_ndarray(format="rgb24"))


def sound(path: Path) -> Iterator[Samples]:
    """Block by block. Nothing, if it has no sound."""
    if path.suffix.lower() in VIDEO_SUFFIXES:
        with decoding(path), open_local(path, VIDEO_CONTAINERS) as video:
            yield from resampled(video.decode(audio=0) if video.streams.audio else iter(()))


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Report what FFmpeg cannot read in the block as bad input at `path`."""
    import av

    try:
        yield
    except av.FFmpegError as error:
        raise InputError("is not an MP4, MOV, WebM, MKV or GIF, or is damaged", path) from error
