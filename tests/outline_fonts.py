"""Roboto Black, which is unlike the built-in face, in each kind of file."""

import struct
import zlib
from pathlib import Path

import font_roboto

TTF = Path(font_roboto.font_files["RobotoBlack"]).read_bytes()
THIN = Path(font_roboto.font_files["RobotoThin"]).read_bytes()


def _tables(ttf):
    for number in range(int.from_bytes(ttf[4:6])):
        tag, checksum, start, length = struct.unpack_from(">4sIII", ttf, 12 + 16 * number)
        yield tag, checksum, ttf[start : start + length]


def _padded(data):
    return data + bytes(-len(data) % 4)


def as_woff(ttf):
    tables = [*_tables(ttf)]
    start, listing, body = 44 + 20 * len(tables), b"", b""
    for tag, checksum, data in tables:
        packed = min(data, zlib.compress(data), key=len)
        listing += struct.pack(">4sIIII", tag, start + len(body), len(packed), len(data), checksum)
        body += _padded(packed)
    size = 12 + sum(16 + len(_padded(data)) for *_, data in tables)
    return (
        struct.pack(">4s4sIHxxI24x", b"wOFF", ttf[:4], start + len(body), len(tables), size) + listing + body
    )


def as_woff2(ttf):
    """With no table transformed, in a Brotli stream of one stored block."""
    tables = sorted(_tables(ttf), key=lambda table: b"glyg" if table[0] == b"loca" else table[0])
    listing, body = b"", b"".join(data for *_, data in tables)
    for tag, _, data in tables:
        groups = [len(data) >> shift & 127 for shift in (21, 14, 7) if len(data) >> shift]
        flags = {b"glyf": b"\xca", b"loca": b"\xcb"}.get(tag, b"\x3f" + tag)
        listing += flags + bytes([*(each | 128 for each in groups), len(data) & 127])
    stream = (1 << 2 | len(body) - 1 << 4 | 1 << 24).to_bytes(4, "little") + body + b"\3"
    rest = _padded(listing + stream)
    return (
        struct.pack(">4s4sIHxxII24x", b"wOF2", ttf[:4], 48 + len(rest), len(tables), len(ttf), len(stream))
        + rest
    )


FILES = {"black.ttf": TTF, "black.OTF": TTF, "black.woff": as_woff(TTF), "black.woff2": as_woff2(TTF)}
