"""numba's cache watches only the file that a kernel is in, so it would outlive an upgrade of the others."""

import zlib
from importlib.util import find_spec
from typing import Any


def source_stamp(*modules: str) -> int:
    """A module packed into the self-contained app has no source; there, numba watches the program."""
    specs: list[Any] = [find_spec(name) for name in modules]
    return zlib.crc32("".join(spec.loader.get_source(spec.name) or "" for spec in specs).encode())
