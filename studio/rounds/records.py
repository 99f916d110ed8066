"""Splits a file of any size into its JSON records: one to a line, a list of them, or a single one."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import zstandard

from studio.base.errors import InputError
from studio.base.files import describe_json_error
from studio.rounds.unpacking import read_pieces

MAX_RECORD_BYTES = 16 * 2**20
_TOO_LONG = f"is longer than the limit of {MAX_RECORD_BYTES // 2**20} MB for a round"
_BETWEEN_RECORDS = re.compile(r"[ \t\r\n,]*")
_FIRST_KEY = re.compile(r'\{\s*("\w{1,40}")')


class RawRound(NamedTuple):
    line: int
    text: bytes
    fault: str = ""
    """Why it has no text."""
    item: int = 0
    """Its number in a list, where it may share a line with others."""

    @property
    def place(self) -> str:
        return f"line {self.line}, record {self.item}" if self.item else f"line {self.line}"

    def packed(self) -> "RawRound":
        """With its text compressed, to be kept."""
        return self._replace(text=zstandard.compress(self.text, 1))

    def unpacked(self) -> "RawRound":
        return self._replace(text=zstandard.decompress(self.text))


def read_records(path: Path, progress: Callable[[float], None] = lambda _part: None) -> Iterator[RawRound]:
    pieces = read_pieces(path, progress)
    first = next(pieces)
    pieces = chain([first], pieces)
    # Unless its first line says otherwise, a file is what its name says.
    if re.match(rb"\s*(\[\s*(\{|\]|$)|\{[ \t]*[\r\n]+[ \t]+\S)", first) or (
        path.name.lower().removesuffix(".zst").endswith(".json")
        and not re.match(rb"\s*\{.*\}[\r\n]+\{", first)
    ):
        return _Values(pieces).records()
    return _lines(pieces)


def _lines(pieces: Iterator[bytes]) -> Iterator[RawRound]:
    number, rest, too_long = 1, b"", False
    try:
        for piece in pieces:
            *lines, rest = (rest + piece).splitlines(keepends=True) or [b""]
            if rest.endswith(b"\n"):
                lines, rest = [*lines, rest], b""
            for line in lines:
                if too_long or len(line) > MAX_RECORD_BYTES:
                    yield RawRound(number, b"", _TOO_LONG)
                elif not line.isspace():
                    yield RawRound(number, line)
                number, too_long = number + 1, False
            if too_long or len(rest) > MAX_RECORD_BYTES:
                rest, too_long = rest[-1:], True
    except InputError as error:
        yield RawRound(number, b"", f"{error.cause}; nothing from here on can be read")
        return
    if too_long or rest.strip():
        yield RawRound(number, b"", _TOO_LONG) if too_long else RawRound(number, rest)


class _Values:
    """Records that may span lines or share one. `json` finds where each ends."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._text, self._at, self._line = "", 0, 1
        self._opening: re.Pattern[str] | None = None
        """How the first record opens, by which the one after a broken record is found."""

    def records(self) -> Iterator[RawRound]:
        try:
            yield from self._split()
        except InputError as error:
            yield RawRound(self._line, b"", f"{error.cause}; nothing from here on can be read")

    def _split(self) -> Iterator[RawRound]:
        item, in_list = 0, False
        while character := self._next_character():
            if character == ("]" if in_list else "["):
                in_list = not in_list
                self._advance(self._at + 1)
                continue
            item += in_list
            if self._opening is None and (key := _FIRST_KEY.match(self._text, self._at)):
                self._opening = re.compile(r"\{\s*" + key[1])
            record = self._take()._replace(item=item if in_list else 0)
            yield record
            if record.fault and not self._find_next_opening():
                return
        if in_list:
            yield RawRound(self._line, b"", "the list is cut short: it has no closing ]")

    def _take(self) -> RawRound:
        while True:
            try:
                end = json.JSONDecoder().raw_decode(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                held = len(self._text) - self._at
                cut_off = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
                if cut_off and held > MAX_RECORD_BYTES:
                    return RawRound(self._line, b"", _TOO_LONG)
                line = self._line + self._text.count("\n", self._at, error.pos)
                if not (cut_off and self._read_more(min(held, MAX_RECORD_BYTES - held))):
                    return RawRound(line, b"", describe_json_error(error))
            except (RecursionError, ValueError):
                return RawRound(self._line, b"", "not valid JSON: nested too deeply, or a number is too long")
            else:
                record = RawRound(self._line, self._text[self._at : end].encode("latin-1"))
                self._advance(end)
                return record

    def _next_character(self) -> str:
        while True:
            gap = _BETWEEN_RECORDS.match(self._text, self._at)
            self._advance(gap.end() if gap else self._at)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _find_next_opening(self) -> bool:
        self._advance(self._at + 1)
        while self._opening:
            if found := self._opening.search(self._text, self._at):
                self._advance(found.start())
                return True
            self._advance(max(self._at, len(self._text) - 256))
            if not self._read_more():
                break
        return False

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _read_more(self, least_bytes: int = 0) -> bool:
        more = bytearray()
        for piece in self._pieces:
            more += piece
            if len(more) > least_bytes:
                break
        # Latin-1 keeps each byte as it is, so a piece may end inside a character.
        self._text, self._at = self._text[self._at :] + more.decode("latin-1"), 0
        return bool(more)
