"""A large file's bytes, a piece at a time, unpacked if it is compressed with Zstandard."""

import codecs
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import zstandard

from studio.base.errors import InputError
from studio.base.files import is_handed_pipe, naming, ordinary_size

PIECE_BYTES = 2**19
MAX_UNPACKED_BYTES = 50 * 2**30
MAX_EXPANSION = 10_000
_FEED_BYTES = 512
"""Zstandard can expand 32,768 times, so this much never unpacks to more than 16 MB."""
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_OTHER_CONTENT = {
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "is not UTF-8 text; save it again as UTF-8",
    (b"\x1f\x8b", b"PK\x03\x04"): "is a gzip or zip archive; unpack it first",
}


def read_pieces(path: Path, progress: Callable[[float], None]) -> Iterator[bytes]:
    """UTF-8 without its byte order mark. `progress` is told the part of the file that has been read."""
    size = 0 if is_handed_pipe(path) else ordinary_size(path)
    with naming(path), path.open("rb") as file:
        packed = file.peek(4).startswith(_ZSTANDARD) or path.suffix.lower() == ".zst"
        pieces = _unpack(file, path) if packed else iter(partial(file.read, PIECE_BYTES), b"")
        first = next(pieces, b"")
        for marks, cause in _OTHER_CONTENT.items():
            if first.startswith(marks):
                raise InputError(cause, path)
        for piece in chain([first.removeprefix(codecs.BOM_UTF8)], pieces):
            if size:
                progress(file.tell() / size)
            yield piece


def _unpack(file: BinaryIO, path: Path) -> Iterator[bytes]:
    """zstandard's own stream reader ends in silence where a file is cut short, so it is fed by hand."""
    unpacker = zstandard.ZstdDecompressor()
    frame, waiting, read, unpacked, cause = unpacker.decompressobj(), bytearray(), 0, 0, ""
    try:
        while packed := (frame.unused_data or file.read(_FEED_BYTES)):
            if frame.eof:
                read -= len(frame.unused_data)
                frame = unpacker.decompressobj()
            waiting += frame.decompress(packed)
            read += len(packed)
            if unpacked + len(waiting) > min(MAX_EXPANSION * read + 2**24, MAX_UNPACKED_BYTES):
                limits = f"{MAX_EXPANSION:,} times its size, or {MAX_UNPACKED_BYTES // 2**30} GB"
                raise InputError(f"unpacks to more than the limit of {limits}", path)
            while len(waiting) >= PIECE_BYTES:
                yield bytes(waiting[:PIECE_BYTES])
                del waiting[:PIECE_BYTES]
                unpacked += PIECE_BYTES
        if read and not frame.eof:
            cause = "the compressed file is cut short"
    except zstandard.ZstdError as error:
        cause = f"the compressed file is damaged ({error})"
    if waiting:
        yield bytes(waiting)
    if cause:
        raise InputError(cause, path)
