"""Checked records from the JSON and XML that other people's tools write."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NoReturn
from xml.parsers import expat

from pydantic import BeforeValidator, Field

from studio.art.limits import MAX_DESCRIPTION_BYTES, MAX_SIDE, MAX_XML_ELEMENTS
from studio.base.errors import InputError
from studio.base.files import naming, refuse_larger
from studio.base.model import M, validate

_LATE_DECLARATION = re.compile(r"\A(\s++)(<\?xml [^>]*+>)")
_DECLARED_ENCODING = re.compile(rb"\s*+<\?xml [^>]*?encoding\s*=\s*.([\w-]+)")


def _whole(value: Any) -> int:
    """Some packers write fractions, which Phaser's XML readers cut off."""
    try:
        return int(float(value))
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"should be a number, not {repr(value)[:40]}") from None


Offset = Annotated[int, Field(ge=-MAX_SIDE, le=MAX_SIDE), BeforeValidator(_whole)]
Length = Annotated[int, Field(ge=0, le=MAX_SIDE), BeforeValidator(_whole)]


@dataclass(frozen=True)
class XmlFile:
    """Each tag's elements, as line number and attributes. Atlases and fonts need no more structure."""

    path: Path
    elements: dict[str, list[tuple[int, dict[str, str]]]]

    def count(self, tag: str) -> int:
        return len(self.elements.get(tag, ()))

    def records(self, tag: str, model: type[M]) -> list[M]:
        found = self.elements.get(tag, ())
        return [validate(model, attributes, self.path, f"line {line}") for line, attributes in found]

    def only(self, tag: str, model: type[M], kind: str) -> M:
        """The one element without which the file is not of this `kind`."""
        if self.count(tag) != 1:
            raise InputError(f"is not {kind}: it should have one <{tag}> element", self.path)
        return self.records(tag, model)[0]


def read_xml(path: Path, advice: str = "") -> XmlFile:
    """`advice` ends the message for a file that is not XML."""
    refuse_larger(path, MAX_DESCRIPTION_BYTES)
    elements = defaultdict(list)
    parser, numbers = expat.ParserCreate(), count(1)

    def collect(tag: str, attributes: dict[str, str]) -> None:
        if next(numbers) > MAX_XML_ELEMENTS:
            raise InputError(f"has too many XML elements; the limit is {MAX_XML_ELEMENTS:,}", path)
        elements[tag].append((parser.CurrentLineNumber, attributes))

    def refuse_declaration(*_: object) -> NoReturn:
        place = f"line {parser.CurrentLineNumber}"
        raise InputError("declares XML entities or defaults, which are not allowed", path, place)

    parser.StartElementHandler = collect
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    try:
        with naming(path):
            # XML allows no blank line above its declaration. Moved below it, each line keeps its number.
            parser.Parse(_LATE_DECLARATION.sub(r"\2\1", _decoded(path.read_bytes())), True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}{advice}"
        raise InputError(cause, path, f"line {error.lineno}") from error
    return XmlFile(path, elements)


def _decoded(content: bytes) -> str:
    """Phaser is handed text, so the bytes count for more than the declaration, which tools get wrong."""
    if (encoding := json.detect_encoding(content)) == "utf-8":
        with suppress(UnicodeError):
            return content.decode()
        if declared := _DECLARED_ENCODING.match(content):
            with suppress(LookupError, ValueError):
                if "<?xml" in (text := content.decode(declared[1].decode())):
                    return text.encode().decode()
    return content.decode(encoding, "replace")
