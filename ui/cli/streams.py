"""Standard streams that can carry any name or message."""

import io
import sys


def widen_streams() -> None:
    """Windows gives pipes and files an old code page, which lacks even the − and ▸ of our own messages."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8" if sys.platform == "win32" else stream.encoding,
                errors="backslashreplace" if stream.errors == "strict" else stream.errors,
            )
